import { DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';

const CODES = { down: 0, up: 1, pending: 2, maintenance: 3 };
export type SampleStatus = keyof typeof CODES;

export interface SampleMonitor {
  name: string;
  /** `none` has no beat yet. */
  status: SampleStatus | 'none';
  message?: string;
  forMinutes?: number;
  paused?: boolean;
  group?: boolean;
  parent?: string;
  tags?: string[];
  /** What it checks: an address, a host that it pings, or a container. */
  url?: string;
  ping?: string;
  container?: string;
  certificateDays?: number;
  /** How long it has been monitored. It was up, but for its `spells`. */
  days?: number;
  /** Earlier times when it was not up. While it was `unchecked`, Uptime Kuma made no checks. */
  spells?: Array<{ hoursAgo: number; minutes: number; status?: 'maintenance' | 'unchecked'; message?: string }>;
  /** A push monitor that expects a report this often, and got these. It fails whenever one is late. */
  push?: { everyHours: number; hoursAgo: number[] };
}

interface Beat {
  at: number;
  status: SampleStatus;
  message: string;
  important: boolean;
}

const KEPT_BEATS = 1000;

/** One sample monitor's checks. Only the changes and the latest are held; those between are filled in when asked for. */
export class KumaRecord {
  private readonly beats: Beat[] = [];
  private readonly silences: Array<{ from: number; to: number }> = [];

  constructor(
    private readonly id: number,
    private readonly monitor: SampleMonitor,
    now: number,
  ) {
    const { status, message, push, days, spells = [] } = monitor;
    if (push) this.fillReports(push, now);
    if (status === 'none' || push) return;
    if (days) this.add('up', now - days * DAY);
    for (const spell of spells.toSorted((one, other) => other.hoursAgo - one.hoursAgo)) {
      const from = now - Math.round(spell.hoursAgo * HOUR);
      const to = from + spell.minutes * MINUTE;
      if (spell.status === 'unchecked') this.silences.push({ from, to });
      else {
        this.add(spell.status ?? 'down', from, spell.message);
        this.add('up', to);
      }
    }
    const { forMinutes = days ? 49 : 72 * 60 } = monitor;
    const minutes = [...new Set([forMinutes, ...Array.from({ length: 50 }, (_, index) => index)])];
    for (const ago of minutes.sort((one, other) => other - one)) {
      if (ago > forMinutes) this.add('up', now - ago * MINUTE);
      else this.add(status, now - ago * MINUTE, message);
    }
  }

  get intervalSeconds(): number {
    return this.monitor.push ? (this.monitor.push.everyHours * HOUR) / SECOND : 60;
  }

  /** Returns its row. */
  add(status: SampleStatus, at: number, message = status === 'up' ? '200 - OK' : '') {
    const beat = { at, status, message, important: this.beats.at(-1)?.status !== status };
    if (this.beats.push(beat) > KEPT_BEATS)
      this.beats.splice(
        Math.max(
          0,
          this.beats.findIndex(({ important }) => !important),
        ),
        1,
      );
    return this.rowOf(beat);
  }

  pause(isPaused: boolean, now: number): void {
    if (isPaused) this.silences.push({ from: now, to: Infinity });
    else for (const silence of this.silences) silence.to = Math.min(silence.to, now);
  }

  latest = (count: number) => this.beats.slice(-count).map((beat) => this.rowOf(beat));

  /** Newest first. */
  turns = () => this.beats.flatMap((beat) => (beat.important ? this.rowOf(beat) : [])).reverse();

  /** With a past, it is of the last day's checks, so that it agrees with the history. */
  uptime(): number {
    const beats = this.monitor.days ? [...this.checks((this.beats.at(-1)?.at ?? 0) - DAY)] : this.beats;
    return beats.filter(({ status }) => status !== 'down').length / (beats.length || 1);
  }

  /** 2.x keeps only the changes from before `thinnedUntil`, and the last hundred checks. */
  rows(from: number, thinnedUntil = 0) {
    return [...this.checks(from)]
      .filter(({ at, important }, index, all) => important || at >= thinnedUntil || index >= all.length - 100)
      .map((beat) => this.rowOf(beat));
  }

  /** 2.x's counts for each step that has any, newest first. */
  tallies(from: number, stepMs: number) {
    const steps = new Map<number, Record<'up' | 'down' | 'maintenance' | `${'avg' | 'min' | 'max'}Ping`, number>>();
    for (const beat of this.checks(from - 1)) {
      const key = beat.at - (beat.at % stepMs);
      const step = steps.get(key) ?? { up: 0, down: 0, maintenance: 0, avgPing: 0, minPing: 0, maxPing: 0 };
      steps.set(key, step);
      step[beat.status === 'pending' ? 'down' : beat.status]++;
      const ping = this.pingOf(beat);
      if (ping === null) continue;
      step.avgPing += (ping - step.avgPing) / step.up;
      [step.minPing, step.maxPing] = [Math.min(step.minPing || ping, ping), Math.max(step.maxPing, ping)];
    }
    return [...steps].map(([key, step]) => ({ ...step, timestamp: key / SECOND })).reverse();
  }

  private *checks(after: number): Generator<Beat> {
    for (const [index, beat] of this.beats.entries()) {
      if (beat.at > after) yield beat;
      const until = this.monitor.push ? 0 : (this.beats[index + 1]?.at ?? 0);
      const skipped = Math.max(0, Math.floor((after - beat.at) / MINUTE));
      for (let at = beat.at + (skipped + 1) * MINUTE; at < until; at += MINUTE)
        if (!this.silences.some(({ from, to }) => at > from && at < to))
          yield { at, status: beat.status, message: beat.message, important: false };
    }
  }

  private fillReports({ everyHours, hoursAgo }: NonNullable<SampleMonitor['push']>, now: number): void {
    const times = hoursAgo.map((hours) => now - Math.round(hours * HOUR)).sort((one, other) => one - other);
    for (const [index, at] of times.entries()) {
      this.add('up', at, 'OK');
      for (let late = at + everyHours * HOUR; late < (times[index + 1] ?? now); late += everyHours * HOUR)
        this.add('down', late, 'No heartbeat in the time window');
    }
  }

  /** A little slower in the evening, and never the same twice running. */
  private pingOf({ at, status }: Beat): number | null {
    if (status !== 'up' || this.monitor.push) return null;
    const wander = Math.abs((Math.sin(Math.floor(at / MINUTE) + this.id) * 1e4) % 1) ** 3;
    const load = 1 + Math.cos((2 * Math.PI * ((at % DAY) - 20 * HOUR)) / DAY);
    return Math.round(8 + ((this.id * 7) % 16) + 4 * load + 3 * wander + 2 * Math.sin(at / (31 * HOUR) + this.id));
  }

  private rowOf(beat: Beat) {
    return {
      status: CODES[beat.status],
      time: new Date(beat.at).toISOString().replace('T', ' ').replace('Z', ''),
      msg: beat.message,
      ping: this.pingOf(beat),
      important: Number(beat.important),
    };
  }
}
