import type { Ruling } from '../../search/model.ts';
import type { Hit } from '../../sources/contract.ts';
import { idOf, type WatchResult } from './standing.ts';

const MOST_EVIDENCE = 200;

/** What a watch found, with the readings that decided it. */
export interface Judged extends WatchResult {
  evidence: Hit[];
}

/**
 * The evidence of the parts that decided it: for "A or B", only the one that holds. Where some of a part's things are
 * in trouble, the rest are left out.
 */
function evidenceOf({ sections, reason }: Ruling): Hit[] {
  return sections
    .filter(({ speech }) => reason.includes(speech))
    .flatMap(({ results }) =>
      results.some(({ troubled }) => troubled) ? results.filter(({ troubled }) => troubled) : results,
    )
    .slice(0, MOST_EVIDENCE);
}

/** Only lasting things are tracked one by one: "tonight" is a different forecast day tomorrow, which is not news. */
export function judgedOf(ruling: Ruling): Judged {
  const { verdict, reason } = ruling;
  const evidence = evidenceOf(ruling);
  const things = evidence.filter(({ subject }) => subject && subject.type !== 'ForecastDay');
  return { verdict, reason, evidence, culprits: verdict === 'YES' ? things.map(idOf) : [] };
}

export const found = (verdict: Judged['verdict'], reason: string, evidence: Hit[] = []): Judged => ({
  ...{ verdict, reason, evidence },
  culprits: verdict === 'YES' ? evidence.map(idOf) : [],
});
