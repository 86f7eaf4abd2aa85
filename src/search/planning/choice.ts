import { listOf } from '../../platform/text/phrasing.ts';
import type { Claim, Source } from '../../sources/contract.ts';
import { REQUESTED } from '../privacy/generality.ts';
import { FAIR_SIZE } from './classifier.ts';
import { type Candidate, type Evidence, isAbsentExtra, ranked } from './router.ts';

/** A source that is not configured is named only on this much evidence. */
const CLEARLY = 0.5;
/** With this much evidence for private sources, a question stays in the home. */
const POSSIBLY_PRIVATE = 0.3;
/** The log-odds of being general that a question needs, to leave the home. */
const GENERAL = 1.75;
/**
 * The margin by which those odds must beat a private source that the question resembles, as "best smart thermostat"
 * does.
 */
const PLAINLY_GENERAL = 3.5;
/** Below this, a question is so clearly about the household that the library is not asked. */
const PLAINLY_OURS = -5;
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
  withheld?: boolean;
  wholeHome?: boolean;
  sure: boolean;
}

const STAYS = 'It may concern the home, so it stays there.';

const keepsNotes = ({ source }: Candidate) => source.private && source.connection?.remarks;
const logOdds = (share: number) => Math.log(share / (1 - share));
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
  const notes = evidence.find(keepsNotes);
  if (best.source.connection) return route([general ?? notes ?? best], STAYS);
  if (!general) return route([best]);
  return route([general], `${best.source.label} is not configured, so it is taken as a general question.`);
}

function routeAmong(evidence: Evidence, isPrivate: boolean, general: Source[]): Route {
  const [best] = evidence;
  const inHome = evidence.filter(({ source }) => source.private);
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

/** A claim is never overruled. Nor is a source with few examples, whose wording the privacy examples may not cover. */
const mayBeOverruled = ({ source, claim, probability }: Candidate) =>
  !claim && (source.examples.length >= FAIR_SIZE || probability < POSSIBLY_PRIVATE);

/** A question that is kept from the web goes to the notes if they hold it, or if no library could. */
function keptHome(route: Route, evidence: Evidence, generality: number, general: Source[]): Route {
  const [library, web] = general;
  const withheld = web?.connection !== undefined;
  const notes = evidence.find(keepsNotes);
  if (route.sources.every((name) => name === notes?.source.name))
    return { ...route, withheld: withheld && !notes?.claim };
  if (!route.sources.every((name) => name === library?.name)) return route;
  if (notes?.claim) return { ...route, sources: [notes.source.name], reason: notes.claim.reason };
  const isForNotes = notes && (generality <= PLAINLY_OURS || (withheld && !library?.connection));
  return isForNotes ? { ...route, sources: [notes.source.name], reason: STAYS, withheld } : { ...route, withheld };
}

/** A question leaves the home when that is asked for, or on evidence that it is general. In doubt it stays. */
export function chooseRoute(evidence: Evidence, generality: number, general: Source[]): Route {
  const [library, web] = general;
  if (web && generality === REQUESTED)
    return { sources: [web.name], reason: 'It asks for a web search.', private: false, sure: true };
  const inHome = evidence.filter(({ source }) => source.private);
  const outOfHome = evidence.filter(({ source }) => !source.private);
  const resemblesOurs = evidence[0].source.private || shareOf(inHome) >= POSSIBLY_PRIVATE;
  if (resemblesOurs && generality - logOdds(shareOf(inHome)) >= PLAINLY_GENERAL && inHome.every(mayBeOverruled))
    return { ...routeAmong(ranked(outOfHome), false, general), reason: 'It is worded as a general question.' };
  const isNoted = inHome.some((each) => each.claim && keepsNotes(each));
  // Resembling a public source's examples is evidence too, except for the library, which matches anything unfamiliar.
  const isGeneral = generality + shareOf(outOfHome.filter(({ source }) => source !== library)) >= GENERAL;
  const route = routeAmong(evidence, resemblesOurs || isNoted || !isGeneral, general);
  return route.private ? keptHome(route, evidence, generality, general) : route;
}
