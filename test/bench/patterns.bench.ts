import { mine } from '../../src/patterns/miner.ts';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import {
  confirmedIn,
  isPlanted,
  miningOptions,
  SIMULATION_START,
  seededRandom,
  simulateHome,
} from '../support/simulated-home.ts';
import { percent, report } from './measure.ts';

const HOMES = 200;
const seeds = Array.from({ length: HOMES }, (_, index) => 1000 + index);

const fooled = seeds.filter((seed) => confirmedIn(simulateHome(seed)).length > 0);
report('Homes with routines but no links that show a confirmed pattern', percent(fooled.length, HOMES));

const found = seeds.filter((seed) => confirmedIn(simulateHome(seed, { planted: true })).some(isPlanted));
report('Homes in which a link planted twice a day is confirmed', percent(found.length, HOMES));

/** Sensors that are all busy by day and quiet by night, so that every pair needs the whole test. */
function* busyHome(sensors, eventsEach) {
  const random = seededRandom(1);
  for (let event = 0; event < sensors * eventsEach; event++) {
    const at = SIMULATION_START + Math.floor(random() * 60) * DAY + Math.floor((7 + 16 * random()) * HOUR);
    yield { type: `binary_sensor.motion_${event % sensors}:motion_detected`, at };
  }
}

for (const sensors of [60, 600]) {
  const before = process.cpuUsage();
  const { eventsConsidered } = mine(busyHome(sensors, 1100), miningOptions(SIMULATION_START + 60 * DAY));
  const seconds = (process.cpuUsage(before).user / 1e6).toFixed(1);
  report(`Mining ${eventsConsidered} events of ${sensors} sensors with one daily rhythm`, `${seconds} s of CPU time`);
}
