import { createInterface } from 'node:readline';
import { Backend, validated } from '../../platform/network/backend.ts';
import { type BackendNames, badReply, statusProblem } from '../../platform/network/backend-problems.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import { Problem } from '../../platform/problem.ts';
import type { EngineAddress } from './addresses.ts';
import { type EngineEvent, eventSchema, type Inspection, infoSchema, inspectionSchema, listSchema } from './wire.ts';

/** Health checks run as `exec` events, which would drown these. */
const FILTERS = JSON.stringify({
  type: ['container'],
  event: 'create start kill die stop oom pause unpause rename update destroy remove health_status'.split(' '),
});

/** The calls that are made of one engine. All are GETs. */
export class EngineClient {
  private readonly backend: Backend;
  /** Engines refuse API versions that are too old or too new, so each is called with its own. */
  private prefix = '';

  constructor(
    private readonly http: HttpClient,
    private readonly address: EngineAddress,
    private readonly names: BackendNames,
  ) {
    this.backend = new Backend(http, { ...names, url: address.url, explain: ({ status }) => this.forbidden(status) });
  }

  async ping(signal: AbortSignal): Promise<void> {
    const { headers, body } = await this.backend.send('/_ping', this.call(signal));
    if (body.toString().trim() !== 'OK') throw badReply(this.names);
    this.prefix = /^\d+\.\d+$/.test(String(headers['api-version'])) ? `/v${headers['api-version']}` : '';
  }

  /** The machine's own name, unless a proxy keeps that back. */
  async hostName(signal: AbortSignal): Promise<string | null> {
    const reply = await this.backend.send(`${this.prefix}/info`, { ...this.call(signal), allow: [403, 404] });
    return reply.status < 300 ? this.backend.parse(reply, infoSchema).Name : null;
  }

  list(signal: AbortSignal) {
    return this.backend.json(`${this.prefix}/containers/json`, listSchema, { ...this.call(signal), query: { all: 1 } });
  }

  /** Undefined if the container is gone. */
  async inspect(engineId: string, signal: AbortSignal): Promise<Inspection | undefined> {
    const path = `${this.prefix}/containers/${encodeURIComponent(engineId)}/json`;
    const reply = await this.backend.send(path, { ...this.call(signal), allow: [404] });
    return reply.status === 404 ? undefined : this.backend.parse(reply, inspectionSchema);
  }

  /** The events that the engine remembers from this time on, and then each as it happens, until the stream is cut. */
  async events(since: number, signal: AbortSignal): Promise<AsyncIterable<EngineEvent>> {
    const query = new URLSearchParams({ since: String(Math.max(1, Math.floor(since / 1000))), filters: FILTERS });
    const reply = await this.http.open(new URL(`${this.address.url}${this.prefix}/events?${query}`), this.call(signal));
    const status = reply.statusCode ?? 0;
    if (status !== 200) throw this.forbidden(status) ?? statusProblem(this.names, status);
    const { names } = this;
    const lines = createInterface({ input: reply })[Symbol.asyncIterator]();
    return (async function* () {
      for await (const line of lines) if (line) yield validated(names, eventSchema, JSON.parse(line));
    })();
  }

  private call(signal: AbortSignal) {
    return { socketPath: this.address.socketPath, signal };
  }

  private forbidden(status: number): Problem | undefined {
    const fix = 'Give its socket proxy CONTAINERS=1, EVENTS=1 and PING=1.';
    return status === 403
      ? new Problem('UNAUTHORIZED', `${this.names.label} refused access (HTTP 403).`, fix)
      : undefined;
  }
}
