import type { History } from '../../changes/history.ts';
import { subjectOf } from '../../changes/model.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import { toProblem } from '../../platform/problem.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { fold } from '../../platform/text/words.ts';
import type { Hit } from '../../sources/contract.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import type { ArrivalPlan } from '../plan.ts';
import type { Memo } from '../state.ts';
import { found, type Judged } from './judged.ts';
import { idOf } from './standing.ts';

const [MOST_REMEMBERED, MOST_ADDITIONS] = [1000, 100];
/** A collection's new things are recorded under the day that they were added, which may be a while ago. */
const ADDED_WITHIN_MS = 14 * DAY;

const asWords = (text: string) =>
  ` ${fold(text)
    .replace(/['’]s\b/g, '')
    .replace(/[^\p{L}\d+#]+/gu, ' ')
    .trim()} `;

/** In the singular and the plural. A name such as "Windows" keeps its ending. */
const formsOf = (phrase: string) => [
  ...[phrase, `${phrase}s`, phrase.replace(/(?<=[^aeiou])y$/, 'ies')],
  ...(/(?:^| )[a-z]{4,}s$/.test(phrase) ? [phrase.slice(0, -1), phrase.replace(/ies$/, 'y')] : []),
];

function mentions({ title, snippet }: Hit, topics: string[][]): boolean {
  const text = asWords(`${title} ${snippet}`);
  return topics.some((all) => all.every((phrase) => formsOf(phrase).some((form) => text.includes(asWords(form)))));
}

async function latestIn(
  name: string,
  { topics, without = [] }: ArrivalPlan,
  sources: SourceSet,
  journal: History,
  now: number,
) {
  if (topics) {
    const stories = await sources.get(name)?.connection?.stories?.(AbortSignal.timeout(20 * SECOND));
    return stories?.filter((story) => mentions(story, topics) && !without.some((each) => mentions(story, [[each]])));
  }
  const changes = journal.page({ sources: [name], kinds: ['ADDED'], from: now - ADDED_WITHIN_MS }, MOST_ADDITIONS);
  return (
    sources.get(name)?.connection &&
    changes.map(
      (change): Hit => ({ title: change.name, snippet: change.summary, url: null, subject: subjectOf(change) }),
    )
  );
}

/** Reports each story or addition once. What exists when the watch begins is not reported. */
export async function arrived(
  plan: ArrivalPlan,
  memo: Memo | undefined,
  { sources, journal, now }: { sources: SourceSet; journal: History; now: number },
): Promise<Judged> {
  let lists: Array<Hit[] | undefined>;
  try {
    lists = await Promise.all(plan.arrivalsIn.map((name) => latestIn(name, plan, sources, journal, now)));
  } catch (error) {
    return { ...found('UNKNOWN', toProblem(error).text), memo };
  }
  if (lists.includes(undefined)) return { ...found('UNKNOWN', 'Its source is no longer configured.'), memo };
  const all = lists.flatMap((list) => list ?? []);
  const fresh = memo ? all.filter((hit) => !memo.told?.includes(idOf(hit))) : [];
  const told = [...new Set([...(memo?.told ?? []), ...all.map(idOf)])].slice(-MOST_REMEMBERED);
  if (fresh.length === 0) return { ...found('NO', 'Nothing new has come.'), memo: { told } };
  const lines = fresh.map(({ title, url }) => (url && fresh.length === 1 ? `${title} ${url}` : title));
  return { ...found('NO', `New: ${listOf(lines, 5)}`, fresh), memo: { told }, once: 'FIRED' };
}
