import { type Command, InvalidArgumentError } from 'commander';
import type { Run } from '../gateway/graph.ts';
import {
  ChangeCursorDocument,
  type ChangeLineFragment,
  ListChangesDocument,
  SummariseChangesDocument,
} from '../generated/operations.ts';
import { Problem } from '../platform/problem.ts';
import { printAnswer } from './style.ts';
import { print } from './terminal.ts';

interface Options {
  hours?: number;
  follow?: boolean;
  json?: boolean;
}

function parseHours(text: string): number {
  const hours = Number(text.replace(',', '.'));
  if (hours > 0 && Number.isFinite(hours)) return hours;
  throw new InvalidArgumentError('Give a number of hours above 0, such as 12 or 0.5.');
}

/** Oldest first, as they would have been followed. */
async function listed(run: Run, hours: number): Promise<ChangeLineFragment[]> {
  const all: ChangeLineFragment[] = [];
  for (let after: string | null | undefined, more = true; more; ) {
    const { nodes, pageInfo } = (await run(ListChangesDocument, { hours, after })).changes;
    all.push(...nodes);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return all.reverse();
}

const asLine = ({ at, source, summary }: ChangeLineFragment) =>
  `${new Date(at).toLocaleString('sv')}  ${source.padEnd(8)}  ${summary}`;

export const changesCommand = (program: Command) =>
  program
    .command('changes')
    .description('summarise what changed, or follow changes as they happen')
    .option('--hours <hours>', 'how far back to look (default: 24, or none with --follow)', parseHours)
    .option('-f, --follow', 'keep printing changes, without a gap if the server restarts')
    .option('--json', 'print each change as a line of JSON')
    .action(async ({ hours, follow, json }: Options) => {
      const { withGraph } = await import('./client.ts');
      const show = (change: ChangeLineFragment) => print(json ? JSON.stringify(change) : asLine(change));
      if (!follow) {
        const variables = { hours: hours ?? 24 };
        if (json) return (await withGraph((run) => listed(run, variables.hours))).forEach(show);
        return printAnswer((await withGraph((run) => run(SummariseChangesDocument, variables))).changeSummary.text);
      }
      const { followChanges } = await import('./follow.ts');
      const { server, after, past } = await withGraph(async (run, server) => {
        if (!server)
          throw new Problem(
            'UNREACHABLE',
            'There is no server to follow.',
            'Run `hearthgraph serve`, or set HEARTHGRAPH_URL.',
          );
        const { changeCursor } = await run(ChangeCursorDocument, {});
        return { server, after: changeCursor, past: hours ? await listed(run, hours) : [] };
      });
      past.forEach(show);
      // What came in between the two queries is in both the list and the replay.
      const shown = new Set(past.map(({ cursor }) => cursor));
      await followChanges(server, after, (change) => shown.has(change.cursor) || show(change));
    });
