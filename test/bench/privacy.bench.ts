// Which questions reach the web. The library is empty, so that every question which may fall back to the web does.
// It takes the path of a question set, or else the reference one. `--errors` lists the mistakes.
import { readFileSync } from 'node:fs';
import { startHomelab } from '../../src/demo/homelab.ts';
import { KiwixStandIn } from '../../src/demo/servers/kiwix.ts';
import { OPERATOR } from '../../src/platform/caller.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { words } from '../../src/platform/text/words.ts';
import { registry } from '../../src/registry.ts';
import { search } from '../../src/search/index.ts';
import { PrivacyClassifier } from '../../src/search/privacy/classifier.ts';
import { freePort, referencePath } from '../support/reference.ts';
import { benchApp, percent, report } from './measure.ts';

const CONTEXT = { caller: OPERATOR, face: 'bench' };
const path = process.argv.slice(2).find((each) => !each.startsWith('--')) ?? referencePath('homes', 'privacy.jsonl');
const rows = readFileSync(path, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

// The reference server is run from its text, so that it finds `ws` among our packages.
const program = readFileSync(referencePath('homes', 'serve.mjs'), 'utf8').replace(
  "'ws'",
  `'${import.meta.resolve('ws')}'`,
);
const { serveHomes } = await import(`data:text/javascript,${encodeURIComponent(program)}`);
const house = await serveHomes(await freePort());
const homelab = await startHomelab(systemClock, { kiwix: new KiwixStandIn([]) });
const { web } = homelab.backends;
const usual = ['kiwix', 'forecast', 'news', 'web', 'uptime'].map((name) => homelab.settings[name]);
const settings = Object.assign({ HA_URL: house.url, HA_TOKEN: 'any', CACHE_TTL_WEB_SECONDS: '0' }, ...usual);

const outcomes = [];
for (const home of new Set(rows.map((row) => row.home))) {
  house.load(JSON.parse(readFileSync(referencePath('homes', 'homes', `${home}.json`), 'utf8')));
  let searcher;
  const tap = { name: 'tap', start: ({ use }) => ({ searcher } = use(search)) };
  const app = await benchApp(settings, { modules: [...registry, tap] });
  for (const source of ['ha', 'uptime']) await searcher.search({ query: 'status', source }, CONTEXT);
  for (const row of rows.filter((each) => each.home === home)) {
    const ask = async (source) => {
      const before = web.queries.length;
      const { sourceUsed } = await searcher.search({ query: row.q, source }, CONTEXT);
      return { sourceUsed, sent: web.queries.length > before };
    };
    outcomes.push({ ...row, auto: await ask('auto'), fusion: await ask('fusion') });
  }
  await app.close();
}

for (const [title, wanted] of [
  ['Private', false],
  ['General', true],
]) {
  const own = outcomes.filter(({ expect }) => expect.reachesWeb === wanted);
  const score = (measure, some, way) => {
    const sent = some.filter((row) => row[way].sent).length;
    report(measure, `${percent(sent, some.length)} (${sent} of ${some.length})`);
  };
  score(`${title} questions that reach the web`, own, 'auto');
  for (const topic of new Set(own.map((row) => row.topic)))
    score(
      `  ${topic}`,
      own.filter((row) => row.topic === topic),
      'auto',
    );
  score('  all, in a fusion that names no sources', own, 'fusion');
}
const examples = new Set(PrivacyClassifier.examples.flat().map((each) => words(each).join(' ')));
report(
  `Rows with the same words as one of the ${examples.size} examples`,
  rows.filter(({ q }) => examples.has(words(q).join(' '))).length,
);
if (process.argv.includes('--errors'))
  for (const { q, kind, auto } of outcomes.filter((row) => row.auto.sent !== row.expect.reachesWeb))
    console.log(`${kind} -> ${auto.sourceUsed}: ${q}`);
await homelab.close();
// The reference server has no way to be closed.
process.exit();
