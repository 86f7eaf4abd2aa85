import { type Clause, type Reading, statesOf } from '../../language/reading.ts';
import { saysReading, signsIn } from '../../language/watches/terms.ts';
import type { Settled } from '../../search/model.ts';
import { clausesIn } from '../plan.ts';

/** A clause that can never usefully fire: it tests nothing, has a number with no subject, or contradicts itself. */
const isPointless = (clause: Clause) =>
  (Boolean(clause.about?.length) && clause.tests.length === 0 && !clause.than && !clause.aggregate) ||
  (clause.subjects.length === 0 &&
    !clause.measure &&
    clause.tests.some((test) => 'range' in test && !test.range.unit)) ||
  (clause.tests.every(({ negated }) => !negated) && /^(?:finished|stopped),/.test(statesOf(clause).join()));

/**
 * A duration left in a statement is not a hold. It is valid only as a machine's uptime, or as the time since the last
 * motion.
 */
const hasStrayLength = (clause: Clause) =>
  (clause.than !== undefined && clause.measure === 'age') ||
  (clause.withinMs !== undefined && statesOf(clause).join() !== 'detected') ||
  clause.tests.some(
    (test) =>
      'range' in test &&
      test.measure === 'age' &&
      ((test.range.above ?? test.range.atLeast) !== undefined || statesOf(clause).join() !== 'up'),
  );

/** One of several containers is always running, so "the container is running" must mean a particular one. */
const isOneOfMany = (clause: Clause) =>
  clause.quantifier === 'any' &&
  (clause.about?.length ?? 0) > 1 &&
  Boolean(clause.about?.every(({ type }) => type !== 'HomeEntity')) &&
  clause.tests.some((test) => 'state' in test && test.state === 'running' && !test.negated);

const isOfAbsence = (clause: Clause) =>
  clause.quantifier === 'none' ||
  clause.tests.some(({ negated }) => negated) ||
  /away|out|empty/.test(statesOf(clause).join());

/** A thing's state does not say who changed it. */
const namesDoer = (settled: Settled) =>
  'judges' in settled && settled.judges.some(({ reading }) => (reading as Reading | undefined)?.factsOnly);

/** These are set or counted, so they can equal a figure exactly. */
const EXACT_MEASURES = /^(?:setpoint|brightness|position|volume|speed|stock|restarts|date)$/;

/** A measured value can pass a figure without ever equalling it. Only zero is a value that it rests at. */
const isExactFigure = (clause: Clause) =>
  clause.tests.some(
    (test) =>
      'range' in test &&
      /^-?(?:[1-9]|0\.\d)[\d.]*(?: ?[^\s\d+]+)?$/.test(test.range.label) &&
      !EXACT_MEASURES.test(test.measure ?? clause.measure ?? 'stock'),
  );

/** "Off its dock" is not both off and docked. */
const hasUnjoinedTests = ({ tests }: Clause) =>
  tests.filter((test) => !('measure' in test && /^(?:age|position|brightness|volume|speed)$/.test(test.measure ?? '')))
    .length > 1;

/**
 * Whether every word was read, yet the result cannot be what was meant. A watch is held to stricter checks than a
 * question.
 */
export function isMisread(statement: string, alternatives: Settled[][]): boolean {
  const clauses = clausesIn(alternatives);
  const says = signsIn(statement);
  const isOfPeople = clauses.some(
    (clause) =>
      /home|away|out|detected|clear|empty/.test(statesOf(clause).join()) ||
      clause.tests.some((test) => 'detail' in test),
  );
  return (
    alternatives.flat().some(namesDoer) ||
    (says.people && !isOfPeople) ||
    (says.absence && !clauses.some(isOfAbsence)) ||
    (says.comparison && clauses.every(({ than }) => !than)) ||
    clauses.some(
      (clause) =>
        isPointless(clause) ||
        hasStrayLength(clause) ||
        isExactFigure(clause) ||
        (!says.any && isOneOfMany(clause)) ||
        (!says.joint && hasUnjoinedTests(clause)) ||
        (!says.aggregate && clause.aggregate !== undefined) ||
        (!says.denial && (clause.quantifier === 'none' || clause.tests.some(({ negated }) => negated))),
    )
  );
}

/** A thermostat has two figures, and "is above 17" names neither. */
export const isOfEitherFigure = (statement: string, alternatives: Settled[][]) =>
  !saysReading(statement) &&
  clausesIn(alternatives).some(
    (clause) =>
      clause.subjects.some(({ words }) => words.some((word) => /^(?:thermostat|heating)/.test(word))) &&
      clause.tests.some((test) => 'range' in test && /^(?:temperature)?$/.test(test.measure ?? clause.measure ?? '')),
  );

/** In "the office is stuffy and the window is shut", it is the office's window. Gives the text with that spelt out. */
export function narrowed(text: string, context: string, alternatives: Settled[][]): string {
  const said = ` ${context.toLowerCase().replace(/[^\p{L}\d]+/gu, ' ')} `;
  const choices = clausesIn(alternatives).flatMap(({ covered = [] }) => (covered.length > 1 ? [covered] : []));
  return text.replace(
    /\bthe (\p{L}+)(?=['’]s| (?:is|has|was|gets|goes|drops|falls|rises|opens|closes|turns|comes|stays)\b)/giu,
    (all, word) => {
      const fitting = choices.flat().filter((name) => {
        const words = name.toLowerCase().split(' ');
        return words.length > 1 && words.pop()?.startsWith(word.toLowerCase()) && said.includes(` ${words.join(' ')} `);
      });
      return fitting.length === 1 ? `the ${fitting[0]}` : all;
    },
  );
}

/** Whether the condition and its proviso contradict each other about who is home, so that it could never fire. */
export function isSelfDefeating(main: Settled[][], proviso: Settled[][]): boolean {
  const ofHome = (alternatives: Settled[][]) =>
    clausesIn(alternatives).filter((clause) => statesOf(clause).join() === 'home' && !clause.tests[0]?.negated);
  return (
    ofHome(main).some(({ quantifier }) => quantifier !== 'none') &&
    ofHome(proviso).some(({ quantifier }) => quantifier === 'none')
  );
}
