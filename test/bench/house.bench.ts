// How long the house takes to answer, without the gateway: 3,000 entities in 100 rooms, behind a real socket.
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { registry } from '../../src/registry.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { benchApp, median, report, timed } from './measure.ts';

const rooms = Array.from({ length: 100 }, (_, index) => ({ name: index === 0 ? 'Office' : `Suite ${index}` }));
const entities = rooms.flatMap(({ name }) => [
  entity('lock', `${name} Lock`, 'locked', name),
  binary('window', `${name} Window`, 'off', name),
  sensor('temperature', `${name} Temperature`, '21 °C', name),
  sensor('battery', `${name} Battery`, '80 %', name),
  ...Array.from({ length: 6 }, (_, index) => entity('light', `${name} Spot ${index}`, index ? 'off' : 'on', name)),
  ...Array.from({ length: 20 }, (_, index) => sensor('voltage', `${name} Circuit ${index}`, '230 V', name)),
]);
const standIn = await new HomeAssistantStandIn(systemClock, { rooms, entities }).start();
let sources;
const tap = { name: 'tap', start: ({ use }) => (sources = use(sourceSet)) };
const app = await benchApp({ HA_URL: standIn.url, HA_TOKEN: standIn.token }, { modules: [...registry, tap] });
const { connection } = sources.get('ha');
const { signal } = new AbortController();
await connection.probe(signal);

const answer = async (text) =>
  connection.tell((await connection.ask({ text, signal, now: Date.now() })).value, Date.now());
report('First question, which indexes the names', `${(await timed(() => answer('office lock'))).toFixed(1)} ms`);
for (const text of [
  'temperature in the office',
  'is the ofice window open',
  'are the doors locked',
  'which lights are on',
  'house status',
]) {
  const times = [];
  for (let round = 0; round < 200; round++) times.push(await timed(() => answer(text)));
  report(`"${text}", median`, `${median(times).toFixed(2)} ms`);
}
await app.close();
await standIn.close();
