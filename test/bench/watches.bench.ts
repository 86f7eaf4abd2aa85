// 200 watches on a house of 3,000 entities that changes 50 times a second. The server is a process of its own.
import { setTimeout as delay } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { many, median, percent, percentile, report, timed } from './measure.ts';
import { addWatches, startServer } from './server-process.ts';

const SECONDS = Number(process.argv[2] ?? 120);
const [ROOMS, CHANGES_A_SECOND] = [300, 50];

const entities = many(ROOMS, (at) => {
  const room = `Room ${at % 100}`;
  return [
    ...[entity('light', `Lamp ${at}`, 'off', room), entity('switch', `Socket ${at}`, 'off', room)],
    binary(at % 10 ? 'window' : 'door', `Opening ${at}`, 'off', room),
    binary('motion', `Motion ${at}`, 'off', room),
    binary(at % 2 ? 'moisture' : 'smoke', `Guard ${at}`, 'off', room),
    sensor('temperature', `Temperature ${at}`, '20 °C', room),
    sensor('humidity', `Humidity ${at}`, '50 %', room),
    sensor('power', `Power ${at}`, '100 W', room),
    sensor('illuminance', `Illuminance ${at}`, '100 lx', room),
    at > 0 ? sensor('battery', `Battery ${at}`, '80 %', room) : entity('person', 'Alex', 'home'),
  ];
}).flat();
const rooms = many(100, (at) => ({ name: `Room ${at}` }));
const homelab = await startHomelab(systemClock, { ha: new HomeAssistantStandIn(systemClock, { rooms, entities }) });
const { ha } = homelab.backends;
const server = await startServer(homelab.settings.ha, process.argv.slice(3));

const OF_KINDS = [
  'smoke is detected',
  'there is a water leak',
  'any battery is low',
  'any door opens at night',
  'anything is wrong',
];
const OF_THINGS = [
  (at) => `binary_sensor.opening_${at} is open`,
  (at) => `sensor.temperature_${at} is above 25`,
  (at) => `sensor.humidity_${at} is above 70 for 10 minutes`,
  (at) => `sensor.power_${at} is above 2000 W while nobody is home`,
  (at) => `sensor.temperature_${at} rises by 3 degrees in an hour`,
];
const conditions = [...OF_KINDS, ...many(195, (at) => OF_THINGS[at % OF_THINGS.length](at))];

/** The same sequence each run. Most changes are readings; a tenth are motion, which the journal records too. */
let turn = 0;
function changeSomething() {
  const [at, kind, isUp] = [(++turn * 7919) % 293, turn % 10, Math.floor(turn / 2930) % 2 === 0];
  if (kind === 0) ha.set(`binary_sensor.motion_${at}`, isUp ? 'on' : 'off');
  else if (kind === 1) ha.set(`light.lamp_${at}`, isUp ? 'on' : 'off');
  else {
    const [name, usual] = [
      ['temperature', 20],
      ['humidity', 50],
      ['power', 100],
      ['illuminance', 100],
    ][kind % 4];
    ha.set(`sensor.${name}_${at}`, (usual + (turn % 97) / 100).toFixed(2));
  }
}
const started = performance.now();
setInterval(() => {
  while (turn < ((performance.now() - started) * CHANGES_A_SECOND) / 1000) changeSomething();
}, 1000 / CHANGES_A_SECOND);

async function shareOfCore(seconds) {
  const before = server.cpuMs();
  const ms = await timed(() => delay(seconds * 1000));
  return percent(server.cpuMs() - before, ms);
}

// The snapshot that follows a start, and the compiler, would be counted.
await delay(25_000);
report('Processor time with no watch, of one core', await shareOfCore(SECONDS / 4));
await addWatches(server, conditions);
await delay(10_000);
report(`Processor time with ${conditions.length} watches, of one core`, await shareOfCore(SECONDS));

const awaited = new Map();
const client = createClient({ url: `${server.url.replace('http', 'ws')}/graphql`, webSocketImpl: WebSocket });
const next = ({ data }) => awaited.get(data.alerted.title)?.();
client.subscribe({ query: 'subscription { alerted { title } }' }, { next, error: console.error, complete() {} });
await delay(2000);
const times = [];
for (let round = 0; round < 78; round++) {
  const [at, isOpening] = [5 * (round % 39), round < 39];
  const alerted = new Promise((resolve) =>
    awaited.set(`${isOpening ? 'Alert' : 'Cleared'}: Opening ${at} is open`, resolve),
  );
  times.push(
    await timed(() => Promise.all([ha.set(`binary_sensor.opening_${at}`, isOpening ? 'on' : 'off'), alerted])),
  );
  await delay(250);
}
const figures = [median(times), percentile(times, 0.95), Math.max(...times)].map((ms) => `${ms.toFixed(1)} ms`);
report(`From a push to its alert (${times.length}): median, 95th, longest`, figures.join(', '));
await server.stop();
process.exit();
