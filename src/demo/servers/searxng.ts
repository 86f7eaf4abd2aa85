import { capitalised } from '../../platform/text/phrasing.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';

const ANGLES = ['an overview', 'a practical guide', 'common questions'];

const resultsFor = (query: string) =>
  ANGLES.map((angle, index) => ({
    url: `https://site${index + 1}.example/${encodeURIComponent(query.replaceAll(' ', '-'))}`,
    title: `${capitalised(query)}: ${angle}`,
    content: `A sample page that stands in for a web result about ${query}.`,
    engine: 'sample',
    engines: ['sample'],
    score: 1 / (index + 1),
    publishedDate: null,
  }));

/** SearXNG, with a made-up page for any question. */
export class SearxngStandIn extends StandIn {
  /** Replaces parts of each reply, such as `results`. */
  reply: Record<string, unknown> = {};

  constructor() {
    super((asked) => this.route(asked));
  }

  /** What was searched for, in order. */
  get queries(): string[] {
    return this.calls.flatMap((call) => new URL(call, this.url).searchParams.get('q') ?? []);
  }

  private route({ path, query }: Asked): Served {
    const q = query.get('q');
    if (path !== '/search') return { status: 404 };
    if (!q) return { status: 400, body: { error: 'No query' } };
    if (/(^|\s)!!/.test(q)) return { status: 302, headers: { location: `${this.url}/outside` } };
    const empty = { answers: [], corrections: [], infoboxes: [], suggestions: [], unresponsive_engines: [] };
    return { body: { query: q, results: resultsFor(q), ...empty, ...this.reply } };
  }
}
