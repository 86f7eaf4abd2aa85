import { Server, type Socket } from 'socket.io';
import { type Clock, DAY, HOUR, MINUTE } from '../../platform/clock.ts';
import { StandIn } from '../stand-in.ts';
import { KumaRecord, type SampleMonitor, type SampleStatus } from './kuma-record.ts';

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
  private readonly records: KumaRecord[];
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
    this.records = monitors.map((monitor, index) => new KumaRecord(index + 1, monitor, clock.now()));
    this.io.on('connection', (socket) => this.greet(socket));
  }

  /** Records a check of the named monitor, and pushes it. */
  report(name: string, status: SampleStatus, message?: string): void {
    const id = this.idOf(name);
    Object.assign(this.monitors[id - 1] ?? {}, { status, message });
    const beat = this.recordOf(id).add(status, this.clock.now(), message);
    this.io.to(LOGGED_IN).emit('heartbeat', { ...beat, monitorID: id, important: beat.important === 1 });
  }

  pause(name: string, paused = true): void {
    const id = this.idOf(name);
    Object.assign(this.monitors[id - 1] ?? {}, { paused });
    this.recordOf(id).pause(paused, this.clock.now());
    const list = this.list();
    if (this.version === '2.5.3') this.io.to(LOGGED_IN).emit('updateMonitorIntoList', { [id]: list[id] });
    else this.io.to(LOGGED_IN).emit('monitorList', list);
  }

  override async close(): Promise<void> {
    clearInterval(this.pulse);
    await super.close();
  }

  private checkAll(): void {
    for (const { name, status, message, paused, push } of this.monitors)
      if (status !== 'none' && !paused && !push) this.report(name, status, message);
  }

  private idOf(name: string): number {
    const id = this.monitors.findIndex((monitor) => monitor.name === name) + 1;
    if (id === 0) throw new Error(`There is no sample monitor called ${name}.`);
    return id;
  }

  private recordOf(id: number): KumaRecord {
    return this.records[id - 1] as KumaRecord;
  }

  private list() {
    const entries = this.monitors.map(({ name, status, paused, group, push, parent, tags = [], ...target }, index) => ({
      id: index + 1,
      name,
      type: group ? 'group' : push ? 'push' : target.ping ? 'ping' : target.container ? 'docker' : 'http',
      url: target.url ?? 'https://',
      hostname: target.ping ?? null,
      docker_container: target.container ?? null,
      active: !paused,
      maintenance: status === 'maintenance',
      parent: parent ? this.idOf(parent) : null,
      interval: this.recordOf(index + 1).intervalSeconds,
      tags: tags.map((tag) => ({ name: tag, value: '' })),
      basic_auth_pass: 'sample-monitor-secret',
    }));
    return Object.fromEntries(entries.map((entry) => [entry.id, entry]));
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
    socket.on('getMonitorBeats', (id, hours, ack: Ack) => {
      const now = this.clock.now();
      ack({ ok: true, data: this.recordOf(id).rows(now - hours * HOUR, isOld ? 0 : now - DAY) });
    });
    if (isOld) return;
    socket.on('monitorImportantHeartbeatListPaged', (id, offset, count, ack: Ack) =>
      ack({
        ok: true,
        data: this.recordOf(id)
          .turns()
          .slice(offset, offset + count),
      }),
    );
    socket.on('getMonitorChartData', (id, hours, ack: Ack) => {
      const stepMs = hours <= 24 ? MINUTE : hours <= 720 ? HOUR : DAY;
      const end = (Math.floor(this.clock.now() / stepMs) + 1) * stepMs;
      ack({ ok: true, data: this.recordOf(id).tallies(end - hours * HOUR, stepMs) });
    });
    socket.emit('loginRequired');
  }

  private sendEverything(socket: Socket): void {
    socket.join(LOGGED_IN);
    socket.emit('monitorList', this.list());
    socket.emit('info', { ...INFO, version: this.version });
    for (const [index, record] of this.records.entries()) {
      const id = String(index + 1);
      socket.emit('uptime', id, 24, record.uptime());
      if (this.version === '1.23.17') socket.emit('importantHeartbeatList', id, record.turns().slice(0, 500), false);
      socket.emit('heartbeatList', id, record.latest(50), false);
      const daysRemaining = this.monitors[index]?.certificateDays;
      if (daysRemaining !== undefined) socket.emit('certInfo', id, JSON.stringify({ certInfo: { daysRemaining } }));
    }
  }
}
