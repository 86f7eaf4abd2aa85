// What a question about a year of one sensor costs us, through the front door: round trips, and processor time.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { clientOf } from '../support/client.ts';
import { benchApp, median, report } from './measure.ts';

const now = Date.parse('2027-03-17T21:30:00Z');
const house = fork(new URL('./history-house.ts', import.meta.url), [String(now)]);
const [settings] = await once(house, 'message');
let trips = 0;
house.on('message', () => trips++);
const app = await benchApp(
  { ...settings, TZ: 'Europe/London' },
  { clock: { now: () => now, elapsed: () => performance.now() } },
);
const { ask } = clientOf(await app.listen());
await ask('house status', { source: 'ha' });

for (const question of [
  'average garage temperature in the last year',
  'lowest garage temperature in the last year',
  'how long was the garage under 5 degrees in the last year',
]) {
  const { text, understood } = await ask(question);
  if (!understood) throw new Error(`"${question}" was not answered: ${text}`);
  const times = [];
  trips = 0;
  for (let round = 0; round < 51; round++) {
    const before = process.cpuUsage();
    await ask(question);
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  report(`"${question}"`, `${trips / times.length} round trips, median ${median(times).toFixed(1)} ms`);
}
await app.close();
house.disconnect();
