import { mine } from '../../src/patterns/miner.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';

export const SIMULATION_START = Date.parse('2027-01-04T00:00:00Z');

/** Mulberry32. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * Twelve things with habits around the same rush hours, later at weekends, some in bursts, some with stray events, and a
 * few days away. None depends on another. `planted` adds a door twice a day that the hall's motion follows nine times in ten.
 */
export function simulateHome(seed, { days = 30, planted = false, everyDays = 1 } = {}) {
  const random = seededRandom(seed);
  const between = (low, high) => low + random() * (high - low);
  const bell = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const rushHours = [between(6.5, 8), between(12, 13), between(17, 19), between(21, 23)];
  const habitOf = () => ({
    hour: rushHours[Math.floor(random() * 4)] + between(-0.25, 0.25),
    spread: between(3, 40) * MINUTE,
    weekdaysOnly: random() < 0.3,
  });
  const things = Array.from({ length: 12 }, (_, index) => ({
    type: index === 0 ? 'binary_sensor.hall:motion_detected' : `binary_sensor.thing_${index}:opened`,
    habits: Array.from({ length: Math.ceil(between(0, 3)) }, habitOf),
    burst: random() < 0.3 ? 5 : 1,
    strays: random() < 0.5 ? between(0, 6) : 0,
  }));
  const door = [0, 2].map((rush) => ({ hour: rushHours[rush], spread: between(15, 60) * MINUTE }));
  const awayFrom = Math.floor(between(0, days));
  const events = [];
  for (let day = 0; day < days; day++) {
    if (day >= awayFrom && day < awayFrom + 3) continue;
    const isWeekend = day % 7 >= 5;
    const timeOf = ({ hour, spread }) =>
      SIMULATION_START + day * DAY + (hour + (isWeekend && hour < 10 ? 1.5 : 0)) * HOUR + bell() * spread;
    for (const { type, habits, burst, strays } of things) {
      const kept = habits.filter(({ weekdaysOnly }) => !(weekdaysOnly && isWeekend) && random() < 0.9);
      const stray = Array.from({ length: Math.round(between(0, 2 * strays)) }, () => ({
        hour: between(10, 22),
        spread: 0,
      }));
      for (const at of [...kept, ...stray].map(timeOf)) {
        for (let repeat = 0; repeat < Math.ceil(between(0, burst)); repeat++)
          events.push({ type, at: Math.round(at + repeat * between(1, 3) * MINUTE) });
      }
    }
    for (const at of planted && day % everyDays === 0 ? door.map(timeOf).map(Math.round) : []) {
      events.push({ type: 'binary_sensor.door:opened', at });
      if (random() < 0.9) events.push({ type: things[0].type, at: Math.round(at + between(0.5, 5) * MINUTE) });
    }
  }
  return events.sort((a, b) => a.at - b.at);
}

/** The default settings. */
export const miningOptions = (now, known = []) => ({
  now,
  zone: 'UTC',
  lagMinutes: 30,
  leastCount: 5,
  significance: 0.05,
  validationMs: DAY,
  known,
});

/** Mines at the end of each day, as the job does, and returns the confirmed patterns. */
export function confirmedIn(events, days = 30) {
  const known = [];
  for (let day = 1; day <= days; day++) {
    const now = SIMULATION_START + day * DAY;
    const soFar = events.filter(({ at }) => at <= now);
    for (const pattern of mine(soFar, miningOptions(now, known)).patterns) {
      pattern.id ??= known.length + 1;
      known[pattern.id - 1] = pattern;
    }
  }
  return known.filter(({ status }) => status === 'CONFIRMED');
}

export const isPlanted = ({ eventA, eventB }) =>
  eventA === 'binary_sensor.door:opened' && eventB === 'binary_sensor.hall:motion_detected';
