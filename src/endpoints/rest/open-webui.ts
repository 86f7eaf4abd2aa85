import * as z from 'zod';
import { AskInFullDocument, AskToCiteDocument } from '../../generated/operations.ts';
import { version } from '../../platform/package.ts';
import { secretIn } from '../../platform/text/secrets.ts';
import { MAX_QUESTION_CHARS } from '../../search/model.ts';
import { withLinks } from '../citations.ts';
import { describeSearch } from '../search-description.ts';
import { defineRoute } from './route.ts';

const question = z.string().max(MAX_QUESTION_CHARS);

export const openWebUiRoutes = [
  defineRoute({
    method: 'GET',
    path: '/tool/openapi.json',
    summary:
      'The spec of a tool server at /tool, with `search` alone. Open WebUI makes a tool of every operation that it sees.',
    reply: z.looseObject({ openapi: z.string() }),
    async handle({ run }) {
      const { description, names } = await describeSearch(run);
      const properties = {
        query: { type: 'string', description: "The user's question" },
        source: { type: 'string', enum: ['auto', ...names], default: 'auto' },
      };
      const schema = { type: 'object', properties, required: ['query'] };
      const post = {
        operationId: 'search_homelab',
        description,
        requestBody: { required: true, content: { 'application/json': { schema } } },
        responses: { 200: { description: 'The answer.' } },
      };
      return { openapi: '3.1.0', info: { title: 'Hearthgraph', version }, paths: { '/search': { post } } };
    },
  }),

  defineRoute({
    method: 'POST',
    path: '/tool/search',
    summary: 'Answers a question for a model: the text, links to what it quotes, and nothing else to spend tokens on.',
    body: z.object({ query: question, source: z.string().nullish() }),
    reply: z.object({ result: z.string() }),
    handle: async ({ body: { query, source }, run }) => ({
      result: withLinks((await run(AskToCiteDocument, { query, source: source || 'auto' })).search),
    }),
  }),

  defineRoute({
    method: 'POST',
    path: '/web-search',
    summary:
      "Open WebUI's external web search. The first result is the whole answer, failures included; its evidence follows.",
    body: z.object({ query: question, count: z.int().nullish() }),
    reply: z.array(z.object({ link: z.string(), title: z.string(), snippet: z.string() })),
    async handle({ body: { query, count }, run, request }) {
      const { text, sections } = (await run(AskInFullDocument, { query })).search;
      const hits = sections
        .flatMap(({ results }) => results)
        .flatMap(({ url, title, snippet }) => (url ? [{ link: url, title, snippet }] : []));
      // An answer drawn from several things is cited as ours, and not as any one of them.
      const sole = sections.length === 1 && sections[0]?.results.length === 1 ? hits[0] : undefined;
      const own = {
        link: `${request.baseUrl}/#/ask?q=${secretIn(query) ? '' : encodeURIComponent(query.toWellFormed())}`,
        title: 'Hearthgraph',
      };
      const all = [{ ...(sole ?? own), snippet: text }, ...hits];
      const distinct = all.filter(({ link }, index) => all.findIndex((each) => each.link === link) === index);
      return distinct.slice(0, Math.max(1, count ?? 3));
    },
  }),
];
