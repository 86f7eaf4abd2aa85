import * as z from 'zod';
import { MINUTE, SECOND } from '../platform/clock.ts';
import type { Platform } from '../platform/module.ts';
import { Problem, toProblem } from '../platform/problem.ts';
import type { Concern } from '../sources/concern.ts';
import type { Found } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { type Info, infoSchema, ownSelections, selectionsFor } from './contract.ts';
import { Endpoint, OFFER_SUFFIX } from './endpoint.ts';
import type { RemoteItems } from './items.ts';
import { type Link, remoteSource } from './source.ts';

const FIRST_RETRY_MS = SECOND / 2;
const LONGEST_RETRY_MS = 10 * SECOND;

export interface PeerContext extends Pick<Platform, 'clock' | 'http' | 'log'> {
  sources: SourceSet;
  items: RemoteItems;
  /** Throws a Problem if the schema cannot join the graph. */
  admit(peer: Peer, sdl: string): Promise<void>;
}

/** One remote subgraph, polled so that it joins when it is up and its schema changes are picked up. */
export class Peer {
  /** Why it is left out, or was last not reached. */
  problem?: Problem;
  private sdl?: string;
  private info?: Info;
  private failures = 0;
  private timer?: NodeJS.Timeout;
  private readonly stopping = new AbortController();
  private readonly link: Link;

  constructor(
    readonly endpoint: Endpoint,
    private readonly context: PeerContext,
    readonly own?: Link['own'],
  ) {
    const { name, url, key, locale } = endpoint;
    const { http, clock, items, sources } = context;
    const offer = own ? new Endpoint(http, name, url + OFFER_SUFFIX, key, locale) : endpoint;
    this.link = {
      endpoint: offer,
      selections: own ? ownSelections() : {},
      items,
      clock,
      own,
      info: () => this.info,
    };
    // One of our own sources is added at once, so that while it is down its questions report the outage.
    if (own) sources.add(remoteSource(this.link));
  }

  /** Never rejects. */
  async refresh(): Promise<void> {
    const { signal } = this.stopping;
    try {
      await this.visit(signal);
      if (this.problem || !this.timer) this.context.log.info(`The remote subgraph ${this.endpoint.name} has joined.`);
      [this.problem, this.failures] = [undefined, 0];
    } catch (error) {
      const problem = toProblem(error);
      if (!signal.aborted && problem.message !== this.problem?.message) this.context.log.warn(problem.text);
      this.problem = problem;
    }
    // A source that has only just started may not know its names yet.
    const isSettled = !this.problem && (!this.own?.connection?.vocabulary || !!this.info?.names?.length);
    const wait = isSettled ? MINUTE : Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    clearTimeout(this.timer);
    if (!signal.aborted) this.timer = setTimeout(() => this.refresh(), wait);
  }

  /** Until it has joined, nobody knows whether it is a source with something to report. */
  async unknownConcerns(): Promise<Found<Concern[]>> {
    if (this.own || this.sdl !== undefined) return { value: [] };
    const waiting = new Problem(
      'UNREACHABLE',
      `The remote subgraph ${this.endpoint.name} has not joined yet.`,
      'Try again in a moment.',
    );
    return { value: [], shortfall: this.problem ?? waiting };
  }

  stop(): void {
    this.stopping.abort();
    clearTimeout(this.timer);
  }

  private async visit(signal: AbortSignal): Promise<void> {
    const { link, own, context } = this;
    const sdl = own
      ? this.sdl
      : (await this.endpoint.read('{ _service { sdl } }', z.object({ sdl: z.string() }), {}, signal)).sdl;
    const isNewSchema = sdl !== undefined && sdl !== this.sdl;
    if (isNewSchema) {
      await context.admit(this, sdl);
      link.selections = selectionsFor(sdl);
    }
    const { sourceInfo, sourceSearch } = link.selections;
    if (sourceInfo && sourceSearch) {
      const info = await link.endpoint.read(`{ sourceInfo ${sourceInfo} }`, infoSchema, {}, signal);
      const [was, is] = [this.info, info].map((each) => JSON.stringify({ ...each, names: null }));
      // An unchanged list stays the same array, which is how the router knows to keep its index.
      if (JSON.stringify(info) !== JSON.stringify(this.info)) this.info = info;
      if (!own && (isNewSchema || was !== is)) context.sources.add(remoteSource(link));
    }
    this.sdl = sdl;
  }
}
