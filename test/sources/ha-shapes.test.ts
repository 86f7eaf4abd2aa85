import { expect, it } from 'vitest';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { startLab, testClock } from '../support/lab.ts';
import { expectLines, houseOf, verdictsOn } from './ha-support.ts';

const house = (...entities) => houseOf({ rooms: [], entities });
const made = (domain, name, state, attributes, more) => entity(domain, name, state, undefined, { attributes, ...more });
const concerns = async (lab) =>
  (await lab.data('{ homeAttention { summary } }')).homeAttention.map(({ summary }) => summary);

it('counts someone in a zone inside the home as home, and a printer as nobody', async () => {
  const printer = made('device_tracker', 'LaserJet', 'home', { source_type: 'router' });
  const sam = made('person', 'Sam', 'Garden', { in_zones: ['zone.garden', 'zone.home'] });
  await expectLines(await house(sam), 'ha', { 'is Sam home': 'Yes. Sam is home, at Garden.' });
  expect(await verdictsOn(await house(printer), { 'anyone is home': 0 })).toEqual({ 'anyone is home': 'UNKNOWN' });
  const phone = made('device_tracker', "Sam's iPhone", 'not_home', { source_type: 'router' });
  expect(await verdictsOn(await house(printer, phone), { 'anyone is home': 0 })).toEqual({ 'anyone is home': 'NO' });
});

it("takes rain for no leak and a dishwasher's door for no way in, and a battery's word for low", async () => {
  const lab = await house(
    binary('moisture', 'Rain Sensor', 'on'),
    binary('moisture', 'Sump', 'off'),
    binary('door', 'Dishwasher Door', 'on'),
    entity('lock', 'Front Door', 'locked'),
    made('sensor', 'Remote Battery', 'low', { device_class: 'battery' }),
    made('sensor', 'Keypad Battery', 'low', { device_class: 'enum', options: ['low', 'full'] }),
    made('sensor', 'Phone Battery State', 'charging', { device_class: 'enum', options: ['charging', 'full'] }),
  );
  expect(await concerns(lab)).toEqual(['Remote Battery is low', 'Keypad Battery is low']);
  const table = { 'there is a leak': 'NO', 'the house is secure': 'YES', 'any battery is low': 'YES' };
  expect(await verdictsOn(lab, table)).toEqual(table);
});

it('finds a low battery that only its name and a word give away', async () => {
  const lab = await house(made('sensor', 'Cellar Flood Sensor Battery state', 'low', {}));
  expect((await lab.ask('are any batteries low')).text).toMatch(/^Yes.*Cellar Flood Sensor/s);
});

it("counts a group's members and a lock with a sensor of its own once, and finds updates", async () => {
  const lab = await house(
    entity('light', 'Left Lamp', 'on'),
    entity('light', 'Right Lamp', 'on'),
    made('light', 'Pair', 'on', { group_entities: ['light.left_lamp', 'light.right_lamp'] }),
    made('lock', 'Shed Lock', 'unlocked', {}, { device: 'Shed' }),
    binary('lock', 'Shed Lock State', 'on', undefined, { device: 'Shed' }),
    made('update', 'Router Firmware', 'on', { installed_version: '1', latest_version: '2' }, { diagnostic: true }),
  );
  expect(await concerns(lab)).toEqual(['Shed Lock is unlocked']);
  await expectLines(lab, 'ha', {
    'how many lights are on': expect.stringMatching(/^(?:All )?2 (?!of 3)|^Both/),
    'how many locks are unlocked': expect.not.stringMatching(/2|Both|State/),
    'are there any updates': expect.stringMatching(/^Yes\. Router Firmware is ready to update from 1 to 2/),
  });
});

it('finds things by their labels', async () => {
  const lab = await house(made('light', 'Tree', 'on', {}, { labels: ['Christmas'] }), entity('light', 'Hall', 'off'));
  await expectLines(lab, 'ha', { 'are the christmas lights on': 'Yes. Tree is on.' });
});

it('words what Home Assistant leaves raw', async () => {
  const lab = await house(
    made('weather', 'Forecast', 'partlycloudy', { temperature: 9 }),
    entity('calendar', 'Family Calendar', 'off'),
    entity('input_datetime', 'Bin Day', '2027-03-12 07:30:00'),
    entity('button', 'Gate Opener', '2027-03-10T07:00:00+00:00'),
    sensor('power', 'Router Power', '0.004 kW'),
  );
  await expectLines(lab, 'ha', {
    '"Forecast"': 'Forecast is partly cloudy, 9 °C.',
    'family calendar': 'Family Calendar is free now.',
    'bin day': 'Bin Day is 12 March 2027 at 7:30 am.',
    'gate opener': 'Gate Opener is ready, and was last used 3 hours ago.',
    'router power': 'Router Power is 4 W.',
  });
});

it('reads out a text entity only while Home Assistant exposes it to Assist', async () => {
  const code = entity('input_text', 'Alarm Code', '4711');
  const lab = await house(code, made('text', 'Wifi Key', '4711', { mode: 'password' }, { exposed: true }));
  const questions = ['what is the alarm code', 'wifi key', 'is the alarm code over 4000', 'input_text.alarm_code'];
  const everything = async () =>
    JSON.stringify([
      await lab.data('{ homeEntities(includeBackground: true) { nodes { state display value } } }'),
      ...(await Promise.all(questions.map((question) => lab.ask(question, { source: 'ha' })))),
    ]);
  expect(await everything()).not.toMatch(/4711|"YES"/);
  expect(await everything()).toContain('Alarm Code is hidden, since Home Assistant does not expose it to Assist.');
  const expose = (exposed) => {
    code.exposed = exposed;
    lab.ha.fire('entity_registry_updated', {});
  };
  lab.ha.set(code.id, '4711');
  expose(true);
  await expect.poll(everything).toContain('Alarm Code is set to \\"4711\\"');
  expose(false);
  await expect.poll(everything).not.toContain('4711');
});

it('answers nothing from a Home Assistant in recovery mode', async () => {
  const lab = await houseOf({ rooms: [], entities: [], config: { recovery_mode: true } });
  expect((await lab.ask('house status', { source: 'ha' })).text).toContain('Home Assistant is in recovery mode');
  expect((await lab.get('/summary')).status).toBe('unknown');
});

const TOKYO = { time_zone: 'Asia/Tokyo', latitude: 35.6586, longitude: 139.7454 };

async function labIn(config, settings = {}) {
  const clock = testClock();
  const ha = new HomeAssistantStandIn(clock, { rooms: [], entities: [], temperatureUnit: '°F', config });
  const defaults = (backends) => ({
    TZ: '',
    FORECAST_USE_HA_LOCATION: '',
    OPEN_METEO_URL: backends.forecast.url,
    ...settings,
  });
  const lab = await startLab({ only: ['ha'], clock, backends: { ha }, settings: defaults });
  await lab.ask('house status', { source: 'ha' });
  return lab;
}

const timeIn = async (lab) => (await lab.ask('what time is it')).text;

it("takes Home Assistant's time zone unless ours is chosen, and follows a change of it", async () => {
  expect(await timeIn(await labIn(TOKYO, { TZ: 'UTC' }))).toContain('7:00 pm');
  expect(await timeIn(await labIn(TOKYO, { TZ: 'Europe/Paris' }))).toContain('11:00 am');
  expect(await timeIn(await labIn(TOKYO, { LOCAL_TIMEZONE: 'UTC' }))).toContain('10:00 am');
  const lab = await labIn({ ...TOKYO });
  lab.ha.house.config.time_zone = 'America/Chicago';
  lab.ha.fire('core_config_updated', {});
  await expect.poll(() => timeIn(lab)).toContain('4:00 am');
  expect((await lab.data('{ health { timeZone } }')).health.timeZone).toBe('America/Chicago');
});

it("gives the weather for Home Assistant's location, rounded, in its units, and says so at the start", async () => {
  const lab = await labIn(TOKYO);
  await lab.ha.fail('refused');
  expect((await lab.ask('weather today')).text).toContain('°F');
  expect(lab.forecast.calls).toEqual([expect.stringMatching(/latitude=35\.7&longitude=139\.7&timezone=Asia%2FTokyo&/)]);
  expect(lab.logs.join()).toMatch(/rounded to 0\.1°.*FORECAST_USE_HA_LOCATION=false/);
});

it('borrows no location when told not to, when one is set here, or when Home Assistant has none', async () => {
  for (const lab of [
    await labIn(TOKYO, { FORECAST_USE_HA_LOCATION: 'false' }),
    await labIn({}),
    await labIn({ latitude: 52.3731339, longitude: 4.8903147 }),
  ]) {
    expect((await lab.ask('weather today', { source: 'forecast' })).sections).toMatchObject([
      { status: 'NOT_CONFIGURED' },
    ]);
    expect(lab.forecast.calls).toEqual([]);
  }
  const lab = await labIn(TOKYO, { FORECAST_LATITUDE: '53.48', FORECAST_LONGITUDE: '-2.24' });
  await lab.ask('weather today');
  expect(lab.forecast.calls).toEqual([expect.stringContaining('latitude=53.48&')]);
  expect(lab.logs.join()).not.toContain('FORECAST_USE_HA_LOCATION');
});
