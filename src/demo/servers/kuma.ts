import { Server, type Socket } from 'socket.io';
import { type Clock, HOUR, MINUTE } from '../../platform/clock.ts';
import { StandIn } from '../stand-in.ts';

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
}

interface StoredBeat {
  status: number;
  time: string;
  msg: string;
  ping: number | null;
  important: number;
}

type Ack = (reply: unknown) => void;
const LOGGED_IN = 'logged-in';
const INFO = { primaryBaseURL: null, serverTimezone: 'UTC' };

/** Uptime Kuma's socket. The two versions differ in the order of a login's reply, and in how they give history. */
export class KumaStandIn extends StandIn {
  readonly username = 'sample';
  password = 'sample-kuma-password';
  /** The codes that it takes, each once, if two-factor authentication is on. */
  codes?: string[];
  private lastCode?: string;
  private readonly io = new Server(this.sockets, { serveClient: false });
  private readonly beats = new Map<number, StoredBeat[]>();
  private readonly pulse = setInterval(() => this.checkAll(), MINUTE).unref();

  constructor(
    private readonly clock: Clock,
    readonly monitors: SampleMonitor[],
    private readonly version: '1.23.17' | '2.5.3' = '2.5.3',
  ) {
    super(() => ({
      headers: { 'content-type': 'text/html' },
      body: '<!doctype html><title>Uptime Kuma</title>Sample monitor',
    }));
    for (const [index, monitor] of monitors.entries()) this.fillHistory(index + 1, monitor);
    this.io.on('connection', (socket) => this.greet(socket));
  }

  /** Records a check of the named monitor, and pushes it. */
  report(name: string, status: SampleStatus, message?: string): void {
    const id = this.idOf(name);
    Object.assign(this.monitors[id - 1] ?? {}, { status, message });
    const beat = this.record(id, status, this.clock.now(), message);
    this.io.to(LOGGED_IN).emit('heartbeat', { ...beat, monitorID: id, important: beat.important === 1 });
  }

  pause(name: string, paused = true): void {
    const id = this.idOf(name);
    Object.assign(this.monitors[id - 1] ?? {}, { paused });
    const list = this.list();
    if (this.version === '2.5.3') this.io.to(LOGGED_IN).emit('updateMonitorIntoList', { [id]: list[id] });
    else this.io.to(LOGGED_IN).emit('monitorList', list);
  }

  override async close(): Promise<void> {
    clearInterval(this.pulse);
    await super.close();
  }

  private checkAll(): void {
    for (const { name, status, message, paused } of this.monitors)
      if (status !== 'none' && !paused) this.report(name, status, message);
  }

  private idOf(name: string): number {
    const id = this.monitors.findIndex((monitor) => monitor.name === name) + 1;
    if (id === 0) throw new Error(`There is no sample monitor called ${name}.`);
    return id;
  }

  private fillHistory(id: number, { status, message, forMinutes = (72 * HOUR) / MINUTE }: SampleMonitor): void {
    this.beats.set(id, []);
    if (status === 'none') return;
    const now = this.clock.now();
    const minutes = [...new Set([forMinutes, ...Array.from({ length: 50 }, (_, index) => index)])].sort(
      (a, b) => b - a,
    );
    for (const ago of minutes) {
      if (ago > forMinutes) this.record(id, 'up', now - ago * MINUTE);
      else this.record(id, status, now - ago * MINUTE, message);
    }
  }

  private record(id: number, status: SampleStatus, at: number, msg = status === 'up' ? '200 - OK' : ''): StoredBeat {
    const beats = this.beats.get(id) ?? [];
    const time = new Date(at).toISOString().replace('T', ' ').replace('Z', '');
    const important = beats.at(-1)?.status === CODES[status] ? 0 : 1;
    const beat = {
      status: CODES[status],
      time,
      msg,
      ping: status === 'up' ? 8 + ((id * 7 + beats.length) % 30) : null,
      important,
    };
    this.beats.set(id, [...beats.slice(-999), beat]);
    return beat;
  }

  private list() {
    const entries = this.monitors.map(({ name, status, paused, group, parent, tags = [] }, index) => ({
      id: index + 1,
      name,
      type: group ? 'group' : 'http',
      active: !paused,
      maintenance: status === 'maintenance',
      parent: parent ? this.idOf(parent) : null,
      interval: 60,
      tags: tags.map((tag) => ({ name: tag, value: '' })),
      basic_auth_pass: 'sample-monitor-secret',
    }));
    return Object.fromEntries(entries.map((entry) => [entry.id, entry]));
  }

  private turnsOf(id: number) {
    return (this.beats.get(id) ?? []).filter(({ important }) => important).reverse();
  }

  private greet(socket: Socket): void {
    const isOld = this.version === '1.23.17';
    const token = () => `token-for-${this.password}`;
    const logIn = (accepted: boolean, ack: Ack) => {
      if (!accepted) return ack({ ok: false, msg: isOld ? 'Incorrect username or password.' : 'authIncorrectCreds' });
      if (isOld) ack({ ok: true, token: token() });
      this.sendEverything(socket);
      if (!isOld) ack({ ok: true, token: token() });
    };
    socket.onAny((event) => this.note(event));
    socket.on('login', (given, ack) => {
      const isKnown = given?.username === this.username && given?.password === this.password;
      if (!isKnown || !this.codes) return logIn(isKnown, ack);
      if (!given.token) return ack({ tokenRequired: true });
      if (!this.codes.includes(given.token) || given.token === this.lastCode)
        return ack({ ok: false, msg: isOld ? 'Invalid Token!' : 'authInvalidToken' });
      this.lastCode = given.token;
      logIn(true, ack);
    });
    socket.on('loginByToken', (given, ack) => logIn(given === token(), ack));
    socket.emit('info', INFO);
    if (isOld) return;
    socket.on('monitorImportantHeartbeatListPaged', (id, offset, count, ack: Ack) =>
      ack({ ok: true, data: this.turnsOf(id).slice(offset, offset + count) }),
    );
    socket.emit('loginRequired');
  }

  private sendEverything(socket: Socket): void {
    socket.join(LOGGED_IN);
    socket.emit('monitorList', this.list());
    socket.emit('info', { ...INFO, version: this.version });
    for (const [id, beats] of this.beats) {
      socket.emit(
        'uptime',
        String(id),
        24,
        beats.filter(({ status }) => status !== CODES.down).length / (beats.length || 1),
      );
      if (this.version === '1.23.17') socket.emit('importantHeartbeatList', String(id), this.turnsOf(id), false);
      socket.emit('heartbeatList', String(id), beats.slice(-50), false);
    }
  }
}
