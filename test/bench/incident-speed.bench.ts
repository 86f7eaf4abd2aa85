// Questions about an incident among 500 containers on 50 hosts, each host with an engine and a monitor.
import { setTimeout as delay } from 'node:timers/promises';
import { DockerStandIn } from '../../src/demo/servers/docker.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { clientOf } from '../support/client.ts';
import { benchApp, many, median, report, timed } from './measure.ts';

const appsOn = (host) => many(10, (at) => `app${10 * host + at}`);
const engines = many(
  50,
  (host) =>
    new DockerStandIn(
      systemClock,
      `host${host}`,
      appsOn(host).map((name) => ({ name })),
    ),
);
const kuma = new KumaStandIn(
  systemClock,
  many(50, (host) => ({ name: `host${host}`, status: 'up', ping: `host${host}.lan` })),
);
await Promise.all([kuma, ...engines].map((each) => each.start()));
const app = await benchApp(
  {
    DOCKER_URLS: engines.map(({ url }, host) => `host${host}=${url}`).join(),
    ...{ UPTIME_KUMA_URL: kuma.url, UPTIME_KUMA_USERNAME: kuma.username, UPTIME_KUMA_PASSWORD: kuma.password },
  },
  { serving: true },
);
const { ask, data, post } = clientOf(await app.listen());
for (const question of ['is app499 running', 'is host49 up']) await ask(question);
await delay(2000);

const size = async () =>
  (await data('{ incidents { nodes { members { name } } } }')).incidents.nodes[0]?.members.length;
const shownMs = await timed(async () => {
  for (const name of appsOn(7)) engines[7].exit(name, 1);
  kuma.report('host7', 'down');
  while ((await size()) !== 11) await delay(10);
});
report('A host and its ten containers fail, until that is one incident', `${shownMs.toFixed(0)} ms`);

for (const query of [
  'why is app73 down',
  'what else went down with it',
  'has this happened before',
  'what needs attention',
]) {
  const { text } = await ask(query);
  if (!text.includes('host7')) throw new Error(`"${query}" was answered: ${text}`);
  const [times, before] = [[], process.cpuUsage()];
  for (let round = 0; round < 200; round++)
    times.push(await timed(async () => (await post('/search', { query })).text()));
  const { user, system } = process.cpuUsage(before);
  const cpuMs = (user + system) / 1000 / times.length;
  report(`"${query}" over HTTP`, `median ${median(times).toFixed(1)} ms; CPU with the client's ${cpuMs.toFixed(1)} ms`);
}
const fresh = [];
for (const state of ['down', 'offline', 'broken', 'not working', 'not responding'])
  for (const name of appsOn(7))
    fresh.push(await timed(async () => (await post('/search', { query: `why is ${name} ${state}?` })).text()));
report('Fifty wordings of "why", each asked for the first time', `median ${median(fresh).toFixed(1)} ms`);
await app.close();
await Promise.all([kuma, ...engines].map((each) => each.close()));
