import * as z from 'zod';
import { type Clock, SECOND } from '../../platform/clock.ts';
import { Backend, type Call } from '../../platform/network/backend.ts';
import { badReply, statusProblem } from '../../platform/network/backend-problems.ts';
import type { HttpClient, HttpReply } from '../../platform/network/http.ts';
import { lenientList } from '../../platform/network/schemas.ts';
import { pacer } from '../../platform/pacing.ts';
import { Problem } from '../../platform/problem.ts';
import { collapseSpace, webLink } from '../../platform/text/html.ts';
import { InFlight } from '../../platform/waiting.ts';
import { type FetchedHeadlines, type Headline, NEWS_FOR_MS, type NewsReader, summaryOf } from './model.ts';

/** The API cannot search, so this many stories are fetched and matched here. */
const WINDOW = 500;
/** Items carry whole articles; pages keep each reply well under the size limit. */
const PAGE_SIZE = 125;
/** Bounds on reading past the archives of new feeds. */
const MOST_PAGES = 40;
const PAGING_MS = 4 * SECOND;
const LABEL = 'user/-/label/';
const READ = 'user/-/state/com.google/read';

const links = z.array(z.object({ href: z.string() })).nullish();
const itemSchema = z.object({
  id: z.string(),
  title: z.string(),
  published: z.coerce.number(),
  crawlTimeMsec: z.coerce.number().optional(),
  categories: z.array(z.string()).catch([]),
  canonical: links,
  alternate: links,
  origin: z.object({ title: z.string() }).nullish(),
  summary: z.object({ content: z.string() }).nullish(),
});
const pageSchema = z.object({ items: lenientList(itemSchema), continuation: z.coerce.string().optional() });

// FreshRSS writes full-width look-alikes in place of entities. In titles, ？，； may be real CJK punctuation.
const restoreTitle = (title: string) => collapseSpace(title.replace(/[＆＜＞]/g, (mark) => mark.normalize('NFKC')));
const restoreFeedName = (name: string) => restoreTitle(name.replace(/[？／，；＼]/g, (mark) => mark.normalize('NFKC')));

function toHeadline(item: z.infer<typeof itemSchema>, now: number): Headline {
  const published = item.published * SECOND;
  return {
    id: item.id.slice(item.id.lastIndexOf('/') + 1),
    title: restoreTitle(item.title),
    summary: summaryOf(item.summary?.content ?? ''),
    feed: restoreFeedName(item.origin?.title ?? ''),
    url: webLink((item.canonical ?? item.alternate)?.[0]?.href),
    // A story dated in the future would otherwise stay the newest for days.
    publishedAt: published > now ? Math.min(item.crawlTimeMsec ?? now, now) : published,
    categories: item.categories.filter((each) => each.startsWith(LABEL)).map((each) => each.slice(LABEL.length)),
    read: item.categories.includes(READ),
  };
}

function explain({ status, body }: HttpReply): Problem | undefined {
  if (status !== 503 || !body.toString().startsWith('Service Unavailable!')) return undefined;
  const fix = "Allow API access in FreshRSS's authentication settings.";
  return new Problem('MISCONFIGURED', 'FreshRSS has its API turned off.', fix);
}

const tooManyOldPosts = () =>
  new Problem(
    'BACKEND_ERROR',
    "FreshRSS lists so many of a new feed's old posts first that some recent stories may be missing.",
    'Purge that feed in FreshRSS, or wait for newer stories.',
  );

export interface FreshRssAccount {
  url: string;
  user: string;
  password: string;
}

/** FreshRSS, through its Google Reader API. */
export class FreshRss implements NewsReader {
  private readonly backend: Backend;
  private readonly logins = new InFlight<string>();
  private token?: string;

  constructor(
    http: HttpClient,
    private readonly clock: Clock,
    private readonly account: FreshRssAccount,
  ) {
    this.backend = new Backend(http, {
      label: 'FreshRSS',
      urlSetting: 'FRESHRSS_URL',
      credentials: "FRESHRSS_USER and FRESHRSS_API_PASSWORD, which is the profile's API password and not the web one",
      url: `${account.url.replace(/\/(api(\/greader\.php)?|i)$/, '')}/api/greader.php`,
      // Under the answer's deadline, so that a hung FreshRSS leaves time to answer from NEWS_FEEDS.
      timeoutMs: 6 * SECOND,
      explain,
    });
  }

  /** The API orders by time of fetching, so a new feed's old posts come first. They do not count towards the window. */
  async fetchHeadlines(signal: AbortSignal): Promise<FetchedHeadlines> {
    const headlines = new Map<string, Headline>();
    let continuation: string | undefined;
    let [current, archived] = [0, 0];
    const stopAt = this.clock.elapsed() + PAGING_MS;
    for (let pages = 1; current < WINDOW; pages++) {
      const query = { output: 'json', n: PAGE_SIZE, c: continuation };
      const page = await this.read('/stream/contents/user/-/state/com.google/reading-list', pageSchema, {
        query,
        signal,
      });
      const pause = pacer();
      for (const item of page.items) {
        headlines.set(item.id, toHeadline(item, this.clock.now()));
        if ((item.crawlTimeMsec ?? 0) - item.published * SECOND > NEWS_FOR_MS) archived++;
        else current++;
        await pause();
      }
      continuation = page.continuation;
      if (!continuation || page.items.length === 0) break;
      if (current < WINDOW && current + archived >= WINDOW && (pages >= MOST_PAGES || this.clock.elapsed() > stopAt))
        return { headlines: [...headlines.values()], shortfall: tooManyOldPosts() };
    }
    return { headlines: [...headlines.values()] };
  }

  async probe(signal: AbortSignal): Promise<undefined> {
    await this.read('/user-info', z.object({ userName: z.string() }), { query: { output: 'json' }, signal });
  }

  private async read<T>(path: string, schema: z.ZodType<T>, call: Call): Promise<T> {
    const hadToken = this.token !== undefined;
    this.token ??= await this.logins.share('login', call.signal, (signal) => this.logIn(signal));
    const headers = { authorization: `GoogleLogin auth=${this.token}` };
    const reply = await this.backend.send(`/reader/api/0${path}`, { ...call, headers, allow: [401] });
    if (reply.status !== 401) return this.backend.parse(reply, schema);
    this.token = undefined;
    if (hadToken) return this.read(path, schema, call);
    const fix = 'Let the proxy in front of FreshRSS pass on the Authorization header.';
    throw new Problem('MISCONFIGURED', 'FreshRSS accepted the login but refused its token.', fix);
  }

  private async logIn(signal: AbortSignal): Promise<string> {
    const reply = await this.backend.send('/accounts/ClientLogin', {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams({ Email: this.account.user, Passwd: this.account.password }).toString(),
      allow: [400],
      signal,
    });
    // A malformed user name gets 400.
    if (reply.status === 400) throw statusProblem(this.backend.options, 401);
    const token = /^Auth=(\S+)/m.exec(reply.body.toString())?.[1];
    if (!token) throw badReply(this.backend.options, 'no token');
    return token;
  }
}
