import { type Subject, statesOf } from '../../language/reading.ts';
import type { Kind } from '../../language/words/nouns.ts';
import type { Inventory } from '../inventory.ts';
import type { Thing } from '../thing.ts';
import type { Need } from './candidates.ts';
import { candidates } from './candidates.ts';
import type { ThingIndex } from './thing-index.ts';

export interface Selection {
  things: Thing[];
  /** Things that match the subject, when none of them reports what is asked. */
  unfit: Thing[];
  /** The subject named particular things, not a kind or a place. */
  named: boolean;
  /** The best rank among them. */
  rank: number;
}

const NOTHING: Selection = { things: [], unfit: [], named: false, rank: Infinity };

/** Words too common in names to tell things apart. */
const PLAIN_WORDS = new Set(['sensor', 'state', 'status', 'contact', 'smart', 'generic', 'level', 'current', 'lock']);

/** Narrows the list, unless that would leave nothing. */
export function prefer<T>(all: T[], wanted: (each: T) => unknown): T[] {
  const some = all.filter(wanted);
  return some.length > 0 ? some : all;
}

function withoutRepeats(index: ThingIndex, things: Thing[], need: Need): Thing[] {
  const all = new Set(things);
  for (const thing of all) {
    if (!thing.members) continue;
    const members = thing.members
      .flatMap((id) => index.get(id) ?? [])
      .filter((member) => need.rank(member) !== undefined);
    if (members.length === 0 || (need.measure && things.length === 1)) continue;
    for (const member of members) all.add(member);
    all.delete(thing);
  }
  return [...all].filter(({ repeats }) => !repeats?.some((id) => all.has(index.get(id) as Thing)));
}

function bestRanked(things: Thing[], need: Need): Thing[] {
  const ranks = things.map(need.rank);
  const best = ranks.reduce<number>((least, rank) => Math.min(least, rank ?? least), Infinity);
  return things.filter((_, at) => ranks[at] === best);
}

/** Chooses among the things that match the words and report what is asked. */
function narrowed(
  index: ThingIndex,
  fitting: Thing[],
  words: string[],
  subject: Subject,
  need: Need,
  isOne: boolean,
): Thing[] {
  const head = subject.head ?? subject.shared?.[0];
  const hasHead = (thing: Thing) => thing.kinds.includes(head as Kind);
  const isNamed = (thing: Thing, extra: string[]) =>
    index
      .namesOf(thing)
      .some(
        (name) =>
          name.every((word) => words.includes(word) || extra.includes(word) || PLAIN_WORDS.has(word)) &&
          name.some((word) => words.includes(word)),
      );
  let things = prefer(fitting, ({ background }) => !background);
  // A door is not "safe" while its lock is undone.
  const takesLocks =
    head === 'door' && statesOf(need.clause).some((state) => /secure$|^fine$|^in trouble$/.test(state));
  things = prefer(things, (thing) => hasHead(thing) || (takesLocks && thing.kinds.includes('lock')));
  if (!isOne) {
    // A name in the plural, such as Garden Lights, is still a name.
    const isOwnName = need.clause.quantifier === 'unsaid' && !need.isOfMany && words.length > 1;
    const own = isOwnName
      ? things.filter((thing) => thing.names.some((name) => name.toLowerCase() === subject.written.toLowerCase()))
      : [];
    return own.length > 0 ? own : things.some(hasHead) ? things : bestRanked(things, need);
  }
  things = prefer(
    things,
    (thing) =>
      isNamed(thing, subject.hints) ||
      !things.some((other) => isNamed(other, subject.hints) && (need.rank(other) ?? 0) <= (need.rank(thing) ?? 0)),
  );
  things = bestRanked(things, need);
  for (const hint of subject.hints) things = prefer(things, (thing) => index.isCalled(thing, hint));
  // A kind and a place select all such things, but "the desk lamp" is the one with "desk" in its name.
  const telling = words.filter((word) => word !== head && !index.isPlace([word]));
  return prefer(things, (thing) => telling.every((word) => index.isCalled(thing, word)));
}

function chosen(inventory: Inventory, found: Thing[], words: string[], subject: Subject, need: Need): Selection {
  const { index } = inventory;
  const { clause } = need;
  const fits = (thing: Thing) => need.rank(thing) !== undefined;
  const head = subject.head ?? subject.shared?.[0];
  const own = words.filter(
    (word) =>
      word !== head &&
      (!index.kindWords.has(word) ||
        (subject.definite && !subject.plurals.includes(word) && found.some((thing) => index.isCalled(thing, word)))),
  );
  // "Is the website up" means one particular thing, which may not be any of these.
  if (
    own.length === 0 &&
    subject.definite &&
    subject.plurals.length === 0 &&
    found.length > 1 &&
    /^(?:server|site|website|app|host|machine|box)$/.test(words.join())
  )
    return NOTHING;
  const isPlace = index.isPlace(own);
  if (subject.isPlace && !isPlace) return NOTHING;
  const isBroad = (!head || head === 'device') && (isPlace || own.length === 0);
  const isSingle =
    subject.plurals.length === 0 &&
    (subject.definite ||
      (clause.subjects.length > 1
        ? clause.quantifier !== 'any' || !head
        : !need.isOfMany && (clause.quantifier === 'unsaid' || !head)));
  const named = !isBroad && own.length > 0 && !isPlace;
  const isOne = isSingle && !isBroad;
  const visible = found.filter(
    (thing) =>
      !thing.background ||
      named ||
      need.measure === 'battery' ||
      (isOne && words.every((word) => index.isCalled(thing, word))),
  );
  let fitting = visible.filter(fits);
  const called = isOne ? visible.filter((thing) => words.every((word) => index.isCalled(thing, word))) : [];
  const relatives = (things: Thing[]) =>
    [...new Set(things.slice(0, 50).flatMap((thing) => index.relatives(thing)))].filter(fits);
  // "Is the bin over half" is not about the battery of the same device.
  const isOfOwnFigure =
    !head && !need.measure && clause.tests.some((test) => 'range' in test && !test.measure) && own.length > 1;
  // A lock that is merely in the garage does not belong to the garage door.
  if (called.length > 0 && own.length > 0 && !called.some(fits)) fitting = isOfOwnFigure ? [] : relatives(called);
  else if (
    !isBroad &&
    (fitting.length === 0 ||
      (need.measure && head && !isOne && !fitting.some(({ kinds }) => kinds.includes(head as Kind))))
  )
    fitting = [...new Set([...fitting, ...relatives(prefer(visible, ({ kinds }) => kinds.includes(head as Kind)))])];
  if (isBroad) {
    const { kinds } = need;
    const ofKinds = fitting.filter((thing) => kinds?.some((kind) => thing.kinds.includes(kind)) ?? true);
    // "Is the garage open" asks about its door.
    const isDoor = (thing: Thing) =>
      isSingle && kinds?.length === 2 && clause.quantifier === 'unsaid' && thing.kinds.includes('door');
    fitting =
      ofKinds.length > 0
        ? prefer(ofKinds, isDoor)
        : fitting.filter((thing) =>
            own.length > 0 ? own.every((word) => index.isCalled(thing, word)) : !head && thing.plural,
          );
    if (need.measure) fitting = bestRanked(fitting, need);
  } else if (fitting.length > 0) fitting = narrowed(index, fitting, words, subject, need, isOne);
  const things = inventory.narrow?.(fitting, { clause, subject, measure: need.measure, named }) ?? fitting;
  if (things.length === 0 && fitting.length > 0) return NOTHING;
  const unfit = isBroad
    ? visible.filter(({ kinds }) => need.measure === 'position' && kinds.includes('door'))
    : prefer(called.length > 0 ? called : visible, ({ kinds }) => kinds.includes(head as Kind));
  return selectionOf(index, things, need, named || isOne, unfit);
}

function selectionOf(index: ThingIndex, things: Thing[], need: Need, named: boolean, unfit: Thing[] = []): Selection {
  const rank = things.slice(0, 20).reduce((best, thing) => Math.min(best, need.rank(thing) ?? best), Infinity);
  return { things: withoutRepeats(index, things, need), unfit, named, rank };
}

/** The things that a subject means. With no subject, all the things that the clause can apply to. */
export function select(inventory: Inventory, subject: Subject | undefined, need: Need): Selection {
  const { index } = inventory;
  if (!subject || subject.words.length === 0) {
    const all = (need.kinds ? index.ofKinds(need.kinds) : index.things).filter(
      (thing) => !thing.background || need.measure === 'battery',
    );
    const fitting = need.measure ? bestRanked(all, need) : all.filter((thing) => need.rank(thing) !== undefined);
    return selectionOf(
      index,
      inventory.narrow?.(fitting, { clause: need.clause, measure: need.measure, named: false }) ?? fitting,
      need,
      false,
    );
  }
  const exact =
    subject.ids ??
    (subject.words.length === 1 && index.get(subject.written) && /\./.test(subject.written)
      ? [subject.written]
      : undefined);
  if (exact) {
    const things = exact.flatMap((id) => index.get(id) ?? []);
    const fitting = things.filter((thing) => need.rank(thing) !== undefined);
    return selectionOf(index, fitting.length === exact.length ? fitting : [], need, true, things);
  }
  let first: Selection | undefined;
  for (const [found, words] of candidates(index, subject, need)) {
    const selection = chosen(inventory, found, words, subject, need);
    if (selection.things.length > 0) return selection;
    // The named thing exists but does not report this, and no other thing may answer for it.
    if (
      selection.named &&
      selection.unfit.some(
        (thing) =>
          words.every((word) => index.isCalled(thing, word)) &&
          (!subject.head || thing.kinds.includes(subject.head as Kind)),
      )
    )
      return selection;
    first ??= selection;
  }
  return first ?? NOTHING;
}
