import { type Claim, clausesOf, type Reading } from '../../language/reading.ts';
import { FORECAST_SHOWS } from '../../language/words/watching.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { hasFailed, type Ruling, type Settled, type Settlement } from '../../search/model.ts';
import type { Watch } from '../model.ts';
import { planOf } from '../plan.ts';
import { whyUnread, withHold } from './wording.ts';

type Settle = (statement: string, sources?: string[]) => Promise<Settlement>;

/** A condition as tests of single things, so that two wordings of it compare as equal. */
type Logic = string | { joint: 'all' | 'any'; parts: Logic[] };

function joined(joint: 'all' | 'any', given: Logic[]): Logic {
  const parts = given.flatMap((part) => (typeof part !== 'string' && part.joint === joint ? part.parts : part));
  parts.sort((one, other) => JSON.stringify(one).localeCompare(JSON.stringify(other)));
  return parts.length === 1 ? (parts[0] as Logic) : { joint, parts };
}

function logicOf(claim: Claim): Logic {
  if ('all' in claim) return joined('all', claim.all.map(logicOf));
  if ('any' in claim) return joined('any', claim.any.map(logicOf));
  const { covered, quantifier, tests, than, time } = claim;
  if (!covered?.length) return JSON.stringify(claim);
  const asked = JSON.stringify([tests.map((test) => ({ ...test, measure: undefined })), than, time]);
  const each = covered.map((name) => `${name} ${asked}`).sort();
  return quantifier === 'all' || quantifier === 'any' ? joined(quantifier, each) : JSON.stringify([quantifier, each]);
}

const claimOf = (settled: Settled) =>
  ('judges' in settled ? (settled.judges[0]?.reading as Reading | undefined) : settled.wholeHome)?.claim;

function meaningOf({ alternatives = [] }: Settlement): string {
  const ofStatement = (settled: Settled) => {
    const claim = claimOf(settled);
    return claim ? logicOf(claim) : settled.text;
  };
  return JSON.stringify(
    joined(
      'any',
      alternatives.map((all) => joined('all', all.map(ofStatement))),
    ),
  );
}

/** Release 0.1.0 named the things where we say "the 2 windows", and not every such list can be read back. */
function withNames({ understood, alternatives = [] }: Settlement): string | undefined {
  const lists = alternatives
    .flat()
    .flatMap((settled) => claimOf(settled) ?? [])
    .flatMap(clausesOf)
    .map(({ covered = [] }) => covered);
  return understood?.replace(/\bthe (\d+) \w+/g, (all, count) => {
    const at = lists.findIndex((names) => names.length === Number(count));
    return at < 0 ? all : listOf(lists.splice(at, 1).flat());
  });
}

/**
 * Gives a plan to a watch from release 0.1.0, which stored only its words and how it understood them. Both are read and
 * compared. While a source that might read them is unreachable, nothing is stored and the words are judged directly.
 */
export async function upgrade(watch: Watch, settle: Settle): Promise<{ ruling: Ruling; values?: Partial<Watch> }> {
  const { statement, sources, holdMs, understood, standing } = watch;
  const own = await settle(statement, sources);
  if (own.sections.some(hasFailed)) return { ruling: own };
  const meant = own.alternatives ? own : await settle(statement);
  const earlier = understood.slice(0, understood.length - withHold('', holdMs).length);
  const taken = await settle(earlier, sources);
  // A source that is not set up has no names that could change the outcome.
  if ([meant, taken].some(({ sections }) => sections.some(({ status }) => status === 'FAILED')))
    return { ruling: meant.alternatives || !taken.alternatives ? meant : taken };
  if (!meant.alternatives) {
    const flaw = `Its words cannot be watched as they stand. ${whyUnread(meant)}`;
    if (!taken.alternatives)
      return { ruling: meant, values: { correction: `${flaw} It was taken as "${understood}".` } };
    const correction = `${flaw} It goes on as "${understood}".`;
    return { ruling: taken, values: { plan: planOf(taken.alternatives), correction } };
  }
  const kept = { plan: planOf(meant.alternatives), sources: meant.sources, correction: null };
  const isSame =
    [earlier, taken.understood].includes(meant.understood) ||
    earlier === withNames(meant)?.replaceAll(FORECAST_SHOWS, '') ||
    meaningOf(meant) === meaningOf(taken);
  if (isSame) return { ruling: meant, values: kept };
  const values = {
    ...kept,
    understood: withHold(meant.understood ?? statement, holdMs),
    correction: `Before the upgrade it was taken as "${understood}". It now follows its words.`,
    // Earlier alerts were about a different condition, so the state is reset.
    standing: { ...standing, heldSince: null, firing: false, blind: false, culprits: {} },
  };
  return { ruling: meant, values };
}
