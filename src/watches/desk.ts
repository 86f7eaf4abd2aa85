import type { Caller } from '../platform/caller.ts';
import type { Clock } from '../platform/clock.ts';
import { Problem } from '../platform/problem.ts';
import { fold } from '../platform/text/words.ts';
import type { Channel } from './channels.ts';
import type { Meanings } from './meanings.ts';
import { isWithin, type Watch } from './model.ts';
import { planOf } from './plan.ts';
import { readingOf, type Sentry } from './sentry.ts';
import { firstStanding } from './standing.ts';
import type { WatchStore } from './store.ts';
import { readCondition, refusal, unwatchable, withHold } from './wording.ts';

const MOST_WATCHES = 200;

interface DeskContext {
  store: WatchStore;
  sentry: Sentry;
  channels: Channel[];
  clock: Clock;
  meanings: Meanings;
}

export interface WatchRequest {
  condition: string;
  channels?: string[] | null;
}

type Asked = Pick<Watch, 'condition' | 'statement' | 'holdMs' | 'namespace' | 'channels'>;

const termsOf = ({ holdMs, namespace, channels }: Asked) => JSON.stringify([holdMs, namespace, channels]);
const areTwins = (one: Asked, other: Asked) =>
  termsOf(one) === termsOf(other) &&
  (fold(one.statement) === fold(other.statement) || fold(one.condition) === fold(other.condition));

/** Where watches are added, paused and removed. */
export class Desk {
  constructor(private readonly context: DeskContext) {}

  async add(request: WatchRequest, caller: Caller): Promise<Watch> {
    const { store, sentry, clock, meanings } = this.context;
    const { condition, statement, holdMs, time } = readCondition(request.condition);
    const channels = request.channels
      ? [...new Set(request.channels)].map((name) => this.channel(name).name).sort()
      : null;
    const namespace = caller.namespace ?? null;
    const asked = { condition, statement, holdMs, namespace, channels };
    const ruling = await meanings.settle(statement, caller);
    if (!ruling.alternatives || ruling.understood === null) throw unwatchable(ruling, time);
    const understood = withHold(ruling.understood, holdMs);
    const meaning = { understood, sources: ruling.sources, plan: planOf(ruling.alternatives), correction: null };
    const standing = firstStanding(readingOf(ruling), holdMs, clock.now());
    // A client that retries, or a model that repeats itself, must not double every alert.
    const twin = store.list().find((each) => areTwins(each, asked));
    if (twin) {
      // Whoever asks now is told today's reading, so that is what must be watched.
      const isSame = twin.understood === understood && twin.plan && 'alternatives' in twin.plan;
      sentry.review([store.update(twin, isSame ? meaning : { ...meaning, standing })]);
      return this.setPaused(String(twin.id), false, caller);
    }
    if (store.list().length >= MOST_WATCHES)
      throw refusal(`There are already ${MOST_WATCHES} watches.`, 'Remove one first.');
    const watch = store.add({
      ...asked,
      ...meaning,
      paused: false,
      standing,
      createdAt: clock.now(),
    });
    // What moved while it was being judged stirred no watch yet.
    sentry.review([watch]);
    return watch;
  }

  async setPaused(id: string, paused: boolean, caller: Caller): Promise<Watch> {
    const { store, sentry, clock, meanings } = this.context;
    const watch = this.own(id, caller);
    if (watch.paused === paused) return watch;
    if (paused) return store.update(watch, { paused });
    const reading = readingOf(await meanings.judge(watch));
    const standing = firstStanding(reading, watch.holdMs, clock.now());
    const resumed = store.update(this.own(id, caller), { paused, standing });
    sentry.review([resumed]);
    return resumed;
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

  /** A key that is tied to a namespace may not silence the rest of the household. */
  private own(id: string, caller: Caller): Watch {
    const watch = this.context.store.get(Number(id));
    if (!watch) throw refusal(`There is no watch ${id.slice(0, 20)}.`, 'List the watches for their ids.');
    if (isWithin(watch, caller)) return watch;
    throw new Problem('FORBIDDEN', "That watch was added outside this key's namespace.", 'Use the key that added it.');
  }
}
