import { DEGREES } from './amounts.ts';
import type { Names } from './names.ts';
import { isPerson } from './people.ts';
import type { Clause, Form, Quantifier, Range, Subject, Test } from './reading.ts';
import { ADVERBS_OF_PLACE, baseOf } from './senses.ts';
import { subjectOf } from './subjects.ts';
import { is, said, type Tag, type TagOf, tagOf } from './tagging.ts';
import { dimensionOf, measureOfUnit } from './units.ts';
import type { Measure } from './words/measures.ts';
import type { State } from './words/states.ts';

/** What one stretch between joints says by itself. "The front" of "the front and back doors" says little. */
export interface Draft
  extends Pick<
    Clause,
    'quantifier' | 'tests' | 'filter' | 'measure' | 'detail' | 'unit' | 'aggregate' | 'among' | 'byRoom'
  > {
  subject?: Subject;
  /** It says "everything" or "anything", and so borrows no subject. */
  isOfAll: boolean;
  hasVerb: boolean;
  /** Its state stands before its noun: "open windows". */
  isAttributive: boolean;
  comparative?: Pick<TagOf<'comparative'>, 'measure' | 'direction'>;
  /** A denial that no test took up. */
  negated: boolean;
  unread: Tag[];
}

export interface Setting {
  text: string;
  form: Form;
  names: Names;
}

const PLACING: State[] = ['open', 'up', 'out'];
const SHUTTING: State[] = ['closed', 'down'];
const IGNORED: Array<Tag['is']> = [
  ...(['name', 'who', 'hint', 'form', 'verb', 'definite', 'indefinite', 'pronoun', 'speaker', 'there'] as const),
  ...([
    'relative',
    'preposition',
    'for',
    'by',
    'unsure',
    'time',
    'room',
    'general',
    'as',
    'set',
    'total',
    'mean',
  ] as const),
];

/** "More humid" and "least bright" as one tag each. */
export function joinGrades(tags: Tag[]): Tag[] {
  const joined = [...tags];
  for (const [at, tag] of joined.entries()) {
    if (!is(tag, 'more', 'less', 'most', 'least')) continue;
    const next = joined[at + 1];
    const isHigher = is(tag, 'more', 'most') === (is(next, 'adjective') ? next.direction === 'higher' : true);
    const grade = {
      is: is(tag, 'more', 'less') ? 'comparative' : 'superlative',
      direction: isHigher ? 'higher' : 'lower',
    } as const;
    const countsThings = is(tag, 'most') && !is(joined[at - 1], 'definite') && is(next, 'name', 'definite', 'room');
    if (countsThings) joined[at] = tagOf({ is: 'quantifier', quantifier: 'most' }, tag);
    else if (is(next, 'adjective')) joined.splice(at, 2, tagOf({ ...grade, measure: next.measure }, tag, next));
    else joined[at] = tagOf(grade, tag);
  }
  return joined;
}

/** A number without a unit counts things when it stands before them: "two of the doors", "more than 3 lights". */
function countIn(tags: Tag[], at: number): Quantifier | undefined {
  const tag = tags[at];
  const range = is(tag, 'range')
    ? tag.range
    : is(tag, 'degree') && tag.degree === 'half'
      ? { atLeast: 50, label: 'at least half' }
      : undefined;
  const isShare = is(tag, 'degree') || (is(tag, 'range') && tag.share);
  if (!range || (range.unit && !isShare) || (is(tag, 'range') && tag.measure)) return undefined;
  const next = tags[at + 1];
  const leads =
    (is(next, 'name', 'definite', 'room', 'measure') && !(ADVERBS_OF_PLACE.has(baseOf(next)) && !tags[at + 2])) ||
    said(next) === 'of' ||
    (is(next, 'state') && is(tags[at + 2], 'name'));
  const isFirst = !tags.slice(0, at).some((each) => is(each, 'name', 'set', 'measure', 'pronoun'));
  if (!isFirst || !(leads || (is(next, 'state', 'verb') && !isShare))) return undefined;
  return isShare
    ? { share: { ...range, unit: undefined, label: range.label.replace('50%', 'half') } }
    : { count: range };
}

const shapeOf = (tags: Tag[]) =>
  tags.map((tag) => (is(tag, 'name') ? 'N' : is(tag, 'state') && !tag.weak ? 'S' : '')).join('');

function combined(earlier: Quantifier, later: Quantifier): Quantifier | undefined {
  if (earlier === 'unsaid' || earlier === later) return later;
  if (later === 'any' && (earlier === 'none' || typeof earlier === 'object')) return earlier;
  return earlier === 'any' && typeof later === 'object' ? later : undefined;
}

const isAimedAt = (measure: Measure) => measure === 'temperature' || measure === 'humidity';

function measureIn(tags: Tag[]): { measure?: Measure; named: Tag[] } {
  const measures = tags.filter((tag) => is(tag, 'measure'));
  // Volts are a figure of a battery, and not its charge.
  if (tags.some((tag) => is(tag, 'unit') && /^[VA]$/.test(tag.unit))) return { named: measures };
  const isTarget = measures.some(({ measure }) => measure === 'setpoint') || tags.some((tag) => is(tag, 'set'));
  // "Battery temperature" is a temperature, and "the temperature of the battery" too.
  const main = measures.find((tag) => tag.measure !== 'setpoint' && !is(tags[tags.indexOf(tag) + 1], 'measure'));
  const graded = tags.find(
    (tag) => is(tag, 'adjective', 'comparative', 'superlative', 'range') && tag.measure && tag.measure !== 'age',
  );
  const measure = main?.measure ?? (graded && 'measure' in graded ? graded.measure : undefined);
  const named = measures.filter(
    (tag) => tag.measure !== measure && tag.measure !== 'setpoint' && !(isTarget && isAimedAt(tag.measure)),
  );
  return { measure: isTarget && (!measure || isAimedAt(measure)) ? 'setpoint' : measure, named };
}

const hasLeft = (tag: Tag | undefined) => /^(?:left|leave|leaves)$/.test(said(tag));

/** The words after "playing", or after "at" when it is said of people, are compared with what the things tell. */
function takeValue(tags: Tag[], { names, form }: Setting): Test | undefined {
  const person = tags.findIndex((tag) => isPerson(tag, names));
  const placed =
    person < 0 ||
    tags.some(
      (tag) =>
        is(tag, 'measure', 'adjective', 'detail') ||
        (is(tag, 'state') && !tag.weak && !/^(?:away|up|out)$/.test(tag.state)),
    )
      ? -1
      : tags.findIndex(
          (tag, at) =>
            at > person && (hasLeft(tag) || (/(?:^| )(?:at|in|on|to|the)$/.test(said(tag)) && is(tag, 'preposition'))),
        );
  const played =
    form === 'whether'
      ? tags.findIndex(
          (tag, at) =>
            is(tag, 'state') &&
            tag.state === 'playing' &&
            (is(tags[at + 1], 'unknown') || (is(tags[at + 1], 'name') && !(tags[at + 1] as TagOf<'name'>).known)),
        )
      : -1;
  const lead = Math.max(placed, played);
  if (
    lead < 0 ||
    (lead === placed && tags.slice(person + 1, lead).some((tag) => is(tag, 'name') && !names.isPerson(baseOf(tag))))
  )
    return undefined;
  let end = lead + 1;
  while (is(tags[end], 'definite', 'name', 'unknown')) end++;
  const words = tags.slice(lead + 1, end).filter((tag) => !is(tag, 'definite'));
  const isStrange = words.some((tag) => !is(tag, 'name') || !tag.known);
  if (words.length === 0 || (isStrange && form === 'count')) return undefined;
  const negated = hasLeft(tags[lead]);
  tags.splice(lead, end - lead, ...(lead === placed ? [] : [tags[lead] as Tag]));
  return { detail: lead === placed ? 'location' : 'playing', words: words.map(baseOf), negated };
}

/** "Fully open" is a position, and "completely off" is just off. */
function degreeTest(
  tag: TagOf<'degree'>,
  states: State[],
  measure?: Measure,
): { range: Range; measure?: Measure } | undefined {
  const range = DEGREES[tag.degree];
  if (tag.degree === 'dimmed') return { range, measure: 'brightness' };
  if (states.some((state) => PLACING.includes(state)) && !measure) return { range, measure: 'position' };
  if (states.some((state) => SHUTTING.includes(state)) && !measure) {
    const closing = {
      half: range,
      partly: range,
      mostly: { below: 50, unit: '%', label: 'under 50%' },
      quarter: DEGREES.threeQuarters,
      threeQuarters: DEGREES.quarter,
    };
    return tag.degree === 'full' ? undefined : { range: closing[tag.degree], measure: 'position' };
  }
  return tag.degree === 'full' && states.some((state) => state !== 'on' && state !== 'running') && !measure
    ? undefined
    : { range, measure };
}

/** Of "the only light that is on" and "the warmest room", the things after the word are the others. */
function splitPeers(tags: Tag[], { form }: Setting): [own: Tag[], peers?: Tag[]] {
  const at = tags.findIndex((tag) => is(tag, 'only') || (form === 'whether' && is(tag, 'superlative')));
  if (at < 0 || is(tags[at + 1], 'range')) return [tags];
  const [earlier, later] = [tags.slice(0, at), tags.slice(at + 1)];
  return earlier.some((tag) => is(tag, 'name')) ? [earlier, later] : [later, []];
}

export function draftOf(given: Tag[], setting: Setting): Draft {
  const { text, form } = setting;
  const tags = [...given];
  const value = takeValue(tags, setting);
  const { measure, named } = measureIn(tags);
  for (const tag of named) tags[tags.indexOf(tag)] = tagOf({ is: 'name', known: true }, tag);
  const [own, peers] = splitPeers(tags, setting);
  const asked =
    tags.some(
      (tag) =>
        is(tag, 'measure', 'detail', 'adjective', 'comparative', 'superlative', 'range', 'degree', 'value') ||
        (is(tag, 'state') && !tag.weak),
    ) || value;
  const strong = tags.flatMap((tag) => (is(tag, 'state') && !tag.weak ? tag.state : []));
  const isOfPeople = tags.some((tag) => isPerson(tag, setting.names));
  const draft: Draft = {
    subject: subjectOf(text, own),
    quantifier: 'unsaid',
    tests: [],
    measure,
    isOfAll: tags.some((tag) => is(tag, 'quantifier') && tag.of === 'thing'),
    hasVerb: tags.some((tag) => is(tag, 'verb')),
    isAttributive: false,
    byRoom:
      tags.some((tag, at) => is(tag, 'room') && !/^(?:his|her|their|my|our)$/.test(said(tags[at - 1]))) || undefined,
    negated: false,
    unread: [],
  };
  const add = (test: Omit<Test, 'negated'>) => {
    draft.tests.push({ ...test, negated: draft.negated } as Test);
    draft.negated = false;
  };
  const quantify = (quantifier: Quantifier, tag: Tag) => {
    const both = combined(draft.quantifier, quantifier);
    if (both) draft.quantifier = both;
    else draft.unread.push(tag);
  };
  for (const [at, tag] of tags.entries()) {
    const [before, next] = [tags[at - 1], tags[at + 1]];
    const count = countIn(tags, at);
    if (count) quantify(count, tag);
    else if (is(tag, 'quantifier')) {
      const denied = is(before, 'not') || (draft.negated && tag.quantifier === 'any');
      if (denied) draft.negated = false;
      const opposite = {
        all: 'not all',
        any: 'none',
        none: 'any',
        most: { share: { atMost: 50, label: 'at most half' } },
      } as const;
      const plain = tag.quantifier === 'most' ? { share: { above: 50, label: 'most' } } : tag.quantifier;
      // "All the lights in any room", "every light in all rooms".
      if (!(is(before, 'preposition') && is(next, 'room') && (draft.quantifier !== 'unsaid' || form !== 'whether')))
        quantify(denied ? opposite[tag.quantifier] : plain, tag);
    } else if (is(tag, 'not')) draft.negated = !draft.negated;
    else if (is(tag, 'state')) {
      const isLeft = tag.state === 'away' && (!isOfPeople || form === 'value');
      // "The lights in the house" are not at home.
      const isFixed =
        tag.state === 'home' &&
        (draft.isOfAll ||
          (form === 'value' && !isOfPeople) ||
          !/^(?:person|vacuum|mower|service)?$/.test(draft.subject?.head ?? ''));
      if (
        tag.weak &&
        (isLeft ||
          isFixed ||
          (asked && !(isOfPeople && tag.state === 'home' && strong.length === 0 && !measure && !value)))
      )
        continue;
      // "Back at the house" says one thing twice.
      if (draft.tests.some((test) => 'state' in test && test.state === tag.state) && is(before, 'state')) continue;
      if (value && 'detail' in value && (value.detail === 'location' || tag.state === 'playing')) continue;
      const isAttributive =
        is(next, 'name', 'measure') &&
        !tags
          .slice(0, at)
          .some((each) => is(each, 'name', 'pronoun', 'speaker', 'who') || (is(each, 'quantifier') && each.of));
      const isRelative = is(tags[at - 2], 'relative') && is(before, 'verb');
      draft.isAttributive ||= isAttributive;
      const testsMore = tags
        .slice(at + 1)
        .some((each) => is(each, 'range', 'degree', 'value') || (is(each, 'state') && !each.weak));
      if ((isAttributive || isRelative) && testsMore) draft.filter = { state: tag.state, negated: false };
      // In "are all the open windows upstairs", the place is what is asked.
      else if (isAttributive && is(before, 'definite') && form === 'whether') draft.unread.push(tag);
      // In "is A down B up", the second state is not A's.
      else if (
        /N.*S.*N.*$/.test(shapeOf(tags.slice(0, at))) &&
        !draft.filter &&
        draft.tests.some((test) => 'state' in test)
      )
        draft.unread.push(tag);
      else add({ state: tag.state });
    } else if (is(tag, 'range')) {
      const { range } = tag;
      const isAge = dimensionOf(range.unit) === 'time' && (tag.measure === 'age' || !measure);
      if (
        is(before, 'by', 'range') ||
        is(next, 'comparative') ||
        (tag.bare && is(next, 'operator')) ||
        said(next) === 'times' ||
        // "What is the 2 in the study" has lost a word.
        (tag.bare && !range.unit && is(before, 'definite') && !measure)
      )
        draft.unread.push(tag);
      else if (isAge)
        add({
          range: tag.bare
            ? { atLeast: (range.atLeast ?? 0) + 0.5, unit: range.unit, label: `at least ${range.label}` }
            : range,
          measure:
            tag.tokens.length > 0 && tags.some((each) => said(each) === 'left') && strong.length === 0
              ? 'remaining'
              : 'age',
        });
      else
        add({
          range,
          measure: measure ?? measureOfUnit(range.unit) ?? (strong.includes('open') ? 'position' : undefined),
        });
    } else if (is(tag, 'degree')) {
      const test = degreeTest(tag, strong, measure);
      if (test && !(said(tag) === 'full' && is(before, 'degree', 'range'))) add(test);
    } else if (is(tag, 'value')) add({ detail: tag.detail, words: [baseOf(tag)] });
    else if (is(tag, 'adjective'))
      form === 'value' || is(before, 'range', 'as') ? undefined : add({ opinion: said(tag) });
    else if (is(tag, 'too'))
      is(next, 'adjective') || is(before, 'adjective') || !next
        ? undefined
        : add({ opinion: `${said(tag)} ${said(next)}` });
    else if (is(tag, 'superlative')) {
      draft.aggregate = tag.direction === 'higher' ? 'max' : 'min';
      draft.measure = tag.measure === 'age' ? 'age' : measure;
    } else if (is(tag, 'comparative'))
      draft.comparative = { direction: tag.direction, measure: tag.measure === 'age' ? 'age' : measure };
    else if (is(tag, 'only')) is(next, 'range') ? undefined : quantify('only', tag);
    else if (is(tag, 'unit')) draft.unit = tag.unit;
    else if (is(tag, 'detail')) draft.detail = tag.detail;
    else if (is(tag, 'mean', 'total') && form !== 'count') draft.aggregate = tag.is;
    else if (!is(tag, 'measure') && !IGNORED.includes(tag.is)) draft.unread.push(tag);
  }
  if (value) draft.tests.push({ ...value, negated: value.negated !== draft.negated });
  draft.negated &&= !value;
  if (peers) draft.among = subjectOf(text, peers);
  // "A door is open" means any, unless something else says how many.
  if (
    draft.quantifier === 'unsaid' &&
    (tags.some((tag) => is(tag, 'there')) ||
      is(
        tags.find((tag) => is(tag, 'indefinite', 'definite', 'name')),
        'indefinite',
      ))
  )
    draft.quantifier = 'any';
  draft.measure ??=
    measureOfUnit(draft.unit) ??
    draft.tests.flatMap((test) => ('range' in test && test.measure !== 'age' && test.measure) || [])[0];
  return tidied(draft, tags, form);
}

/** Joins tests that say one thing, and drops those that only name a figure. */
function tidied(draft: Draft, tags: Tag[], form: Form): Draft {
  const { tests, measure } = draft;
  const has = (state: State) => tests.some((test) => 'state' in test && test.state === state);
  const ranged = tests.find((test) => 'range' in test && test.measure !== 'age');
  // "Is the alarm set" asks for no set point.
  if (
    measure === 'setpoint' &&
    (form === 'whether' || draft.subject?.head === 'alarm') &&
    tests.length === 0 &&
    !draft.comparative &&
    tags.some((tag) => said(tag) === 'set')
  )
    return { ...draft, measure: undefined, tests: [{ state: 'armed', negated: draft.negated }], negated: false };
  if (tests.some((test) => 'detail' in test))
    return {
      ...draft,
      measure: measure === 'setpoint' ? undefined : measure,
      detail: undefined,
      tests: tests.filter((test) => !('state' in test && test.state === 'on')),
    };
  // In "open more than half" and "on at 50 percent", the figure says it all.
  if (ranged && 'range' in ranged) {
    const isImplied = (test: Test) =>
      'state' in test &&
      (ranged.measure === 'position'
        ? [...PLACING, ...SHUTTING].includes(test.state)
        : /^(?:up|down)$/.test(test.state) ||
          (/^(?:on|running)$/.test(test.state) &&
            ranged.range.below === undefined &&
            ranged.range.atMost === undefined));
    const negated = ranged.negated || tests.some((test) => isImplied(test) && test.negated);
    return {
      ...draft,
      tests: tests.flatMap((test) => (test === ranged ? { ...test, negated } : isImplied(test) ? [] : test)),
    };
  }
  if (measure === 'battery' && (has('dead') || has('empty')))
    return { ...draft, tests: tests.map((test) => ('state' in test ? { ...test, state: 'low' } : test)) };
  const isOpinion =
    measure &&
    measure !== 'battery' &&
    measure !== 'certificate' &&
    measure !== 'age' &&
    (has('low') || has('fine') || has('in trouble') || has('up') || has('down'));
  return isOpinion
    ? {
        ...draft,
        tests: tests.map((test) => ('state' in test ? { opinion: test.state, negated: test.negated } : test)),
      }
    : draft;
}
