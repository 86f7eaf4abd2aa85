import { expect, it, onTestFinished } from 'vitest';
import { OpenMeteoStandIn } from '../../src/demo/servers/open-meteo.ts';
import { StandIn } from '../../src/demo/stand-in.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { startLab, testClock } from '../support/lab.ts';

const HIGH = '{ weather { daily(days: 1) { high { value unit } } } }';

it.each([
  [{ UNITS: 'imperial' }, 51.8, '°F'],
  [{ TZ: 'America/Denver' }, 51.8, '°F'],
  [{ TZ: 'America/Denver', UNITS: 'Metric' }, 11, '°C'],
  [{ TZ: 'America/Toronto' }, 11, '°C'],
])('gives its units for %o', async (settings, value, unit) => {
  const lab = await startLab({ only: ['forecast'], settings });
  expect((await lab.data(HIGH)).weather.daily).toEqual([{ high: { value, unit } }]);
});

it("follows Home Assistant's units when UNITS is unset", async () => {
  const lab = await startLab({
    only: ['forecast', 'ha'],
    before: ({ ha }) => Object.assign(ha.house, { temperatureUnit: '°F' }),
  });
  await lab.data('{ rooms { id } }');
  expect((await lab.data(HIGH)).weather.daily[0].high.unit).toBe('°F');
});

it('starts at the present hour, and keeps each day on its date across a clock change', async () => {
  const lab = await startLab({ only: ['forecast'], clock: testClock('2027-03-26T23:30:00Z') });
  lab.forecast.days[1].code = null;
  await lab.restart();
  const { hourly, daily } = (
    await lab.data('{ weather { hourly(hours: 1) { at } daily(days: 4) { date summary low { value } } } }')
  ).weather;
  expect(hourly).toEqual([{ at: '2027-03-26T23:00:00.000Z' }]);
  expect(daily.map(({ date }) => date)).toEqual(['2027-03-26', '2027-03-27', '2027-03-28', '2027-03-29']);
  expect(daily[1]).toMatchObject({ summary: null, low: { value: 5 } });
  expect(daily[3].summary).toBe('clear');
});

it('does not serve a cached "today" after midnight', async () => {
  const lab = await startLab({ only: ['forecast'], clock: testClock('2027-03-10T23:55:00Z') });
  await lab.ask('weather today', { source: 'forecast' });
  lab.clock.advance(HOUR / 10);
  expect((await lab.ask('weather today', { source: 'forecast' })).cached).toBe(false);
});

it.each([
  ['Las Vegas NV', 'Las Vegas, Nevada'],
  ['paris, texas', 'Paris, Texas'],
  ['Paris', 'Paris, France'],
])('finds the place %s', async (place, found) => {
  const lab = await startLab({ only: ['forecast'] });
  expect((await lab.data('query ($place: String) { weather(place: $place) { place } }', { place })).weather.place).toBe(
    found,
  );
});

it('finds a town with its county, region or country, as people write them', async () => {
  const us = { timezone: 'America/Denver', country: 'United States', country_code: 'US' };
  const gb = { timezone: 'Europe/London', admin1: 'England', country: 'United Kingdom', country_code: 'GB' };
  const places = [
    { name: 'Ogden', admin1: 'Iowa', admin2: 'Utah County', ...us },
    { name: 'Ogden', admin1: 'Utah', ...us },
    { name: 'Ogden', admin1: 'New York', ...us },
    { name: 'Ogden', admin1: 'Oregon', ...us },
    { name: 'Ashford', admin2: 'Kent', ...gb },
    { name: 'Ashford', admin2: 'Surrey', ...gb },
    { name: 'Ashford', admin1: 'Leinster', admin2: 'County Wicklow', country: 'Ireland', country_code: 'IE' },
    { name: 'Ashford', admin1: 'Western Australia', country: 'Australia', country_code: 'AU' },
    { name: 'Ashford', admin1: 'Bavaria', country: 'Germany', country_code: 'DE' },
  ].map((place, at) => ({ latitude: 40 + at, longitude: 1, ...place }));
  const lab = await startLab({ only: ['forecast'], before: ({ forecast }) => Object.assign(forecast, { places }) });
  const written = {
    'Ogden, Utah': [
      'Ogden, Utah, USA',
      'ogden utah usa',
      'Ogden, UT 84401',
      'ogden, ut, us',
      'Ogden, Utah, U.S.A.',
      'Ogden, Utah, United States of America tomorrow',
    ],
    'Ogden, New York': ['ogden, new york', 'Ogden, N.Y.', 'Ogden, New York State'],
    'Ogden, Oregon': ['Ogden, OR, USA', 'ogden, or'],
    'Ashford, Surrey': [
      'Ashford, Surrey',
      'ashford, surrey',
      'Ashford (Surrey)',
      'Ashford in Surrey',
      'ashford, surrey, england, uk',
    ],
    'Ashford, County Wicklow': ['Ashford, Co. Wicklow'],
    'Ashford, Australia': ['Ashford WA'],
    'Ashford, Germany': ['Ashford, Deutschland'],
    'No place called': ['Ashford, Surrey, USA', 'Ogden, Kent'],
  };
  for (const [found, ways] of Object.entries(written))
    for (const way of ways) expect.soft((await lab.ask(`weather in ${way}`)).text, way).toContain(found);
  for (const question of ['how cold is it in Ashford, Surrey, UK?', 'Ashford, Surrey weather'])
    expect.soft((await lab.ask(question)).text, question).toContain('in Ashford, Surrey, United Kingdom');
});

it('names a place that does not exist, and does not answer for home', async () => {
  const lab = await startLab({ only: ['forecast'] });
  const { text, success } = await lab.ask('weather in Xyzzyville', { source: 'forecast' });
  expect(text).toContain('No place called "Xyzzyville"');
  expect(success).toBe(false);
});

it('takes 0 as a coordinate, and a decimal comma as a point', async () => {
  const lab = await startLab({ only: ['forecast'], settings: { FORECAST_LATITUDE: '0', FORECAST_LONGITUDE: '13,41' } });
  await lab.data(HIGH);
  expect(lab.forecast.calls[0]).toContain('latitude=0&longitude=13.41&');
});

it.each([
  [400, { error: true, reason: 'Latitude is out of range. Given: 53.4808.' }, 'MISCONFIGURED'],
  [429, { reason: 'Too many requests today.', error: true }, 'RATE_LIMITED'],
  [200, '{"latitude":53.4808,Unexpected error while streaming data', 'BAD_REPLY'],
])('explains a %i without showing coordinates', async (status, body, code) => {
  const lab = await startLab({ only: ['forecast'], backends: { forecast: new StandIn(() => ({ status, body })) } });
  const answer = await lab.ask('weather', { source: 'forecast' });
  expect(answer.sections[0].problem.code).toBe(code);
  expect(JSON.stringify([answer, lab.logs])).not.toContain('53.4');
});

it('puts a storm in the hour in which it falls, and not in that of its stamp', async () => {
  const before = ({ forecast }) => Object.assign(forecast.days[0], { code: 95, chance: 90, wet: [14, 15] });
  const lab = await startLab({ only: ['forecast'], before });
  const at = async (time) => (await lab.ask(`will there be a thunderstorm at ${time}`, { source: 'forecast' })).text;
  expect(await at('2 pm')).toMatch(/^Yes/);
  expect(await at('3 pm')).toMatch(/^No/);
});

it.each([
  [{ TZ: 'UTC' }, 'Pacific/Auckland', 'Pacific/Auckland', '2027-03-11'],
  [{ TZ: 'UTC' }, undefined, 'UTC', '2027-03-10'],
  [{ TZ: 'UTC', FORECAST_TIMEZONE: 'UTC' }, 'Pacific/Auckland', 'UTC', '2027-03-10'],
])('with %o, counts the days of a home in %s in %s', async (settings, zone, timeZone, date) => {
  const before = ({ forecast }) => Object.assign(forecast, { zone });
  const lab = await startLab({ only: ['forecast'], clock: testClock('2027-03-10T20:00:00Z'), settings, before });
  const { weather } = await lab.data('{ weather { timeZone daily(days: 1) { date } } }');
  expect(weather).toEqual({ timeZone, daily: [{ date }] });
});

it('says that a self-hosted server has no geocoder, and uses the one that is named', async () => {
  const before = ({ forecast }) => Object.assign(forecast, { hasGeocoder: false });
  const lab = await startLab({ only: ['forecast'], before });
  const [{ name }] = lab.forecast.places.slice(-1);
  const ask = () => lab.ask(`weather in ${name}`, { source: 'forecast' });
  expect((await ask()).text).toContain('Set OPEN_METEO_GEOCODING_URL');
  const geocoder = await new OpenMeteoStandIn(lab.clock, [], lab.forecast.places).start();
  onTestFinished(() => geocoder.close());
  await lab.restart({ OPEN_METEO_GEOCODING_URL: geocoder.url });
  expect(await ask()).toMatchObject({ success: true, text: expect.stringContaining(name) });
});
