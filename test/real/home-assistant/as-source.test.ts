import { DateTime } from 'luxon';
import { expect, it, vi } from 'vitest';
import { HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { localTime } from '../../../src/platform/text/phrasing.ts';
import { settled, snapshot, summaries } from '../../changes/support.ts';
import { wrongAnswersOn } from '../../sources/ha-demo.ts';
import { expectLines, firstLines, verdictOn } from '../../sources/ha-support.ts';
import { addWatch, alertsOf, kindsOf } from '../../watches/support.ts';
import { START_MS, useHomeAssistant } from './server.ts';

vi.setConfig({ testTimeout: 2 * START_MS });

// The tests share one house and run in order: those that need the demo as it starts come first.
const ha = useHomeAssistant({ configuration: { input_text: {} } });

const eventually = (read) => expect.poll(read, { interval: 200, timeout: 2 * MINUTE });
const lineOn = async (lab, question) => (await firstLines(lab, 'ha', { [question]: '' }))[question];

async function followedLab() {
  const lab = await ha.lab({ serving: true });
  await lab.ask('house status', { source: 'ha' });
  await settled(lab);
  return lab;
}

it('says a true sentence on each entity of the demo, with a token that is no admin', async () => {
  expect(await ha.resident.command('auth/current_user')).toMatchObject({ is_admin: false });
  const lab = await ha.lab();
  await lab.ask('house status', { source: 'ha' });
  const entities = async () =>
    (await ha.resident.command('get_states')).map(({ entity_id: id, state, attributes }) => ({
      ...{ id, state, attributes },
      name: attributes.friendly_name,
    }));
  expect((await entities()).length).toBeGreaterThan(100);
  // A few of them change by themselves, and may do so between the list and the question.
  await eventually(async () => wrongAnswersOn(lab, await entities())).toEqual([]);
});

it('knows nothing while it is down, and sees in a restart only the lock that differs afterwards', async () => {
  // The demo's front door starts locked.
  await ha.admin.act('lock.unlock', { entity_id: 'lock.front_door' });
  const lab = await followedLab();
  await addWatch(lab, 'the front door is locked');
  await ha.stop();
  await eventually(() => verdictOn(lab, 'the front door is locked')).toBe('UNKNOWN');
  expect((await lab.get('/summary')).status).toBe('unknown');
  await ha.launch();
  await ha.running();
  await eventually(() => lineOn(lab, 'is the front door locked')).toBe('Yes. Front Door is locked.');
  await eventually(async () => (await alertsOf(lab)).at(-1)?.message).toContain('Front Door is locked');
  await snapshot(lab, ['ha']);
  expect(await summaries(lab)).toEqual(['Front Door was locked']);
});

it('follows devices as they move, in answers, changes and watches', async () => {
  const lab = await followedLab();
  expect((await addWatch(lab, 'the garage door is open')).watch).toMatchObject({ verdict: 'NO' });
  await ha.admin.act('lock.lock', { entity_id: 'lock.poorly_installed_door' });
  await ha.admin.act('light.turn_on', { entity_id: 'light.bed_light', brightness_pct: 40 });
  await ha.admin.act('climate.set_temperature', { entity_id: 'climate.hvac', temperature: 18 });
  await ha.admin.act('cover.open_cover', { entity_id: 'cover.garage_door' });
  await eventually(() => summaries(lab)).toEqual(['Poorly Installed Door jammed', 'Garage Door opened']);
  await expectLines(lab, 'ha', {
    'is the poorly installed door locked': 'No. Poorly Installed Door is jammed.',
    'is the bed light on': 'Yes. Bed Light is on (40%).',
    'is the garage door closed': 'No. Garage Door is open.',
    'what is "Hvac"': expect.stringContaining('set to 18 °C'),
  });
  await eventually(() => kindsOf(lab)).toEqual(['FIRED']);
  await ha.admin.act('cover.close_cover', { entity_id: 'cover.garage_door' });
  await eventually(() => kindsOf(lab)).toEqual(['FIRED', 'CLEARED']);
});

it('follows rooms, labels and aliases', async () => {
  const lab = await ha.lab();
  await lab.ask('house status', { source: 'ha' });
  const { area_id } = await ha.admin.command('config/area_registry/create', { name: 'Snug' });
  const { label_id } = await ha.admin.command('config/label_registry/create', { name: 'Christmas' });
  const named = { entity_id: 'light.ceiling_lights', labels: [label_id], aliases: ['Chandelier'] };
  const { device_id } = (await ha.admin.command('config/entity_registry/update', named)).entity_entry;
  await ha.admin.command('config/device_registry/update', { device_id, area_id });
  for (const question of ['are the lights on in the snug', 'are the christmas lights on', 'is the chandelier on'])
    await eventually(() => lineOn(lab, question)).toMatch(/^Yes\. Ceiling Lights (?:\(Snug\) )?are on \(71%\)\.$/);
});

it('reads out a text helper only while it is exposed to Assist', async () => {
  await ha.admin.command('input_text/create', { name: 'Alarm Code', initial: '4711' });
  const lab = await ha.lab();
  const said = () => lineOn(lab, 'what is the alarm code');
  const expose = (should_expose) =>
    ha.admin.command('homeassistant/expose_entity', {
      ...{ assistants: ['conversation'], entity_ids: ['input_text.alarm_code'] },
      should_expose,
    });
  expect(await said()).toMatch(/^Alarm Code is hidden/);
  await expose(true);
  await eventually(said).toBe('Alarm Code is set to "4711".');
  await expose(false);
  await eventually(said).toMatch(/^Alarm Code is hidden/);
});

it("adds up the house's power, and its energy from a utility's late statistics", async () => {
  const today = localTime(Date.now(), 'America/New_York').startOf('day');
  const [from, until] = [today.minus({ days: 70 }), today.minus({ days: 1 }).plus({ hours: 6 })];
  const hoursSince = (start, end = until) => end.diff(start, 'hours').hours;
  for (const [statistic_id, kW] of Object.entries({ 'utility:used': 1, 'utility:made': 0.5 }))
    await ha.admin.command('recorder/import_statistics', {
      metadata: {
        ...{ statistic_id, source: 'utility', name: null, has_sum: true },
        ...{ mean_type: 0, unit_class: 'energy', unit_of_measurement: 'kWh' },
      },
      stats: Array.from({ length: hoursSince(from) }, (_, hour) => ({
        start: new Date(from.toMillis() + hour * HOUR).toISOString(),
        sum: (hour + 1) * kW,
      })),
    });
  const grid = { type: 'grid', stat_energy_from: 'utility:used', stat_rate: 'sensor.grid', cost_adjustment_day: 0 };
  await ha.admin.command('energy/save_prefs', { energy_sources: [grid] });
  const lab = await ha.lab();
  const usedIn = (time) => lineOn(lab, `how much energy did we use ${time}`);
  const day = today.minus({ days: 3 });
  const dayHours = hoursSince(day, day.plus({ days: 1 }));
  await eventually(() => usedIn(`on ${day.weekdayLong}`)).toBe(`The house used ${dayHours} kWh on ${day.weekdayLong}.`);
  expect(await usedIn('yesterday')).toMatch(/^As far as is recorded, the house used 6 kWh yesterday\. .* only up to/);
  // So long a span is asked for by days.
  const month = today.startOf('month');
  const monthHours = hoursSince(month.minus({ months: 1 }), DateTime.min(month, until));
  expect(await usedIn('last month')).toContain(`used ${monthHours} kWh`);
  expect(await verdictOn(lab, 'we used more than 10 kWh yesterday')).toBe('UNKNOWN');

  const power = (unit_of_measurement) => ({ device_class: 'power', state_class: 'measurement', unit_of_measurement });
  await ha.admin.setState('sensor.grid', '-1800', power('W'));
  await ha.admin.setState('sensor.roof', '4.3', power('kW'));
  const solar = { type: 'solar', stat_energy_from: 'utility:made', stat_rate: 'sensor.roof' };
  await ha.admin.command('energy/save_prefs', { energy_sources: [grid, solar] });
  await eventually(() => lineOn(lab, 'how much power is the house using')).toBe(
    'The house is using 2500 W: solar makes 4300 W and 1800 W goes back to the grid.',
  );
  await eventually(() => usedIn(`on ${day.weekdayLong}`)).toContain(`The house used ${1.5 * dayHours} kWh`);
});

it('takes its time zone, units and rounded location, and follows a change of them', async () => {
  const settings = ({ forecast }) => ({ TZ: 'UTC', FORECAST_USE_HA_LOCATION: '', OPEN_METEO_URL: forecast.url });
  const lab = await ha.lab({ settings });
  const zone = async () => (await lab.data('{ health { timeZone } }')).health.timeZone;
  expect((await lab.ask('weather tomorrow')).text).toContain('°C');
  expect(lab.forecast.calls).toEqual([
    expect.stringContaining('latitude=40.7&longitude=-74&timezone=America%2FNew_York'),
  ]);
  expect(await zone()).toBe('America/New_York');
  await ha.admin.command('config/core/update', { time_zone: 'Asia/Tokyo' });
  await eventually(zone).toBe('Asia/Tokyo');
});

it('judges a door that opened and a doorbell that rang while we were stopped, from the recorder', async () => {
  const door = (state) =>
    ha.admin.setState('binary_sensor.coal_hatch', state, { device_class: 'door', friendly_name: 'Coal Hatch' });
  const bell = (state) =>
    ha.admin.setState('event.doorbell', state, { device_class: 'doorbell', friendly_name: 'Doorbell' });
  await Promise.all([door('off'), bell('unknown')]);
  const lab = await followedLab();
  for (const condition of ['the coal hatch is open', 'the doorbell rings']) await addWatch(lab, condition);
  await door('on');
  await door('off');
  await eventually(() => kindsOf(lab)).toEqual(['FIRED', 'CLEARED']);
  await lab.app.close();
  await door('on');
  await door('off');
  await bell(new Date().toISOString());
  await lab.start();
  const fired = async () =>
    (await alertsOf(lab)).flatMap(({ kind, message }) => (kind === 'FIRED' ? message : [])).sort();
  await eventually(fired).toEqual(['Coal Hatch is open.', 'Coal Hatch is open.', expect.stringContaining('Doorbell')]);
});

// It leaves Home Assistant in that mode, and so comes last.
it('gives no all-clear from recovery mode', async () => {
  await ha.restart(['--recovery-mode']);
  const lab = await ha.lab();
  expect(await lineOn(lab, 'are the doors locked')).toContain('Home Assistant is in recovery mode');
  expect((await lab.get('/summary')).status).toBe('unknown');
});
