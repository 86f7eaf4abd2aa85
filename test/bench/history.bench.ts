// Questions on a year of one sensor: round trips to Home Assistant, and our own time. The stand-in's replies are made
// once, and the time that it takes to serialise them is taken off.
import { sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { clientOf } from '../support/client.ts';
import { benchApp, many, median, report } from './measure.ts';

const now = Date.parse('2027-12-31T18:20:00Z');
const clock = { now: () => now, elapsed: () => performance.now() };
const yearOf = (readingAt) =>
  many(2 * 24 * 370, (step) => [now - 370 * DAY + (step * HOUR) / 2, readingAt(step).toFixed(2)]).slice(0, -8);
const entities = [
  sensor('temperature', 'Garage Temperature', '9 °C', 'Garage', {
    past: yearOf((step) => 10 + 8 * Math.sin(step / 7.64) + (step % 97) / 31),
  }),
  sensor('energy', 'Dryer Energy', '1800 kWh', 'Garage', { past: yearOf((step) => step / 10) }),
];
const ha = new HomeAssistantStandIn(clock, { rooms: [{ name: 'Garage' }], entities });
await ha.start();

const cpuMs = (since) => Object.values(process.cpuUsage(since)).reduce((sum, each) => sum + each) / 1000;
const replies = new Map();
let [trips, theirMs] = [0, 0];
for (const [type, answer] of Object.entries(ha.commands))
  ha.commands[type] = ({ id, ...command }) => {
    const [key, started] = [JSON.stringify(command), process.cpuUsage()];
    if (!replies.has(key)) replies.set(key, answer(command));
    const copying = process.cpuUsage();
    JSON.stringify(replies.get(key));
    // Once here, and once more when it is sent.
    theirMs += cpuMs(started) + cpuMs(copying);
    trips++;
    return replies.get(key);
  };

const app = await benchApp({ HA_URL: ha.url, HA_TOKEN: ha.token, TZ: 'Europe/London' }, { clock });
const { ask } = clientOf(await app.listen());
await ask('house status', { source: 'ha' });
for (const question of [
  'what was the average garage temperature this year',
  'how cold did the garage get this year',
  'how long was the garage below 5 degrees this year',
  'which day was the garage warmest this year',
  'how much energy did the dryer use this year',
]) {
  const times = [];
  for (let turn = 0; turn < 31; turn++) {
    [trips, theirMs] = [0, 0];
    const started = process.cpuUsage();
    const { text } = await ask(question);
    times.push(cpuMs(started) - theirMs);
    if (!/^(?:Garage|Dryer|\w+day) /.test(text) || /can't|Nothing is known/.test(text))
      throw new Error(`${question}: ${text}`);
  }
  report(question, `${trips} round trips, ${median(times).toFixed(1)} ms of processor time`);
}
process.exit();
