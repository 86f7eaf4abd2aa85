import { LRUCache } from 'lru-cache';
import { asksForBriefing } from '../../language/talk/requests.ts';
import type { Caller } from '../../platform/caller.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Claim, Source } from '../../sources/contract.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { BRIEFING } from '../briefing.ts';
import { withBuiltins } from '../builtin/index.ts';
import type { Statement } from '../condition-judge.ts';
import type { Conditional, Plan, Step } from '../model.ts';
import { REQUESTED } from '../privacy/generality.ts';
import { HELP, isSmallTalk } from '../small-talk.ts';
import type { AskContext } from '../source-asker.ts';
import { chooseRoute, type Route, withClaims } from './choice.ts';
import { correctedByReading, type Fits, fitsOf, routeByReading, widened, withoutThings } from './fits.ts';
import type { LlmRouter } from './llm-router.ts';
import { type ParsedQuestion, type Query, read, readCondition, readEveryWay } from './parsing.ts';
import type { Router } from './router.ts';
import { RouterCache } from './router-cache.ts';

const LONGEST_RESPELT = 400;
const MOST_NAMES_SHOWN = 200;
const STRONG_CLAIM = 0.85;
const MOST_READINGS = 1000;
const MOST_PLANS = 200;
const MOST_CHARACTERS_KEPT = 200_000;
/** A topic this short, such as a monitor's name, means the product in general and not ours. */
const LONGEST_BARE_TOPIC_WORDS = 2;

type RoutedStep = Step & Route;

export const planOf = (steps: Step[], conditionals: Conditional[] = []): Plan => ({
  steps,
  conditionals,
  condition: conditionals[0]?.condition ?? null,
});

function claimsOn(text: string, caller: Caller, { sources }: Router): Map<Source, Claim> {
  const claims = new Map<Source, Claim>();
  for (const source of sources) {
    const claim = source.connection?.claim?.(text, caller);
    if (claim) claims.set(source, claim);
  }
  return claims;
}

/** Turns a question into steps. Parsing is cached, and whatever depends on the caller is worked out each time. */
export class Planner {
  private readonly routers: RouterCache;
  private router?: Router;
  private readonly readings = new LRUCache<string, Map<unknown, ParsedQuestion | Query[][]>>({
    max: MOST_READINGS,
    maxSize: MOST_CHARACTERS_KEPT,
    sizeCalculation: (_, text) => text.length + 1,
  });
  private readonly fits = new WeakMap<Query, Fits>();
  /** The plans of single questions that follow from their wording alone, for as long as nothing claims them. */
  private readonly plans = new LRUCache<string, Plan>({ max: MOST_PLANS });

  constructor(
    private readonly sources: SourceSet,
    private readonly llmRouter: LlmRouter,
    private readonly clock: Clock,
  ) {
    this.routers = new RouterCache(sources);
  }

  /** Until the first question has been planned, the router may have to be trained. */
  training(): Promise<unknown> | undefined {
    return this.router ? undefined : this.routers.current();
  }

  async plan(question: string, askContext: AskContext): Promise<Plan> {
    const router = await this.routers.current();
    const kept = router === this.router ? this.plans.get(question) : undefined;
    return kept && this.goesByWording(question, askContext.caller, router)
      ? kept
      : this.newPlan(question, askContext, router);
  }

  private goesByWording(question: string, caller: Caller, router: Router): boolean {
    if (this.llmRouter.available) return false;
    return this.clarified(question, caller) === question && claimsOn(question, caller, router).size === 0;
  }

  private async newPlan(question: string, askContext: AskContext, router: Router): Promise<Plan> {
    if (isSmallTalk(question)) return planOf([{ question, sources: [HELP], reason: 'It holds nothing to look up.' }]);
    if (asksForBriefing(question))
      return planOf([{ question, sources: [BRIEFING], reason: 'It asks for the briefing.' }]);
    const { caller } = askContext;
    const items = withBuiltins(question, (rest) => this.readingOf(this.clarified(rest, caller), caller, router));
    const whole =
      items.length > 1 &&
      items.every((item) => 'evidence' in item) &&
      (await this.uncut(question, items, caller, router));
    if (whole) return planOf([whole]);
    const steps: Array<Step | Promise<Step>> = [];
    const conditionals: Conditional[] = [];
    for (const item of items) {
      if ('sources' in item) steps.push(item);
      else if ('alternatives' in item) {
        const { condition, consequence, unless } = item;
        const alternatives = await this.stepsOfCondition(item.alternatives, caller, router, unless !== undefined);
        conditionals.push({ condition, consequence, unless, alternatives });
        steps.push(...alternatives.flat());
      } else {
        const step = await this.stepFor(item, caller, router);
        steps.push(this.llmRouter.available ? this.advised(step, item, router, askContext) : step);
      }
    }
    const plan = planOf(await Promise.all(steps), conditionals);
    const [only] = items;
    const isFixed = only && 'evidence' in only && only.text === question && this.fits.has(only);
    if (isFixed && router === this.router && this.goesByWording(question, caller, router))
      this.plans.set(question, plan);
    return plan;
  }

  /** A bare condition's statements, each with its sources. No LLM is asked. */
  async condition(text: string, caller: Caller): Promise<Step[][]> {
    const router = await this.routers.current();
    return this.stepsOfCondition(this.remembered(readCondition, this.clarified(text, caller), router), caller, router);
  }

  /** The sources of a fusion whose caller named none. */
  async fusion(question: string, askContext: AskContext): Promise<Step> {
    const router = await this.routers.current();
    const { query, step } = await this.asOneStep(question, askContext.caller, router);
    if (step.wholeHome) return step;
    const offered = this.offered(step.private, router);
    const chosen = this.llmRouter.available ? await this.llmRouter.fusion(query.text, offered, askContext) : undefined;
    if (chosen) return this.framed({ ...step, sources: chosen, reason: 'The LLM chose them.' }, query, router);
    if (step.private) return step;
    const ready = router.general.filter(({ connection }) => connection);
    const sources = (ready.length > 0 ? ready : router.general).map(({ name }) => name);
    return { question: query.text, sources, reason: 'These are the general sources.' };
  }

  /** Whether any part of the question must be kept from outside services. */
  async isPrivate(question: string, caller: Caller): Promise<boolean> {
    const router = await this.routers.current();
    return (await this.asOneStep(question, caller, router)).step.private;
  }

  /** Whether only the library or the web would be asked. */
  async isLookedUp(question: string, caller: Caller): Promise<boolean> {
    if (asksForBriefing(question) || withBuiltins(question, () => []).length > 0) return false;
    const router = await this.routers.current();
    const { sources, wholeHome } = (await this.asOneStep(question, caller, router)).step;
    return !wholeHome && sources.every((source) => router.general.some(({ name }) => name === source));
  }

  /** "Jellyfin api refresh library" stays whole when a source claims it so. */
  private readingOf(text: string, caller: Caller, router: Router): ParsedQuestion {
    const reading = this.remembered(read, text, router);
    if (!reading.some((item) => 'loose' in item && item.loose)) return reading;
    const isClaimed = [...claimsOn(text, caller, router).values()].some(({ strength }) => strength >= STRONG_CLAIM);
    return isClaimed ? [this.remembered(readEveryWay, text, router)[0]] : reading;
  }

  /** A text that one source reads from end to end is not cut: "apart from the shed, are the doors locked". */
  private async uncut(question: string, parts: Query[], caller: Caller, router: Router): Promise<Step | undefined> {
    const [query] = this.remembered(readEveryWay, this.clarified(question, caller), router);
    const fits = await this.fitsFor(query, router);
    const isClaimed = [...claimsOn(query.text, caller, router).values()].some((claim) => claim.isWhole);
    if (fits.excepts || isClaimed) return this.stepFor(query, caller, router);
    const isWhole = query.generality !== REQUESTED && !fits.hadAside;
    const route = isWhole ? routeByReading(fits, query.evidence) : undefined;
    if (!route) return undefined;
    if (fits.isCertain) return { ...route, question: query.text };
    // A monitor called NAS reads "how full is the NAS" too, but another source can answer it.
    for (const part of parts) {
      const own = await this.fitsFor(part, router);
      // One source must not answer for the whole home. After a thing, "any problems?" is about that thing.
      if (part === parts[0] && own.wholeHome && !route.wholeHome) return undefined;
      const [better] = routeByReading(own, part.evidence)?.sources ?? [];
      const isNamed = own.bySource.some(({ source, names }) => source.name === better && names.length > 0);
      if (isNamed && better !== route.sources[0]) return undefined;
    }
    return { ...route, question: query.text };
  }

  /** The whole text goes to whichever source is asked, so one private part makes all of it private. */
  private async asOneStep(
    question: string,
    caller: Caller,
    router: Router,
  ): Promise<{ query: Query; step: RoutedStep }> {
    const [query, ...parts] = this.remembered(readEveryWay, this.clarified(question, caller), router);
    const step = await this.stepFor(query, caller, router);
    const steps = step.private ? [] : await Promise.all(parts.map((part) => this.stepFor(part, caller, router)));
    const kept = steps.find((each) => each.private);
    return { query, step: kept ? { ...kept, question: query.text, wholeHome: false } : step };
  }

  private remembered<Result extends ParsedQuestion | Query[][]>(
    reader: (text: string, router: Router) => Result,
    text: string,
    router: Router,
  ): Result {
    if (router !== this.router) for (const cache of [this.readings, this.plans]) cache.clear();
    this.router = router;
    const byReader = this.readings.get(text) ?? new Map();
    if (!byReader.has(reader)) this.readings.set(text, byReader.set(reader, reader(text, router)));
    return byReader.get(reader);
  }

  private clarified(question: string, caller: Caller): string {
    return this.sources.list().reduce((text, { connection }) => connection?.clarify?.(text, caller) ?? text, question);
  }

  private stepsOfCondition(
    alternatives: Query[][],
    caller: Caller,
    router: Router,
    denied = false,
  ): Promise<Statement[][]> {
    const statementOf = async (query: Query) => ({
      ...(await this.stepFor(query, caller, router, true)),
      question: query.text,
      denied,
    });
    return Promise.all(alternatives.map((all) => Promise.all(all.map(statementOf))));
  }

  private async fitsFor(query: Query, router: Router, isCondition = false): Promise<Fits> {
    const fits = this.fits.get(query) ?? (await fitsOf(query.text, router.sources, this.clock.now(), isCondition));
    if (!fits.changeable) this.fits.set(query, fits);
    return fits;
  }

  /** The route follows the reading. Only what no source of things has read is routed by its likeness to examples. */
  private async stepFor(query: Query, caller: Caller, router: Router, isCondition = false): Promise<RoutedStep> {
    const fits = await this.fitsFor(query, router, isCondition);
    const read = query.generality === REQUESTED || query.framed ? undefined : routeByReading(fits, query.evidence);
    if (read) return widened({ ...read, question: query.text }, fits, router.sources, isCondition);
    const claims = claimsOn(query.text, caller, router);
    const evidence = withClaims(withoutThings(query.evidence, fits, claims), claims);
    const likely = chooseRoute(evidence, query.generality, router.general);
    const route =
      query.generality === REQUESTED || query.framed
        ? likely
        : correctedByReading(likely, fits, evidence, router.general);
    const narrow = this.framed({ ...route, question: this.respelt(query.text, route, router) }, query, router);
    return widened(narrow, fits, router.sources, isCondition);
  }

  /** Corrects typos in the names of the one source that is asked, unless it does that itself. */
  private respelt(text: string, { sources: [source, another] }: Route, router: Router): string {
    return another ||
      router.sources.some(({ name, connection }) => name === source && connection?.fit) ||
      text.length > LONGEST_RESPELT
      ? text
      : text.replace(/\p{L}{4,}/gu, (word) => router.respellName(word.toLowerCase(), source) ?? word);
  }

  private framed(step: RoutedStep, { framed, text }: Query, { general: [library] }: Router): RoutedStep {
    if (!framed || !library?.connection) return step;
    const bare = step.private && text.split(' ').length <= LONGEST_BARE_TOPIC_WORDS;
    const sources = [...new Set([...(bare ? [] : step.sources), library.name])];
    const framing = `It asks about a talked-of topic, which brings in ${library.label}.`;
    return { ...step, sources, reason: sources.length > 1 ? `${step.reason} ${framing}` : framing };
  }

  private offered(isPrivate: boolean, { sources }: Router): Source[] {
    return sources.filter((source) => source.connection && !(isPrivate && source.outside));
  }

  /** The LLM's wording is used only if our own reader reads all of it, and finds every name in it. */
  private async reworded(
    { text }: Query,
    { name, connection }: Source,
    askContext: AskContext,
  ): Promise<Step | undefined> {
    const names = (connection?.vocabulary?.() ?? []).slice(0, MOST_NAMES_SHOWN).map(({ phrase }) => phrase);
    const question = await this.llmRouter.reword(text, names, askContext);
    const fit = question ? await connection?.fit?.(question, this.clock.now(), false) : undefined;
    const reason = 'Some words were not understood, and the LLM reworded it.';
    return question && fit?.level === 'whole' ? { question, sources: [name], reason, reworded: true } : undefined;
  }

  private async advised(step: RoutedStep, query: Query, router: Router, askContext: AskContext): Promise<Step> {
    const fit = (await this.fitsFor(query, router)).bySource.find(({ source }) => step.sources.join() === source.name);
    if (fit?.hasUnread && step.sure) return (await this.reworded(query, fit.source, askContext)) ?? step;
    if (step.sure) return step;
    const source = await this.llmRouter.source(query.text, this.offered(step.private, router), askContext);
    if (!source) return step;
    const reason = 'The router was unsure, and the LLM chose it.';
    return this.framed({ ...step, question: query.text, sources: [source], reason }, query, router);
  }
}
