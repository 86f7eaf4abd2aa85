import { Past } from '../history/past.ts';
import { read } from '../language/read.ts';
import { clausesOf, type Reading } from '../language/reading.ts';
import type { Connection, Question } from '../sources/contract.ts';
import { type Evaluation, evaluateReading, hasDeadline, withReports } from './answer.ts';
import { checkupIn } from './checkup.ts';
import type { Inventory } from './inventory.ts';
import { knownUntil } from './known-until.ts';
import { fitOf } from './selection/fit.ts';
import { ambiguityIn, pinned } from './selection/pinning.ts';
import type { Evaluated, ThingSource } from './thing-source.ts';
import { byName } from './wording/by-name.ts';
import { focusOf } from './wording/focus.ts';
import { tellEvaluations } from './wording/telling.ts';

/** A connection that `thingAnswers` made. */
export interface ThingConnection {
  /** Its things as last seen, which tell what they depend on. */
  things: ThingSource['known'];
  thingsNow: ThingSource['current'];
  /** Answers questions about the past. The journal joins it. */
  past: Past;
}

/** Empty for a source that is off, or has no things. */
export const thingsOf = (connection: Connection | undefined) => (connection ?? {}) as Partial<ThingConnection>;

export function thingAnswers(
  source: ThingSource,
): Pick<Connection<Evaluated>, 'ask' | 'tell' | 'judge' | 'fit' | 'history'> & ThingConnection {
  const past = new Past(source);

  async function answer(question: Question, readingsIn: (inventory: Inventory) => Reading[]) {
    const inventory = knownUntil(await source.current(question), question.moment);
    const readings = readingsIn(inventory);
    await inventory.prepare?.(readings);
    const evaluations = await Promise.all(
      readings.map((each) => withReports(evaluateReading(each, inventory, question.now), inventory)),
    );
    // The name may belong to one of the things that could not be listed.
    if (inventory.shortfall && evaluations.some(({ findings }) => findings.some(({ type }) => type === 'missing')))
      throw inventory.shortfall;
    return { evaluations, inventory };
  }

  return {
    past,
    history: past.history,
    things: () => source.known(),
    thingsNow: (question) => source.current(question),

    async ask(question) {
      const value = await answer(question, ({ index }) => read(question.text, index.names));
      const named = byName(question.text, value.inventory, value.evaluations);
      if (named?.isMissed) value.evaluations = [named.evaluation];
      const recalled =
        named?.isSure || hasDeadline(value.evaluations) ? undefined : await past.insteadOf(value, question);
      return { value: { ...value, recalled }, shortfall: value.inventory.shortfall };
    },

    tell: ({ evaluations, inventory, recalled }, now) =>
      recalled ?? {
        ...tellEvaluations(evaluations, { inventory, now, zone: source.locale.zone }),
        checkup: checkupIn(evaluations),
        focus: focusOf(evaluations, inventory),
      },

    async judge(condition) {
      const { text, now, toWatch } = condition;
      const stored = condition.reading as Reading | undefined;
      const first = await answer(condition, ({ index }) =>
        stored ? [stored] : read(text, index.names, { condition: true }),
      );
      const [draft] = first.evaluations as [Evaluation];
      // A condition with no content must not be read as "every service is up".
      const clauses = [
        ...clausesOf(draft.reading.claim),
        ...(stored ? [] : draft.findings.map(({ clause }) => clause)),
      ];
      const isVague = clauses.some(({ vague }) => vague);
      const refusal = toWatch ? ambiguityIn(draft) : undefined;
      const { evaluations, inventory } =
        toWatch && draft.understood && !refusal ? await answer(condition, () => [pinned(draft)]) : first;
      const [{ verdict, understood, reading, findings }] = evaluations as [Evaluation];
      const evidence = tellEvaluations(evaluations, { inventory, now, zone: source.locale.zone }, true);
      // Picking "any battery" looks at every thing in the house.
      if (
        findings.every(
          ({ type, clause }) => type === 'test' && !clause.than && !clause.filter && clause.quantifier !== 'only',
        )
      )
        condition.moment?.restsOn?.(findings.flatMap(({ items }) => items.map(({ thing }) => thing.id)));
      if (refusal) return { verdict: 'UNKNOWN', understood: null, evidence, refusal };
      if (!verdict || !understood || isVague) return { verdict: 'UNKNOWN', understood: null, evidence };
      // A watch compares these between judgements, to notice a second outage.
      const witnesses = findings.flatMap((each) => (each.type === 'test' && each.quantifier === 'any' ? each.yes : []));
      if (verdict === 'YES' && witnesses.length > 0)
        evidence.results = evidence.results.filter(({ subject }) =>
          witnesses.some(({ thing }) => thing.id === subject?.id),
        );
      return { verdict, understood, evidence, reading };
    },

    async fit(text, now, condition) {
      const inventory = await source.known();
      if (!inventory) return undefined;
      const usual = read(text, inventory.index.names, { condition }).map((each) =>
        evaluateReading(each, inventory, now),
      );
      const named = condition ? undefined : byName(text, inventory, usual);
      const fit = fitOf(named?.isSure ? [named.evaluation] : usual, inventory);
      return condition || named?.isSure || hasDeadline(usual) ? fit : past.fit(text, inventory, now, fit);
    },
  };
}
