import * as z from 'zod';
import { AskDocument, ListSourcesDocument } from '../../generated/operations.ts';
import { MAX_LABEL_CHARS, MAX_QUESTION_CHARS } from '../../search/model.ts';
import { defineRoute } from './route.ts';

export const searchRoutes = [
  defineRoute({
    method: 'POST',
    path: '/search',
    summary: 'Answers a question. A failure is worded in `result`, with status 200.',
    body: z.object({
      query: z.string().max(MAX_QUESTION_CHARS),
      source: z.string().default('auto'),
      fusion_sources: z.array(z.string()).nullish(),
      conversation: z.string().max(MAX_LABEL_CHARS).nullish(),
      room: z.string().max(MAX_LABEL_CHARS).nullish(),
    }),
    reply: z.object({
      query: z.string(),
      source_used: z.string(),
      result: z.string(),
      success: z.boolean(),
      cached: z.boolean(),
      error: z.string().nullable(),
    }),
    async handle({ body: { query, source, fusion_sources, conversation, room }, run }) {
      const { text, sourceUsed, success, cached } = (
        await run(AskDocument, { query, source, fusionSources: fusion_sources, conversation, room })
      ).search;
      return { query, source_used: sourceUsed, result: text, success, cached, error: success ? null : text };
    },
  }),

  defineRoute({
    method: 'GET',
    path: '/sources',
    summary: 'Lists what `source` may be.',
    reply: z.object({ sources: z.array(z.string()) }),
    async handle({ run }) {
      const { sources } = await run(ListSourcesDocument, {});
      return { sources: [...sources.map(({ name }) => name), 'fusion', 'auto'] };
    },
  }),
];
