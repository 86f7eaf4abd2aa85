import type { Caller } from '../../platform/caller.ts';
import { type Clock, DAY, MINUTE } from '../../platform/clock.ts';
import { Problem, refusal } from '../../platform/problem.ts';
import type { Channel } from '../delivery/channels.ts';
import type { WatchEvaluator } from '../evaluation/evaluator.ts';
import { callerOf, type PlanJudge } from '../evaluation/plan-judge.ts';
import { firstStanding } from '../evaluation/standing.ts';
import { isWithin, type Watch } from '../model.ts';
import type { WatchStore } from '../storage/store.ts';
import type { Draft } from './draft.ts';
import type { WatchDrafter } from './drafting.ts';
import { type Suggestion, suggestionsFor } from './suggestions.ts';

const MOST_WATCHES = 200;
const LONGEST_SNOOZE_MS = 365 * DAY;

interface EditorContext {
  store: WatchStore;
  evaluator: WatchEvaluator;
  channels: Channel[];
  clock: Clock;
  planJudge: PlanJudge;
  drafter: WatchDrafter;
}

export interface WatchRequest {
  condition: string;
  channels?: string[] | null;
  urgent?: boolean | null;
}

type Asked = Pick<Watch, 'condition' | 'understood' | 'namespace' | 'channels'>;

const termsOf = ({ namespace, channels }: Asked) => JSON.stringify([namespace, channels]);
const areTwins = (one: Asked, other: Asked) =>
  termsOf(one) === termsOf(other) &&
  (one.understood === other.understood || one.condition.toLowerCase() === other.condition.toLowerCase());

/** Where watches are added, changed and removed. */
export class WatchEditor {
  constructor(private readonly context: EditorContext) {}

  /** How the words would be understood. Nothing is stored. */
  draft(condition: string, caller: Caller): Promise<Draft> {
    return this.context.drafter.draft(condition, caller, this.context.clock.now());
  }

  suggestions(caller: Caller): Promise<Suggestion[]> {
    const { drafter, store, clock } = this.context;
    const visible = store.list().filter((watch) => isWithin(watch, caller));
    return suggestionsFor(drafter, visible, caller, clock.now());
  }

  async add(request: WatchRequest, caller: Caller): Promise<Watch> {
    const { store, evaluator, clock } = this.context;
    const [channels, namespace] = [this.channelsIn(request), caller.namespace ?? null];
    const { standing, urgent, ...meaning } = await this.meaningOf(request, caller, namespace);
    const asked = { ...meaning, namespace, channels };
    // A client that retries, or a model that repeats itself, must not double every alert.
    const twin = store.list().find((each) => areTwins(each, asked));
    if (twin) {
      // The caller is shown today's reading of the words, so the existing watch must adopt it.
      const isSame = twin.understood === meaning.understood && twin.plan && !('unreadable' in twin.plan);
      const { condition } = twin.leftOut === meaning.leftOut ? twin : meaning;
      const values = { ...meaning, condition, urgent: urgent ?? twin.urgent };
      evaluator.review([store.update(twin, isSame ? values : { ...values, standing })]);
      return this.setPaused(String(twin.id), false, caller);
    }
    if (store.list().length >= MOST_WATCHES)
      throw refusal(`There are already ${MOST_WATCHES} watches.`, 'Remove one first.');
    const watch = store.add({ ...asked, urgent, standing, paused: false, createdAt: clock.now() });
    // Judge once more: a change that arrived while the watch was being added has not reached it.
    evaluator.review([watch]);
    return watch;
  }

  /** Omitted fields stay as they are, and null restores the default. If the words are refused, nothing changes. */
  async edit(id: string, request: Partial<WatchRequest>, caller: Caller): Promise<Watch> {
    const { store, evaluator } = this.context;
    const { condition, channels, urgent } = request;
    const before = this.own(id, caller);
    const isReworded = condition !== undefined && condition !== before.condition;
    const values: Partial<Watch> = isReworded ? await this.meaningOf({ condition }, caller, before.namespace) : {};
    values.urgent = urgent === undefined ? (values.urgent ?? before.urgent) : urgent;
    if (channels !== undefined) values.channels = this.channelsIn(request);
    const edited = store.update(this.own(id, caller), values);
    evaluator.review([edited]);
    return edited;
  }

  async setPaused(id: string, paused: boolean, caller: Caller): Promise<Watch> {
    const { store, evaluator, clock, planJudge } = this.context;
    const watch = this.own(id, caller);
    if (paused) return store.update(watch, { paused, snoozedUntil: null });
    if (!watch.paused) return watch;
    const standing = firstStanding(
      await planJudge.judge(watch, clock.now(), undefined, true),
      watch.holdMs,
      clock.now(),
    );
    const resumed = store.update(this.own(id, caller), { paused, snoozedUntil: null, standing });
    evaluator.review([resumed]);
    return resumed;
  }

  snooze(id: string, minutes: number, caller: Caller): Watch {
    const { store, clock } = this.context;
    const watch = this.own(id, caller);
    const ms = Math.round(minutes * MINUTE);
    if (!(ms > 0 && ms <= LONGEST_SNOOZE_MS))
      throw refusal('That is no length for a snooze.', 'Give some minutes, up to a year, or pause the watch.');
    return store.update(watch, { paused: true, snoozedUntil: clock.now() + ms });
  }

  /** Nobody is shown their state on waking, so those whose condition holds fire again. */
  async wakeSnoozed(): Promise<void> {
    const { store, evaluator, clock, planJudge } = this.context;
    for (const watch of store.list()) {
      if (watch.snoozedUntil === null || watch.snoozedUntil > clock.now()) continue;
      const first = firstStanding(
        await planJudge.judge(watch, clock.now(), undefined, true),
        watch.holdMs,
        clock.now(),
      );
      if (store.get(watch.id)?.snoozedUntil !== watch.snoozedUntil) continue;
      const standing = { ...first, firing: false, blind: false, culprits: {} };
      evaluator.review([store.resume(watch, standing)]);
    }
  }

  remove(id: string, caller: Caller): Watch {
    const watch = this.own(id, caller);
    this.context.store.remove(watch);
    return watch;
  }

  channel(name: string): Channel {
    const { channels } = this.context;
    const channel = channels.find((each) => each.name === name);
    if (channel) return channel;
    const names = channels.map((each) => each.name).join(', ');
    const fix = names ? `Choose from: ${names}.` : 'Set NTFY_URL or WEBHOOK_URLS.';
    throw refusal(`There is no channel called "${name.slice(0, 60)}".`, fix);
  }

  private channelsIn({ channels }: Partial<WatchRequest>): string[] | null {
    return channels ? [...new Set(channels)].map((name) => this.channel(name).name).sort() : null;
  }

  private async meaningOf({ condition, urgent }: WatchRequest, caller: Caller, namespace: string | null) {
    const { planJudge, clock } = this.context;
    const {
      isUrgent,
      leftOut = null,
      ...draft
    } = await this.draft(condition, { ...caller, namespace: namespace ?? undefined });
    const judged = await planJudge.judgePlan(draft.plan, { caller: callerOf({ namespace }), now: clock.now() });
    const standing = firstStanding(judged, draft.holdMs, clock.now());
    return { ...draft, leftOut, standing, correction: null, urgent: urgent ?? (isUrgent || null) };
  }

  /** A key that is tied to a namespace may not silence the rest of the household. */
  private own(id: string, caller: Caller): Watch {
    const watch = this.context.store.get(Number(id));
    if (!watch) throw refusal(`There is no watch ${id.slice(0, 20)}.`, 'List the watches for their ids.');
    if (isWithin(watch, caller)) return watch;
    throw new Problem('FORBIDDEN', "That watch was added outside this key's namespace.", 'Use the key that added it.');
  }
}
