import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { nameWords } from '../tagging/tokens.ts';
import { phrases } from '../words/table.ts';
import { ORDINALS } from '../words/talk.ts';
import { type Completion, type Context, called, pairIn } from './last.ts';
import { exchanged, isName, outlineOf, type Span, wordsAt } from './outline.ts';

/** Where a question leaves out its noun, or has "one" for it. */
export interface StandIn extends Span {
  /** "The second one", counted from 0. */
  position?: number;
  /** "Sam's". */
  owner?: string;
  /** "The kitchen one". */
  isDescribed?: boolean;
  /** "Which is warmer". */
  comparative?: string;
}

const WHICH_ONE =
  /(?<=^(?:which|what) )ones?(?=['’]s | (?:is|are|was|were|has|have)(?:n['’]?t)? )|(?<=^how many )(?=(?:are|were) (?!there|in\b))/i;
const WHICH_OR_ANY = /(?<=^which )(?=(?:is|are|was|were)(?:n['’]?t)? )|(?<=^(?:are|is|were) (?:any|all) )(?=\S)/i;
const COUNTED = /\bthe (\w+) one\b/i;
const WHICH_OF_TWO = /^which(?: one| of them| of the two)?(?: is|['’]s) (\w+)$/i;
const THE_ONE = /(?<=\bthe (?:[\p{L}'’]+ ){1,2})ones?\b|(?<=\bthe )ones?(?= (?:in|at|upstairs|downstairs)\b)/iu;
const OWNED = /(?<=\b(?:is|are|was|were|has|have|did|does) )(\p{L}+)['’]s\b/iu;

const spanOfMatch = ({ index, 0: words }: RegExpExecArray) => ({ start: index, end: index + words.length });

export function standInOf(text: string, names: Names): StandIn | undefined {
  const { tags, namings } = outlineOf(text, names);
  const comparative = is(tags.at(-1), 'comparative') ? WHICH_OF_TWO.exec(text)?.[1] : undefined;
  if (comparative) return { start: 0, end: text.length, comparative };
  const one = WHICH_ONE.exec(text);
  if (one) return spanOfMatch(one);
  if (!tags.some((tag) => is(tag, 'verb'))) return undefined;
  const which = WHICH_OR_ANY.exec(text);
  const isOnlyTest = tags.slice(2).every((tag) => is(tag, 'state', 'not', 'range', 'time'));
  if (which && namings.length === 0 && isOnlyTest && !tags.some((tag) => is(tag, 'state') && tag.state === 'fine'))
    return spanOfMatch(which);
  const counted = COUNTED.exec(text);
  const position = ORDINALS.findIndex((list) => phrases(list).includes(counted?.[1]?.toLowerCase() ?? ''));
  if (counted && position >= 0 && namings.every(({ start }) => start >= counted.index))
    return { ...spanOfMatch(counted), position };
  const described = THE_ONE.exec(text);
  const isOnlyDescribed = namings.length === 1 && !namings[0]?.words.some(({ isKind }) => isKind);
  if (described && isOnlyDescribed) return { ...spanOfMatch(described), isDescribed: true };
  const owned = OWNED.exec(text);
  if (!owned || !names.isPerson(nameWords(owned[1] ?? '')[0] ?? '')) return undefined;
  const span = spanOfMatch(owned);
  const next = tags.find(({ tokens }) => (tokens[0]?.start ?? 0) >= span.end);
  const hasNoun = isName(next) || /^ (?:room|place|house|home)\b/i.test(text.slice(span.end));
  return !hasNoun && (!next || is(next, 'verb', 'state', 'not', 'comparative'))
    ? { ...span, owner: owned[1] }
    : undefined;
}

/** The question with its noun put back. Undefined if it may as well be asked of everything. */
export function fromStandIn(text: string, standIn: StandIn, { last, outline, names }: Context): Completion | undefined {
  if (last.about !== 'things') return undefined;
  const put = (words: string | undefined) => ({ questions: words ? [exchanged(text, standIn, words)] : [] });
  const { position, owner, comparative, isDescribed } = standIn;
  if (comparative) {
    const pair = pairIn(last, names);
    return put(pair && `which is ${comparative}, ${pair.join(' or ')}`);
  }
  const focus = last.focus.map(({ name }) => name);
  if (position !== undefined) return put(focus[position] && called(focus[position], names));
  const [naming] = outline.namings;
  const kinds = naming?.words.filter(({ isKind }) => isKind).map(({ written }) => written) ?? [];
  if (isDescribed) return kinds.length > 0 ? put(kinds.join(' ')) : undefined;
  if (owner) {
    const [own, another] = focus.filter((name) => nameWords(name).includes(nameWords(owner)[0] ?? ''));
    if (own && !another) return put(own);
    return kinds.length > 0 ? put(`${owner}'s ${kinds.join(' ')}`) : undefined;
  }
  // After "is the hall window open", the others are windows, and not hall windows.
  const isOfOne = naming?.isDefinite && !naming.words.some(({ plural }) => plural) && kinds.length > 0;
  const words = naming?.isList ? kinds.slice(-1) : isOfOne ? kinds : naming?.words.map(({ written }) => written);
  if (naming?.words.some(({ base }) => names.isPerson(base)) && kinds.length === 0) return put('people ');
  const kind = words?.join(' ') || (naming?.isList ? '' : wordsAt(outline.text, outline.measure));
  if (!kind) return undefined;
  return { questions: [exchanged(text.replace(/(?<=^\w+ one)['’]s\b/i, ' is'), standIn, `${kind} `)] };
}
