import { MODE_WORDS } from '../words/measures.ts';
import { isKind } from '../words/nouns.ts';
import type { State } from '../words/states.ts';
import { wordSet } from '../words/table.ts';
import type { Meaning } from './lexicon.ts';
import {
  ADVERBS_OF_PLACE,
  asksMore,
  asksWhat,
  baseOf,
  hasActed,
  isAsked,
  isDeterminer,
  isNoun,
  isOfOtherTime,
  opensThing,
  type TagInContext,
} from './neighbours.ts';
import { followsPause, is, said, type Tag } from './tagging.ts';
import { tokenOf } from './tokens.ts';

const MODES = wordSet(MODE_WORDS);
export const NAME: Meaning = { is: 'name', known: true };
const PLAYED: Meaning = { is: 'detail', detail: 'playing' };
export const FILLER: Meaning = { is: 'filler' };
const state = (name: State, weak = false): Meaning => ({ is: 'state', state: name, weak });

/** A setting, in "in eco mode", "set to heat" and "on high". */
export function modeOf(spot: TagInContext): Meaning | undefined {
  const { tag, word, before, next, earlier } = spot;
  if (
    tag.tokens.length > 1 ||
    tag.tokens[0]?.inName ||
    isDeterminer(tag) ||
    is(tag, 'form', 'verb', 'filler', 'preposition', 'set')
  )
    return undefined;
  const isNamedMode =
    ((is(next, 'detail') && next.detail === 'mode') || said(next) === 'setting') &&
    (MODES.has(word) || is(tag, 'unknown'));
  const lead = is(before, 'or') ? earlier.at(-2) : before;
  const isSetTo =
    is(lead, 'set', 'value') || (/^(?:on|in|to|at)$/.test(said(lead)) && !/^(?:home|night|fan|gas)$/.test(word));
  return isNamedMode || (MODES.has(word) && isSetTo && !isNoun(next)) ? { is: 'value', detail: 'mode' } : undefined;
}

/** "Before the party" is only a reason in a question about now. In one about another time or a due date, it is a limit. */
const limitInTime = ({ earlier }: TagInContext): Meaning | undefined =>
  earlier.some((tag) => isOfOtherTime(tag) || (is(tag, 'state') && /^(?:expir|due|past)/.test(tag.state)))
    ? { is: 'unknown' }
    : undefined;

const monthAfterLead = ({ before }: TagInContext): Meaning | undefined =>
  /^(?:in|by|before|after|until|since|during|of|\d\d?(?:st|nd|rd|th)?)$/.test(said(before))
    ? { is: 'time' }
    : undefined;

/** What a thing runs on, in "on the same host", "which host is Plex on" and "which host runs Plex". */
function hostOfThing({ before, next, later }: TagInContext): Meaning | undefined {
  const isAskedFor =
    /^(?:which|what)$/.test(said(before)) &&
    later.some(isNoun) &&
    (said(next) === 'runs' || (is(next, 'verb') && /\bon$/.test(said(later.at(-1)))));
  return isAskedFor || /(?:same|different)$/.test(said(before)) ? { is: 'detail', detail: 'host' } : undefined;
}

/** A figure for "everything else" depends on what is left out, which the question does not say. */
const restOfSum = ({ earlier }: TagInContext): Meaning | undefined =>
  earlier.some((tag) => /^how much\b/.test(said(tag)) || is(tag, 'unit')) ? { is: 'unknown' } : undefined;

/** Ambiguous words, each with a function that picks its meaning. Returning undefined keeps the lexicon's. */
export const BY_WORD: Record<string, (spot: TagInContext) => Meaning | undefined> = {
  on: (spot) =>
    /^(?:tv|player|speaker)$/.test(baseOf(spot.before)) &&
    is(spot.next, 'unknown') &&
    !/(?:ly|ing|ed)$/.test(said(spot.next)) &&
    !spot.later[1]
      ? state('playing')
      : // "How are we doing on propane".
        (isNoun(spot.next) &&
            spot.earlier.some((tag) => is(tag, 'speaker')) &&
            !spot.earlier.some(isNoun) &&
            !hasActed({ ...spot, earlier: spot.earlier.filter((tag) => !is(tag, 'speaker')) }) &&
            spot.later.every(isNoun)) ||
          (opensThing(spot.next) &&
            !is(spot.later[1], 'superlative', 'most', 'least') &&
            (isDeterminer(spot.next) || asksMore(spot))) ||
          is(spot.next, 'value', 'same', 'different') ||
          is(spot.later[1], 'different') ||
          modeFollows(spot) ||
          // "What is the battery on", "which doors have sensors on".
          (!spot.next &&
            ((asksWhat(spot) && spot.earlier.some((tag) => is(tag, 'measure', 'detail'))) ||
              (baseOf(spot.before) === 'sensor' && spot.earlier.some((tag) => /^ha(?:s|ve)$/.test(said(tag))))))
        ? { is: 'preposition' }
        : undefined,
  in: (spot) =>
    !spot.next ||
    followsPause(spot.next) ||
    is(spot.next, 'or', 'and', 'time', 'except', 'but', 'preposition', 'verb', 'unsure', 'state') ||
    (is(spot.next, 'filler') && !spot.later.some(isNoun))
      ? modeFollows(spot)
        ? undefined
        : state('home', true)
      : undefined,
  of: ({ next, before, later }) =>
    later.every((tag) => is(tag, 'filler')) && !is(next, 'name') && is(before, 'or', 'name', 'filler', 'quantifier')
      ? state('off')
      : undefined,
  back: ({ before, next, earlier }) =>
    isDeterminer(before) ||
    (opensThing(next) && !isDeterminer(next)) ||
    (is(before, 'and', 'or') && earlier.some(isNoun)) ||
    /^(?:out|round)$/.test(said(before))
      ? NAME
      : undefined,
  never: ({ later }) => (later.some((tag) => said(tag) === 'yet') ? { is: 'not' } : undefined),
  forget: ({ earlier }) => (earlier.some((tag) => said(tag) === 'did') ? { is: 'unknown' } : undefined),
  kept: ({ before, next }) => (is(before, 'verb') && said(next).startsWith('at') ? { is: 'set' } : undefined),
  whether: ({ before, tag }) => (is(before, 'definite') ? renamed(tag, 'weather') : undefined),
  leaking: ({ before }) => (baseOf(before) === 'gas' ? state('detected') : undefined),
  holding: holdingAt,
  keeping: holdingAt,
  home: ({ before, next }) =>
    (isDeterminer(before) && (next || !is(before, 'quantifier'))) || isNoun(next) || is(next, 'measure') || !before
      ? { is: 'hint' }
      : undefined,
  out: ({ before, next, earlier, tag }) => {
    if (/^(?:front|back|outside)$/.test(said(next))) return { is: 'preposition' };
    const isOfAir = earlier.some((each) => is(each, 'adjective', 'range', 'measure')) && !earlier.some(isNoun);
    if (is(before, 'or', 'and') && baseOf(earlier.at(-2)) === 'inside') return renamed(tag, 'outside');
    return isOfAir && !earlier.some((each) => is(each, 'quantifier', 'who')) ? renamed(tag, 'outside') : undefined;
  },
  watching: (spot) => (asksWhat(spot) ? state('playing') : undefined),
  zone: ({ before, next, names }) =>
    names.words.has('zone') && (is(next, 'number') || !isNoun(before)) ? undefined : { is: 'hint' },
  setting: ({ before }) => (MODES.has(said(before)) ? { is: 'detail', detail: 'mode' } : undefined),
  'leave out': ({ before }) => (is(before, 'speaker') ? undefined : { is: 'except' }),
  show: ({ before }) => (is(before, 'form', 'definite') ? PLAYED : undefined),
  station: ({ before }) => (is(before, 'form') ? PLAYED : undefined),
  power: ({ before, later }) =>
    isNoun(before) &&
    later.some((tag) => /^(?:on|off|out|down)$/.test(said(tag))) &&
    !later.some(isNoun) &&
    !later.some((tag) => is(tag, 'number'))
      ? NAME
      : undefined,
  programme: ({ later }) => (later.some((tag) => /^(?:tv|radio|wireless)$/.test(baseOf(tag))) ? PLAYED : undefined),
  showing: (spot) =>
    asksMore(spot) ||
    is(spot.next, 'number', 'operator', 'more', 'less') ||
    /^(?:water|leak|smoke|motion)$/.test(baseOf(spot.before))
      ? FILLER
      : undefined,
  'going on': ({ later }) => (later.some((tag) => said(tag) === 'wrong') ? FILLER : undefined),
  so: ({ later }) =>
    later.slice(1, 3).some((tag) => /^(?:can|could)$/.test(said(tag))) &&
    later.slice(0, 2).every((tag) => !is(tag, 'form', 'verb')) &&
    !is(later[0], 'filler')
      ? { is: 'reason' }
      : undefined,
  // "If I turn it off, how many are on" supposes a state that nothing can tell.
  if: ({ before, next, later }) =>
    !before && is(next, 'speaker') && later.some((tag) => said(tag) === 'how many') ? { is: 'unknown' } : undefined,
  'before the': limitInTime,
  'before it': limitInTime,
  'if any': ({ next }) => (isNoun(next) ? { is: 'quantifier', quantifier: 'any' } : undefined),
  host: hostOfThing,
  machine: hostOfThing,
  server: hostOfThing,
  box: hostOfThing,
  'everything else': restOfSum,
  others: restOfSum,
  march: monthAfterLead,
  may: monthAfterLead,
  // "On outside the garage" may mean out of doors, or in any other room.
  outside: ({ before, next, later, names }) =>
    is(before, 'state') && is(next, 'definite') && names.placeWords.has(baseOf(later[1]))
      ? { is: 'unknown' }
      : undefined,
  // "Within a degree of the hall" is a comparison that no clause can hold.
  within: ({ later }) =>
    later.some((tag, at) => said(tag) === 'of' && is(later[at - 1], 'unit', 'number')) ? { is: 'unknown' } : undefined,
  running: ({ next }) => (is(next, 'adjective', 'comparative', 'superlative') ? FILLER : undefined),
  fire: ({ before }) => (/^(?:alerts?|alarms?)$/.test(said(before)) ? state('triggered') : undefined),
  or: ({ next }) => (next ? undefined : { is: 'unsure' }),
  gone: ({ next }) => (is(next, 'operator', 'state') ? FILLER : undefined),
  cracked: ({ next }) =>
    is(next, 'number') ? { is: 'operator', operator: 'atLeast' } : is(next, 'state') ? undefined : state('open'),
  crack: ({ next }) => (isDeterminer(next) ? state('open') : undefined),
  'going for': ({ next, earlier }) =>
    is(next, 'form', 'number', 'operator') || said(earlier[0]) === 'how long' ? state('running') : undefined,
  em: ({ before }) => (before && !is(before, 'filler') ? { is: 'pronoun' } : FILLER),
  bar: ({ before, next }) =>
    is(before, 'number', 'form') || (said(before) === 'in' && !next)
      ? { is: 'unit', unit: 'bar' }
      : isDeterminer(before)
        ? NAME
        : undefined,
  between: ({ next }) => (isDeterminer(next) || isNoun(next) ? { is: 'preposition' } : undefined),
  range: ({ earlier }) => (earlier.slice(-2).some((tag) => is(tag, 'number')) ? FILLER : undefined),
  round: ({ next }) => (isDeterminer(next) || isNoun(next) ? { is: 'preposition' } : undefined),
  through: ({ earlier, next }) => (isDeterminer(next) && earlier.some(isAsked) ? { is: 'preposition' } : undefined),
  up: ({ next, later }) => (is(next, 'definite') && said(later[1]) !== 'longest' ? { is: 'preposition' } : undefined),
  lock: (spot) =>
    hasActed(spot) &&
    (isDeterminer(spot.next) || is(spot.next, 'pronoun', 'quantifier') || (!spot.next && is(spot.before, 'speaker')))
      ? state('locked')
      : undefined,
  heating: nounOr('heating'),
  heat: nounOr('heating'),
  cooling: nounOr('cooling'),
  work: ({ before, earlier }) =>
    is(before, 'preposition') || isDeterminer(before) || /^(?:left|leave)$/.test(said(before))
      ? NAME
      : earlier.some((tag) => said(tag) === 'how') ||
          (said(earlier[0]) === 'what' && earlier[0]?.tokens[0]?.start === earlier[1]?.tokens[0]?.start && earlier[2])
        ? { is: 'general' }
        : state('working'),
  how: ({ next }) => (is(next, 'adjective', 'state', 'degree') ? { is: 'form', form: 'value' } : undefined),
  drier: ({ before, next, later, tag }) =>
    (isDeterminer(before) && !isNoun(next)) || (is(before, 'name') && !later.some((each) => is(each, 'than', 'or')))
      ? renamed(tag, 'dryer')
      : undefined,
  1: ({ before, next }) =>
    is(next, 'unit', 'orBeyond') ||
    is(before, 'operator', 'than', 'set') ||
    (opensThing(next) && !is(before, 'only', 'form', 'superlative')) ||
    (is(before, 'only') && isNoun(next) && !ADVERBS_OF_PLACE.has(baseOf(next)))
      ? undefined
      : { is: 'pronoun' },
  ok: courtesy,
  okay: courtesy,
  alright: courtesy,
  well: (spot) => (isDeterminer(spot.before) ? NAME : courtesy(spot)),
  good: courtesy,
  safe: ({ before }) => (isDeterminer(before) ? NAME : undefined),
  flat: ({ before }) => (is(before, 'definite') ? { is: 'hint' } : undefined),
  right: ({ before, next }) =>
    isDeterminer(before) && isNoun(next)
      ? NAME
      : /^(?:up|down|open)$/.test(said(next))
        ? { is: 'degree', degree: 'full' }
        : undefined,
  left: ({ before, next }) => (isDeterminer(before) && isNoun(next) ? NAME : undefined),
  just: ({ earlier, next }) =>
    is(earlier.at(-1), 'pronoun') && (isDeterminer(next) || isNoun(next)) ? { is: 'only' } : undefined,
  'at least': ({ next }) => (is(next, 'state') ? FILLER : undefined),
  about: ({ next }) => (is(next, 'number', 'degree', 'as', 'same') ? undefined : FILLER),
  near: ({ next }) => (is(next, 'number') ? undefined : { is: 'preposition' }),
  'up to': ({ next }) => (is(next, 'number') ? undefined : FILLER),
  exactly: ({ next }) => (is(next, 'number', 'as') ? undefined : FILLER),
  plus: ({ before }) => (is(before, 'number', 'unit') ? { is: 'orBeyond', operator: 'atLeast' } : { is: 'and' }),
  no: ({ next, before }) => (!next || followsPause(next) ? (before ? { is: 'unsure' } : FILLER) : undefined),
  can: ({ next }) => (is(next, 'speaker') ? FILLER : undefined),
  need: ({ before, earlier, later }) =>
    later.some((tag) => is(tag, 'state')) && is(before, 'speaker')
      ? { is: 'unknown' }
      : earlier.some((tag) => is(tag, 'measure') && tag.measure === 'remaining')
        ? FILLER
        : undefined,
  take: ({ earlier }) => (earlier.some((tag) => is(tag, 'unit', 'measure')) ? { is: 'hint' } : undefined),
  everywhere: ({ earlier }) =>
    is(earlier[0], 'verb') && earlier.some((tag) => is(tag, 'state')) && !earlier.some((tag) => is(tag, 'quantifier'))
      ? { is: 'quantifier', quantifier: 'all' }
      : undefined,
};

export function renamed(tag: Tag, word: string): Meaning {
  tag.tokens = tag.tokens.map((token) => tokenOf(word, token));
  return NAME;
}

/** "What temperature am I holding the shed at" asks for the set point. */
function holdingAt({ before }: TagInContext): Meaning | undefined {
  return is(before, 'speaker') ? { is: 'set' } : undefined;
}

function modeFollows({ next, later }: TagInContext): boolean {
  return MODES.has(said(next)) && !isNoun(later[1]) && !/^(?:home|night|fan|gas)$/.test(said(next));
}

function courtesy({ earlier, later, next }: TagInContext): Meaning | undefined {
  const opens = earlier.every((tag) => is(tag, 'filler')) && later.some((tag) => !is(tag, 'filler'));
  return opens || (followsPause(next) && !earlier.some((tag) => is(tag, 'verb', 'name', 'quantifier')))
    ? FILLER
    : undefined;
}

/** "Heating" is a noun in "is the heating on", and a state in "is the thermostat heating". */
export function nounOr(doing: State) {
  return ({ before, earlier, tag }: TagInContext): Meaning => {
    const hasSubject = earlier.some((each) => is(each, 'name', 'pronoun') || (is(each, 'quantifier') && each.of));
    const isAdjacent = is(before, 'name') && !isKind(baseOf(before));
    if (
      hasSubject &&
      !isDeterminer(before) &&
      said(tag) !== 'heat' &&
      !(isAdjacent && doing === 'heating' && !is(earlier[0], 'verb'))
    )
      return state(doing);
    return renamed(tag, doing === 'heating' ? 'heating' : 'ac');
  };
}
