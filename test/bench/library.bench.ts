// How often the library's reply holds the answer, on a real kiwix-serve with no LLM. Takes a file of {q, answer} rows.
import { readFileSync } from 'node:fs';
import { referencePath, startKiwix } from '../support/reference.ts';
import { benchApp, median, percent, report, timed } from './measure.ts';

const rowsOf = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const answerable = rowsOf(process.argv[2] ?? referencePath('questions/library.jsonl'));
// These small books hold the answer to next to none of them, so a quote is almost always a wrong one.
const unanswerable = rowsOf(referencePath('questions/public.jsonl')).filter(({ origin }) => origin === 'nq-open');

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
    replies.push({ ...row, ms, text: reply.result });
  }
  return replies;
}

const holds = (text, answer) => text.toLowerCase().includes(answer.toLowerCase());
const foundNothing = ({ text }) => text.startsWith('No results');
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
      share(({ text, answer }) => holds(text.split('\n')[3] ?? '', answer)),
    );
    report(
      `${shelf}: the same, less those that would go on to the web`,
      share((reply) => holds(reply.text.slice(0, 1000), reply.answer) && !isUnsure(reply)),
    );
    report(`${shelf}: median time, uncached`, `${median(replies.map(({ ms }) => ms)).toFixed(0)} ms`);
    const strays = await askAll(url, unanswerable);
    report(
      `${shelf}: questions on other topics declined (${strays.length})`,
      percent(strays.filter(foundNothing).length, strays.length),
    );
    report(
      `${shelf}: declined, or passed on to the web as unclear`,
      percent(strays.filter(isUnsure).length, strays.length),
    );
  } finally {
    await app.close();
    kiwix.stop();
  }
}
