import { statesOf } from '../../language/reading.ts';
import { idOf } from '../evaluation/standing.ts';
import type { Alert, Watch } from '../model.ts';
import { clausesIn, conditionOf } from '../plan.ts';

const DANGERS = /\b(?:smoke|monoxide|gasleak|leak|wet|triggered)\b/;

/**
 * Unless the owner has chosen, a watch is urgent if it is about a danger, or is limited to set hours or an empty house.
 */
export function isUrgent({ urgent, plan }: Watch): boolean {
  if (urgent !== null || !plan || 'unreadable' in plan) return urgent ?? true;
  if ('routine' in plan || plan.hours || plan.proviso) return true;
  return clausesIn(conditionOf(plan)?.alternatives ?? []).some((clause) => {
    const words = [...clause.subjects.flatMap((subject) => subject.words), ...statesOf(clause)];
    const isOfBattery = clause.measure === 'battery';
    return (!isOfBattery && DANGERS.test(words.join(' '))) || (clause.quantifier === 'none' && words.includes('home'));
  });
}

/** Whether an alert overrides quiet hours. A watch on the whole home can report smoke too. */
export function mustWake(watch: Watch, { kind, evidence }: Pick<Alert, 'kind' | 'evidence'>): boolean {
  const { urgent, standing } = watch;
  const news = evidence.filter((hit) => !standing.firing || standing.culprits[idOf(hit)] !== null);
  const isDanger = news.some(({ trouble }) => trouble === 'leak' || trouble === 'alarm');
  return (
    isUrgent(watch) || kind === 'ANSWERED' || (urgent === null && isDanger && (kind === 'FIRED' || kind === 'SPREAD'))
  );
}
