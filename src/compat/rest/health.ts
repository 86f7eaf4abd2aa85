import { z } from 'zod';
import { CheckHealthDocument, type CheckHealthQuery } from '../../generated/operations.ts';
import { defineRoute } from './route.ts';

type SourceHealth = CheckHealthQuery['health']['sources'][number];

const sourceSchema = z.looseObject({ status: z.string(), error: z.string().optional() });

function toSource({ status, problem, facts }: SourceHealth): z.infer<typeof sourceSchema> {
  if (status === 'ERROR') return { status: 'error', error: `${problem?.message} ${problem?.fix}` };
  const told = facts.map(({ name, value }) => [name, /^\d+$/.test(value) ? Number(value) : value]);
  return { status: status.toLowerCase(), ...Object.fromEntries(told) };
}

export const healthRoutes = [
  defineRoute({
    method: 'GET',
    path: '/health',
    summary: 'Reports on each backend. It is 200, and quick, whatever state they are in.',
    public: true,
    reply: z
      .object({
        status: z.literal('ok'),
        kiwix_books_loaded: z.int(),
        cache_entries: z.int(),
        cache_max_size: z.int(),
        sources: z.record(z.string(), sourceSchema),
      })
      .partial(),
    async handle({ run, request }) {
      if (!request.identity) return { status: 'ok' as const };
      const { health } = await run(CheckHealthDocument, {});
      const sources = Object.fromEntries(health.sources.map((source) => [source.name, toSource(source)]));
      return {
        status: 'ok' as const,
        kiwix_books_loaded: Number(sources.kiwix?.books ?? 0),
        cache_entries: health.cache.entries,
        cache_max_size: health.cache.maxSize,
        sources,
      };
    },
  }),
];
