import * as z from 'zod';
import { Backend } from '../../platform/network/backend.ts';
import type { HttpClient, HttpReply } from '../../platform/network/http.ts';
import { Problem } from '../../platform/problem.ts';

export type Labels = Partial<Record<string, string>>;

export interface Sample {
  labels: Labels;
  value: number;
}

export interface Line {
  labels: Labels;
  points: Array<{ at: number; value: number }>;
}

export interface Access {
  url: string;
  username?: string;
  password?: string;
  token?: string;
}

const labels = z.record(z.string(), z.string());
const pair = z.tuple([z.number(), z.string()]);
const resultOf = <Row extends z.ZodType>(row: Row) => z.object({ data: z.object({ result: z.array(row) }) });
const instantSchema = resultOf(z.object({ metric: labels, value: pair }));
const rangeSchema = resultOf(z.object({ metric: labels, values: z.array(pair) }));

const ruleSchema = z.object({
  name: z.string(),
  type: z.string(),
  query: z.string().default(''),
  health: z.string().default('ok'),
  labels: labels.nullish(),
  alerts: z
    .array(z.object({ state: z.string(), activeAt: z.string(), labels, annotations: labels.nullish() }))
    .nullish(),
});
const rulesSchema = z.object({ data: z.object({ groups: z.array(z.object({ rules: z.array(ruleSchema) })) }) });

export type Rule = z.infer<typeof ruleSchema>;

const explain = ({ status }: HttpReply) =>
  status === 422
    ? new Problem('BACKEND_ERROR', 'Prometheus could not run a query (HTTP 422).', 'Ask about less, or see its log.')
    : undefined;

/** The calls that are made of Prometheus. Values that are not finite are left out, and so are unknown. */
export class PrometheusClient {
  private readonly backend: Backend;

  constructor(http: HttpClient, { url, username, password, token }: Access) {
    const basic = password && `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
    const authorization = token ? `Bearer ${token}` : basic;
    this.backend = new Backend(http, {
      ...{ url, explain, label: 'Prometheus', urlSetting: 'PROMETHEUS_URL' },
      credentials: 'PROMETHEUS_USERNAME and PROMETHEUS_PASSWORD, or PROMETHEUS_TOKEN',
      headers: authorization ? { authorization } : {},
    });
  }

  async instant(query: string, signal: AbortSignal): Promise<Sample[]> {
    const { data } = await this.backend.json('/api/v1/query', instantSchema, { query: { query }, signal });
    return data.result
      .map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }))
      .filter(({ value }) => Number.isFinite(value));
  }

  /** The steps are counted back from `to`, so that the last is the latest. */
  async range(query: string, from: number, to: number, stepMs: number, signal: AbortSignal): Promise<Line[]> {
    const start = to - Math.ceil((to - from) / stepMs) * stepMs;
    const asked = { query, start: start / 1000, end: to / 1000, step: stepMs / 1000 };
    const { data } = await this.backend.json('/api/v1/query_range', rangeSchema, { query: asked, signal });
    return data.result.map(({ metric, values }) => ({
      labels: metric,
      points: values
        .map(([at, value]) => ({ at: Math.round(at * 1000), value: Number(value) }))
        .filter(({ value }) => Number.isFinite(value)),
    }));
  }

  /** Some servers that speak this API have no rules at all. */
  async rules(signal: AbortSignal): Promise<Rule[]> {
    const reply = await this.backend.send('/api/v1/rules', { query: { type: 'alert' }, allow: [404], signal });
    const groups = reply.status === 404 ? [] : this.backend.parse(reply, rulesSchema).data.groups;
    return groups.flatMap(({ rules }) => rules).filter(({ type }) => type === 'alerting');
  }
}
