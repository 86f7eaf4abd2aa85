import { type Clock, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Beat, Definition } from './kuma-wire.ts';
import { KEPT_CHECKS, type Monitor, type MonitorStatus } from './model.ts';

const MISSED_CHECKS_ALLOWED = 3;
const MOST_TURNS = 5000;
const LEAST_SILENCE_MS = 10 * MINUTE;

interface History {
  beats: Beat[];
  /** The latest change of status that we know of, which may be older than the beats that are kept. */
  turn?: Beat;
  /** All the changes that 1.23 has pushed, oldest first. It cannot be asked for them. */
  turns?: Beat[];
  /** By our own clock, so that a skewed one on the other side does no harm. */
  heardAt: number;
  uptimeDay?: number;
  certificateDaysLeft?: number;
  listed: boolean;
  /** A beat has been pushed since the stored ones. */
  isLive?: boolean;
}

/** What one Uptime Kuma session has told us, and the monitors that follow from it. */
export class KumaState {
  /** It is 1.x, which keeps no statistics. */
  isOld = false;
  private definitions?: Map<string, Definition>;
  private readonly histories = new Map<string, History>();
  private newestAt = 0;

  constructor(
    private readonly clock: Clock,
    private readonly publicUrl: string,
  ) {}

  /** The list has come, and every monitor's beats with it. */
  get complete(): boolean {
    return this.definitions !== undefined && [...this.definitions.keys()].every((id) => this.historyOf(id).listed);
  }

  define(definitions: Definition[], { replace }: { replace: boolean }): void {
    // A monitor that is added later has no past status changes.
    for (const { id } of this.definitions ? definitions : [])
      if (this.isOld && !this.definitions?.has(id)) this.historyOf(id).turns ??= [];
    if (replace) this.definitions = new Map();
    for (const definition of definitions) this.definitions?.set(definition.id, definition);
  }

  remove(id: string): void {
    this.definitions?.delete(id);
    this.histories.delete(id);
  }

  /** The stored beats, which can arrive after newer live ones. */
  setBeats(id: string, beats: Beat[]): void {
    const history = this.historyOf(id);
    const newer = history.beats.filter(({ at }) => at > (beats.at(-1)?.at ?? 0));
    Object.assign(history, { beats: [], listed: true });
    for (const beat of [...beats, ...newer]) this.addBeat(id, beat);
    history.isLive = newer.length > 0;
  }

  addBeat(id: string, beat: Beat): void {
    const history = this.historyOf(id);
    const previous = history.beats.at(-1);
    if (previous ? previous.status !== beat.status : beat.important) this.noteTurn(id, beat);
    if (beat.important && history.turns && beat.at > (history.turns.at(-1)?.at ?? 0))
      history.turns = [...history.turns.slice(1 - MOST_TURNS), beat];
    // Nearly every message repeats the one before, and need not be held again.
    if (beat.message === previous?.message) beat.message = previous.message;
    if (history.beats.push(beat) > KEPT_CHECKS) history.beats.shift();
    this.newestAt = Math.max(this.newestAt, beat.at);
    history.heardAt = this.clock.now();
    history.isLive = true;
  }

  noteTurn(id: string, beat: Beat | undefined): void {
    const history = this.historyOf(id);
    if (beat && beat.at >= (history.turn?.at ?? 0)) history.turn = beat;
  }

  setTurns(id: string, newestFirst: Beat[]): void {
    this.noteTurn(id, newestFirst[0]);
    this.historyOf(id).turns = newestFirst.toReversed();
  }

  turnsOf(id: string): Beat[] | undefined {
    return this.histories.get(id)?.turns;
  }

  definitionOf(id: string): Definition | undefined {
    return this.definitions?.get(id);
  }

  note(id: string, figures: Pick<History, 'uptimeDay' | 'certificateDaysLeft'>): void {
    Object.assign(this.historyOf(id), figures);
  }

  monitors(): Monitor[] {
    return [...(this.definitions?.values() ?? [])].map((definition) => this.monitorOf(definition));
  }

  private historyOf(id: string): History {
    const history = this.histories.get(id) ?? { beats: [], heardAt: this.clock.now(), listed: false };
    this.histories.set(id, history);
    return history;
  }

  private statusOf(
    { active, interval, retryInterval }: Definition,
    { beats, heardAt, isLive }: History,
  ): MonitorStatus {
    // A paused monitor keeps its last beat for ever.
    if (!active) return 'PAUSED';
    const longestSilence = Math.max(
      LEAST_SILENCE_MS,
      MISSED_CHECKS_ALLOWED * Math.max(interval, retryInterval) * SECOND,
    );
    const last = beats.at(-1);
    if (!last) return 'NO_DATA';
    // A monitor that stalled before we connected shows only by how far it lags behind the others.
    const lagMs = isLive ? 0 : this.newestAt - last.at;
    return Math.max(this.clock.now() - heardAt, lagMs) > longestSilence ? 'NO_DATA' : last.status;
  }

  private monitorOf(definition: Definition): Monitor {
    const { id, name, type, parent, tags, host, port } = definition;
    const history = this.historyOf(id);
    const { beats, turn, uptimeDay, certificateDaysLeft } = history;
    const status = this.statusOf(definition, history);
    return {
      id,
      name,
      kind: type,
      host,
      port,
      isGroup: type === 'group',
      groupId: parent,
      tags: tags.map((tag) => tag.name),
      status,
      since: turn?.status === status ? turn.at : null,
      reason: status === 'DOWN' || status === 'PENDING' ? beats.at(-1)?.message || null : null,
      uptimeDay: beats.length > 0 ? (uptimeDay ?? null) : null,
      certificateDaysLeft: certificateDaysLeft ?? null,
      url: `${this.publicUrl}/dashboard/${id}`,
      checks: [...beats],
    };
  }
}
