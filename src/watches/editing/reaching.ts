import { converted } from '../../language/units.ts';
import type { Caller } from '../../platform/caller.ts';
import { refusal } from '../../platform/problem.ts';
import type { Settled } from '../../search/model.ts';
import { figureOf } from '../../things/states.ts';
import { measureAsked } from '../../things/wording/phrases.ts';
import type { PlanJudge } from '../evaluation/plan-judge.ts';
import { clausesIn } from '../plan.ts';

/** The figures that people watch in both directions. */
const TWO_WAY = /^(?:temperature|setpoint|humidity|battery|free|stock|pressure|illuminance)$/;
/** A room that is past a higher mark may simply be having a hot day. */
const [HIGHEST_COLD_MARK, HIGHEST_DRY_MARK] = [18, 40];

/**
 * Whether "hits 16" means falling to it, as it does of a room that is warmer than that now. Throws if the reading is
 * above the mark and either way could be meant.
 */
export async function reachesDownward(
  alternatives: Settled[][],
  planJudge: PlanJudge,
  occasion: { caller: Caller; now: number },
): Promise<boolean> {
  const statements = alternatives.flat();
  for (const settled of statements) {
    const clauses = clausesIn([[settled]]);
    const [clause] = clauses;
    const range = clause?.tests.flatMap((test) => ('range' in test ? test.range : []))[0];
    const mark = range?.atLeast;
    if (!clause || !range || mark === undefined) continue;
    const items = await planJudge.itemsOf([[settled]], occasion);
    const past = items.flatMap(({ status }) => {
      const measure = measureAsked(clause) ?? status.main ?? '';
      const figure = figureOf(status, measureAsked(clause), occasion.now);
      const unit = range.unit && range.unit !== '°' ? range.unit : figure?.unit;
      const value = figure && ((unit ? converted(figure, unit) : undefined) ?? figure.value);
      if (value === null || value <= mark || !TWO_WAY.test(measure)) return [];
      const celsius = converted({ value: mark, unit: unit ?? null }, '°C') ?? Number.NaN;
      return {
        isLow: measure === 'temperature' ? celsius <= HIGHEST_COLD_MARK : unit === '%' && mark <= HIGHEST_DRY_MARK,
      };
    });
    if (past.length === 0) continue;
    if (statements.length === 1 && clauses.length === 1 && past.every(({ isLow }) => isLow)) return true;
    throw refusal(`It is above ${mark} now, so it is not clear which way is meant.`, 'Say "falls to" or "rises to".');
  }
  return false;
}
