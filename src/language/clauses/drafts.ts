import type { Quantifier, Test } from '../reading.ts';
import { combined, countIn } from '../tagging/counts.ts';
import { baseOf } from '../tagging/neighbours.ts';
import { is, said, type Tag, tagOf } from '../tagging/tagging.ts';
import { tidied } from '../tagging/tidying.ts';
import { dimensionOf, measureOfUnit } from '../units.ts';
import { degreeTest, isOfAir, measureIn } from './figures.ts';
import { strayGrades } from './grades.ts';
import type { Draft, Setting } from './model.ts';
import { isPerson } from './people.ts';
import { takeRooms } from './rooms.ts';
import { subjectOf } from './subjects.ts';
import { takeValue } from './values.ts';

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

const shapeOf = (tags: Tag[]) =>
  tags.map((tag) => (is(tag, 'name') ? 'N' : is(tag, 'state') && !tag.weak ? 'S' : '')).join('');

/**
 * Splits off the things being compared against: those after "only" or "warmest" in "the only light that is on" and "the
 * warmest room".
 */
function splitPeers(tags: Tag[], { form }: Setting): [own: Tag[], peers?: Tag[]] {
  const at = tags.findIndex((tag) => is(tag, 'only') || (form === 'whether' && is(tag, 'superlative')));
  if (at < 0 || is(tags[at + 1], 'range')) return [tags];
  const [earlier, later] = [tags.slice(0, at), tags.slice(at + 1)];
  return earlier.some((tag) => is(tag, 'name')) ? [earlier, later] : [later, []];
}

export function draftOf(given: Tag[], setting: Setting): Draft {
  const { text, form } = setting;
  const stray = strayGrades(given);
  const tags = given.filter((tag) => !stray.includes(tag));
  const rooms = takeRooms(tags, form);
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
    rooms,
    negated: false,
    unread: stray,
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
      // In "the lights in the house", "in the house" is a place, not the state of being home.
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
      // "Back at the house" names the same state twice.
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
      // "The battery is set to shut down at" asks for a setting, not a state.
      else if (is(before, 'set') && measure === 'battery') draft.unread.push(tag);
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
        // "What is the 2 in the study" is missing a word, so it stays unread.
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
    // "The humidity in the warmest room" picks by one measure and asks for another.
    else if (
      is(tag, 'superlative', 'comparative') &&
      isOfAir(tag.measure) &&
      isOfAir(measure) &&
      tag.measure !== measure
    )
      draft.unread.push(tag);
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
