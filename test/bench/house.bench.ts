// How long the built server takes over a question that it has not seen, with six sources and 3,000 entities in 100 rooms.
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { median, report, timed } from './measure.ts';
import { settingsOf, startServer } from './server-process.ts';

const rooms = Array.from({ length: 100 }, (_, index) => ({ name: index === 0 ? 'Office' : `Suite ${index}` }));
const entities = rooms.flatMap(({ name }) => [
  entity('lock', `${name} Lock`, 'locked', name),
  binary('window', `${name} Window`, 'off', name),
  sensor('temperature', `${name} Temperature`, '21 °C', name),
  sensor('battery', `${name} Battery`, '80 %', name),
  ...Array.from({ length: 6 }, (_, index) => entity('light', `${name} Spot ${index}`, index ? 'off' : 'on', name)),
  ...Array.from({ length: 20 }, (_, index) => sensor('voltage', `${name} Circuit ${index}`, '230 V', name)),
]);
const homelab = await startHomelab(systemClock, { ha: new HomeAssistantStandIn(systemClock, { rooms, entities }) });
const { ask, stop } = await startServer(settingsOf(homelab));
await ask('office lock', 'ha');
await ask('is the office lock locked');

const medians = [];
for (const text of [
  'temperature in the office',
  'is the ofice window open',
  'is the suite 40 lock locked',
  'are any lights on in suite 7',
  'is the office warmer than suite 3',
  'are the doors locked',
  'which lights are on',
  'which room is coldest',
  'is anything wrong',
]) {
  const times = [];
  // Each round ends in other question marks, so that its plan is not remembered.
  for (let round = 0; round < 200; round++)
    times.push(await timed(() => ask(`${text}${'?'.repeat(round % 10)}${' ?'.repeat(round / 10)}`)));
  medians.push(median(times));
  report(`"${text}", median`, `${median(times).toFixed(2)} ms`);
}
report('The median of these', `${median(medians).toFixed(2)} ms`);
await stop();
await homelab.close();
