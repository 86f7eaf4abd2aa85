import { SECOND } from '../../platform/clock.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';

export interface SampleStory {
  title: string;
  feed: string;
  html: string;
  publishedAt: number;
  fetchedAt?: number;
  category?: string;
  read?: boolean;
}

const UNAUTHORIZED: Served = { status: 401, headers: { 'google-bad-token': 'true' }, body: 'Unauthorized!' };
const fullWidth = (text: string, marks: RegExp) =>
  text.replace(marks, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));

const toItem = ({ title, feed, html, publishedAt, fetchedAt, category, read }: SampleStory, number: number) => ({
  id: `tag:google.com,2005:reader/item/${number.toString(16).padStart(16, '0')}`,
  crawlTimeMsec: String(fetchedAt ?? publishedAt),
  published: Math.floor(publishedAt / SECOND),
  title: fullWidth(title, /[&<>]/g),
  canonical: [{ href: `https://news.example/story/${number}` }],
  categories: [
    'user/-/state/com.google/reading-list',
    `user/-/label/${category ?? 'Uncategorized'}`,
    ...(read ? ['user/-/state/com.google/read'] : []),
  ],
  origin: { streamId: 'feed/1', title: fullWidth(feed, /[&<>?/,;]/g) },
  summary: { content: html },
});

/** FreshRSS's Reader API. Stories are held in the order that they were fetched, oldest first. */
export class FreshRssStandIn extends StandIn {
  readonly user = 'sample';
  readonly password = 'sample-api-password';
  token = 'sample/0000';

  constructor(public stories: SampleStory[]) {
    super((asked) => this.route(asked));
  }

  private route({ path, query, headers, body }: Asked): Served {
    if (path === '/api/greader.php/accounts/ClientLogin') {
      const form = new URLSearchParams(body);
      const accepted = form.get('Email') === this.user && form.get('Passwd') === this.password;
      return accepted ? { body: `SID=${this.token}\nLSID=null\nAuth=${this.token}\n` } : UNAUTHORIZED;
    }
    if (headers.authorization !== `GoogleLogin auth=${this.token}`) return UNAUTHORIZED;
    if (path.endsWith('/user-info')) return { headers: { 'content-type': 'text/html' }, body: { userName: this.user } };
    if (!path.endsWith('/reading-list')) return { status: 400, body: 'Bad Request!' };
    const end = Number(query.get('c') ?? this.stories.length);
    const start = Math.max(0, end - Number(query.get('n') ?? 20));
    const items = this.stories.slice(start, end).map((story, index) => toItem(story, start + index + 1));
    return { body: { items: items.reverse(), continuation: start > 0 ? String(start) : undefined } };
  }
}
