import { createHash } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';

export interface SampleContainer {
  /** The container's name or, with a project, its compose service. */
  name: string;
  project?: string;
  image?: string;
  needs?: string[];
  port?: number;
  /** Running, unless given. */
  status?: 'created' | 'running' | 'paused' | 'restarting' | 'exited' | 'dead';
  health?: 'starting' | 'healthy' | 'unhealthy';
  exitCode?: number;
  outOfMemory?: boolean;
  error?: string;
  restarts?: number;
  /** Unless-stopped, unless given. */
  policy?: 'no' | 'always' | 'unless-stopped' | 'on-failure';
  forMinutes?: number;
}

interface Kept extends SampleContainer {
  id: string;
  startedAt: number;
  finishedAt?: number;
}

const NEVER = '0001-01-01T00:00:00Z';
const REMEMBERED_EVENTS = 256;
const iso = (at: number | undefined) => (at === undefined ? NEVER : new Date(at).toISOString());
const fullName = ({ project, name }: Kept) => (project ? `${project}-${name}-1` : name);

/** A Docker engine, written from the Engine API's specification and never compared with a running one. */
export class DockerStandIn extends StandIn {
  /** A secret that must never be shown. It is put in every environment, command line, free label and health log. */
  readonly secret = 'sample-container-secret';
  apiVersion = '1.52';
  /** The sections that a socket proxy in front of it would refuse. */
  forbidden: string[] = [];
  private readonly containers = new Map<string, Kept>();
  private readonly events: Array<{ time: number }> = [];
  private readonly streams = new Set<PassThrough>();
  private made = 0;

  constructor(
    private readonly clock: Clock,
    private readonly hostName: string,
    samples: SampleContainer[],
  ) {
    super((asked) => this.route(asked));
    for (const sample of samples) this.make(sample, clock.now() - (sample.forMinutes ?? 4000) * MINUTE);
  }

  add(sample: SampleContainer): void {
    this.emit(this.make(sample, this.clock.now()), 'create', 'start');
  }

  /** It ends by itself. Its restart policy may then have it wait to be started again. */
  exit(name: string, exitCode: number, outOfMemory = false): void {
    const { policy } = this.find(name);
    const status = policy === 'no' || (policy === 'on-failure' && exitCode === 0) ? 'exited' : 'restarting';
    const ended = { status, exitCode, outOfMemory, finishedAt: this.clock.now() } as const;
    this.emit(Object.assign(this.find(name), ended), ...(outOfMemory ? ['oom'] : []), 'die');
  }

  run(name: string): void {
    const kept = this.find(name);
    const restarts = kept.status === 'restarting' ? (kept.restarts ?? 0) + 1 : 0;
    Object.assign(kept, { status: 'running', exitCode: 0, outOfMemory: false, restarts, startedAt: this.clock.now() });
    this.emit(kept, 'start');
  }

  /** `docker stop`. */
  stop(name: string, exitCode = 0): void {
    const ended = { status: 'exited', exitCode, finishedAt: this.clock.now() } as const;
    this.emit(Object.assign(this.find(name), ended), 'kill', 'die', 'stop');
  }

  check(name: string, health: 'healthy' | 'unhealthy'): void {
    this.emit(Object.assign(this.find(name), { health }), `health_status: ${health}`);
  }

  remove(name: string): void {
    const kept = this.find(name);
    this.containers.delete(kept.id);
    this.emit(kept, 'destroy');
  }

  /** As a proxy does to a quiet stream. */
  cutStreams(): void {
    for (const stream of this.streams) stream.end();
    this.streams.clear();
  }

  private make(sample: SampleContainer, at: number): Kept {
    const id = createHash('sha256')
      .update(`${this.hostName} ${this.made++}`)
      .digest('hex');
    const hasEnded = sample.status === 'exited' || sample.status === 'restarting';
    const times = hasEnded ? { startedAt: at - 4000, finishedAt: at } : { startedAt: at };
    const kept: Kept = { status: 'running', policy: 'unless-stopped', ...sample, ...times, id };
    this.containers.set(id, kept);
    return kept;
  }

  private find(name: string): Kept {
    const kept = [...this.containers.values()].find((each) => each.name === name || fullName(each) === name);
    if (!kept) throw new Error(`The sample engine has no container called ${name}.`);
    return kept;
  }

  private labelsOf({ project, name, needs = [] }: Kept) {
    const compose = {
      ...{ project, service: name, oneoff: 'False', 'container-number': '1' },
      depends_on: needs.map((need) => `${need}:service_started:false`).join(),
    };
    const own = project ? Object.entries(compose).map(([key, value]) => [`com.docker.compose.${key}`, value]) : [];
    return { 'traefik.http.middlewares.auth.basicauth.users': this.secret, ...Object.fromEntries(own) };
  }

  private emit(kept: Kept, ...actions: string[]): void {
    for (const Action of actions) {
      const own = { die: { exitCode: String(kept.exitCode) }, kill: { signal: '15' } }[Action];
      const Actor = { ID: kept.id, Attributes: { ...this.labelsOf(kept), name: fullName(kept), ...own } };
      const now = this.clock.now();
      const event = { Type: 'container', Action, Actor, time: Math.floor(now / 1000), timeNano: now * 1e6 + 5e5 };
      if (this.events.push(event) > REMEMBERED_EVENTS) this.events.shift();
      for (const stream of this.streams) stream.write(`${JSON.stringify(event)}\n`);
    }
  }

  private inspection(kept: Kept) {
    const { id, status, health, port, startedAt } = kept;
    return {
      ...{ Id: id, Name: `/${fullName(kept)}`, Created: iso(startedAt), RestartCount: kept.restarts ?? 0 },
      Args: ['--password', this.secret],
      State: {
        ...{ Status: status, OOMKilled: kept.outOfMemory ?? false, ExitCode: kept.exitCode ?? 0 },
        ...{ StartedAt: status === 'created' ? NEVER : iso(startedAt), FinishedAt: iso(kept.finishedAt) },
        Error: kept.error ?? '',
        Health: health && { Status: health, FailingStreak: 0, Log: [{ ExitCode: 0, Output: this.secret }] },
      },
      Config: { Image: kept.image ?? `${kept.name}:latest`, Env: [`KEY=${this.secret}`], Labels: this.labelsOf(kept) },
      HostConfig: {
        RestartPolicy: { Name: kept.policy, MaximumRetryCount: 0 },
        PortBindings: port ? { [`${port}/tcp`]: [{ HostIp: '', HostPort: String(port) }] } : {},
      },
    };
  }

  private route({ method, path, query }: Asked): Served {
    const [, version = this.apiVersion, section = '', id] = /^(?:\/v([\d.]+))?\/(\w+)(?:\/(\w+))?/.exec(path) ?? [];
    if (method !== 'GET' || this.forbidden.includes(section)) return { status: 403 };
    if (version > this.apiVersion) return { status: 400, body: { message: `client version ${version} is too new` } };
    if (section === '_ping') return { headers: { 'api-version': this.apiVersion }, body: 'OK' };
    if (section === 'info') return { body: { Name: this.hostName } };
    if (section === 'events') {
      const stream = new PassThrough().on('close', () => this.streams.delete(stream));
      for (const event of this.events)
        if (event.time >= Number(query.get('since') ?? Infinity)) stream.write(`${JSON.stringify(event)}\n`);
      this.streams.add(stream);
      return { body: stream };
    }
    if (section === 'containers' && id === 'json') {
      const listed = [...this.containers.values()].filter(({ status }) => query.get('all') || status === 'running');
      return { body: listed.map((each) => ({ Id: each.id, State: each.status, Labels: this.labelsOf(each) })) };
    }
    const kept = section === 'containers' ? this.containers.get(id ?? '') : undefined;
    return kept ? { body: this.inspection(kept) } : { status: 404, body: { message: 'page not found' } };
  }
}
