import { PassThrough } from 'node:stream';
import { type Clock, SECOND } from '../platform/clock.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import { Problem } from '../platform/problem.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { type Moments, NOW } from '../sources/trail.ts';
import { compose } from './compose.ts';
import type { ConditionJudge } from './condition-judge.ts';
import type { Dialogue } from './conversation/dialogue.ts';
import type { Surroundings } from './conversation/surroundings.ts';
import { Deadline } from './deadline.ts';
import {
  type Answer,
  MAX_LABEL_CHARS,
  MAX_QUESTION_CHARS,
  type Plan,
  type Progress,
  type Ruling,
  type SearchRequest,
  type Settled,
  type Settlement,
} from './model.ts';
import { type Planner, planOf } from './planning/planner.ts';
import type { QueryLog } from './query-log.ts';
import type { PlanRunner } from './runner.ts';
import type { SearchSettings } from './settings.ts';
import type { AskContext } from './source-asker.ts';

const LONGEST_DEADLINE_MS = 120 * SECOND;

const oneStep = (question: string, sources: string[], reason: string): Plan =>
  planOf([{ question, sources, reason, requested: true }]);

export function checked(query: string): string {
  if (query.length <= MAX_QUESTION_CHARS) return query.toWellFormed().trim();
  throw new Problem('BAD_INPUT', `The question has ${query.length} characters.`, `Keep it to ${MAX_QUESTION_CHARS}.`);
}

function label(name: string, value: string | null | undefined): string | undefined {
  if (!value || value.length <= MAX_LABEL_CHARS) return value?.toWellFormed().trim() || undefined;
  throw new Problem('BAD_INPUT', `${name} has ${value.length} characters.`, `Keep it to ${MAX_LABEL_CHARS}.`);
}

function positive(name: string, value: number | null | undefined): number | undefined {
  if (value === null || value === undefined || value > 0) return value ?? undefined;
  throw new Problem('BAD_INPUT', `${name} is ${value}.`, 'Give a number above 0, or leave it out.');
}

export interface SearcherParts {
  sources: SourceSet;
  planner: Planner;
  runner: PlanRunner;
  judge: ConditionJudge;
  surroundings: Surroundings;
  dialogue: Dialogue;
  queryLog: QueryLog;
  clock: Clock;
  settings: SearchSettings;
}

/** The one path from a question to an answer: plan, ask every step at once under one deadline, compose, log. */
export class Searcher {
  constructor(private readonly parts: SearcherParts) {}

  async plan(query: string, context: GraphContext): Promise<Plan> {
    return this.inTime(context, {}, (askContext) => this.parts.planner.plan(checked(query), askContext));
  }

  /** Reads and judges a bare condition, such as "nobody is home", for a watch to keep. It is neither cached nor logged. */
  async settle(
    condition: string,
    context: GraphContext,
    sources?: string[],
    moments: Moments = NOW,
  ): Promise<Settlement> {
    const { judge, planner } = this.parts;
    const alternatives = await planner.condition(checked(condition), context.caller);
    return this.inTime(context, {}, (askContext) => judge.settle(alternatives, { ...askContext, moments }, sources));
  }

  /** Judges what was settled earlier, without reading or routing it again. */
  judgeSettled(alternatives: Settled[][], context: GraphContext, moments: Moments = NOW): Promise<Ruling> {
    return this.inTime(context, {}, (askContext) =>
      this.parts.judge.ruleOnSettled(alternatives, { ...askContext, moments }),
    );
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

  async search(request: SearchRequest, context: GraphContext, report?: (progress: Progress) => void): Promise<Answer> {
    const { dialogue, surroundings } = this.parts;
    const [text, room] = [checked(request.query), label('room', request.room)];
    const conversation = label('conversation', request.conversation);
    if (!conversation && !request.history)
      return this.answer(room ? await surroundings.inRoom(text, room) : text, request, context, report);
    // An earlier message that was refused for its length must not spoil the rest of the chat.
    const history = request.history?.map((each) => checked(each.slice(0, MAX_QUESTION_CHARS)));
    return dialogue.reply(
      { text, room, conversation, history, caller: context.caller },
      (question, { staysHome, isReplay }) =>
        this.answer(question, { ...request, staysHome, rehearsal: isReplay }, context, isReplay ? undefined : report),
    );
  }

  private async answer(
    question: string,
    request: SearchRequest,
    context: GraphContext,
    report?: (progress: Progress) => void,
  ): Promise<Answer> {
    const { clock, queryLog, runner, settings, sources } = this.parts;
    const requested = request.source ?? 'auto';
    const maxChars = positive('maxChars', request.maxChars) ?? Number.POSITIVE_INFINITY;
    const fused = requested === 'fusion';
    const at = clock.now();
    // Training time is ours, and must not count against a backend's deadline.
    const training = requested === 'auto' || fused ? this.parts.planner.training() : undefined;
    if (training) await training;
    return this.inTime(context, request, async (askContext) => {
      const plan = await this.planFor(question, requested, request.fusionSources, askContext);
      report?.({ plan });
      const { sections, decisions } = await runner.run(plan, fused, askContext, report);
      const maxCharsPerSection = settings.FUSION_MAX_CHARS_PER_SOURCE;
      const answer = compose({ question, plan, sections, decisions, fused, maxChars, maxCharsPerSection }, sources);
      if (!askContext.rehearsal) {
        const { sourceUsed, cached, success } = answer;
        const fellBack = sections.some(({ fallbackFrom }) => fallbackFrom !== null);
        const latencyMs = Math.round(askContext.deadline.elapsedMs);
        queryLog.record({
          at,
          query: question,
          face: context.face,
          sourceRequested: requested,
          sourceUsed,
          cached,
          success,
          empty: success && !sections.some(({ status }) => status === 'OK' || status === 'PARTIAL'),
          fellBack,
          latencyMs,
        });
      }
      return answer;
    });
  }

  private async inTime<Result>(
    { caller }: GraphContext,
    { deadlineMs, rehearsal = false, staysHome }: Pick<SearchRequest, 'deadlineMs' | 'rehearsal' | 'staysHome'>,
    work: (askContext: AskContext) => Promise<Result>,
  ): Promise<Result> {
    const { clock, settings } = this.parts;
    const allowedMs = positive('deadlineMs', deadlineMs) ?? settings.FUSION_TIMEOUT_SECONDS * SECOND;
    const deadline = new Deadline(clock.now(), Math.min(allowedMs, LONGEST_DEADLINE_MS));
    try {
      return await work({ caller, deadline, rehearsal, staysHome });
    } finally {
      deadline.release();
    }
  }

  private planFor(
    question: string,
    requested: string,
    fusionSources: string[] | null | undefined,
    askContext: AskContext,
  ): Plan | Promise<Plan> {
    const { planner, settings, sources } = this.parts;
    if (requested === 'auto') return planner.plan(question, askContext);
    if (requested !== 'fusion') return oneStep(question, [requested], 'The caller named it.');
    if (!fusionSources?.length) return planner.fusion(question, askContext).then((step) => planOf([step]));
    const known = [...new Set(fusionSources)].filter((name) => sources.get(name));
    return oneStep(question, known.slice(0, settings.FUSION_MAX_SOURCES), 'The caller named them.');
  }
}
