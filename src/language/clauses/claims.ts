import {
  type Claim,
  type Clause,
  type Comparison,
  type Quantifier,
  type Subject,
  statesOf,
  type Test,
} from '../reading.ts';
import { joinGrades } from '../tagging/counts.ts';
import { isOfOtherTime } from '../tagging/neighbours.ts';
import { followsPause, is, said, type Tag, tagOf } from '../tagging/tagging.ts';
import { RIVAL_STATES, type State } from '../words/states.ts';
import { withNorSpelledOut } from './denials.ts';
import { draftOf } from './drafts.ts';
import { amountIn } from './grades.ts';
import { type Group, groupsOf, withRivals } from './groups.ts';
import type { Setting } from './model.ts';

/** The fields that all clauses of a sentence share. */
export type Common = Pick<
  Clause,
  'except' | 'tense' | 'time' | 'withinMs' | 'soFar' | 'act' | 'exists' | 'indoors' | 'isBare' | 'amount'
>;

export interface Claimed {
  claim: Claim;
  unread: Tag[];
  /** The question offers a choice, such as "open or closed", and so asks which. */
  isChoice?: boolean;
}

const MOST_PIECES = 12;
/** From broadest to narrowest: each state includes those after it. */
const FAILURES: State[] = ['in trouble', 'broken', 'offline'];
const WHOLE_HOUSE: Subject = { words: [], hints: [], plurals: [], written: 'the house', definite: true };

function piecesOf(tags: Tag[]): { pieces: Tag[][]; joints: Tag[] } {
  const [pieces, joints]: [Tag[][], Tag[]] = [[[]], []];
  for (const [at, tag] of tags.entries()) {
    const before = tags[at - 1];
    const listed = is(before, 'name')
      ? is(tag, 'name', 'definite')
      : is(before, 'state', 'value') && is(tag, 'state', 'value');
    if (is(tag, 'and', 'or', 'nor', 'but')) joints.push(tag);
    if (
      is(tag, 'and', 'or', 'nor', 'but') ||
      (listed && followsPause(tag) && tags.slice(at).some((each) => is(each, 'and', 'or', 'nor')))
    )
      pieces.push([]);
    if (!is(tag, 'and', 'or', 'nor', 'but')) pieces.at(-1)?.push(tag);
  }
  return { pieces: pieces.filter((piece) => piece.length > 0), joints };
}

/** Lends each subject the kind or place that its neighbours name and it lacks. */
export function shareWords(subjects: Subject[]): Subject[] {
  return subjects.map((subject, at) => {
    const others = [...subjects.slice(at + 1), ...subjects.slice(0, at).reverse()];
    const lender = others.find(({ head }) => head);
    if (!lender?.head) return subject;
    if (!subject.head)
      return {
        ...subject,
        shared: [lender.head],
        plurals: [...subject.plurals, ...(lender.words[0] === lender.head ? lender.plurals : [])],
      };
    const isLater = subjects.indexOf(lender) > at;
    const isBare = subject.words.length === 1 && (isLater ? lender.words[0] === lender.head : !subject.definite);
    return isBare ? { ...subject, shared: lender.words.filter((word) => word !== lender.head) } : subject;
  });
}

function clauseOf({ drafts, predicate }: Group, isEither: boolean, common: Common): Clause {
  const { tests, filter, measure, detail, unit, among, comparative } = predicate;
  const subjects = shareWords(drafts.flatMap(({ subject }) => subject ?? []));
  const quantifier: Quantifier =
    drafts.find((draft) => draft.quantifier !== 'unsaid')?.quantifier ??
    (subjects.length > 1 ? (isEither ? 'any' : 'all') : 'unsaid');
  const aggregate = predicate.aggregate ?? (comparative && (comparative.direction === 'higher' ? 'max' : 'min'));
  const denied = drafts.some((draft) => draft.negated && draft !== predicate);
  return {
    ...common,
    ...{ subjects, quantifier, filter, detail, unit, among, aggregate },
    tests: denied ? tests.map((test) => ({ ...test, negated: !test.negated })) : tests,
    measure: comparative?.measure ?? measure,
    both: (subjects.length > 1 && !isEither) || undefined,
    rooms: drafts.find(({ rooms }) => rooms)?.rooms,
    byRoom: drafts.some(({ byRoom }) => byRoom) || undefined,
  };
}

function areRivals(tests: Test[]): boolean {
  if (tests.some(({ negated }) => negated) || tests.every((test) => !('state' in test))) return true;
  const states = tests.flatMap((test) => ('state' in test ? test.state : []));
  return states.length < tests.length || RIVAL_STATES.some((rivals) => states.every((state) => rivals.includes(state)));
}

/** "A is warmer than B", "as warm as", "the difference between A and B", "below its set point". */
function comparisonOf(tags: Tag[], setting: Setting, common: Common): Claimed | undefined {
  const isBound = (tag: Tag, at: number) =>
    is(tag, 'operator') &&
    /^(?:above|below)$/.test(tag.operator) &&
    tags.slice(at + 1).some((each) => is(each, 'measure', 'set'));
  const likeness = tags.find((tag) => is(tag, 'same', 'different'));
  const joint = likeness
    ? tags.findLastIndex((tag) => is(tag, 'and', 'as', 'than') || /^(?:to|from|with)$/.test(said(tag)))
    : tags.findLastIndex((tag) => is(tag, 'as'));
  const at = [
    tags.findIndex((tag) => is(tag, 'than')),
    tags.findIndex(isBound),
    likeness || tags.some((tag) => is(tag, 'adjective')) ? joint : -1,
  ].find((index) => index >= 0);
  const pivot = tags[at ?? -1];
  if (at === undefined || !pivot) return undefined;
  const isBy = (tag: Tag, index: number) =>
    is(tag, 'range') &&
    (is(tags[index + 1], 'comparative') || is(tags[index - 1], 'by') || (index + 1 === at && is(pivot, 'operator')));
  const by = tags.find(isBy);
  // In "the same brand as", what is compared is no figure.
  const aspect = /(?:same|different)$/.test(said(likeness)) && tags[tags.indexOf(likeness as Tag) + 1];
  const strange = aspect && is(aspect, 'name', 'room') ? [tagOf({ is: 'unknown' }, likeness as Tag, aspect)] : [];
  const own = (some: Tag[]) =>
    some
      .filter(
        (tag) => tag !== by && tag !== likeness && (tag !== aspect || strange.length === 0) && said(tag) !== 'between',
      )
      .map((tag) => (is(tag, 'adjective') && tag.measure ? tagOf({ is: 'measure', measure: tag.measure }, tag) : tag));
  const [left, right] = [draftOf(own(tags.slice(0, at)), setting), draftOf(own(tags.slice(at + 1)), setting)];
  const bound = is(pivot, 'operator') ? (pivot.operator === 'above' ? 'higher' : 'lower') : undefined;
  const direction: Comparison['direction'] =
    left.comparative?.direction ?? bound ?? (is(likeness, 'different') || is(pivot, 'than') ? 'different' : 'same');
  // "More than the house is using" names no thing, and means all of them.
  const house = tags.slice(at + 1).some((tag) => said(tag) === 'house') ? WHOLE_HOUSE : undefined;
  const [subject, other] =
    left.subject && right.subject ? shareWords([left.subject, right.subject]) : [left.subject, right.subject ?? house];
  const [state] = right.tests.flatMap((test) => ('state' in test ? test.state : []));
  const measure =
    left.comparative?.measure ?? left.measure ?? (right.measure === 'setpoint' ? 'temperature' : right.measure);
  // Whatever is warmer is "as warm as" too.
  const grade = likeness || !is(pivot, 'as') ? undefined : tags[at - 1];
  const shortOf = is(grade, 'adjective') ? ({ higher: 'lower', lower: 'higher' } as const)[grade.direction] : undefined;
  const than = {
    direction: shortOf ?? direction,
    subject: other,
    state,
    measure: right.measure === 'setpoint' ? right.measure : undefined,
    by: is(by, 'range') ? by.range : undefined,
    negated: left.negated !== Boolean(shortOf),
  };
  const isEmpty = !other && !state && right.measure !== 'setpoint';
  const clause = {
    ...clauseOf({ drafts: [left], predicate: left }, false, common),
    subjects: subject ? [subject] : [],
    aggregate: undefined,
    measure,
    detail: left.detail ?? right.detail,
    unit: left.unit ?? right.unit,
    than,
  };
  const overflow = [...left.tests, ...right.tests].some((test) => !('state' in test));
  return {
    claim: clause,
    unread: [...left.unread, ...right.unread, ...strange, ...(isEmpty || overflow ? [pivot] : [])],
  };
}

/** After "is the kitchen window open", "it" is the window and "in there" the kitchen. */
function lentBy(last: Clause | undefined, { text }: Setting): Subject[] {
  const subjects = last?.subjects ?? [];
  return /\bin there\b/i.test(text)
    ? subjects.map((each) => ({ ...each, head: undefined, words: each.words.filter((word) => word !== each.head) }))
    : subjects;
}

/** Builds one sentence's claim. If the sentence says only "it", the subjects come from `last`. */
export function claimOf(given: Tag[], setting: Setting, shared: Common, last?: Clause): Claimed {
  const tags = withNorSpelledOut(joinGrades(given));
  const common = { ...shared, amount: amountIn(tags) };
  const compared = comparisonOf(tags, setting, common);
  if (compared) return compared;
  const { pieces, joints } = piecesOf(tags);
  const drafts = pieces.slice(0, MOST_PIECES).map((piece) => draftOf(piece, setting));
  const unread = [...drafts.flatMap((draft) => draft.unread), ...pieces.slice(MOST_PIECES).flat()];
  // In "on and not in the kitchen", the denial is of the place, and must not pass to the state.
  for (const [at, [first, second]] of pieces.entries())
    if (at > 0 && is(first, 'not') && is(second, 'definite', 'preposition') && drafts[at]?.subject) unread.push(first);
  const isEither = joints.some((joint) => is(joint, 'or', 'nor'));
  // With both "and" and "or", it is not clear which binds tighter.
  if (isEither) unread.push(...joints.filter((joint) => is(joint, 'and', 'but')));
  const groups = groupsOf(drafts.length > 0 ? withRivals(drafts, setting) : [draftOf([], setting)]);
  const clauses: Clause[] = [];
  let isChoice = false;
  for (const [at, group] of groups.entries()) {
    const { predicate } = group;
    const clause = clauseOf(group, isEither, common);
    const previous = clauses.at(-1);
    if (predicate.negated) unread.push(...tags.filter((tag) => is(tag, 'not')));
    // History is not judged room by room.
    if (clause.rooms && tags.some(isOfOtherTime)) unread.push(...tags.filter((tag) => is(tag, 'room')));
    // "Is it warmer" does not say than what.
    if (predicate.comparative && setting.form === 'whether' && clause.subjects.length < 2)
      unread.push(...tags.filter((tag) => is(tag, 'comparative')));
    else if (predicate.comparative && setting.form === 'whether') isChoice = true;
    const borrows = clause.subjects.length === 0 && !predicate.isOfAll;
    const later = groups.slice(at + 1).find((each) => each.predicate.subject)?.predicate.subject;
    if (borrows)
      clause.subjects =
        previous?.subjects ?? (later && clause.tests.length === 0 ? [later] : undefined) ?? lentBy(last, setting);
    if (
      clause.subjects.length === 0 &&
      borrows &&
      clause.quantifier === 'unsaid' &&
      !clause.measure &&
      tags.some((tag) => is(tag, 'pronoun'))
    )
      clause.vague = true;
    // "Offline or not responding" is one test, said twice.
    if (
      borrows &&
      previous &&
      clause.tests.length > 0 &&
      JSON.stringify(previous.tests) === JSON.stringify(clause.tests)
    )
      continue;
    // "Broken or offline" reduces to the broader state, broken.
    const failures = borrows && previous && isEither ? [...statesOf(previous), ...statesOf(clause)] : [];
    if (
      previous &&
      failures.length === 2 &&
      failures.every((state) => FAILURES.includes(state)) &&
      ![...previous.tests, ...clause.tests].some(({ negated }) => negated)
    ) {
      previous.tests = [{ state: FAILURES.find((state) => failures.includes(state)) as State, negated: false }];
      continue;
    }
    if (!borrows || !previous) {
      // In "any open windows or unlocked doors", the quantifier applies to both.
      if (previous && clause.quantifier === 'unsaid' && predicate.isAttributive)
        clause.quantifier = previous.quantifier;
      clauses.push(clause);
    } else if (
      isEither &&
      previous.tests.length > 0 &&
      clause.tests.length > 0 &&
      areRivals([...previous.tests, ...clause.tests]) &&
      setting.form !== 'count' &&
      previous.quantifier !== 'any'
    )
      isChoice = true;
    else if (
      !isEither &&
      clause.tests.length > 0 &&
      (setting.form !== 'whether' || !/^(?:all|unsaid)$/.test(String(previous.quantifier)))
    )
      previous.tests.push(...clause.tests);
    else
      clauses.push({
        ...clause,
        quantifier: previous.quantifier,
        measure: clause.measure ?? (clause.tests.length > 0 ? undefined : clause.measure),
      });
  }
  const denies = clauses[0]?.quantifier === 'none';
  if (clauses.length > 1 && clauses.some(({ quantifier }) => quantifier === 'not all')) unread.push(...joints);
  const claim =
    clauses.length === 1 ? (clauses[0] as Clause) : isEither && !denies ? { any: clauses } : { all: clauses };
  return { claim, unread, isChoice };
}
