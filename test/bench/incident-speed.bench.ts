// Questions about an incident among 500 containers on 50 hosts, each host with an engine and a monitor.
import { setTimeout as delay } from 'node:timers/promises';
import { DockerStandIn } from '../../src/demo/servers/docker.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { OPERATOR } from '../../src/platform/caller.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { registry } from '../../src/registry.ts';
import { search } from '../../src/search/index.ts';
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
let searcher;
const tap = { name: 'tap', start: ({ use }) => ({ searcher } = use(search)) };
const app = await benchApp(
  {
    DOCKER_URLS: engines.map(({ url }, host) => `host${host}=${url}`).join(),
    ...{ UPTIME_KUMA_URL: kuma.url, UPTIME_KUMA_USERNAME: kuma.username, UPTIME_KUMA_PASSWORD: kuma.password },
  },
  { serving: true, modules: [...registry, tap] },
);
const { ask, data } = clientOf(await app.listen());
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

/** From the text to the answer, without HTTP. The time on a core leaves out other programs on the machine. */
async function measure(label, queries) {
  const [times, busy] = [[], []];
  for (const query of queries) {
    const [started, before] = [performance.now(), process.cpuUsage()];
    const { text } = await searcher.search({ query }, { caller: OPERATOR, face: 'cli' });
    const { user, system } = process.cpuUsage(before);
    times.push(performance.now() - started);
    busy.push((user + system) / 1000);
    if (!text.includes('host7')) throw new Error(`"${query}" was answered: ${text}`);
  }
  report(`${label}, median`, `${median(times).toFixed(1)} ms, and ${median(busy).toFixed(1)} ms on a core`);
}

for (const query of ['why is app73 down', 'what else went down with it', 'has this happened before'])
  await measure(
    `"${query}", repeated`,
    many(200, () => query),
  );
await measure(
  'Fifty wordings of "why", each for the first time',
  ['down', 'offline', 'broken', 'not working', 'not responding'].flatMap((state) =>
    appsOn(7).map((name) => `why is ${name} ${state}?`),
  ),
);
await app.close();
await Promise.all([kuma, ...engines].map((each) => each.close()));
