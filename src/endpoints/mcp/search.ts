import * as z from 'zod';
import { AskToCiteDocument } from '../../generated/operations.ts';
import { withLinks } from '../citations.ts';
import { describeSearch } from '../search-description.ts';
import { defineTool } from './tool.ts';

export const searchTool = (deadlineMs?: number) =>
  defineTool({
    name: 'search',
    readOnly: true,
    structured: true,
    describe: async (run) => (await describeSearch(run)).description,
    input: z.object({
      query: z.string(),
      source: z.string().default('auto').describe('auto, one source, or fusion'),
      fusion_sources: z.array(z.string()).optional().describe('With fusion: the sources to ask'),
    }),
    // Models send null or a blank for what they leave out, and sometimes a capital, or a list written as a string.
    repairInput: ({ source, fusion_sources: list, ...rest }) => ({
      ...rest,
      source: typeof source === 'string' ? source.trim().toLowerCase() || undefined : (source ?? undefined),
      fusion_sources: typeof list === 'string' ? (list.match(/[\w-]+/g) ?? []) : (list ?? undefined),
    }),
    async call({ query, source, fusion_sources }, run) {
      return withLinks(
        (await run(AskToCiteDocument, { query, source, fusionSources: fusion_sources, deadlineMs })).search,
      );
    },
  });
