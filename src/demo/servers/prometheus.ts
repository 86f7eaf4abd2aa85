import { type Clock, DAY, HOUR } from '../../platform/clock.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';

export interface SampleDisk {
  mount: string;
  device: string;
  /** Ext4, unless given. */
  fstype?: string;
  sizeGb: number;
  freeGb: number;
  /** How fast it has been filling. */
  gbPerDay?: number;
  readOnly?: boolean;
}

export interface SampleTarget {
  instance: string;
  /** With a job of its own, it is no host. */
  job?: string;
  nodeName?: string;
  /** When its scrapes failed. One with no end is failing still. */
  outages?: Array<{ from: number; to?: number }>;
  figures?: Partial<Record<'cpu' | 'memory' | 'load' | 'temperature', number>>;
  disks?: SampleDisk[];
  /** Each pool's state, and how many of each array's two drives are active. */
  pools?: Record<string, string>;
  raids?: Record<string, number>;
}

export interface SampleRule {
  name: string;
  severity?: string;
  firing?: Array<{ instance: string; summary?: string; since: number }>;
}

type Row = [labels: Record<string, string | undefined>, value: number];

const KEPT_MS = 15 * DAY;
const tagsIn = (query: string, label: string) =>
  [...new Set(query.match(new RegExp(`(?<="${label}", ")\\w+`, 'g')))] as string[];
const isUp = ({ outages = [] }: SampleTarget, at: number) =>
  !outages.some(({ from, to = Infinity }) => from <= at && at < to);

/** A Prometheus that evaluates no PromQL. It knows our queries by their tags, so only the real server can prove them. */
export class PrometheusStandIn extends StandIn {
  readonly token = 'sample-prometheus-token';
  private readonly startedAt: number;

  constructor(
    private readonly clock: Clock,
    public targets: SampleTarget[],
    readonly rules: SampleRule[] = [],
  ) {
    super((asked) => this.route(asked));
    this.startedAt = clock.now();
  }

  find(name: string): SampleTarget {
    const target = this.targets.find(({ instance, job }) => job === name || (!job && instance.startsWith(name)));
    if (!target) throw new Error(`The sample Prometheus has no target called ${name}.`);
    return target;
  }

  report(name: string, state: 'up' | 'down'): void {
    const target = this.find(name);
    const outages = (target.outages ?? []).map((each) => ({ to: this.clock.now(), ...each }));
    target.outages = state === 'down' ? [...outages, { from: this.clock.now() }] : outages;
  }

  private facts({ nodeName, disks = [], pools = {}, raids = {} }: SampleTarget): Row[] {
    return [
      [{ __name__: 'node_uname_info', nodename: nodeName }, 1],
      [{ __name__: 'node_boot_time_seconds' }, (this.startedAt - 9 * DAY - 5 * HOUR) / 1000],
      [{ __name__: 'node_memory_MemTotal_bytes' }, 16 * 2 ** 30],
      ...disks.flatMap(({ mount: mountpoint, device, fstype = 'ext4', sizeGb, readOnly }): Row[] => [
        [{ __name__: 'node_filesystem_size_bytes', mountpoint, device, fstype }, sizeGb * 1e9],
        [{ __name__: 'node_filesystem_readonly', mountpoint, device, fstype }, Number(readOnly ?? false)],
      ]),
      ...Object.entries(pools).map(([zpool, state]): Row => [{ __name__: 'node_zfs_zpool_state', zpool, state }, 1]),
      ...Object.entries(raids).flatMap(([device, active]): Row[] => [
        [{ __name__: 'node_md_disks', device, state: 'active' }, active],
        [{ __name__: 'node_md_disks_required', device }, 2],
      ]),
    ];
  }

  /** A host's figures swing through the day, about the ones that were given. */
  private figures({ figures = {}, disks = [] }: SampleTarget, at: number): Row[] {
    const days = (at - this.startedAt) / DAY;
    const swing = 1 + 0.1 * Math.sin(2 * Math.PI * days);
    return [
      ...Object.entries(figures).map(([figure, value]): Row => [{ figure }, Math.round(100 * value * swing) / 100]),
      ...disks.flatMap(({ device: volume, sizeGb, freeGb, gbPerDay = 0 }): Row[] => {
        const free = Math.min(sizeGb, Math.max(0, freeGb - gbPerDay * days));
        const all = { free: free * 1e9, size: sizeGb * 1e9, space: 100 - (100 * free) / sizeGb };
        return Object.entries(all).map(([figure, value]) => [{ figure, volume }, value]);
      }),
    ];
  }

  /** What a query gives at each time. */
  private evaluator(query: string): (at: number) => Row[] {
    const [figures, summaries, records] = ['figure', 'summary', 'record'].map((label) => tagsIn(query, label));
    const isLast = query.startsWith('last_over_time');
    const names = new RegExp(`^(?:${/__name__=~"(.*?)"/.exec(query)?.[1]})$`);
    const instances = new RegExp(`^(?:${JSON.parse(/instance=~(".*?")/.exec(query)?.[1] ?? '".*"')})$`);
    const ofTarget = (target: SampleTarget, at: number): Row[] => {
      const up = Number(isUp(target, at));
      if (records?.includes('seen')) return [[{}, up]];
      if (records?.includes('down')) return up ? [] : [[{}, 0]];
      if (figures?.length) {
        const rows = up ? this.figures(target, at).filter(([{ figure = '' }]) => figures.includes(figure)) : [];
        return summaries?.length
          ? summaries.flatMap((summary) => rows.map(([labels, value]): Row => [{ ...labels, summary }, value]))
          : rows;
      }
      const rows: Row[] = [[{ __name__: 'up' }, up], ...(target.job || !(up || isLast) ? [] : this.facts(target))];
      return rows.filter(([{ __name__ = '' }]) => names.test(__name__));
    };
    const targets = this.targets.filter(({ instance }) => instances.test(instance));
    return (at) => [
      ...targets.flatMap((target) => {
        const { job = 'node', instance } = target;
        return ofTarget(target, at).map(([labels, value]): Row => [{ ...labels, job, instance }, value]);
      }),
      ...(query.includes('count(up)') ? [[{}, targets.length] as Row] : []),
      ...this.rules
        .filter(({ firing }) => records?.includes('firing') && firing?.some(({ since }) => since <= at))
        .map(({ name }): Row => [{ alertname: name }, 1]),
    ];
  }

  private range(query: URLSearchParams) {
    const [start = 0, end = 0, step = 1] = ['start', 'end', 'step'].map((name) => 1000 * Number(query.get(name)));
    const rowsAt = this.evaluator(query.get('query') ?? '');
    const lines = new Map<string, { metric: Row[0]; values: unknown[] }>();
    for (let at = start; at <= end; at += step)
      for (const [metric, value] of at < this.startedAt - KEPT_MS ? [] : rowsAt(at)) {
        const key = JSON.stringify(metric);
        if (!lines.has(key)) lines.set(key, { metric, values: [] });
        lines.get(key)?.values.push([at / 1000, String(value)]);
      }
    return [...lines.values()];
  }

  private route({ path, query, headers }: Asked): Served {
    const now = this.clock.now();
    const success = (data: unknown) => ({ body: { status: 'success', data } });
    if (headers.authorization !== `Bearer ${this.token}`) return { status: 401 };
    if (path === '/api/v1/query_range') return success({ resultType: 'matrix', result: this.range(query) });
    if (path === '/api/v1/query') {
      const rows = this.evaluator(query.get('query') ?? '')(now);
      const result = rows.map(([metric, value]) => ({ metric, value: [now / 1000, String(value)] }));
      return success({ resultType: 'vector', result });
    }
    const rules = this.rules.map(({ name, severity = 'warning', firing = [] }) => ({
      ...{ name, type: 'alerting', health: 'ok', labels: { severity } },
      alerts: firing.map(({ instance, summary, since }) => ({
        ...{ state: 'firing', activeAt: new Date(since).toISOString() },
        ...{ labels: { instance, severity }, annotations: { summary } },
      })),
    }));
    return path === '/api/v1/rules' ? success({ groups: [{ rules }] }) : { status: 404 };
  }
}
