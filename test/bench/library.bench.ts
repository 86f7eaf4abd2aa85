// How often the library's reply holds the answer, on a real kiwix-serve with no LLM.
// Takes a file of {q, answer} rows, then a file of questions on other topics, one a line.
import { readFileSync } from 'node:fs';
import { referencePath, startKiwix } from '../support/reference.ts';
import { benchApp, median, percent, report, timed } from './measure.ts';

const linesOf = (path) => readFileSync(path, 'utf8').trim().split('\n');
const rowsOf = (path) => linesOf(path).map((line) => JSON.parse(line));
const answerable = rowsOf(process.argv[2] ?? referencePath('questions/library.jsonl'));
// These small books hold the answer to next to none of them, so a quote is almost always a wrong one.
const unanswerable = process.argv[3]
  ? linesOf(process.argv[3]).map((q) => ({ q }))
  : rowsOf(referencePath('questions/public.jsonl')).filter(({ origin }) => origin === 'nq-open');

async function askAll(url, rows) {
  const replies = [];
  for (const row of rows) {
    const body = JSON.stringify({ query: row.q, source: 'kiwix' });
    let reply;
    const ms = await timed(async () => {
      reply = await (
        await fetch(`${url}/search`, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
      ).json();
    });
    // A server that has crashed would score as one that declines everything.
    if (!reply.success) throw new Error(`"${row.q}" failed: ${reply.error ?? reply.result}`);
    replies.push({ ...row, ms, text: reply.result });
  }
  return replies;
}

const holds = (text, answer) => text.toLowerCase().includes(answer.toLowerCase());
const foundNothing = ({ text }) => !/^# /m.test(text);
const isUnsure = (reply) => foundNothing(reply) || reply.text.includes('The library has no clear answer.');

for (const [shelf, books] of [
  ['XQuAD alone', /^xquad/],
  ['all 8 books', /\.zim$/],
]) {
  const kiwix = await startKiwix(books);
  const app = await benchApp({ KIWIX_URL: kiwix.url, CACHE_TTL_KIWIX_SECONDS: '0' });
  try {
    const url = await app.listen();
    const replies = await askAll(url, answerable);
    const share = (test) => percent(replies.filter(test).length, replies.length);
    report(
      `${shelf}: answer in the first 1,000 characters (${replies.length})`,
      share(({ text, answer }) => holds(text.slice(0, 1000), answer)),
    );
    report(
      `${shelf}: answer in the first sentence`,
      share(({ text, answer }) => holds(/^Source: .*\n\n(.*)/m.exec(text)?.[1] ?? '', answer)),
    );
    report(
      `${shelf}: in the first 1,000, and given as the answer`,
      share((reply) => holds(reply.text.slice(0, 1000), reply.answer) && !isUnsure(reply)),
    );
    report(`${shelf}: median time, uncached`, `${median(replies.map(({ ms }) => ms)).toFixed(0)} ms`);
    const strays = await askAll(url, unanswerable);
    report(
      `${shelf}: other topics that get a passage as the answer (${strays.length})`,
      percent(strays.filter((reply) => !isUnsure(reply)).length, strays.length),
    );
    report(
      `${shelf}: that get one marked as only the closest`,
      percent(strays.filter((reply) => isUnsure(reply) && !foundNothing(reply)).length, strays.length),
    );
  } finally {
    await app.close();
    kiwix.stop();
  }
}
