import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { nameWords } from '../tagging/tokens.ts';
import { phrases } from '../words/table.ts';
import { LAST_ONE, ORDINALS } from '../words/talk.ts';
import { type Completion, type Context, called, listed } from './last.ts';
import { exchanged, isName, kindsIn, outlineOf, type Span, wordsAt } from './outline.ts';
import { othersCalled } from './picks.ts';
import { roomsMeant } from './places.ts';

/** Where a question leaves out its noun, or has "one" for it. */
export interface StandIn extends Span {
  /** "The second one", counted from 0, or "the last one" at -1. */
  position?: number;
  /** "Sam's". */
  owner?: string;
  /** "The kitchen one". */
  isDescribed?: boolean;
  /** "The other one" and "the other pump". */
  other?: { noun?: string; isAll?: boolean };
  /** "In them" and "in those rooms". */
  isRooms?: boolean;
}

const WHICH_ONE =
  /(?<=^(?:which|what) )ones?(?=['’]s | (?:is|are|was|were|has|have)(?:n['’]?t)? )|(?<=^how many )(?=(?:are|were) (?!there|in\b))/i;
const WHICH_OR_ANY = /(?<=^which )(?=(?:is|are|was|were)(?:n['’]?t)? )|(?<=^(?:are|is|were) (?:any|all) )(?=\S)/i;
const COUNTED = /\bthe (\w+)(?: one\b|(?= been\b|$))/i;
const THE_OTHERS = /(?<=^(?:are|were) )(?:all )?the (?:others|other ones|rest(?: of them)?)\b(?! of\b)/i;
const THE_OTHER = /\bthe other\b(?: one\b| (?!day|night|way|week|ones)(\p{L}+))?/iu;
const THE_ONE = /(?<=\bthe (?:[\p{L}'’]+ ){1,2})ones?\b|(?<=\bthe )ones?(?= (?:in|at|upstairs|downstairs)\b)/iu;
const OWNED = /(?<=\b(?:is|are|was|were|has|have|did|does) )(\p{L}+)['’]s\b/iu;
const IN_THEM =
  /(?:(?<=\bin )(?:any|either|both|all|each) of )?(?:\bth[eo]se(?: two| three)? rooms|(?<=\bin (?:\w+ of )?)(?:them|th[eo]se(?! \w+s\b))\b)|(?<=\bin )(?:both|either)(?: rooms?)?$/i;
/** In "which rooms have lights on in them", they are the question's own. */
const HAS_ITS_OWN = /rooms\b|\b(?:ha(?:ve|s)(?! .*\bbeen\b)|with)\b/i;

const spanOfMatch = ({ index, 0: words }: RegExpExecArray) => ({ start: index, end: index + words.length });

export function standInOf(text: string, names: Names): StandIn | undefined {
  const { tags, namings } = outlineOf(text, names);
  const rooms = IN_THEM.exec(text);
  if (rooms && !HAS_ITS_OWN.test(text.slice(0, rooms.index))) return { ...spanOfMatch(rooms), isRooms: true };
  const rest = THE_OTHERS.exec(text);
  if (rest) return { ...spanOfMatch(rest), other: { isAll: true } };
  const other = THE_OTHER.exec(text);
  const noun = namings.flatMap(({ words }) => words).find(({ written }) => written === other?.[1]);
  if (other && !noun?.plural && namings.every(({ words }) => words.every((word) => word === noun))) {
    const length = noun || !other[1] ? other[0].length : 'the other'.length;
    return { start: other.index, end: other.index + length, other: { noun: noun?.written } };
  }
  const one = WHICH_ONE.exec(text);
  if (one) return spanOfMatch(one);
  if (!tags.some((tag) => is(tag, 'verb'))) return undefined;
  const which = WHICH_OR_ANY.exec(text);
  const isOnlyTest = tags.slice(2).every((tag) => is(tag, 'state', 'not', 'range', 'time'));
  if (which && namings.length === 0 && isOnlyTest && !tags.some((tag) => is(tag, 'state') && tag.state === 'fine'))
    return spanOfMatch(which);
  const counted = COUNTED.exec(text);
  const ordinal = counted?.[1]?.toLowerCase() ?? '';
  const position = ORDINALS.findIndex((list) => phrases(list).includes(ordinal));
  if (
    counted &&
    (position >= 0 || phrases(LAST_ONE).includes(ordinal)) &&
    namings.every(({ start }) => start >= counted.index) &&
    (/ one$/i.test(counted[0]) || !/^when/i.test(text))
  )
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

/** "Are the others off" covers the whole kind: the rest of the lights include those that are called lamps. */
function ofTheRest(text: string, span: Span, context: Context): string[] {
  const { last, outline, names } = context;
  // "Are the others?" leaves out the state as well.
  const asked = text.slice(span.end).trim() || wordsAt(outline.text, outline.test);
  const verb = text.slice(0, span.start);
  const kinds = kindsIn(outline.namings[0]);
  const others = othersCalled(undefined, context).map((name) => called(name, names));
  if (!asked || last.focus.length === 0) return [];
  if (kinds) return [`${verb}all the ${kinds} ${asked}, except ${listed(last.group, names)}`];
  return others.length > 0 ? [`${verb}${others.join(' and ')} ${asked}`] : [];
}

/** The question with its noun put back. Undefined if it may as well be asked of everything. */
export function fromStandIn(text: string, standIn: StandIn, context: Context): Completion | undefined {
  const { last, outline, names } = context;
  if (last.about !== 'things') return undefined;
  const put = (words: string | undefined) => ({ questions: words ? [exchanged(text, standIn, words)] : [] });
  const { position, owner, other, isDescribed } = standIn;
  if (standIn.isRooms) return put(roomsMeant(last, /room/i.test(wordsAt(text, standIn))));
  if (other?.isAll) return { questions: ofTheRest(text, standIn, context) };
  if (other) {
    const choices = othersCalled(other.noun, context);
    const isAlone = standIn.start === 0 && standIn.end === text.length;
    const [asked, span] = isAlone ? [outline.text, outline.namings[0]] : [text, standIn];
    if (!span || choices.length === 0) return { questions: [] };
    if (choices.length > 1)
      return { gap: { before: asked.slice(0, span.start), after: asked.slice(span.end), choices } };
    return { questions: choices.map((name) => exchanged(asked, span, called(name, names))) };
  }
  const focus = last.focus.map(({ name }) => name);
  if (position !== undefined) {
    const thing = last.group.length > 1 ? last.group.at(position) : undefined;
    return put(thing && called(thing.name, names));
  }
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
  // "Are the lights off in the cellar", and then "which is on".
  const [, where] = outline.namings;
  const isPlaced = where?.words.every(({ isPlace }) => isPlace) && outlineOf(text, names).namings.length === 0;
  const question = exchanged(text.replace(/(?<=^\w+ one)['’]s\b/i, ' is'), standIn, `${kind} `);
  return { questions: [isPlaced ? `${question} in ${where?.written}` : question] };
}
