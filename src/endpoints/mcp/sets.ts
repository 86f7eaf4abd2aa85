import { splitList } from '../../platform/config/setting.ts';
import { Problem } from '../../platform/problem.ts';
import { catalogTools } from './catalog.ts';
import { graphTools } from './graph.ts';
import { memoryTools } from './memory.ts';
import { searchTool } from './search.ts';
import type { ToolSet } from './tool.ts';
import { watchTools } from './watches.ts';

const SETS = new Map<string, ToolSet>(
  Object.entries({
    search: { tools: [searchTool()] },
    watches: watchTools,
    memory: memoryTools,
    catalog: catalogTools,
    graph: graphTools,
  }),
);

/**
 * `search`, plus the sets in a comma-separated list. Only `search` is on by default, since every tool costs a model
 * context.
 */
export function toolSets(list = '', deadlineMs?: number): ToolSet[] {
  return [...new Set(['search', ...splitList(list)])].map((name) => {
    if (name === 'search' && deadlineMs) return { tools: [searchTool(deadlineMs)] };
    const set = SETS.get(name);
    if (!set) throw new Problem('BAD_INPUT', `Unknown tool set: ${name}.`, `Sets: ${[...SETS.keys()].join(', ')}.`);
    return set;
  });
}
