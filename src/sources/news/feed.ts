import { createHash } from 'node:crypto';
import { type Clock, HOUR, SECOND } from '../../platform/clock.ts';
import { networkProblem, statusProblem } from '../../platform/network/backend-problems.ts';
import type { HttpClient, HttpReply } from '../../platform/network/http.ts';
import { Problem, type ProblemCode, tooSlow } from '../../platform/problem.ts';
import { webLink } from '../../platform/text/html.ts';
import { cut } from '../../platform/text/phrasing.ts';
import { within } from '../../platform/waiting.ts';
import type { FetchedHeadlines, Headline, NewsReader } from './model.ts';
import { parse } from './parsing/parser.ts';
import type { Entry } from './parsing/stories.ts';

/** Short enough that one hung feed leaves time to answer from the others. */
const TIMEOUT_MS = 4 * SECOND;
const MOST_REDIRECTS = 4;
const ACCEPT = 'application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5';

/** One feed, read directly. Its address may hold a token, so it goes by its title or its host. */
export class Feed implements NewsReader {
  private title = '';
  private headlines: Headline[] = [];
  private validators: Record<string, string> = {};
  private fetchedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly http: HttpClient,
    private readonly clock: Clock,
    private readonly address: string,
    private readonly givenName = '',
  ) {}

  private get name(): string {
    return this.givenName || this.title || new URL(this.address).hostname;
  }

  private get names() {
    return { label: `the feed "${this.name}"`, urlSetting: 'NEWS_FEEDS' };
  }

  private unreadable(code: ProblemCode, why: string): Problem {
    return new Problem(code, `Could not read ${this.names.label}: ${why}.`, 'Check its address in NEWS_FEEDS.');
  }

  async fetchHeadlines(signal: AbortSignal): Promise<FetchedHeadlines> {
    // Forget the last success, so that a failure of this fetch shows in health.
    this.fetchedAt = Number.NEGATIVE_INFINITY;
    const { reply, url } = await within(
      TIMEOUT_MS,
      () => tooSlow(`The feed "${this.name}"`),
      (timeout) => this.follow(new URL(this.address), AbortSignal.any([signal, timeout])),
    ).catch((error) => {
      throw networkProblem(this.names, error);
    });
    if (reply.status !== 304) await this.take(reply, url);
    this.fetchedAt = this.clock.now();
    return { headlines: this.headlines };
  }

  /** Feeds are other people's servers, so a recent fetch is proof enough. */
  async probe(signal: AbortSignal): Promise<undefined> {
    if (this.clock.now() - this.fetchedAt > HOUR) await this.fetchHeadlines(signal);
  }

  private async follow(url: URL, signal: AbortSignal, hops = 0): Promise<{ reply: HttpReply; url: URL }> {
    const headers = { accept: ACCEPT, 'accept-encoding': 'gzip, deflate', ...this.validators };
    const reply = await this.http.send(url, { headers, signal });
    const { status } = reply;
    const { location } = reply.headers;
    if (status < 300 || status === 304) return { reply, url };
    if (status >= 400 || !location)
      throw this.unreadable(statusProblem(this.names, status).code, `it answered HTTP ${status}`);
    const next = URL.canParse(location, url.href) && webLink(new URL(location, url).href);
    if (next && hops < MOST_REDIRECTS) return this.follow(new URL(next), signal, hops + 1);
    throw this.unreadable('MISCONFIGURED', `it redirects ${next ? 'too often' : 'away from the web'}`);
  }

  private async take({ body, headers }: HttpReply, url: URL): Promise<void> {
    const charset = /charset="?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1];
    const feed = await parse({ kind: 'feed', bytes: body, charset });
    if (!feed) throw this.unreadable('BAD_REPLY', 'it is not RSS, Atom or JSON Feed');
    this.title = cut(feed.title, 100, '…');
    const known = new Map(this.headlines.map((headline) => [headline.id, headline]));
    this.headlines = feed.entries.map((entry) => this.headlineOf(entry, url, known));
    const { etag, 'last-modified': modified } = headers;
    this.validators = { ...(etag && { 'if-none-match': etag }), ...(modified && { 'if-modified-since': modified }) };
  }

  private headlineOf(
    { title, summary, link, bases, publishedAt, ...entry }: Entry,
    url: URL,
    known: Map<string, Headline>,
  ): Headline {
    const id = createHash('sha256')
      .update(`${this.address}\n${entry.id ?? link ?? (title || summary)}`)
      .digest('hex')
      .slice(0, 16);
    const now = this.clock.now();
    // The feed's own password and query must not be carried into a relative link.
    const base = bases.reduce((outer, inner) => URL.parse(inner, outer)?.href ?? outer, url.origin + url.pathname);
    return {
      id,
      title: cut(title || summary, title ? 300 : 80, '…'),
      summary,
      feed: this.name,
      url: link && URL.canParse(link, base) ? webLink(new URL(link, base).href) : null,
      publishedAt: publishedAt !== undefined && publishedAt <= now ? publishedAt : (known.get(id)?.publishedAt ?? now),
      undated: publishedAt === undefined,
    };
  }
}
