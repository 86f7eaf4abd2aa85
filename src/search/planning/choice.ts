import { listOf } from '../../platform/text/phrasing.ts';
import type { Claim, Source } from '../../sources/contract.ts';
import { type Candidate, type Evidence, isAbsentExtra, ranked } from './router.ts';

/** A source that is not configured is named only on this much evidence. */
const CLEARLY = 0.5;
/** With this much evidence for private sources, a question stays in the home. */
const POSSIBLY_PRIVATE = 0.3;
/** A private source with this share of the best one's evidence is asked as well. */
const ABOUT_EQUAL = 0.45;
/** The same, when the best one is an extra that is not configured. */
const WORTH_A_TRY = 0.15;
const MOST_TOGETHER = 3;
const SURE = 0.55;

export interface Route {
  sources: string[];
  reason: string;
  /** It must not reach an outside service. */
  private: boolean;
  sure: boolean;
}

const shareOf = (candidates: Candidate[]) => candidates.reduce((sum, { probability }) => sum + probability, 0);

/** Each claim takes its strength's share of the evidence from all the rest. */
export function withClaims(evidence: Evidence, claims: Map<Source, Claim>): Evidence {
  const strengths = [...claims.values()].reduce((sum, { strength }) => sum + strength, 0);
  return ranked(
    evidence.map((candidate) => {
      const claim = claims.get(candidate.source);
      const claimed = (claim?.strength ?? 0) / Math.max(1, strengths);
      return { ...candidate, claim, probability: candidate.probability * Math.max(0, 1 - strengths) + claimed };
    }),
  );
}

function reasonFor(chosen: Candidate[]): string {
  const claim = chosen.find((each) => each.claim)?.claim;
  if (claim) return claim.reason;
  const names = [...new Set(chosen.flatMap((each) => each.names))];
  const resembles = `resembles questions for ${listOf(chosen.map(({ source }) => source.label))}`;
  return names.length > 0 ? `It names ${listOf(names, 3)}, and ${resembles}.` : `It ${resembles}.`;
}

function secondBest(
  evidence: Evidence,
  generalSources: Source[],
  allowed: (candidate: Candidate) => unknown,
  route: (chosen: Candidate[], reason?: string) => Route,
): Route {
  const [best] = evidence;
  // The live web knows more of weather and news than an encyclopedia does.
  const order = best.source.private ? generalSources : generalSources.toReversed();
  const general = order.flatMap((each) => evidence.filter(({ source }) => source === each)).find(allowed);
  const inHome = evidence.find(({ source }) => source.private);
  if (best.source.connection)
    return route(
      [inHome && allowed(inHome) ? inHome : (general ?? inHome ?? best)],
      'It may concern the home, so it stays there.',
    );
  if (!general) return route([best]);
  return route([general], `${best.source.label} is not configured, so it is taken as a general question.`);
}

/** A personal question, such as "what is my locker code", is private wherever it belongs. */
export function chooseRoute(evidence: Evidence, personal: boolean, general: Source[]): Route {
  const [best] = evidence;
  const inHome = evidence.filter(({ source }) => source.private);
  const isPrivate = personal || best.source.private || shareOf(inHome) >= POSSIBLY_PRIVATE;
  const route = (chosen: Candidate[], reason = reasonFor(chosen)): Route => ({
    sources: chosen.map(({ source }) => source.name),
    reason,
    private: isPrivate,
    sure: shareOf(chosen) >= SURE || !best.source.connection,
  });
  const allowed = ({ source }: Candidate) => source.connection && !(isPrivate && source.outside);
  const lead = inHome[0] && shareOf(inHome) > Math.max(best.probability, CLEARLY) ? inHome[0] : best;
  if (lead.source.private) {
    const least = lead.probability * (isAbsentExtra(lead.source) ? WORTH_A_TRY : ABOUT_EQUAL);
    const close = inHome.filter(({ probability }) => probability >= least);
    const ready = close.filter(allowed).slice(0, MOST_TOGETHER);
    if (ready.length > 0) return route(ready);
    if (shareOf(inHome) >= CLEARLY) return route([lead]);
  } else if (allowed(lead)) return route([lead]);
  return secondBest(evidence, general, allowed, route);
}
