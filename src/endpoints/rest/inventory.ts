import * as z from 'zod';
import {
  ListAreasDocument,
  ListCatalogBooksDocument,
  RefreshCatalogBooksDocument,
} from '../../generated/operations.ts';
import { defineRoute } from './route.ts';
import { backendProblem } from './wire.ts';

export const inventoryRoutes = [
  defineRoute({
    method: 'GET',
    path: '/catalog',
    summary: 'Lists the Kiwix books.',
    reply: z.object({
      count: z.int(),
      books: z.array(z.object({ name: z.string(), title: z.string(), summary: z.string() })),
      error: z.string().optional(),
    }),
    handle: ({ run }) =>
      run(ListCatalogBooksDocument, {}).then(
        ({ books }) => ({
          count: books?.length ?? 0,
          books: (books ?? []).map(({ id, title, summary }) => ({ name: id, title, summary })),
        }),
        (error) => ({ count: 0, books: [], error: backendProblem(error).text }),
      ),
  }),

  defineRoute({
    method: 'POST',
    path: '/catalog/refresh',
    summary: 'Reads the list of Kiwix books again. For operators.',
    reply: z.object({ status: z.enum(['refreshed', 'error']), count: z.int(), error: z.string().optional() }),
    handle: ({ run }) =>
      run(RefreshCatalogBooksDocument, {}).then(
        ({ booksRefresh }) => ({ status: 'refreshed' as const, count: booksRefresh?.length ?? 0 }),
        (error) => ({ status: 'error' as const, count: 0, error: backendProblem(error).text }),
      ),
  }),

  defineRoute({
    method: 'GET',
    path: '/areas',
    summary: "Lists Home Assistant's areas that have entities, with the names that they answer to.",
    reply: z.object({
      status: z.enum(['ok', 'error', 'not_configured']),
      areas: z.record(z.string(), z.object({ entity_count: z.int(), aliases: z.array(z.string()) })),
    }),
    async handle({ run }) {
      try {
        const areas = ((await run(ListAreasDocument, {})).rooms ?? [])
          .filter(({ entities }) => entities.length > 0)
          .sort((a, b) => (a.id < b.id ? -1 : 1))
          .map(({ id, name, aliases, entities }) => [
            id,
            {
              entity_count: entities.length,
              aliases: [...new Set([name, ...aliases].map((each) => each.toLowerCase()))],
            },
          ]);
        return { status: 'ok' as const, areas: Object.fromEntries(areas) };
      } catch (error) {
        const off = backendProblem(error).code === 'NOT_CONFIGURED';
        return { status: off ? ('not_configured' as const) : ('error' as const), areas: {} };
      }
    },
  }),
];
