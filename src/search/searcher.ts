import { PassThrough } from 'node:stream';
import { type Clock, SECOND } from '../platform/clock.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import { Problem } from '../platform/problem.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { compose } from './compose.ts';
import { type Consultant, type Consultation, failedSection } from './consultant.ts';
import { Deadline } from './deadline.ts';
import type { Judge } from './judge.ts';
import {
  type Answer,
  hasFailed,
  MAX_QUESTION_CHARS,
  type Plan,
  type Progress,
  type Ruling,
  type SearchRequest,
  type Section,
  type Step,
} from './model.ts';
import { alternativesOf } from './planning/clauses.ts';
import type { QueryLog } from './query-log.ts';
import type { Router } from './router.ts';
import type { SearchSettings } from './settings.ts';

const LONGEST_DEADLINE_MS = 120 * SECOND;

const oneStep = (question: string, sources: string[], reason: string): Plan => ({
  steps: [{ question, sources, reason }],
  condition: null,
});

function checked(query: string): string {
  if (query.length <= MAX_QUESTION_CHARS) return query.toWellFormed().trim();
  throw new Problem('BAD_INPUT', `The question has ${query.length} characters.`, `Keep it to ${MAX_QUESTION_CHARS}.`);
}

function positive(name: string, value: number | null | undefined): number | undefined {
  if (value === null || value === undefined || value > 0) return value ?? undefined;
  throw new Problem('BAD_INPUT', `${name} is ${value}.`, 'Give a number above 0, or leave it out.');
}

export interface SearcherParts {
  sources: SourceSet;
  router: Router;
  consultant: Consultant;
  judge: Judge;
  queryLog: QueryLog;
  clock: Clock;
  settings: SearchSettings;
}

/** The one path from a question to an answer: plan, ask every step at once under one deadline, compose, log. */
export class Searcher {
  constructor(private readonly parts: SearcherParts) {}

  plan(query: string): Promise<Plan> {
    return this.parts.router.plan(checked(query));
  }

  /** Judges a bare condition, such as "the garage is open and nobody is home". It is neither cached nor logged. */
  async judge(condition: string, { caller }: GraphContext, { sources }: { sources?: string[] } = {}): Promise<Ruling> {
    const { clock, judge, router, settings } = this.parts;
    const pinned = sources !== undefined && sources.length > 0;
    const stepFor = async (statement: string) =>
      (pinned ? oneStep(statement, sources, 'The caller named them.') : await router.plan(statement)).steps;
    const alternatives = await Promise.all(
      alternativesOf(checked(condition)).map(async (all) => (await Promise.all(all.map(stepFor))).flat()),
    );
    const deadline = new Deadline(clock.now(), settings.FUSION_TIMEOUT_SECONDS * SECOND);
    try {
      return await judge.rule(alternatives, { caller, deadline, rehearsal: false }, pinned);
    } finally {
      deadline.release();
    }
  }

  /** The plan, each section as it arrives, then the answer. A request that is refused throws before anything is sent. */
  stream(request: SearchRequest, context: GraphContext): Promise<AsyncIterable<Progress>> {
    const events = new PassThrough({ objectMode: true });
    return new Promise((begin, refuse) => {
      const report = (progress: Progress) => {
        begin(events);
        events.write(progress);
      };
      this.search(request, context, report)
        .then((answer) => report({ answer }), refuse)
        .finally(() => events.end());
    });
  }

  async search(
    request: SearchRequest,
    { caller, face }: GraphContext,
    report?: (progress: Progress) => void,
  ): Promise<Answer> {
    const { clock, queryLog, settings, sources } = this.parts;
    const question = checked(request.query);
    const requested = request.source ?? 'auto';
    const maxChars = positive('maxChars', request.maxChars) ?? Number.POSITIVE_INFINITY;
    const allowedMs = positive('deadlineMs', request.deadlineMs) ?? settings.FUSION_TIMEOUT_SECONDS * SECOND;
    const at = clock.now();
    const deadline = new Deadline(at, Math.min(allowedMs, LONGEST_DEADLINE_MS));
    const consultation = { caller, deadline, rehearsal: request.rehearsal ?? false };
    const fused = requested === 'fusion';
    try {
      const plan = await this.planFor(question, requested, request.fusionSources);
      report?.({ plan });
      const arriving = plan.steps.flatMap((step) => this.run(step, fused, consultation));
      if (report) for (const each of arriving) void each.then((section) => report({ section }));
      const sections = await Promise.all(arriving);
      const answer = compose(
        { plan, sections, fused, maxChars, maxCharsPerSection: settings.FUSION_MAX_CHARS_PER_SOURCE },
        sources,
      );
      if (!consultation.rehearsal) {
        const { sourceUsed, cached, success } = answer;
        const fellBack = sections.some(({ fallbackFrom }) => fallbackFrom !== null);
        const latencyMs = Math.round(deadline.elapsedMs);
        queryLog.record({
          at,
          query: question,
          face,
          sourceRequested: requested,
          sourceUsed,
          cached,
          success,
          fellBack,
          latencyMs,
        });
      }
      return answer;
    } finally {
      deadline.release();
    }
  }

  private planFor(question: string, requested: string, fusionSources?: string[] | null): Plan | Promise<Plan> {
    const { router, settings, sources } = this.parts;
    if (requested === 'auto') return router.plan(question);
    if (requested !== 'fusion') return oneStep(question, [requested], 'The caller named it.');
    if (!fusionSources?.length) return oneStep(question, ['kiwix', 'web'], 'These are the general sources.');
    const known = [...new Set(fusionSources)].filter((name) => sources.get(name));
    return oneStep(question, known.slice(0, settings.FUSION_MAX_SOURCES), 'The caller named them.');
  }

  private run({ question, sources: names }: Step, fused: boolean, consultation: Consultation): Promise<Section>[] {
    if (names.length === 0)
      return [Promise.resolve(this.refusal('fusion', question, 'No valid sources specified for fusion query.'))];
    const alone = names.length === 1 && !fused;
    const maxAgeMs = this.parts.settings.CACHE_TTL_FUSION_SECONDS * SECOND;
    const consult = (name: string) =>
      alone
        ? this.consultWithFallback(name, question, consultation)
        : this.consult(name, question, { ...consultation, maxAgeMs });
    return names.map(consult);
  }

  private async consult(name: string, question: string, consultation: Consultation): Promise<Section> {
    const source = this.parts.sources.get(name);
    if (!source) return this.refusal(name, question, `Unknown source '${name}'.`);
    return this.parts.consultant.consult(source, question, consultation);
  }

  private async consultWithFallback(name: string, question: string, consultation: Consultation): Promise<Section> {
    const { sources } = this.parts;
    const first = await this.consult(name, question, consultation);
    const fallback = first.status === 'EMPTY' ? sources.get(sources.get(name)?.fallback ?? '') : undefined;
    if (!fallback?.connection) return first;
    const second = await this.consult(fallback.name, question, consultation);
    if (hasFailed(second)) return { ...first, cached: false, problem: second.problem };
    return second.status === 'EMPTY' ? first : { ...second, fallbackFrom: name };
  }

  private refusal(source: string, question: string, message: string): Section {
    const options = [...this.parts.sources.list().map(({ name }) => name), 'fusion'];
    return failedSection(source, question, new Problem('BAD_INPUT', message, `Valid options: ${options.join(', ')}.`));
  }
}
