// Routing with no LLM, on other people's questions. `--errors` lists the mistakes in every other row,
// which leaves the rest as a check on whatever is tuned by them.
import { readFileSync } from 'node:fs';
import { startHomelab } from '../../src/demo/homelab.ts';
import { OPERATOR } from '../../src/platform/caller.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { words } from '../../src/platform/text/words.ts';
import { registry } from '../../src/registry.ts';
import { search } from '../../src/search/index.ts';
import { referencePath } from '../support/reference.ts';
import { benchApp, median, percent, percentile, report, timed } from './measure.ts';

const CORE = ['kiwix', 'forecast', 'news', 'web', 'uptime', 'ha'];
const CONTEXT = { caller: OPERATOR, face: 'bench' };
const listErrors = process.argv.includes('--errors');

const rowsOf = (name) =>
  readFileSync(referencePath('questions', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const sets = { 'public.jsonl': rowsOf('public.jsonl'), 'written.jsonl': rowsOf('written.jsonl') };
const everyRow = Object.values(sets).flat();

function isRight({ accept, all = [accept] }, { steps }) {
  const asked = steps.flatMap(({ sources }) => sources);
  const served = all.every((part) => part.some((source) => asked.includes(source)));
  return served && asked.every((source) => all.flat().includes(source));
}

function score(title, rows, holds) {
  const right = rows.filter(holds).length;
  report(title, `${percent(right, rows.length)} (${right} of ${rows.length})`);
}

async function measure(title, settings) {
  let service;
  const tap = { name: 'tap', start: ({ use }) => (service = use(search)) };
  const app = await benchApp(settings, { modules: [...registry, tap] });
  const { searcher, sources } = service;
  const configured = sources.list().filter(({ connection }) => connection);
  const first = await timed(() => searcher.plan('hello', CONTEXT));
  await Promise.all(configured.map(({ name }) => searcher.search({ query: 'status', source: name }, CONTEXT)));
  console.log(`\n${title}: ${configured.map(({ name }) => name).join(' ')}`);
  report('First plan, which trains if nothing has yet', `${first.toFixed(0)} ms`);
  const plans = new Map();
  const times = [];
  for (const row of everyRow) times.push(await timed(async () => plans.set(row, await searcher.plan(row.q, CONTEXT))));
  const routed = (row) => isRight(row, plans.get(row));
  for (const [name, rows] of Object.entries(sets)) {
    score(name, rows, routed);
    score(
      '  rows whose mistakes are never listed',
      rows.filter((_, index) => index % 2 === 1),
      routed,
    );
    for (const kind of new Set(rows.map((row) => row.class).sort()))
      score(
        `  ${kind}`,
        rows.filter((row) => row.class === kind),
        routed,
      );
  }
  const withAnd = everyRow.filter((row) => row.class === 'lookalike' && /\band\b/i.test(row.q));
  score('Reference questions with "and" left whole', withAnd, (row) => plans.get(row).steps.length === 1);
  const conditionals = everyRow.filter((row) => row.conditional && /^(?:if|should|in case)\b/i.test(row.q));
  score('Leading conditionals recognised', conditionals, (row) => plans.get(row).condition !== null);
  report(
    'Time to plan a new question, median and 99th percentile',
    `${median(times).toFixed(3)} ms, ${percentile(times, 0.99).toFixed(3)} ms`,
  );
  const examples = new Set(sources.list().flatMap((source) => source.examples.map((each) => words(each).join(' '))));
  const coinciding = everyRow.filter(({ q }) => examples.has(words(q).join(' ')));
  report(`Rows with the same words as one of the ${examples.size} examples`, coinciding.length);
  if (listErrors) {
    for (const { q } of coinciding) console.log(`same: ${q}`);
    for (const row of everyRow.filter((each, index) => index % 2 === 0 && !routed(each)))
      console.log(`${row.class} -> ${plans.get(row).steps.map((step) => step.sources.join('+'))}: ${row.q}`);
  }
  await app.close();
}

const homelab = await startHomelab(systemClock);
const settingsOf = (names) => Object.assign({}, ...names.map((name) => homelab.settings[name]));
await measure('The usual sources', settingsOf(CORE));
await measure('Every source', settingsOf(Object.keys(homelab.settings)));
await homelab.close();
