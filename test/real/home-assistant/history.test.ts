import { expect, it, vi } from 'vitest';
import { HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { localTime } from '../../../src/platform/text/phrasing.ts';
import { START_MS, useHomeAssistant } from './server.ts';

vi.setConfig({ testTimeout: 2 * START_MS });

// A helper's state outlives a restart, which one that is set over the API does not.
const ha = useHomeAssistant({
  demo: false,
  configuration: { homeassistant: { currency: 'EUR' }, input_boolean: { fountain: { name: 'Fountain' } } },
});

const today = localTime(Date.now(), 'America/New_York').startOf('day');

async function asker() {
  const lab = await ha.lab();
  await lab.ask('house status', { source: 'ha' });
  // The recorder commits every five seconds.
  return (question) =>
    expect.poll(async () => (await lab.ask(question)).text.split('\n')[0], { interval: 500, timeout: MINUTE });
}

async function passThrough(id, attributes, ...states) {
  for (const state of states) await ha.admin.setState(id, String(state), attributes);
}

const hoursSince = (start, figuresAt) =>
  Array.from({ length: Math.floor(today.diff(start, 'hours').hours) }, (_, hour) => ({
    start: new Date(start.toMillis() + hour * HOUR).toISOString(),
    ...figuresAt(hour),
  }));

it('tells of states, events and readings that came before it was started', async () => {
  await passThrough(
    'binary_sensor.shed_door',
    { device_class: 'door', friendly_name: 'Shed Door' },
    'off',
    'on',
    'off',
    'unavailable',
    'off',
    'on',
    'off',
  );
  await passThrough('event.doorbell', { device_class: 'doorbell', friendly_name: 'Doorbell' }, 'unknown');
  await passThrough(
    'event.doorbell',
    { device_class: 'doorbell', friendly_name: 'Doorbell' },
    new Date().toISOString(),
  );
  await passThrough(
    'sensor.cellar',
    { device_class: 'temperature', unit_of_measurement: '°C', friendly_name: 'Cellar Temperature' },
    12,
    7.5,
    'unavailable',
    11,
  );
  await passThrough(
    'sensor.rain_butt',
    { device_class: 'water', unit_of_measurement: 'L', friendly_name: 'Water Meter' },
    100,
    130,
    0,
    5,
  );
  for (const temperature of [17, 23, 19])
    await ha.admin.setState('climate.den', 'heat', {
      friendly_name: 'Den Thermostat',
      temperature,
      current_temperature: 20,
    });
  const answer = await asker();
  await answer('how many times did the shed door open in the last hour').toMatch(
    /^Shed Door opened at least twice .* Nothing is known of Shed Door before/,
  );
  await answer('when did the doorbell last ring').toMatch(/^Doorbell rang /);
  await answer('what was the lowest cellar temperature in the last hour').toMatch(
    /^Cellar Temperature had a low of 7\.5 °C/,
  );
  await answer('what was the highest set point of the den thermostat in the last hour').toMatch(/had a high of 23 °C/);
  await answer('how much water did we use in the last hour').toMatch(/^Water Meter measured at least 35 L/);
  await answer('did the shed door open last month').toMatch(/^I can't tell\./);
});

it('takes long spans, energy and its cost from statistics', async () => {
  const start = today.minus({ days: 40 });
  await passThrough(
    'sensor.loft',
    { device_class: 'temperature', unit_of_measurement: '°C', friendly_name: 'Loft Temperature' },
    15,
  );
  await ha.admin.command('recorder/import_statistics', {
    metadata: {
      ...{ statistic_id: 'sensor.loft', source: 'recorder', name: null, has_sum: false },
      ...{ mean_type: 1, unit_class: 'temperature', unit_of_measurement: '°C' },
    },
    stats: hoursSince(start, (hour) => ({ mean: 15, min: hour === 500 ? -4 : 14, max: 16 })),
  });
  for (const [statistic_id, unit_of_measurement, unit_class, rate] of [
    ['utility:used', 'kWh', 'energy', 2],
    ['utility:cost', 'EUR', null, 0.5],
  ])
    await ha.admin.command('recorder/import_statistics', {
      metadata: {
        statistic_id,
        source: 'utility',
        name: null,
        has_sum: true,
        mean_type: 0,
        unit_class,
        unit_of_measurement,
      },
      stats: hoursSince(start, (hour) => ({ sum: (hour + 1) * rate })),
    });
  const grid = { type: 'grid', stat_energy_from: 'utility:used', stat_cost: 'utility:cost', cost_adjustment_day: 0 };
  await ha.admin.command('energy/save_prefs', { energy_sources: [grid] });
  const answer = await asker();
  const hours = today.diff(today.minus({ days: 1 }), 'hours').hours;
  await answer('how cold did the loft get in the last 30 days').toMatch(/^Loft Temperature had a low of -4 °C/);
  await answer('what was the average loft temperature yesterday').toBe('Loft Temperature averaged 15 °C yesterday.');
  await answer('how much did electricity cost yesterday').toBe(
    `Electricity cost ${(hours / 2).toFixed(2)} EUR yesterday.`,
  );
  await answer('did we use more energy last week than yesterday').toMatch(
    new RegExp(`^Yes\\. .* against ${2 * hours} kWh yesterday`),
  );
});

it('takes a restart for no change, and for a time that nobody saw', async () => {
  for (const action of ['turn_on', 'turn_off'])
    await ha.admin.act(`input_boolean.${action}`, { entity_id: 'input_boolean.fountain' });
  await ha.restart();
  const answer = await asker();
  await answer('how many times did the fountain turn off in the last hour').toMatch(
    /^Fountain went off at least once .* for a time just before/,
  );
});
