import { statesOf } from '../language/reading.ts';
import type { State } from '../language/words/states.ts';
import type { Checkup } from '../sources/contract.ts';
import type { Evaluation } from './answer.ts';
import { asksIfFine, asksIfWell } from './concerns.ts';
import { STATES } from './states.ts';

const REACH: State[] = ['up', 'down', 'online', 'offline', 'dead'];

/** Set when the question only asks how one named thing is doing now. */
export function checkupIn(evaluations: Evaluation[]): Checkup | undefined {
  const [evaluation, another] = evaluations;
  const [finding, second] = evaluation?.findings ?? [];
  const [item, other] = finding?.items ?? [];
  if (!evaluation || !finding || !item || another || second || other) return undefined;
  const { reading, verdict } = evaluation;
  const { clause, form, type, named } = finding;
  const { tests, measure, detail, time, withinMs, quantifier, subjects } = clause;
  const [state] = statesOf(clause);
  const asks = asksIfWell(clause)
    ? asksIfFine(clause)
      ? 'fine'
      : 'working'
    : state && REACH.includes(state)
      ? 'up'
      : undefined;
  const isPlain =
    reading.unread.length === 0 &&
    !reading.guess &&
    named?.[0] &&
    ![measure, detail, time, withinMs].some(Boolean) &&
    (type === 'test' ? tests.length === 1 && (asks || state === 'running') : type === 'facts' && tests.length === 0) &&
    (form === 'whether'
      ? typeof quantifier === 'string' && quantifier !== 'only' && type === 'test'
      : form === 'value');
  if (!isPlain) return undefined;
  // "Is the Jellyfin container up" is settled by the container alone.
  const isOfOneView = subjects.some(({ words }) => words.some((word) => /^(?:container|monitor|exporter)$/.test(word)));
  const isDenied = tests[0]?.negated !== (quantifier === 'none' || quantifier === 'not all');
  return {
    subject: { type: item.thing.type, id: item.thing.id },
    asks: isOfOneView ? undefined : asks,
    claimsWell: state !== undefined && (STATES[state].reassuring === true) !== isDenied,
    verdict: reading.factsOnly ? undefined : verdict,
  };
}
