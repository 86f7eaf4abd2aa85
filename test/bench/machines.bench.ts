// How long a question takes with 500 containers on 50 hosts and 100 monitors, from its text to its answer, without HTTP.
import { DockerStandIn } from '../../src/demo/servers/docker.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { PrometheusStandIn } from '../../src/demo/servers/prometheus.ts';
import { OPERATOR } from '../../src/platform/caller.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { registry } from '../../src/registry.ts';
import { search } from '../../src/search/index.ts';
import { benchApp, many, median, report, timed } from './measure.ts';

const hosts = many(50, (host) => `rack${host}`);
const engines = hosts.map(
  (name, host) =>
    new DockerStandIn(
      systemClock,
      name,
      many(10, (slot) => ({ name: `app${10 * host + slot}`, health: slot + host === 3 ? 'unhealthy' : 'healthy' })),
    ),
);
const prometheus = new PrometheusStandIn(
  systemClock,
  hosts.map((name, host) => ({
    instance: `${name}.lan:9100`,
    figures: { cpu: host, memory: 20 + host, load: 1, temperature: 50 },
    disks: many(3, (disk) => ({
      mount: `/data${disk}`,
      device: `/dev/sd${disk}`,
      sizeGb: 1000,
      freeGb: 90 + 9 * host,
    })),
  })),
);
const kuma = new KumaStandIn(
  systemClock,
  many(100, (index) => ({ name: `App${5 * index}`, status: 'up' })),
);
const backends = await Promise.all([prometheus, kuma, ...engines].map((each) => each.start()));

let searcher;
const tap = { name: 'tap', start: ({ use }) => ({ searcher } = use(search)) };
const app = await benchApp(
  {
    DOCKER_URLS: engines.map(({ url }, host) => `${hosts[host]}=${url}`).join(),
    ...{ PROMETHEUS_URL: prometheus.url, PROMETHEUS_TOKEN: prometheus.token },
    ...{ UPTIME_KUMA_URL: kuma.url, UPTIME_KUMA_USERNAME: kuma.username, UPTIME_KUMA_PASSWORD: kuma.password },
  },
  { modules: [...registry, tap] },
);
const ask = (query) => searcher.search({ query }, { caller: OPERATOR, face: 'cli' });
// On a busy machine, the first survey of so many engines outlasts one question's patience.
for (const question of ['is everything ok', 'how many containers are there', 'how many hosts are there'])
  await ask(question);

const QUESTIONS = {
  'is app# ok': /Its container.*Its host/,
  'which containers are unhealthy': /4 of 500 containers/,
  'are all containers running': /All 500/,
  'is any disk over 90% full': /^Yes/,
  'which host is using the most memory': /^rack49/,
  'is everything ok': /^No/,
};
for (const [question, expected] of Object.entries(QUESTIONS)) {
  const worded = (round) => question.replace('#', String(5 * (round % 100)));
  const { text } = await ask(worded(0));
  if (!expected.test(text)) throw new Error(`"${question}" was answered: ${text}`);
  const [times, busy] = [[], []];
  for (let round = 0; round < 200; round++) {
    const before = process.cpuUsage();
    times.push(await timed(() => ask(worded(round))));
    const { user, system } = process.cpuUsage(before);
    busy.push((user + system) / 1000);
  }
  report(`"${question}", median`, `${median(times).toFixed(1)} ms, and ${median(busy).toFixed(1)} ms on a core`);
}
await app.close();
await Promise.all(backends.map((each) => each.close()));
