import type { SubjectRef } from '../../platform/graph/kit.ts';
import { cut, listOf } from '../../platform/text/phrasing.ts';
import { type Hit, nothingFound, type Telling } from '../contract.ts';
import { type Item, type Slice, titlesOf } from './collection-model.ts';
import type { CollectionQuestion } from './collection-question.ts';
import { holdsWords, sameTitle } from './titles.ts';

/** How many things an answer lists, and how many it looks through when it must filter them itself. */
export const SHOWN = 10;
export const EXAMINED = 100;
const NAMED_IN_FIRST_LINE = 3;

export type Noun = readonly [one: string, many: string];
type Asked = CollectionQuestion<unknown>;

/** What a collection holds in answer to a question. */
export interface Listing<T> {
  /**
   * `named`: the very title. `near`: only longer or similar titles. `closest`: a guess. `refused`: the question
   * has a condition, in `wanted`, that cannot be searched by. The rest fit a description.
   */
  fit: 'named' | 'near' | 'closest' | 'refused' | 'described' | 'counted' | 'foremost';
  yesNo: boolean;
  beyond?: Asked['beyond'];
  /** It asks for a class of things, which need not carry the words that describe it. */
  several?: boolean;
  noun: Noun;
  /** What follows the noun ("by H. G. Wells"), or the words asked for if the fit is `near` or `closest`. */
  wanted: string;
  items: T[];
  /** How many match. For `named`, any items beyond this many are only related. */
  total: number;
  /** More may fit than were counted. */
  atLeast?: boolean;
  /** For `foremost`, what the items lead in, if they are not the newest: "quickest". */
  superlative?: string;
  /** Words of the question that were not understood. The items were found without them. */
  unread?: string;
}

/** One thing in words. */
export interface Entry {
  name: string;
  details: Array<string | null | undefined | false>;
  url: string | null;
  subject: SubjectRef | null;
}

export const matching = (text: string) => `matching "${text}"`;

export const phrased = (...parts: Array<string | null | undefined | false>) => parts.filter(Boolean).join(' ');

/** The things that fit a description. If the question asks when they were added, they must come newest first. */
export function described<T extends Item>(asked: Asked, noun: Noun, wanted: string, slice: Slice<T>): Listing<T> {
  const { intent, yesNo, beyond, several, added } = asked;
  const items = slice.items.filter(({ addedAt }) => !added || (addedAt && addedAt >= added.from && addedAt < added.to));
  const reachedEnd = added && (slice.items.at(-1)?.addedAt ?? 0) < added.from;
  const total = added ? undefined : slice.total;
  return {
    fit: intent === 'count' ? 'counted' : intent === 'newest' && !added ? 'foremost' : 'described',
    yesNo,
    beyond,
    several,
    noun,
    wanted: phrased(wanted, added && `added ${added.label}`),
    items: items.slice(0, SHOWN),
    total: total ?? items.length,
    atLeast: total === undefined && slice.more && !reachedEnd,
  };
}

export const isCalled = (item: Item, asked: string) => titlesOf(item).some((title) => sameTitle(asked, title));
export const titleHolds = (item: Item, asked: string) => titlesOf(item).some((title) => holdsWords(title, asked));

/** The candidates with the very title asked for, followed by those whose titles hold it. */
export function named<T extends Item>(asked: Asked, noun: Noun, candidates: T[], titles = [asked.phrase, asked.name]) {
  if (asked.intent === 'count') return undefined;
  const title = (asked.several ? [asked.phrase] : titles).find((each) =>
    candidates.some((item) => isCalled(item, each)),
  );
  if (!title) return undefined;
  const same = candidates.filter((item) => isCalled(item, title));
  const related = candidates.filter((item) => !same.includes(item) && titleHolds(item, title));
  const items = [...same, ...related].slice(0, SHOWN);
  // "Why Him" and "Stop Making Sense" are titles after all.
  const beyond = title === asked.phrase || asked.yesNo ? undefined : asked.beyond;
  return { fit: 'named', yesNo: asked.yesNo, beyond, noun, wanted: '', items, total: same.length } satisfies Listing<T>;
}

/**
 * The candidates whose titles contain the words asked for. This is a plain Yes only if no particular title was meant.
 */
export function near<T extends Item>(asked: Asked, noun: Noun, candidates: Slice<T>, title = asked.name) {
  const items = candidates.items.filter((item) => titleHolds(item, title));
  if (items.length === 0) return undefined;
  const listing = described(asked, noun, matching(title), { items, more: candidates.more });
  return asked.several || asked.intent !== 'find' ? listing : { ...listing, fit: 'near' as const, wanted: title };
}

/** `more` says that the search was cut short, so the thing may yet be there. */
export function nothingNamed<T extends Item>(asked: Asked, noun: Noun, more = false) {
  const { name, phrase, topic, credit } = asked;
  const wanted = credit && !topic ? `${name.slice(0, -credit.length)}"${credit}"` : matching(name || phrase);
  return described<T>(asked, noun, wanted, { items: [], more });
}

/** "jazz album", "jazz albums". */
export const ofSort = (sort: string | undefined, noun: Noun): Noun => [phrased(sort, noun[0]), phrased(sort, noun[1])];

function headline(label: string, listing: Listing<unknown>, names: string[]) {
  const { fit, yesNo, noun, wanted, total, atLeast, superlative = 'newest' } = listing;
  const has = `${yesNo ? 'Yes, ' : ''}${label} has`;
  const amount = phrased(atLeast && 'at least', total.toLocaleString('en-US'), noun[total === 1 ? 0 : 1], wanted);
  const first = names.slice(0, Math.min(total, NAMED_IN_FIRST_LINE));
  const some = listOf(total > first.length && !atLeast ? [...first, `${total - first.length} more`] : first);
  switch (fit) {
    case 'named':
      return `${has} ${some}.`;
    case 'near':
      return `${label} has ${some}, but ${atLeast ? 'the part that was searched has ' : ''}nothing called just "${wanted}".`;
    case 'closest':
      return `The closest matches in ${label} for ${wanted}: ${listOf(first)}.`;
    case 'foremost':
      return `The ${superlative} ${phrased(noun[first.length === 1 ? 0 : 1], wanted)} in ${label}: ${listOf(first)}.`;
    case 'counted':
      return `${label} has ${amount}.`;
    default:
      return `${has} ${amount}${total > first.length ? `, including ${listOf(first)}` : `: ${some}`}.`;
  }
}

export function hitOf({ name, details, url, subject }: Entry): Hit {
  return { title: name, snippet: cut(details.filter(Boolean).join(' · '), 240, '…'), url, subject };
}

/** A first line that answers, and the things behind it, one a line. */
export function withEvidence(answer: string, entries: Entry[]): Telling {
  const results = entries.map(hitOf);
  const lines = results.map(({ title, snippet }) => `- ${title}${snippet && `: ${snippet}`}`);
  return { text: [answer, ...lines].join('\n'), speech: answer.replace(/ \((\d{4})\)/g, ' from $1'), results };
}

export function tellListing<T>(label: string, listing: Listing<T>, entryOf: (item: T) => Entry): Telling {
  const { fit, yesNo, beyond, several, noun, wanted, items, atLeast, unread } = listing;
  const limit = `Can't tell: ${label} can only be searched for what it holds.`;
  const isWholeList = fit !== 'named' && !wanted;
  if (beyond && (isWholeList || (beyond === 'all' && items.length === 0))) return nothingFound(limit);
  const refusal = `${yesNo ? "Can't tell: a" : 'A'} search of ${label} cannot be narrowed by "${unread ?? wanted}".`;
  if (fit === 'refused') return nothingFound(`${refusal} Ask without it.`);
  const none = phrased(noun[1], wanted);
  if (items.length === 0 && atLeast) return nothingFound(`Found no ${none} in the part of ${label} that was searched.`);
  // A novel can be Russian without any title or tag saying so, so finding none is not a No.
  if (items.length === 0 && several && wanted.includes('matching "'))
    return nothingFound(
      `Can't tell: ${label} has no ${none}, but it is searched only by words, so some may still fit.`,
    );
  if (items.length === 0) return nothingFound(`${yesNo ? 'No, ' : ''}${label} has no ${none}.`);
  const entries = items.map(entryOf);
  const names = entries.map(({ name }) => name);
  const answer = headline(label, unread ? { ...listing, yesNo: false } : listing, names);
  if (beyond === 'all') return { ...withEvidence(`${limit} ${answer}`, entries), empty: true };
  return withEvidence(unread ? `${refusal} ${answer}` : answer, entries);
}
