import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Problem, toProblem } from '../../platform/problem.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { plural } from '../../platform/text/phrasing.ts';
import { feedAddress } from './addresses.ts';
import type { FetchedHeadlines, NewsReader } from './model.ts';
import { parse } from './parsing/parser.ts';

const MOST_NAMED = 3;

/** Combines several readers. It fails only if all of them do. Otherwise failures are reported as a shortfall. */
export class CombinedReader implements NewsReader {
  constructor(private readonly readers: () => Promise<NewsReader[]>) {}

  async fetchHeadlines(signal: AbortSignal): Promise<FetchedHeadlines> {
    const { values, problems } = await this.each((reader) => reader.fetchHeadlines(signal));
    const all = values.flatMap(({ headlines }) => headlines);
    // One story often comes by two feeds of one site.
    const headlines = [
      ...new Map(all.toReversed().map((each) => [`${each.url ?? each.id} ${each.title}`, each])).values(),
    ].reverse();
    return { headlines, shortfall: together([...problems, ...values.flatMap(({ shortfall }) => shortfall ?? [])]) };
  }

  async probe(signal: AbortSignal): Promise<Problem | undefined> {
    const { values, problems } = await this.each((reader) => reader.probe(signal));
    return together([...problems, ...values.flatMap((shortfall) => shortfall ?? [])]);
  }

  private async each<T>(read: (reader: NewsReader) => Promise<T>) {
    const outcomes = await Promise.allSettled((await this.readers()).map(read));
    const values = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
    const problems = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? toProblem(outcome.reason) : []));
    if (values.length === 0) throw together(problems);
    return { values, problems };
  }
}

function together(problems: Problem[]): Problem | undefined {
  const [first] = problems;
  if (!first || problems.length === 1) return first;
  const more = problems.length > MOST_NAMED ? [`${plural(problems.length - MOST_NAMED, 'more feed')} failed too.`] : [];
  return new Problem(
    first.code,
    [...problems.slice(0, MOST_NAMED).map(({ message }) => message), ...more].join(' '),
    first.fix,
  );
}

/** The feeds of an OPML file, by address, with the names that it gives them, and a problem for each that is unusable. */
async function readOpml(path: string) {
  const mistake = (what: string) =>
    new Problem(
      'MISCONFIGURED',
      `The OPML file ${basename(path)} ${what}.`,
      'Export it again from your reader, or correct its path in NEWS_FEEDS.',
    );
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw mistake(error.code === 'ENOENT' ? 'does not exist' : `cannot be read (${error.code})`);
  });
  const { feeds: listed = [], lostLines = [] } = (await parse({ kind: 'opml', bytes })) ?? {};
  const feeds = new Map<string, string>();
  const problems = lostLines.map((line) => mistake(`has a feed on line ${line} whose markup is broken`));
  for (const each of listed) {
    const address = feedAddress(each.address);
    // Some readers name a feed by its address.
    const name = each.name.includes('://') ? '' : collapseSpace(each.name);
    if (address) feeds.set(address, name);
    else problems.push(mistake(`gives ${name ? `"${name}"` : 'a feed'} an address that is not http or https`));
  }
  if (feeds.size === 0)
    throw together(problems) ?? mistake('lists no feeds, or is not OPML in UTF-8 or its declared encoding');
  return { listed: [...feeds], problems };
}

const failing = (problem: Problem): NewsReader => ({
  fetchHeadlines: () => Promise.reject(problem),
  probe: () => Promise.reject(problem),
});

/** An OPML file is read afresh each time, so that editing it needs no restart. */
export function opmlReader(path: string, feedAt: (address: string, name: string) => NewsReader): NewsReader {
  let feeds = new Map<string, NewsReader>();
  return new CombinedReader(async () => {
    const { listed, problems } = await readOpml(path);
    feeds = new Map(
      listed.map(([address, name]) => [`${address} ${name}`, feeds.get(`${address} ${name}`) ?? feedAt(address, name)]),
    );
    return [...problems.map(failing), ...feeds.values()];
  });
}
