// The catalog in words, for the MCP tools and the command line alike.
import type { Run } from '../gateway/graph.ts';
import {
  CatalogGetForToolsDocument,
  CatalogListForToolsDocument,
  type CatalogOutcomeFragment,
  CatalogSearchForToolsDocument,
  type CatalogSearchForToolsQueryVariables,
} from '../generated/operations.ts';
import { plural } from '../platform/text/phrasing.ts';
import { cutToTokens } from '../platform/text/search-budget.ts';
import { accepted } from './memory-text.ts';

const DETAIL_TOKENS = 800;

export const VIEWS = ['slice', 'template', 'curl', 'inputs', 'card'] as const;
const FORMATS = { template: 'HTTP', curl: 'CURL', inputs: 'INPUTS' } as const;

const lines = (...parts: Array<string | false | null | undefined>) => parts.filter(Boolean).join('\n');

export async function sourcesText(run: Run): Promise<string> {
  const { catalogSources, catalogProfiles } = await run(CatalogListForToolsDocument, {});
  const described = catalogSources.map(({ name, title, version, callableCount, error }) => {
    const about = [title, version].filter(Boolean).join(' ');
    return `${name}: ${plural(callableCount, 'callable')}${about && ` (${about})`}${error ? `. The last try failed: ${error}` : ''}`;
  });
  return lines(...described, `Profiles: ${catalogProfiles.join(', ') || 'none, so nothing can be called'}.`);
}

export async function hitsText(
  run: Run,
  search: CatalogSearchForToolsQueryVariables,
  cursorName: string,
): Promise<string> {
  const { nodes, pageInfo, notice } = (await run(CatalogSearchForToolsDocument, search)).catalogSearch;
  const more = pageInfo.hasNextPage && `More: ${cursorName} ${pageInfo.endCursor}`;
  return lines(nodes.length === 0 && 'Nothing matches.', ...nodes.map(({ card }) => card), more, notice);
}

export async function detailText(run: Run, ids: string[], view: (typeof VIEWS)[number]): Promise<string> {
  const tokenBudget = Math.max(300, Math.floor(DETAIL_TOKENS / ids.length));
  const isTemplate = view !== 'card' && view !== 'slice';
  const texts = ids.map(async (id) => {
    const { callable } = await run(CatalogGetForToolsDocument, {
      id,
      tokenBudget,
      slice: view === 'slice',
      template: isTemplate,
      format: isTemplate ? FORMATS[view] : undefined,
    });
    if (!callable) return `No callable has the id ${id}. Take one from a search.`;
    const notes = callable.memories
      .filter(({ warning }) => !warning)
      .map(({ text }) => `Noted: ${cutToTokens(text, 60)}`);
    return lines(callable[isTemplate ? 'template' : view], ...notes);
  });
  return (await Promise.all(texts)).join('\n\n');
}

export function outcomeText(outcome: CatalogOutcomeFragment): string {
  const { source, added, changed, removed } = accepted(outcome);
  const size = plural(source?.callableCount ?? 0, 'callable');
  return lines(
    `${source?.name} has ${size}: ${added} added, ${changed} changed, ${removed} removed.`,
    ...(source?.warnings ?? []),
  );
}
