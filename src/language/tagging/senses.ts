import { dimensionOf } from '../units.ts';
import { isKind } from '../words/nouns.ts';
import type { State } from '../words/states.ts';
import { wordSet } from '../words/table.ts';
import { NOUNS } from './corrections.ts';
import type { Meaning } from './lexicon.ts';
import type { Names } from './names.ts';
import {
  ADVERBS_OF_PLACE,
  baseOf,
  isActing,
  isAsked,
  isDeterminer,
  isNoun,
  opensThing,
  type TagInContext,
} from './neighbours.ts';
import { followsPause, is, said, type Tag, tagOf } from './tagging.ts';
import { BY_WORD, FILLER, modeOf, NAME, nounOr, renamed } from './word-senses.ts';

const DONE_BY: Record<string, string> = {
  washing: 'washer',
  drying: 'dryer',
  vacuuming: 'vacuum',
  hoovering: 'vacuum',
  cleaning: 'vacuum',
  mowing: 'mower',
  printing: 'printer',
};
const KIN = wordSet(
  'husband wife partner son daughter brother sister boyfriend girlfriend flatmate housemate roommate',
);

/** A certificate that runs out expires. */
function runningOut({ word, before, next, earlier, later }: TagInContext): Meaning | undefined {
  const isEnd = /^(?:(?:runs?|ran) out|.*\bout soon)$/.test(`${said(before)} ${word}`);
  const isStart = /(?:run|running) out$/.test(word) || (/^(?:runs?|ran)$/.test(word) && /^out\b/.test(said(next)));
  if (!isStart && !isEnd) return undefined;
  if (![...earlier, ...later].some((tag) => is(tag, 'measure') && tag.measure === 'certificate')) return undefined;
  const isOver = word === 'ran' || (word === 'run' && earlier.some((tag) => /^(?:has|have|did)$/.test(said(tag))));
  return isEnd ? FILLER : { is: 'state', state: isOver ? 'expired' : 'expiring' };
}

/** In "room for a 50 GB backup" and "will 2 TB of films fit", only the amount matters. */
function isPayload({ tag, earlier, later }: TagInContext): boolean {
  const unit = earlier.findLast((each) => !is(each, 'filler') && said(each) !== 'of');
  const asksRoom = [...earlier, ...later].some(
    (each) => is(each, 'measure') && each.measure === 'free' && /\b(?:for|fits?)$/.test(said(each)),
  );
  return asksRoom && is(tag, 'name', 'unknown', 'detail') && is(unit, 'unit') && dimensionOf(unit.unit) === 'data';
}

function senseOf(spot: TagInContext): Meaning | undefined {
  const { tag, word, before, next, earlier, later, names } = spot;
  if (tag.tokens[0]?.inName) return undefined;
  if (isPayload(spot)) return FILLER;
  // "The home battery" stores power, and is not just any battery in the home.
  if (/^(?:home|house)$/.test(word) && isDeterminer(before) && said(next) === 'battery')
    return names.hasPair(word, 'battery') ? NAME : renamed(tag, 'storage');
  // In "which tank is fuller, stock or house", the house is one of the tanks.
  const isChoice = is(before, 'or') || is(next, 'or');
  if (is(tag, 'hint') && isChoice && earlier.some((each) => is(each, 'name') && names.hasPair(word, baseOf(each))))
    return NAME;
  const own = runningOut(spot) ?? modeOf(spot) ?? (Object.hasOwn(BY_WORD, word) ? BY_WORD[word]?.(spot) : undefined);
  if (
    is(own as Tag, 'state') &&
    /^(?:heat|cool)ing$/.test(word) &&
    later.some((each) => is(each, 'set') || /^(?:on|off|running)$/.test(said(each)))
  )
    return nounOr(word as State)({ ...spot, earlier: [] });
  if (own) return own;
  if (is(next, 'state') && /ing$/.test(said(next)) && !followsPause(next)) {
    if (/^(?:start|beg[iau]n|commence)(?:s|ed|d)?$/.test(word)) return FILLER;
    if (/^(?:stop|stops|stopped|finish|finished|done|quit)$/.test(word)) return { is: 'not' };
  }
  // "How warm has it got in the loft", "charge left on the phone".
  const leadsToThing = is(tag, 'state') && tag.tokens.length > 1 && opensThing(next);
  if (
    leadsToThing &&
    (/^(?:g[eo]t\w*|be) in$/.test(word) ||
      (word === 'left on' && earlier.some((each) => isAsked(each) || /^how (?:much|many)/.test(said(each)))))
  )
    return { is: 'preposition' };
  // "Reached at least 20" has one bound.
  if (is(tag, 'operator') && is(next, 'operator')) return FILLER;
  // "Switch" is a verb in "did I switch it off" and "the light switches on", but a noun in "are the switches on".
  if (
    baseOf(tag) === 'switch' &&
    (is(before, 'speaker', 'who') ||
      (is(before, 'quantifier') && before.of === 'person') ||
      said(before) === 'to' ||
      isActing(spot))
  )
    return FILLER;
  // "Is the washing done" means the appliance that does the washing.
  if (is(tag, 'state') && is(before, 'definite') && word.endsWith('ing') && !isNoun(next))
    return Object.hasOwn(DONE_BY, word) ? renamed(tag, DONE_BY[word] as string) : { is: 'unknown' };
  // A lamp that "goes out" is off, not away from home.
  if (/^(?:go|goes|gone|went) out$/.test(word) && earlier.some((each) => /^(?:light|lamp)$/.test(baseOf(each))))
    return { is: 'state', state: 'off', weak: false };
  // "Turned up louder" says only "louder".
  const grade = said(next) === 'the' ? later[1] : next;
  if (/^(?:up|down)$/.test(word) && is(grade, 'comparative', 'superlative') && grade.measure !== 'age') return FILLER;
  // "Arrive at work" is not arriving home.
  if (/^arrive[sd]?$/.test(word) && /^(?:at|in)$/.test(said(next)) && opensThing(later[1])) return FILLER;
  // The number in "all three doors" and the "wife" in "my wife Jo" add nothing.
  if (is(tag, 'number') && said(before) === 'all') return FILLER;
  if (KIN.has(word) && later.slice(0, 2).some((each) => names.isPerson(baseOf(each)))) return FILLER;
  const isSingle = tag.tokens.length === 1;
  const namesThing = isNoun(next) && !ADVERBS_OF_PLACE.has(baseOf(next));
  // "Hot", "night" and "humidity" are parts of names in "the hot tub", "the night light" and "a humidity sensor".
  if (isSingle && namesThing && is(tag, 'adjective', 'time', 'detail') && isDeterminer(before)) return NAME;
  if (
    isSingle &&
    namesThing &&
    is(tag, 'measure') &&
    (isKind(baseOf(next)) || /^(?:meter|strip|charger)$/.test(baseOf(next))) &&
    !is(before, 'form')
  )
    return NAME;
  // "Bedroom 4" is a name, even in a home without one.
  if (
    is(tag, 'number') &&
    is(before, 'name') &&
    !followsPause(tag) &&
    !is(next, 'unit', 'orBeyond', 'comparative') &&
    names.hasPair(baseOf(before), '2')
  )
    return NAME;
  if (
    is(tag, 'operator') &&
    /^(?:over|under|above|below|beneath)$/.test(word) &&
    opensThing(next) &&
    !later.slice(0, 2).some((each) => is(each, 'measure', 'set')) &&
    !is(later[1], 'number') &&
    !is(next, 'indefinite')
  )
    return { is: 'preposition' };
  if (is(tag, 'hint') && isDeterminer(before) && NOUNS.has(baseOf(tag))) return NAME;
  return undefined;
}

/** Settles the words whose meaning depends on their neighbours. */
export function settleSenses(tags: Tag[], names: Names): void {
  for (const [at, tag] of tags.entries()) {
    const spot = {
      tag,
      word: said(tag),
      before: tags[at - 1],
      next: tags[at + 1],
      earlier: tags.slice(0, at),
      later: tags.slice(at + 1),
      names,
    };
    const meaning = senseOf(spot);
    if (meaning) tags[at] = tagOf(meaning, tag);
  }
}
