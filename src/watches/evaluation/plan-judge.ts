import type { History } from '../../changes/history.ts';
import type { Series } from '../../history/series.ts';
import type { Hours } from '../../language/watches/hours.ts';
import type { Caller } from '../../platform/caller.ts';
import { type Clock, DAY, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Coordinates, Locale, Locate } from '../../platform/locale.ts';
import type { Log } from '../../platform/log.ts';
import { toProblem } from '../../platform/problem.ts';
import { listOf, localTime } from '../../platform/text/phrasing.ts';
import type { Ruling, Settled, Settlement } from '../../search/model.ts';
import type { Searcher } from '../../search/searcher.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import type { Moments } from '../../sources/trail.ts';
import { thingsOf } from '../../things/connection.ts';
import type { Item } from '../../things/thing.ts';
import { not } from '../../things/verdicts.ts';
import { upgrade } from '../editing/upgrade.ts';
import type { Watch } from '../model.ts';
import { type AgendaPlan, type ArrivalPlan, type ConditionPlan, clausesIn, type WatchPlan } from '../plan.ts';
import type { Standing } from '../state.ts';
import type { WatchStore } from '../storage/store.ts';
import { cued, type Fetched, fetchEntries } from './agenda.ts';
import { arrived } from './arrivals.ts';
import { followsSun, isWithinHours } from './calendar.ts';
import { absent, counted, lasted, lastHappened, ran, type Samples, sinceOnset, trended } from './courses.ts';
import { withHysteresis } from './hysteresis.ts';
import { found, type Judged, judgedOf } from './judged.ts';
import { changed, drifted, failing, silent, totalled } from './lasting.ts';
import { asked } from './routines.ts';

const UNREADABLE = found('UNKNOWN', 'Its stored meaning is damaged, or is from a later release. Add it again.');
const WAIT_MS = 10 * SECOND;

interface MeaningsContext {
  searcher: Searcher;
  sources: SourceSet;
  journal: History;
  store: WatchStore;
  clock: Clock;
  locale: Locale;
  log: Log;
  locators: Locate[];
  upgraded(watch: Watch): void;
}

/** One judgement of a plan. With no `standing`, it is the first. */
interface Occasion {
  caller: Caller;
  now: number;
  standing?: Standing;
  moments?: Moments;
}

export const callerOf = ({ namespace }: Pick<Watch, 'namespace'>): Caller => ({
  role: 'reader',
  namespace: namespace ?? undefined,
});

/** Judges the plan that a watch's words gave. */
export class PlanJudge {
  private stopped = false;
  private knownPlace?: Coordinates;
  private readonly samples = new WeakMap<WatchPlan, Samples>();
  private readonly recalled = new WeakMap<WatchPlan, { elapsed: number; value: Promise<unknown> }>();

  constructor(private readonly context: MeaningsContext) {}

  settle(statement: string, caller: Caller, sources?: string[], moments?: Moments): Promise<Settlement> {
    return this.context.searcher.settle(statement, { caller, face: 'watch' }, sources, moments);
  }

  /** With `isFirst`, it starts from how things stand now. */
  async judge(watch: Watch, now: number, moments?: Moments, isFirst = false): Promise<Judged> {
    const { plan, standing } = watch;
    if (!plan) return judgedOf(await this.upgrade(watch, moments));
    return this.judgePlan(plan, { caller: callerOf(watch), now, moments, standing: isFirst ? undefined : standing });
  }

  async judgePlan(plan: WatchPlan, occasion: Occasion): Promise<Judged> {
    const { searcher, sources, journal, locale } = this.context;
    const { caller, now, standing } = occasion;
    if ('unreadable' in plan) return UNREADABLE;
    if ('routine' in plan) {
      const { question, isReminder } = plan;
      const ask = async () =>
        isReminder ? { text: question, sections: [] } : searcher.search({ query: question }, { caller, face: 'watch' });
      return asked(plan, standing?.memo, { now, zone: locale.zone, ask });
    }
    const gate = await this.gateOf(plan, occasion);
    const counts = gate?.verdict !== 'NO';
    const judged =
      'arrivalsIn' in plan
        ? await arrived(plan, standing?.memo, { sources, journal, now })
        : 'cue' in plan
          ? await this.followAgenda(plan, occasion)
          : await this.follow(plan, occasion, counts);
    const { memo } = judged;
    if (!gate) return judged;
    if (!counts) return { ...gate, memo, isOff: true };
    if (judged.verdict !== 'YES') return judged;
    return gate.verdict === 'YES' ? { ...judged, reason: `${judged.reason} ${gate.reason}`.trim() } : { ...gate, memo };
  }

  /** Where the home is, for the sun's times. It is never stored. */
  async place(): Promise<Coordinates | undefined> {
    for (const locate of this.context.locators)
      this.knownPlace ??= await locate(AbortSignal.timeout(WAIT_MS)).catch(() => undefined);
    return this.knownPlace;
  }

  /** The things of a plan's one clause, as they stand. */
  async itemsOf(alternatives: Settled[][], { caller, now, moments }: Occasion): Promise<Item[]> {
    const [{ source = '', about = [] } = {}] = clausesIn(alternatives);
    const thingConnection = thingsOf(this.context.sources.get(source)?.connection);
    const inventory = await thingConnection.thingsNow?.({
      ...{ text: '', caller, now, rehearsal: false, moment: moments?.(source) },
      ...{ signal: AbortSignal.timeout(WAIT_MS), deadline: now + WAIT_MS },
    });
    return about.flatMap(({ id }) => {
      const thing = inventory?.index.get(id);
      return thing && inventory ? { thing, status: inventory.statusOf(thing) } : [];
    });
  }

  /** Paused watches are not judged, but their owner should still learn that one was misunderstood. */
  async upgradePaused(): Promise<void> {
    for (const watch of this.context.store.list())
      if (watch.paused && !watch.plan && !this.stopped) await this.upgrade(watch).catch((error) => this.failed(error));
  }

  stop(): void {
    this.stopped = true;
  }

  private async rule(alternatives: Settled[][], { caller, moments }: Occasion): Promise<Judged> {
    return judgedOf(await this.context.searcher.judgeSettled(alternatives, { caller, face: 'watch' }, moments));
  }

  private async inHours(hours: Hours, now: number): Promise<Judged> {
    const place = followsSun(hours) ? await this.place() : undefined;
    if (followsSun(hours) && !place)
      return found('UNKNOWN', 'It is not known where the home is, nor when the sun sets.');
    const isWithin = isWithinHours(hours, now, this.context.locale.zone, place);
    return isWithin ? found('YES', '') : found('NO', 'It is outside its hours.');
  }

  /** Whether its hours and its proviso let it count now. */
  private async gateOf(
    { hours, proviso }: ConditionPlan | ArrivalPlan | AgendaPlan,
    occasion: Occasion,
  ): Promise<Judged | undefined> {
    const timely = hours && (await this.inHours(hours, occasion.now));
    if (!proviso || timely?.verdict === 'NO') return timely;
    const { verdict, reason } = await this.rule(proviso.alternatives, occasion);
    const side = found(proviso.denied ? not(verdict) : verdict, reason);
    return side.verdict !== 'NO' && timely?.verdict === 'UNKNOWN' ? timely : side;
  }

  private followAgenda(plan: AgendaPlan, { now, standing }: Occasion): Promise<Judged> {
    const { sources, locale } = this.context;
    const memo = standing?.memo;
    return this.rarely<Fetched>(plan, () => fetchEntries(plan, sources.get(plan.source)?.connection?.agenda, now)).then(
      (fetched) => cued(plan, fetched, memo, now, locale.zone),
      (error) => ({ ...found('UNKNOWN', toProblem(error).text), memo }),
    );
  }

  private async follow(plan: ConditionPlan, occasion: Occasion, counts: boolean): Promise<Judged> {
    const { alternatives, course, atOnset } = plan;
    const { now, standing } = occasion;
    const [memo, [clause]] = [standing?.memo, course ? clausesIn(alternatives) : []];
    const failed = (error: unknown) => ({ ...found('UNKNOWN', toProblem(error).text), memo });
    if (course?.type === 'trend' && clause) {
      const samples = this.samples.get(plan) ?? new Map();
      this.samples.set(plan, samples);
      return this.itemsOf(alternatives, occasion).then((items) => trended(items, clause, course, samples, now), failed);
    }
    const ofItems = (judge: (items: Item[]) => Judged | Promise<Judged>) =>
      this.itemsOf(alternatives, occasion).then(judge).catch(failed);
    if (course?.type === 'silence') return ofItems((items) => silent(items, course, memo, now));
    if (course?.type === 'change') return ofItems((items) => changed(items, memo));
    if (course?.type === 'drift' && clause) return ofItems((items) => drifted(items, clause, course, memo, now));
    if (course?.type === 'total' && clause) {
      const record = () => this.recordOf(plan, this.midnightOf(now), now);
      return ofItems(async (items) => totalled(items, await this.rarely(plan, record), clause, course, now));
    }
    const judged = await this.rule(alternatives, occasion);
    if (course?.type === 'held') return lasted(judged, memo, course, now);
    if (course?.type === 'streak' && judged.verdict === 'YES')
      return this.recordOf(plan, now - DAY, now, 'response').then((all) => failing(judged, all, course), failed);
    if (course?.type === 'run' && clause) {
      if (judged.verdict === 'UNKNOWN') return { ...judged, memo };
      const names = listOf(clause.covered ?? [], 3);
      return this.recordOf(plan, now - DAY, now).then((all) => ran(all, memo, names), failed);
    }
    if (course?.type === 'count') {
      const withinMs = course.sinceMidnight ? now - this.midnightOf(now) + 1 : course.withinMs;
      return counted(judged, memo, { ...course, withinMs }, now, counts);
    }
    if (course?.type === 'absence' && clause) {
      // Just before midnight, for "by midnight".
      const since = course.forMs ? now - course.forMs : this.midnightOf(now - 5 * MINUTE);
      const names = listOf(clause.covered ?? [], 3);
      const recall = async () => lastHappened(await this.recordOf(plan, since - MINUTE, now), clause);
      return absent(judged, memo, { since, now, names }, () => this.rarely(plan, recall)).catch(failed);
    }
    if (atOnset) return sinceOnset(judged, memo, counts);
    return standing ? withHysteresis(judged, standing, alternatives, now, (each) => this.rule(each, occasion)) : judged;
  }

  private midnightOf(at: number): number {
    return localTime(at, this.context.locale.zone).startOf('day').toMillis();
  }

  private async recordOf(
    plan: ConditionPlan,
    from: number,
    now: number,
    measure?: Series['measure'],
  ): Promise<Series[]> {
    const [{ source = '', about = [] } = {}] = clausesIn(plan.alternatives);
    const { connection } = this.context.sources.get(source) ?? {};
    const request = { ids: about.map(({ id }) => id), from, to: now + 1, measure };
    return (await connection?.history?.(request, AbortSignal.timeout(WAIT_MS))) ?? [];
  }

  /** Asks a backend at most twice a minute for a plan. */
  private rarely<Value>(plan: WatchPlan, ask: () => Promise<Value>): Promise<Value> {
    const { clock } = this.context;
    const last = this.recalled.get(plan);
    if (last && clock.elapsed() - last.elapsed < MINUTE / 2) return last.value as Promise<Value>;
    const value = ask();
    this.recalled.set(plan, { elapsed: clock.elapsed(), value });
    return value;
  }

  private async upgrade(watch: Watch, moments?: Moments): Promise<Ruling> {
    const { store, upgraded } = this.context;
    const { ruling, values } = await upgrade(watch, (text, sources) =>
      this.settle(text, callerOf(watch), sources, moments),
    );
    const current = store.get(watch.id);
    const isNews = values && (values.plan || values.correction !== current?.correction);
    try {
      if (isNews && current && !current.plan && !this.stopped) upgraded(store.update(current, values));
    } catch (error) {
      // A full disk must not silence the watch.
      this.failed(error);
    }
    return ruling;
  }

  private failed(error: unknown): void {
    this.context.log.error({ err: error }, 'The meaning of a saved watch could not be stored. It will be tried again.');
  }
}
