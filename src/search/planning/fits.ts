import { readWholeHome } from '../../attention/all-clear.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import type { Claim, Fit, Source } from '../../sources/contract.ts';
import type { Route } from './choice.ts';
import { type Evidence, ranked } from './router.ts';

const LIKELY_ABSENT = 0.3;

export interface Fits {
  /** It is about the whole home, and so goes to every source of concerns. */
  wholeHome: boolean;
  /** So plainly that no source was asked to read it. */
  isCertain?: boolean;
  /** Some words were taken for an aside. */
  hadAside: boolean;
  /** It is one question with an exception, which means nothing when it is cut off. */
  excepts: boolean;
  bySource: Array<Fit & { source: Source }>;
  /** The source that can say why something failed, if that is what is asked. */
  explainer?: Source;
  /** The fit depends on the things' states, and not only on their names. */
  changeable: boolean;
}

/** Has each source of things read the text against its live names. */
export async function fitsOf(
  text: string,
  sources: readonly Source[],
  now: number,
  isCondition: boolean,
): Promise<Fits> {
  const bySource: Fits['bySource'] = [];
  const found = readWholeHome(text, isCondition);
  if (found?.isCertain)
    return { wholeHome: true, isCertain: true, hadAside: false, excepts: false, bySource, changeable: false };
  let mayExplain = false;
  for (const source of isCondition ? [] : sources) {
    const explains = await source.connection?.explains?.(text, now);
    if (explains)
      return { wholeHome: false, hadAside: false, excepts: false, bySource, explainer: source, changeable: true };
    mayExplain ||= explains !== undefined;
  }
  for (const source of sources) {
    const fit = await source.connection?.fit?.(text, now, isCondition);
    if (fit) bySource.push({ ...fit, source });
  }
  const isKnown = bySource.some(({ level, names, isOfAll }) => names.length > 0 || (level === 'whole' && !isOfAll));
  const whole = found?.drift === 'guessed' && isKnown ? undefined : found;
  const hadAside = [whole, ...bySource].some((each) => each?.hadAside);
  return {
    ...{ wholeHome: whole !== undefined, hadAside, excepts: bySource.some(({ excepts }) => excepts), bySource },
    changeable: mayExplain || bySource.some(({ changeable }) => changeable),
  };
}

const inHome = (sources: string[], reason: string): Route => ({ sources, reason, private: true, sure: true });

const suppliersIn = (sources: readonly Source[]) =>
  sources
    .filter(({ connection }) => connection?.concerns)
    .map(({ name }) => name)
    .sort();

/** Among sources that fit alike, the one whose things suit the question best, and then the one that it resembles most. */
function bestAt(level: Fit['level'], { bySource }: Fits, evidence: Evidence) {
  const likeness = (source: Source) => evidence.findIndex((each) => each.source === source);
  const fitting = bySource.filter((fit) => fit.level === level);
  const namesThings = fitting.every(({ names }) => names.length > 0);
  return fitting.sort(
    (one, other) =>
      (namesThings ? one.rank - other.rank : 0) ||
      Number(other.isExact ?? 0) - Number(one.isExact ?? 0) ||
      likeness(one.source) - likeness(other.source),
  )[0];
}

/** The route of a question whose every word a source has read, and which it can answer. */
export function routeByReading(fits: Fits, evidence: Evidence): Route | undefined {
  if (fits.explainer) return inHome([fits.explainer.name], 'It asks what failed together, or why.');
  const sources = evidence.map(({ source }) => source);
  const suppliers = suppliersIn(sources);
  if (fits.wholeHome && suppliers.length > 0 && !bestAt('past', fits, evidence))
    return { ...inHome(suppliers, 'It asks after the whole home.'), wholeHome: true };
  if (fits.bySource.some(({ isShared }) => isShared)) {
    const able = fits.bySource.filter(({ level }) => level === 'whole').map(({ source }) => source.name);
    return inHome(able.sort(), 'It names nothing, so each source that can answer it does.');
  }
  const whole = bestAt('whole', fits, evidence);
  if (whole)
    return inHome(
      [whole.source.name],
      `${whole.names.length > 0 ? `It names ${listOf(whole.names, 3)}, and ` : ''}${whole.source.label} reads every word of it.`,
    );
  const journal =
    bestAt('past', fits, evidence) && sources.find(({ recordsPast, connection }) => recordsPast && connection);
  return journal ? inHome([journal.name], 'It asks about the past of things in the home.') : undefined;
}

/** Drops the sources of things for a general question such as "how humid should a bathroom be". */
export function withoutThings(evidence: Evidence, { bySource }: Fits, claims: Map<Source, Claim>): Evidence {
  if (!bySource.some(({ level }) => level === 'general')) return evidence;
  const isOfHomes = bySource.some((fit) => fit.isOfHomes);
  const isBarred = (source: Source) =>
    source.connection?.fit || source.recordsPast || (isOfHomes && source.connection?.judge && !claims.has(source));
  const left = evidence.reduce(
    (sum, { source, probability }) => sum + (isBarred(source) ? 0 : probability),
    Number.EPSILON,
  );
  return ranked(
    evidence.map((each) => ({ ...each, probability: isBarred(each.source) ? 0 : each.probability / left })),
  );
}

/** Corrects a route that the classifier chose, where a source has understood more of the question. */
export function correctedByReading(route: Route, fits: Fits, evidence: Evidence, general: Source[]): Route {
  const chosen = evidence.filter(({ source }) => route.sources.includes(source.name));
  const isAimless = chosen.every(
    ({ source, claim }) => !source.connection || general.includes(source) || (!claim && source.connection.remarks),
  );
  const isOfThings = chosen.every(
    ({ source, claim }) => !claim && (source.connection?.fit || source.recordsPast || !source.private),
  );
  // "What's playing" is like the questions of several media servers, none of which need be set up.
  const isForAbsent =
    evidence.reduce((sum, { source, probability }) => sum + (source.connection ? 0 : probability), 0) >= LIKELY_ABSENT;
  const better =
    ((isAimless || isOfThings) && bestAt('lacking', fits, evidence)) ||
    (isAimless &&
      (chosen.every(({ source }) => !source.connection) || !evidence[0].source.connection || isForAbsent) &&
      bestAt('vague', fits, evidence)) ||
    (isAimless && route.private && bestAt('partial', fits, evidence));
  return better
    ? {
        ...inHome([better.source.name], `It speaks of things such as ${better.source.label} has.`),
        withheld: route.withheld,
      }
    : route;
}

/** Widens an all-clear to the whole home, since one source would answer only for itself. */
export function widened<Step extends Route & { question: string }>(
  step: Step,
  { bySource }: Fits,
  sources: readonly Source[],
  isCondition: boolean,
): Step {
  const isNarrow = bySource.some(({ source, isOfAll }) => isOfAll && step.sources.includes(source.name));
  const suppliers = suppliersIn(sources);
  if (step.wholeHome || isCondition || !isNarrow || suppliers.length === 0) return step;
  const route = inHome(suppliers, 'It may ask after the whole home.');
  return { ...step, ...route, wholeHome: true, question: 'what needs attention' };
}
