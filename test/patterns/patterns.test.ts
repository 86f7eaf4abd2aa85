import { expect, it } from 'vitest';
import { changes } from '../../src/changes/index.ts';
import { claimedDelays } from '../../src/patterns/statistics.ts';
import { DAY } from '../../src/platform/clock.ts';
import { changeOf } from '../../src/upkeep/mnemolis/history.ts';
import { startLab, testClock } from '../support/lab.ts';
import { confirmedIn, isPlanted, SIMULATION_START, simulateHome } from '../support/simulated-home.ts';

it('counts no event twice', () => {
  expect(claimedDelays([1, 2, 3], [4, 5, 6], 30)).toHaveLength(3);
  expect(claimedDelays([1, 2, 3], [4], 30)).toHaveLength(1);
});

it('finds no link between habits that only share a time of day', () => {
  expect([1, 2, 3].flatMap((seed) => confirmedIn(simulateHome(seed)))).toEqual([]);
});

it('gives a rare link the time that it needs', () => {
  const events = simulateHome(4, { days: 60, planted: true, everyDays: 3 });
  expect(confirmedIn(events, 60).filter(isPlanted)).toHaveLength(1);
});

it('finds a planted link in the journal, confirms it on later data, and says that timing is not cause', async () => {
  const lab = await startLab({
    only: [],
    clock: testClock(new Date(SIMULATION_START).toISOString()),
    settings: { TZ: 'UTC' },
  });
  const history = simulateHome(5, { planted: true }).map(({ type, at }) => changeOf('ha', type, at));
  lab.app.graph.services.use(changes).importHistory(history);
  const mineAfter = async (days) => {
    lab.clock.advance(days * DAY);
    await lab.post('/temporal-patterns/trigger');
    return (await lab.get('/temporal-patterns')).patterns.find(
      ({ event_type_a }) => event_type_a === 'binary_sensor.door:opened',
    );
  };
  expect(await mineAfter(14)).toMatchObject({
    status: 'candidate',
    validation_window_start: null,
    note: expect.stringContaining('cause'),
  });
  const confirmed = await mineAfter(16);
  expect(confirmed).toMatchObject({
    status: 'confirmed',
    event_type_b: 'binary_sensor.hall:motion_detected',
    validation_window_start: confirmed.discovery_window_end,
  });
  const { patterns } = await lab.data('{ patterns(status: CONFIRMED) { summary } }');
  expect(patterns[0].summary).toMatch(/^After door opened, hall detected motion within \d+ minutes: \d+ times/);
  expect((await lab.get('/health')).temporal_pattern_detection).toMatchObject({ status: 'ok', confirmed_patterns: 1 });
});

it('can be turned off', async () => {
  const lab = await startLab({ only: [], settings: { TEMPORAL_PATTERN_DETECTION_ENABLED: 'false' } });
  expect(await lab.get('/temporal-patterns')).toEqual({ status: 'disabled', count: 0, patterns: [] });
  expect(await (await lab.post('/temporal-patterns/trigger')).json()).toMatchObject({
    status: 'disabled',
    candidates_found: 0,
  });
});
