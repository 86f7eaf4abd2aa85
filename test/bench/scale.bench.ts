// Ten times the usual size: how long each request takes, and the longest that it keeps the event loop from turning.
import { setTimeout as delay } from 'node:timers/promises';
import { print } from 'graphql';
import { article } from '../../src/demo/data/books.ts';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { KiwixStandIn } from '../../src/demo/servers/kiwix.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import * as operations from '../../src/generated/operations.ts';
import { DAY, systemClock } from '../../src/platform/clock.ts';
import { search } from '../../src/search/index.ts';
import { startWatched } from './blocks.ts';
import { benchApp, many, report, scratchFolder } from './measure.ts';
import { addWatches, settingsOf, WITH_MACHINES } from './server-process.ts';

const ROWS = Number(process.argv[2] ?? 1_000_000);

const rooms = many(100, (index) => ({ name: `Room ${index}` }));
const entities = many(600, (index) => {
  const room = `Room ${index % 100}`;
  return [
    entity('light', `Lamp ${index}`, index % 3 ? 'off' : 'on', room),
    binary(index % 2 ? 'door' : 'window', `Opening ${index}`, index % 50 ? 'off' : 'on', room),
    binary('motion', `Motion ${index}`, 'off', room),
    sensor('temperature', `Temperature ${index}`, `${18 + (index % 7)} °C`, room),
    sensor('battery', `Battery ${index}`, `${10 + (index % 90)} %`, room, { diagnostic: true }),
  ];
}).flat();
const books = many(50, (index) => ({
  id: `book_${index}`,
  title: `Book ${index}`,
  summary: '',
  pages: [article(`Subject${index}`, [`Subject${index} is a thing.`])],
}));
const homelab = await startHomelab(systemClock, {
  ha: new HomeAssistantStandIn(systemClock, { rooms, entities }),
  uptime: new KumaStandIn(
    systemClock,
    many(200, (index) => ({ name: `Service ${index}`, status: index % 40 ? 'up' : 'down' })),
  ),
  kiwix: new KiwixStandIn(books),
});
const settings = { ...settingsOf(homelab, WITH_MACHINES), DATA_DIR: scratchFolder(), QUERY_LOG_MAX_ROWS: String(ROWS) };

async function fillStores() {
  const app = await benchApp({ DATA_DIR: settings.DATA_DIR, QUERY_LOG_MAX_ROWS: String(ROWS) });
  const [step, start] = [Math.floor((89 * DAY) / ROWS), Date.now() - 89 * DAY];
  app.platform.storage.open('changes').$client.exec(`
    with recursive rows(n) as (select 0 union all select n + 1 from rows limit ${ROWS}),
      seen as (select ${start} + n * ${step} as at, abs(random()) % 600 as thing from rows)
    insert into changes (source, key, name, subject_type, subject_id, kind, importance, summary, event, at, recorded_at)
    select 'ha', 'binary_sensor.motion_' || thing, 'Motion ' || thing, 'HomeEntity', 'binary_sensor.motion_' || thing, 'MOTION', 'ROUTINE',
      'Motion ' || thing || ' detected motion', 'binary_sensor.motion_' || thing || ':motion_detected', at, at from seen`);
  const { queryLog } = app.graph.services.use(search);
  const usual = {
    face: 'rest',
    sourceRequested: 'auto',
    sourceUsed: 'ha',
    cached: false,
    success: true,
    empty: false,
    fellBack: false,
    latencyMs: 3,
  };
  for (let row = 0; row < ROWS; row++) {
    queryLog.record({ ...usual, at: start + row * step, query: `question ${row % 50_000}` });
    if (row % 10_000 === 0) queryLog.flush();
  }
  await app.close();
}

await fillStores();
const server = await startWatched(settings);

const { measure } = server;
const succeeded = async (reply) => {
  const body = await (await reply).text();
  if (!(await reply).ok) throw new Error(body);
};
const get = (path) => measure(`GET ${path}`, () => succeeded(fetch(server.url + path)));
const post = (path) => measure(`POST ${path}`, () => succeeded(server.post(path)));
const graphql = (name, query) => measure(name, () => server.run(query));

await measure('Connecting, and the first snapshots', () => delay(8000));
const WATCHES = [
  'any battery is low',
  'any service is down',
  'anything is wrong',
  ...many(97, (index) => `binary_sensor.opening_${index} is open`),
];
await measure(`Adding ${WATCHES.length} watches`, () => addWatches(server, WATCHES));
await measure('20 services go down, and 100 doors and windows open', async () => {
  for (let index = 1; index <= 20; index++) homelab.backends.uptime.report(`Service ${index}`, 'down');
  for (let index = 0; index < 100; index++) homelab.backends.ha.set(`binary_sensor.opening_${index}`, 'on');
  await delay(3000);
});
const QUESTIONS = [
  'house status',
  'what is the temperature in room 42',
  'which lights are on',
  'if any window is open, tell me',
  'is everything up',
  'what is subject37',
  'what changed today',
  'what changed in the last 30 days',
  'when was motion 17 last triggered',
  'how many times did any door open today',
  'what was the average temperature in room 42 yesterday',
  'how full are the disks',
  'are all containers running',
  'what went wrong today',
  'is anything wrong',
];
for (const question of QUESTIONS) await measure(question, () => server.ask(question));
for (const path of ['/health', '/areas', '/changes?hours=168', '/logs?limit=1000', '/logs/stats', '/summary'])
  await get(path);
await graphql(
  '1,000 entities with their rooms',
  '{ homeEntities(first: 1000) { nodes { name display room { name } } } }',
);
for (const turn of ['first', 'second'])
  await graphql(
    `200 monitors joined to their changes, ${turn} time`,
    '{ monitors { name status changes { nodes { summary } } } }',
  );
for (const [name, document] of Object.entries(operations))
  if (/^Dashboard(Services|Rooms|Concerns|Changes|Usage|Health)Document$/.test(name))
    await graphql(name, print(document));
for (const path of ['/snapshots/trigger', '/adversarial/trigger', '/temporal-patterns/trigger']) await post(path);
await graphql('A backup', 'mutation { backupCreate { name } }');
await graphql(
  'A page of 1,000 changes with their subjects',
  '{ changes(hours: 2000, first: 1000) { nodes { cursor summary at subject { ... on HomeEntity { name state } } } } }',
);
await post('/logs/clear');
report('Resident memory at the end', `${server.residentMb()} MB`);
await server.stop();
await homelab.close();
