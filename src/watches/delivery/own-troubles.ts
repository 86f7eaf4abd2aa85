import { type Clock, MINUTE } from '../../platform/clock.ts';
import { Problem, type ProblemCode } from '../../platform/problem.ts';
import type { StorageTrouble } from '../../platform/storage/troubles.ts';
import type { Concern } from '../../sources/concern.ts';
import type { WatchStore } from '../storage/store.ts';
import { type Channel, failureInWords } from './channels.ts';
import type { Outbox } from './outbox.ts';

/** These failures often pass within seconds, so other channels are told only after several tries. */
const PASSING: ProblemCode[] = ['UNREACHABLE', 'TIMEOUT', 'RATE_LIMITED', 'BACKEND_ERROR'];
const TRIES_BEFORE_TELLING = 3;
/** A trouble that has recurred may do so with each write, so it is declared over only after this long without it. */
const RELAPSE_MS = 15 * MINUTE;
const STORAGE = "Hearthgraph's storage is in trouble";

const withoutStop = (sentence: string) => sentence.replace(/\.$/, '');

export const storageConcerns = (troubles: StorageTrouble[]): Concern[] =>
  troubles.map(({ kind, problem, since }) => ({
    ...{ kind: `STORAGE_${kind}`, severity: 'CRITICAL', name: "Hearthgraph's storage", state: kind.toLowerCase() },
    ...{ summary: withoutStop(problem.message), subject: null, url: null, since, failure: 'fault' },
  }));

/** Raises an alert when storage is in trouble, and another when it no longer is. */
export class StorageAlarm {
  private troubledAt = Number.NEGATIVE_INFINITY;
  private hasCleared = false;

  constructor(
    private readonly store: WatchStore,
    private readonly clock: Clock,
  ) {}

  note(troubles: StorageTrouble[]): void {
    const { store, clock } = this;
    const last = store.lastOwnAlert(STORAGE);
    const told = last && last.kind !== 'CLEARED' ? last.message : undefined;
    const texts = troubles.map(({ problem }) => problem.text);
    if (texts.some((text) => !told?.includes(text)))
      store.raiseOwn(STORAGE, told ? 'SPREAD' : 'FIRED', texts.join(' '), null);
    if (texts.length > 0) this.troubledAt = clock.elapsed();
    else if (told && (!this.hasCleared || clock.elapsed() - this.troubledAt >= RELAPSE_MS)) {
      this.hasCleared = true;
      store.raiseOwn(STORAGE, 'CLEARED', 'Storage works again.', null);
    }
  }
}

interface Failure {
  problem: Problem;
  since: number;
  tries: number;
}

/** Knows which channels are failing, and says so on the others. */
export class ChannelHealth {
  private readonly failures = new Map<string, Failure>();

  constructor(
    private readonly channels: Channel[],
    private readonly store: WatchStore,
    private readonly clock: Clock,
    outbox: Outbox,
  ) {
    for (const { channel, lastError, createdAt, attempts } of outbox.pending())
      if (lastError && this.has(channel))
        this.failures.set(channel, {
          problem: new Problem('BACKEND_ERROR', lastError, ''),
          since: createdAt,
          tries: attempts,
        });
    outbox.tried.add((channel, problem) => this.note(channel, problem));
  }

  /** Why alerts are not getting through, if they are not. */
  problem(): Problem | null {
    const failing = [...this.failures.values()].map(({ problem }) => problem);
    const all = (part: 'message' | 'fix') =>
      failing
        .map((each) => each[part])
        .join(' ')
        .trim();
    return failing[0] ? new Problem(failing[0].code, all('message'), all('fix')) : null;
  }

  concerns(): Concern[] {
    return [...this.failures].map(([name, { since }]) => ({
      ...{ kind: 'CHANNEL_FAILING', severity: 'WARNING', name: `The alert channel "${name}"`, state: 'failing' },
      ...{ summary: `The alert channel "${name}" is failing`, subject: null, url: null, since, failure: 'fault' },
    }));
  }

  private has(name: string): boolean {
    return this.channels.some((channel) => channel.name === name);
  }

  private note(name: string, problem: Problem | undefined): void {
    const { store, failures } = this;
    const about = `the channel "${name}" is failing`;
    const others = this.channels.flatMap((channel) => (channel.name === name ? [] : channel.name));
    const wasTold = store.lastOwnAlert(about)?.kind === 'FIRED';
    if (!problem) {
      failures.delete(name);
      if (wasTold) store.raiseOwn(about, 'CLEARED', 'It takes alerts again, and is sent those that it missed.', others);
      return;
    }
    const { since = this.clock.now(), tries = 0 } = failures.get(name) ?? {};
    if (this.has(name)) failures.set(name, { problem, since, tries: tries + 1 });
    const isLasting = !PASSING.includes(problem.code) || tries + 1 >= TRIES_BEFORE_TELLING;
    if (isLasting && !wasTold && others.length > 0)
      store.raiseOwn(about, 'FIRED', `An alert could not be delivered there. ${failureInWords(problem)}`, others);
  }
}
