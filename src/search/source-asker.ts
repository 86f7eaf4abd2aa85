import { setMaxListeners } from 'node:events';
import type { Caller } from '../platform/caller.ts';
import { MINUTE, SECOND } from '../platform/clock.ts';
import { Listeners } from '../platform/listeners.ts';
import type { Platform } from '../platform/module.ts';
import { type Problem, tooSlow, toProblem } from '../platform/problem.ts';
import { collapseSpace } from '../platform/text/html.ts';
import { memoize } from '../platform/text/memoize.ts';
import { speakable } from '../platform/text/phrasing.ts';
import { fitToKeep, refusalToSend } from '../platform/text/secrets.ts';
import { InFlight, untilAborted } from '../platform/waiting.ts';
import {
  type Condition,
  type Connection,
  type Found,
  type Judgement,
  nothingFound,
  type Question,
  type Source,
  type Telling,
} from '../sources/contract.ts';
import { notConfigured } from '../sources/source-set.ts';
import type { Moments } from '../sources/trail.ts';
import type { CacheEntry, ResultCache } from './cache.ts';
import type { Deadline } from './deadline.ts';
import type { Section } from './model.ts';

/** Empty results are cached only briefly, since they may soon change. */
const EMPTY_KEPT_MS = MINUTE;
/** Words such as "5 minutes ago" age even while the values behind them hold. */
const WORDING_KEPT_MS = 10 * SECOND;

const FOLLOWS_PRIVATE =
  'It was not sent to the web, as it follows a private question: to send it, say "search the web for" and the whole question.';

export interface AskContext {
  caller: Caller;
  deadline: Deadline;
  rehearsal: boolean;
  /** It follows a private question, and so reaches no outside service. */
  staysHome?: boolean;
  /** Refuses cached sections older than this. */
  maxAgeMs?: number;
  /** For a watch: the moment at which to read each source's things. */
  moments?: Moments;
}

export type Watched = Pick<Condition, 'toWatch' | 'reading'>;

/** What one source made of a condition. */
export interface SourceJudgement extends Pick<Judgement, 'verdict' | 'understood' | 'reading'> {
  section: Section;
}

const normalised = memoize((question) => collapseSpace(question.toLowerCase()).replace(/ ?[?.!]$/, ''));

export function toldSection(
  source: string,
  question: string,
  telling: Telling,
  fetchedAt: number,
  shortfall?: Problem,
): Section {
  return {
    source,
    question,
    status: shortfall ? 'PARTIAL' : telling.empty ? 'EMPTY' : 'OK',
    problem: shortfall ?? null,
    fetchedAt,
    cached: false,
    fallbackFrom: null,
    text: telling.text,
    speech: speakable(telling.speech),
    results: telling.results,
    heading: telling.heading,
    understood: telling.understood,
    unread: telling.unread,
    series: telling.series,
    checkup: telling.checkup,
    focus: telling.focus,
    recap: telling.recap,
  };
}

export const failedSection = (source: string, question: string, problem: Problem): Section => ({
  source,
  question,
  status: problem.code === 'NOT_CONFIGURED' ? 'NOT_CONFIGURED' : 'FAILED',
  problem,
  fetchedAt: null,
  cached: false,
  fallbackFrom: null,
  text: problem.text,
  speech: speakable(problem.message),
  results: [],
});

/** Puts one question to one source, through the cache. Whatever happens, the result is a section that says so. */
export class SourceAsker {
  /** Fires with the name of each source that fails. */
  readonly failures = new Listeners<[source: string]>();
  private readonly inFlight = new InFlight<Section>();
  private readonly worded = new WeakMap<CacheEntry, { section: Section; at: number }>();

  constructor(
    private readonly cache: ResultCache,
    private readonly platform: Pick<Platform, 'clock' | 'log'>,
  ) {}

  async consult(source: Source, question: string, askContext: AskContext): Promise<Section> {
    const { connection } = source;
    const { deadline, rehearsal, maxAgeMs = Number.POSITIVE_INFINITY } = askContext;
    if (!connection) return failedSection(source.name, question, notConfigured(source));
    const kept = this.keptHome(source, question, askContext);
    if (kept) return kept;
    const ask = (signal: AbortSignal, key?: string) => this.ask(source, connection, question, askContext, signal, key);
    try {
      if (connection.cacheSeconds === undefined || rehearsal)
        return await untilAborted(ask(deadline.signal), deadline.signal);
      const key = `${source.name}:${source.fingerprint}:${normalised(question)}`;
      const entry = this.cache.get(key);
      const fresh = entry && this.platform.clock.now() - entry.fetchedAt < maxAgeMs;
      const section =
        (fresh && this.recall(source, connection, entry)) ||
        (await this.inFlight.share(key, deadline.signal, (signal) => ask(signal, key)));
      return section.question === question ? section : { ...section, question };
    } catch (error) {
      return this.failure(source, question, error, deadline);
    }
  }

  /** Has a source judge one statement, from its present values. */
  async hear(source: Source, statement: string, askContext: AskContext, watched?: Watched): Promise<SourceJudgement> {
    const undecided = (section: Section): SourceJudgement => ({ verdict: 'UNKNOWN', understood: null, section });
    const { connection } = source;
    if (!connection?.judge) return undecided(failedSection(source.name, statement, notConfigured(source)));
    const kept = this.keptHome(source, statement, askContext);
    if (kept) return undecided(kept);
    const { signal } = askContext.deadline;
    const moment = askContext.moments?.(source.name);
    try {
      const question = this.questionOf(statement, askContext, signal);
      const judging = connection.judge({ ...question, ...watched, moment, now: moment?.missedAt ?? question.now });
      const { verdict, understood, evidence, reading, refusal } = await untilAborted(judging, signal);
      const section = toldSection(source.name, statement, evidence, this.platform.clock.now());
      return { verdict, understood, reading, section: { ...section, refusal } };
    } catch (error) {
      return undecided(this.failure(source, statement, error, askContext.deadline));
    }
  }

  /** Every question for an outside source passes here, whoever named the source. */
  private keptHome(source: Source, question: string, { rehearsal, staysHome }: AskContext): Section | undefined {
    if (!source.outside) return undefined;
    if (staysHome) return toldSection(source.name, question, nothingFound(FOLLOWS_PRIVATE), this.platform.clock.now());
    const refusal = refusalToSend(question);
    if (!rehearsal) return refusal && failedSection(source.name, question, refusal);
    const telling = nothingFound(`${source.label} is not asked in a self-test.`);
    return toldSection(source.name, question, telling, this.platform.clock.now());
  }

  private failure(source: Source, question: string, error: unknown, deadline: Deadline): Section {
    const problem = deadline.signal.aborted ? tooSlow(source.label) : toProblem(error);
    if (problem.code === 'INTERNAL') this.platform.log.error({ err: error }, `Asking ${source.name} failed.`);
    this.failures.emit(source.name);
    return failedSection(source.name, question, problem);
  }

  private questionOf(text: string, { caller, deadline, rehearsal }: AskContext, signal: AbortSignal): Question {
    return { text, caller, now: this.platform.clock.now(), signal, deadline: deadline.at, rehearsal };
  }

  private async ask(
    source: Source,
    connection: Connection,
    text: string,
    askContext: AskContext,
    signal: AbortSignal,
    key?: string,
  ) {
    const { clock } = this.platform;
    setMaxListeners(0, signal);
    const found = await connection.ask(this.questionOf(text, askContext, signal));
    const now = clock.now();
    const section = toldSection(
      source.name,
      text,
      connection.tell(found.value, now),
      found.fetchedAt ?? now,
      found.shortfall,
    );
    if (key && !found.shortfall && fitToKeep(text) === text)
      this.keep(key, section, found, (connection.cacheSeconds ?? 0) * SECOND);
    return section;
  }

  private keep(
    key: string,
    { source, question, status, fetchedAt }: Section,
    found: Found<unknown>,
    lifeMs: number,
  ): void {
    const now = this.platform.clock.now();
    const from = fetchedAt ?? now;
    const limits = [from + lifeMs, found.validUntil, status === 'EMPTY' ? now + EMPTY_KEPT_MS : undefined];
    const expiresAt = Math.min(...limits.filter((limit) => limit !== undefined));
    if (expiresAt > now)
      this.cache.set({ key, source, question: normalised(question), value: found.value, fetchedAt: from, expiresAt });
  }

  private recall(source: Source, connection: Connection, entry: CacheEntry): Section | undefined {
    const now = this.platform.clock.now();
    const worded = this.worded.get(entry);
    if (worded && now - worded.at < WORDING_KEPT_MS) return worded.section;
    try {
      const section = {
        ...toldSection(source.name, entry.question, connection.tell(entry.value, now), entry.fetchedAt),
        cached: true,
      };
      this.worded.set(entry, { section, at: now });
      return section;
    } catch {
      // A value from disk that no longer fits its source is only a miss.
      this.cache.delete(entry.key);
      return undefined;
    }
  }
}
