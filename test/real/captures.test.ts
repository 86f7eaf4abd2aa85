// Replies that other projects captured. They are not ours to ship, so they are read from the reference data.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { startLab, testClock } from '../support/lab.ts';
import { referencePath } from '../support/reference.ts';

const captured = (path) => readFileSync(referencePath('backends', path), 'utf8');
const replayForecast = (file, now, status = 200) =>
  startLab({
    only: ['forecast'],
    clock: testClock(now),
    backends: { forecast: new StandIn(() => ({ status, body: captured(`open-meteo/replies/${file}`) })) },
  });

it('reads a captured forecast', async () => {
  const lab = await replayForecast('forecast-current-hourly-daily.json', '2026-02-06T21:30:00Z');
  const { weather } = await lab.data(
    '{ weather { current { at summary temperature { value } } daily(days: 1) { sunrise } } }',
  );
  expect(weather).toEqual({
    current: { at: '2026-02-06T21:30:00.000Z', summary: 'overcast', temperature: { value: -1.4 } },
    daily: [{ sunrise: '2026-02-06T12:00:00.000Z' }],
  });
});

it('keeps captured nulls null', async () => {
  const lab = await replayForecast('forecast-nulls.json', '2026-10-17T12:00:00Z');
  expect((await lab.data('{ weather { daily { summary high { value } } } }')).weather.daily).toEqual([
    { summary: 'clear', high: { value: 18.3 } },
    { summary: null, high: null },
  ]);
});

it.each([
  ['error-latitude.json', 400, 'MISCONFIGURED'],
  ['limit-daily.json', 429, 'RATE_LIMITED'],
  ['limit-overloaded.json', 503, 'BACKEND_ERROR'],
  ['error-while-streaming.txt', 200, 'BAD_REPLY'],
  ['forecast-no-variables.json', 200, 'BAD_REPLY'],
])('explains %s', async (file, status, code) => {
  const lab = await replayForecast(file, '2026-10-17T12:00:00Z', status);
  expect((await lab.ask('weather', { source: 'forecast' })).sections[0].problem.code).toBe(code);
});

it("reads Home Assistant's captured states and events", async () => {
  const states = JSON.parse(captured('home-assistant/demo-states.json'));
  const lab = await startLab({
    only: ['ha'],
    before: ({ ha }) => Object.assign(ha.commands, { get_states: () => states }),
  });
  const stateById = async () => {
    const { nodes } = (await lab.data('{ homeEntities(first: 1000, includeBackground: true) { nodes { id state } } }'))
      .homeEntities;
    return Object.fromEntries(nodes.map(({ id, state }) => [id, state]));
  };
  const expected = await stateById();
  expect(Object.keys(expected)).toHaveLength(states.length);
  expect(expected).toMatchObject({ 'lock.kitchen_door': 'unlocked', 'text.password': 'hidden' });
  for (const { event } of JSON.parse(captured('home-assistant/state-changed-frames.json'))) {
    lab.ha.fire('state_changed', event.data);
    if (event.data.new_state) expected[event.data.entity_id] = event.data.new_state.state;
    else delete expected[event.data.entity_id];
  }
  await expect.poll(stateById).toEqual(expected);
});
