import { DateTime } from 'luxon';
import * as z from 'zod';
import { Backend } from '../../platform/network/backend.ts';
import { statusProblem } from '../../platform/network/backend-problems.ts';
import type { HttpClient, HttpReply } from '../../platform/network/http.ts';
import { lenientList, orNull } from '../../platform/network/schemas.ts';
import { Problem } from '../../platform/problem.ts';
import { collapseSpace, htmlToText, webLink } from '../../platform/text/html.ts';
import { refusalToSend } from '../../platform/text/secrets.ts';
import type { WebReply, WebResult } from './model.ts';

const text = orNull(z.string()).transform((value) => htmlToText(value ?? ''));

const CLOCK_LABEL = 'The time: ';
/**
 * SearXNG offers the caller's address, its browser or the time on a single keyword. Each is kept only if the question
 * asks for it.
 */
const VOLUNTEERED: Array<[answer: RegExp, question: RegExp]> = [
  [/^Your IP is|^(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]*(?::[\da-f]*){3,7}|::1)$/i, /^(?:.*\bmy )?ip(?: address)?\W*$/i],
  [/^Your user-agent is|^Hearthgraph\//i, /^(?:.*\bmy )?user.agent\W*$/i],
  [
    new RegExp(`^${CLOCK_LABEL}`),
    /\bwhat time is it\b|^(?:what(?:'s| is) )?(?:the )?(?:current |local )?time(?: now| in .+)?\W*$/i,
  ],
];

const answerSchema = z.union([
  z.string(),
  z
    .object({ answer: z.string(), engine: z.string().nullish() })
    .transform(({ answer, engine }) => (/time_zone/.test(engine ?? '') ? `${CLOCK_LABEL}${answer}` : answer)),
  z
    .object({ translations: z.array(z.object({ text })) })
    .transform(({ translations }) => translations.map((each) => each.text).join(', ')),
]);

const replySchema = z.object({
  results: lenientList(z.object({ url: z.string(), title: text, content: text, publishedDate: z.string().nullish() })),
  answers: lenientList(answerSchema).catch([]),
  infoboxes: lenientList(
    z.object({
      infobox: text,
      content: text,
      id: z.string().nullish(),
      urls: z.array(z.object({ url: z.string() })).nullish(),
    }),
  ).catch([]),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

function explain({ status }: HttpReply): Problem | undefined {
  if (status === 403) {
    const fix = "Add json to search.formats in SearXNG's settings.yml, and restart it.";
    return new Problem('MISCONFIGURED', 'SearXNG does not allow JSON replies.', fix);
  }
  if (status === 429) {
    const fix = 'Turn off server.limiter, or list this server under pass_ip in limiter.toml.';
    return new Problem('RATE_LIMITED', "SearXNG's limiter is refusing searches.", fix);
  }
  return undefined;
}

/** A leading `!`, `:` or `<` is a command to SearXNG, and `!!` sends the question to an outside site. */
const asPlainWords = (query: string) => collapseSpace(query.replace(/(?<=^|[\s\p{Cc}])(?:[!:<]+)/gu, ''));

function resultOf(title: string, snippet: string, address?: string | null, date?: string | null): WebResult[] {
  const url = webLink(address);
  const publishedAt = date ? DateTime.fromISO(date, { zone: 'utc' }).toMillis() || null : null;
  return url ? [{ title: title || url, snippet, url, publishedAt }] : [];
}

export class SearxngClient {
  private readonly backend: Backend;

  constructor(http: HttpClient, url: string, timeoutMs: number) {
    // The limiter takes a request with no Accept-Language for a bot's.
    const headers = { 'accept-language': 'en', accept: 'application/json, text/html' };
    const names = { label: 'SearXNG', urlSetting: 'SEARXNG_URL' };
    this.backend = new Backend(http, { ...names, url: url.replace(/\/search$/, ''), timeoutMs, headers, explain });
  }

  async search(query: string, signal?: AbortSignal): Promise<WebReply> {
    const q = asPlainWords(query);
    // Checked here too, because `webResults` and a model's rewording bypass `SourceAsker`.
    const refusal = refusalToSend(query);
    if (refusal) throw refusal;
    if (!q) return { directAnswers: [], results: [] };
    const reply = await this.backend.json('/search', replySchema, { query: { q, format: 'json' }, signal });
    const results = [
      ...reply.infoboxes.flatMap((box) => resultOf(box.infobox, box.content, webLink(box.id) ?? box.urls?.[0]?.url)),
      ...reply.results.flatMap((result) => resultOf(result.title, result.content, result.url, result.publishedDate)),
    ];
    const directAnswers = reply.answers
      .map(collapseSpace)
      .filter((answer) => answer && VOLUNTEERED.every(([kind, asks]) => !kind.test(answer) || asks.test(q)));
    if (results.length + directAnswers.length === 0 && reply.unresponsive_engines.length > 0) {
      const engines = reply.unresponsive_engines.map(([engine, reason]) => `${engine} (${reason})`).join(', ');
      const fix = 'Try again in a few minutes, or enable more engines in SearXNG.';
      throw new Problem('BACKEND_ERROR', `SearXNG's engines failed: ${engines}.`, fix);
    }
    return { directAnswers, results };
  }

  /** A search for nothing asks no engine: 400 shows that JSON is allowed, which /healthz cannot. */
  async probe(signal: AbortSignal): Promise<void> {
    const reply = await this.backend.send('/search', { query: { format: 'json' }, allow: [400], signal });
    if (!reply.body.toString().trimStart().startsWith('{')) throw statusProblem(this.backend.options, reply.status);
  }
}
