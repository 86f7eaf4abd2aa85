import * as z from 'zod';
import {
  AddWatchForToolsDocument,
  ListWatchesForToolsDocument,
  PauseWatchForToolsDocument,
  RemoveWatchForToolsDocument,
  ResumeWatchForToolsDocument,
  type WatchLineFragment,
  type WatchOutcomeFragment,
} from '../../generated/operations.ts';
import { Problem } from '../../platform/problem.ts';
import { defineTool, type ToolSet } from './tool.ts';

const STANDS: Record<WatchLineFragment['status'], string> = {
  CLEAR: 'It does not hold now.',
  HOLDING: 'It is true now, but not yet for long enough.',
  FIRING: 'It holds now.',
  UNKNOWN: 'It cannot be judged at the moment.',
  PAUSED: 'It is paused.',
};

const ACTIONS = {
  pause: PauseWatchForToolsDocument,
  resume: ResumeWatchForToolsDocument,
  remove: RemoveWatchForToolsDocument,
};

const inWords = ({ id, understood, correction, status, reason, scheduled }: WatchLineFragment) =>
  scheduled && status !== 'PAUSED'
    ? `Watch ${id}: ${understood}.`
    : `Watch ${id}: ${understood}. ${STANDS[status]}${status === 'PAUSED' ? '' : ` ${reason}`}${correction ? ` ${correction}` : ''}`;

function accepted({ watch, userErrors }: WatchOutcomeFragment): WatchLineFragment {
  if (watch) return watch;
  throw new Problem('BAD_INPUT', userErrors.map(({ message }) => message).join(' '), 'Nothing was changed.');
}

export const watchTools: ToolSet = {
  instructions: 'To be told later when something becomes true, use watch_add. search never sets an alert.',
  tools: [
    defineTool({
      name: 'watch_add',
      readOnly: false,
      describe: () => 'Sets a standing alert that notifies the user when a condition becomes true, and when it clears.',
      input: z.object({
        condition: z.string().describe('Such as "a door opens at night" or "every day at 7 send me the weather"'),
      }),
      async call(variables, run) {
        const watch = accepted((await run(AddWatchForToolsDocument, variables)).outcome);
        const where =
          watch.channels.length > 0
            ? `Alerts go to ${watch.channels.join(', ')}.`
            : 'No notification channel is configured, so alerts show only on the dashboard and the subscription.';
        return `${inWords(watch)} ${where}`;
      },
    }),
    defineTool({
      name: 'watch_list',
      readOnly: true,
      describe: () => 'Lists the standing alerts, with their ids and whether each holds now.',
      input: z.object({}),
      async call(_, run) {
        const { watches } = await run(ListWatchesForToolsDocument, {});
        return watches.map(inWords).join('\n') || 'There are no watches.';
      },
    }),
    defineTool({
      name: 'watch_change',
      readOnly: false,
      describe: () => 'Pauses, resumes or removes a standing alert.',
      input: z.object({ id: z.string(), action: z.enum(['pause', 'resume', 'remove']) }),
      repairInput: ({ id, ...rest }) => ({ ...rest, id: typeof id === 'number' ? String(id) : id }),
      async call({ id, action }, run) {
        const watch = accepted((await run(ACTIONS[action], { id })).outcome);
        return action === 'remove' ? `Removed watch ${watch.id}: ${watch.understood}.` : inWords(watch);
      },
    }),
  ],
};
