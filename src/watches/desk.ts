import type { Caller } from '../platform/caller.ts';
import type { Clock } from '../platform/clock.ts';
import { Problem } from '../platform/problem.ts';
import { fold } from '../platform/text/words.ts';
import type { Ruling } from '../search/model.ts';
import type { Channel } from './channels.ts';
import type { Watch } from './model.ts';
import { readingOf, type Sentry } from './sentry.ts';
import { firstStanding } from './standing.ts';
import type { WatchStore } from './store.ts';
import { holdInWords, readCondition, refusal, timetableIn } from './wording.ts';

const MOST_WATCHES = 200;

interface DeskContext {
  store: WatchStore;
  sentry: Sentry;
  channels: Channel[];
  clock: Clock;
  judge(statement: string, caller: Caller, sources?: string[]): Promise<Ruling>;
}

export interface WatchRequest {
  condition: string;
  channels?: string[] | null;
}

function unwatchable({ sections, reason }: Ruling): Problem {
  const problem = sections.find((section) => section.problem)?.problem;
  if (problem) return refusal(`That cannot be watched now. ${problem.message}`, problem.fix);
  // A source that did not understand may still offer readings, which explain nothing.
  const why = sections.some(({ status }) => status === 'OK') ? 'No source could read it as a condition.' : reason;
  return refusal(
    `That cannot be watched. ${why}`,
    'Name a thing and a state that it can be in: "the garage door is open".',
  );
}

/** Where watches are added, paused and removed. */
export class Desk {
  constructor(private readonly context: DeskContext) {}

  async add(request: WatchRequest, caller: Caller): Promise<Watch> {
    const { store, sentry, clock, judge } = this.context;
    const { condition, statement, holdMs } = readCondition(request.condition);
    const channels = request.channels
      ? [...new Set(request.channels)].map((name) => this.channel(name).name).sort()
      : null;
    const namespace = caller.namespace ?? null;
    const ruling = await judge(statement, caller);
    // Only a forecast is about a time. Another source would pass over the words, and fire at any hour.
    const timetable = timetableIn(statement);
    if (timetable && !ruling.sources.includes('forecast'))
      throw refusal(
        `A watch holds at all hours, so it cannot keep to "${timetable}".`,
        'Leave that out, and pause the watch when it is not wanted.',
      );
    if (ruling.understood === null) throw unwatchable(ruling);
    // A client that retries, or a model that repeats itself, must not double every alert.
    const sameness = (each: Pick<Watch, 'statement' | 'holdMs' | 'namespace' | 'channels'>) =>
      JSON.stringify([fold(each.statement), each.holdMs, each.namespace, each.channels]);
    const twin = store.list().find((each) => sameness(each) === sameness({ statement, holdMs, namespace, channels }));
    if (twin) return this.setPaused(String(twin.id), false, caller);
    if (store.list().length >= MOST_WATCHES)
      throw refusal(`There are already ${MOST_WATCHES} watches.`, 'Remove one first.');
    const watch = store.add({
      ...{ condition, statement, holdMs, channels, namespace },
      understood: holdMs > 0 ? `${ruling.understood} for ${holdInWords(holdMs)}` : ruling.understood,
      sources: ruling.sources,
      paused: false,
      standing: firstStanding(readingOf(ruling), holdMs, clock.now()),
      createdAt: clock.now(),
    });
    // What moved while it was being judged stirred no watch yet.
    sentry.review([watch]);
    return watch;
  }

  async setPaused(id: string, paused: boolean, caller: Caller): Promise<Watch> {
    const { store, sentry, clock, judge } = this.context;
    const watch = this.own(id, caller);
    if (watch.paused === paused) return watch;
    if (paused) return store.update(watch, { paused });
    const reading = readingOf(await judge(watch.statement, caller, watch.sources));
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
  private own(id: string, { namespace }: Caller): Watch {
    const watch = this.context.store.get(Number(id));
    if (!watch) throw refusal(`There is no watch ${id.slice(0, 20)}.`, 'List the watches for their ids.');
    if (namespace === undefined || `${watch.namespace ?? ''}/`.startsWith(`${namespace}/`)) return watch;
    throw new Problem('FORBIDDEN', "That watch was added outside this key's namespace.", 'Use the key that added it.');
  }
}
