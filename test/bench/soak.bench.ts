// Load, watches, flapping backends and subscribers that come and go, then twenty kills under writes. `npm run bench -- soak MINUTES`.
import { setTimeout as delay } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import { startHomelab } from '../../src/demo/homelab.ts';
import { ClientSocket } from '../../src/platform/network/client-socket.ts';
import { seededRandom } from '../support/simulated-home.ts';
import { median, report, scratchFolder } from './measure.ts';
import { addWatches, settingsOf, startServer, WITH_MACHINES } from './server-process.ts';

const MINUTES = Number(process.argv[2] ?? 10);
const FAULTS = ['refused', 'hung', 'reset', 401, 429, 500, 'html', 'endless'];
const QUESTIONS = [
  'are the doors locked',
  'is everything up',
  'weather tomorrow',
  'headlines',
  'what is tungsten',
  'what changed today',
  'price of part',
  'how full are the disks',
  'are all containers running',
  'how many times did the garage door open today',
  'what was the average temperature yesterday',
  'what went wrong today',
  'is anything wrong',
];
const WATCHES = ['the garage door is open', 'any service is down', 'any container is stopped', 'anything is wrong'];

const random = seededRandom(1);
const anyOf = (choices) => choices[Math.floor(random() * choices.length)];
const homelab = await startHomelab();
const { backends } = homelab;
const settings = { ...settingsOf(homelab, WITH_MACHINES), DATA_DIR: scratchFolder() };

async function soak(server) {
  const end = Date.now() + MINUTES * 60_000;
  const during = async (pauseMs, work) => {
    while (Date.now() < end) await work().then(() => delay(pauseMs));
  };
  const tally = { requests: 0, serverErrors: 0, made: 0, memory: [] };
  const seen = [];
  await server.post('/snapshots/trigger');
  await addWatches(server, WATCHES);
  let cursor = (await server.graphql('{ changeCursor }')).data.changeCursor;

  async function ask() {
    const query = `${anyOf(QUESTIONS)}${random() < 0.2 ? ` ${tally.requests}` : ''}`;
    const reply = await (random() < 0.8
      ? server.post('/search', { query })
      : server.post('/graphql', { query: `{ search(query: "${query}") { text } monitors { status } }` }));
    await reply.text();
    tally.requests++;
    if (reply.status >= 500) tally.serverErrors++;
  }
  async function followFor(ms, onChange) {
    const client = createClient({ url: `${server.url.replace('http', 'ws')}/graphql`, webSocketImpl: ClientSocket });
    let open = true;
    const next = ({ data }) => open && onChange?.(data.changed);
    client.subscribe(
      { query: `subscription { changed(after: "${cursor}") { cursor summary } }` },
      { next, error() {}, complete() {} },
    );
    await delay(ms);
    open = false;
    await client.dispose();
  }
  const keepUp = (ms) =>
    followFor(ms, (change) => {
      cursor = change.cursor;
      if (change.summary.startsWith('Garage Door')) seen.push(change.summary);
    });
  // A door that moved twice while its backend was down left no trace, so each move waits until it has been seen.
  async function moveDoor() {
    if (seen.length === tally.made) backends.ha.set('cover.garage_door', tally.made++ % 2 ? 'closed' : 'open');
  }
  async function flap() {
    const backend = backends[anyOf(WITH_MACHINES)];
    await backend.fail(anyOf(FAULTS));
    await delay(500 + random() * 4000);
    await backend.recover();
  }

  await Promise.all([
    ...Array.from({ length: 8 }, () => during(20, ask)),
    ...Array.from({ length: 10 }, () => during(100, () => followFor(random() * 3000))),
    during(200, () => keepUp(random() * 3000)),
    during(200, moveDoor),
    during(500, flap),
    during(2000, async () => tally.memory.push(server.residentMb())),
  ]);
  await keepUp(15_000);
  const fifth = (index) =>
    median(tally.memory.slice((index * tally.memory.length) / 5, ((index + 1) * tally.memory.length) / 5));
  const outOfTurn = seen.filter((summary, index) => summary.includes('opened') === (index % 2 === 1)).length;
  report(`Replies of 500 or more in ${MINUTES} minutes`, `${tally.serverErrors} of ${tally.requests}`);
  report('Changes made, seen by a resuming subscriber, and out of turn', `${tally.made}, ${seen.length}, ${outOfTurn}`);
  report('Resident memory in each fifth of the run', `${[0, 1, 2, 3, 4].map(fifth).join(', ')} MB`);
  return tally.serverErrors === 0 && tally.made === seen.length && outOfTurn === 0;
}

async function killUnderWrites() {
  const acknowledged = [];
  for (let round = 0; round < 20; round++) {
    const server = await startServer(settings);
    const write = async (writer) => {
      for (let count = 0; count < 10_000; count++) {
        const { data } = await server.graphql(
          `mutation { memorySave(memories: [{ text: "Round ${round}, writer ${writer}, note ${count}" }]) { memories { id } } }`,
        );
        acknowledged.push(data.memorySave.memories[0].id);
      }
    };
    const writing = Promise.allSettled([0, 1, 2, 3].map(write));
    await delay(600 + random() * 400);
    await Promise.all([server.stop('SIGKILL'), writing]);
  }
  const server = await startServer(settings);
  let lost = 0;
  for (let start = 0; start < acknowledged.length; start += 20) {
    const ids = acknowledged.slice(start, start + 20);
    lost +=
      ids.length -
      (await server.graphql('query ($ids: [ID!]!) { memoryGet(ids: $ids) { id } }', { ids })).data.memoryGet.filter(
        Boolean,
      ).length;
  }
  await server.stop();
  report('Acknowledged saves lost to twenty kills', `${lost} of ${acknowledged.length}`);
  return lost === 0;
}

const server = await startServer(settings);
const soaked = await soak(server);
await server.stop();
if (!(await killUnderWrites()) || !soaked) process.exitCode = 1;
await homelab.close();
