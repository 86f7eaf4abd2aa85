// The built server, with logging and the query log on, against the sample homelab.
import { setTimeout as delay } from 'node:timers/promises';
import { startHomelab } from '../../src/demo/homelab.ts';
import { median, report, timed } from './measure.ts';
import { load, settingsOf, startScript, startServer } from './server-process.ts';

const BARE_SERVER = `
  const headers = { 'content-type': 'application/json; charset=utf-8', 'content-length': Buffer.byteLength(process.env.BODY) };
  const body = process.env.BODY;
  const server = require('node:http').createServer((request, response) => request.resume().on('end', () => response.writeHead(200, headers).end(body)));
  server.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port));`;
/** Many short rounds in turn, so that a slow moment of the machine falls on both servers. */
const ROUNDS = 21;

const homelab = await startHomelab();
const { backends } = homelab;
const settings = settingsOf(homelab);
const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`;
const repeat = async (times, work) => {
  const results = [];
  for (let index = 0; index < times; index++) results.push(await work(index));
  return results;
};

async function firstAnswer() {
  let server;
  const took = await timed(async () => {
    server = await startServer(settings);
    await server.ask('what did I note about the boiler');
  });
  await server.stop();
  return took;
}

async function shareOfBare(server, name, path, body) {
  await server.post(path, body);
  const bare = await startScript(['-e', BARE_SERVER], { BODY: await (await server.post(path, body)).text() });
  await load(bare.url, path, body, { seconds: 2 });
  // Long enough to fill the query log, so that each question also pushes an old one out.
  await load(server.url, path, body, { seconds: 10 });
  const rounds = await repeat(ROUNDS, async () => ({
    bare: await load(bare.url, path, body),
    ours: await load(server.url, path, body),
  }));
  await bare.stop();
  const middle = (figure) => median(rounds.map(figure));
  const rates = `${Math.round(middle(({ ours }) => ours.rate))} of ${Math.round(middle(({ bare }) => bare.rate))} a second`;
  report(
    `${name}, as a share of the bare server`,
    `${middle(({ ours, bare }) => ours.rate / bare.rate).toFixed(2)} (${rates})`,
  );
  report(`${name}, p99 over the median`, middle(({ ours }) => ours.p99 / ours.median).toFixed(1));
}

report('Start to first answer', ms(median(await repeat(5, firstAnswer))));

const idle = await startServer(settings);
for (const query of [
  'what is tungsten',
  'weather',
  'headlines',
  'price of usb hubs',
  'is everything up',
  'are the doors locked',
])
  await idle.ask(query);
await delay(60_000);
report('Resident memory, idle a minute after six answers', `${idle.residentMb()} MB`);
await idle.stop();

const server = await startServer(settings);
const query = 'who was Ada Lovelace';
await shareOfBare(server, 'Cached POST /search', '/search', { query });
await shareOfBare(server, 'Cached /graphql', '/graphql', {
  query: `{ search(query: "${query}") { text success cached sourceUsed } }`,
});

for (const [name, question] of [
  ['house', 'are the doors locked'],
  ['service', 'is everything up'],
]) {
  report(
    `Uncached ${name} question, median`,
    ms((await load(server.url, '/search', { query: question }, { connections: 1, seconds: 3 })).median),
  );
}

for (const name of ['forecast', 'news', 'web']) backends[name].delayMs = 100;
const threeParts = await repeat(9, async () => {
  await server.post('/cache/clear');
  return timed(() =>
    server.ask('what is the weather tomorrow, and the latest headlines, and search the web for usb hubs'),
  );
});
report('Three-part question with 100 ms backends, median', ms(median(threeParts)));

const before = backends.web.queries.length;
await Promise.all(Array.from({ length: 64 }, () => server.ask('price of mesh routers', 'web')));
report('Backend calls for 64 identical cold questions', backends.web.queries.length - before);
await server.stop();

await Promise.all(Object.values(backends).map((backend) => backend.fail('hung')));
report('Start to first answer, every backend hung', ms(median(await repeat(5, firstAnswer))));
await homelab.close();
