import type { Run } from '../gateway/graph.ts';
import {
  AddWatchForToolsDocument,
  EditWatchDocument,
  ListWatchesForToolsDocument,
  PauseWatchForToolsDocument,
  RemoveWatchForToolsDocument,
  ResumeWatchForToolsDocument,
  SnoozeWatchDocument,
  SuggestWatchesDocument,
  type WatchLineFragment,
  type WatchOutcomeFragment,
} from '../generated/operations.ts';
import { Problem } from '../platform/problem.ts';
import { withGraph } from './client.ts';
import { print } from './terminal.ts';

interface Delivery {
  channel?: string[];
  urgent?: boolean;
}

const MINUTES_IN = { m: 1, h: 60, d: 1440 };

function asLines({ id, status, scheduled, snoozedUntil, understood, reason, correction }: WatchLineFragment): string {
  const stands = snoozedUntil ? 'snoozed' : scheduled && status !== 'PAUSED' ? 'scheduled' : status.toLowerCase();
  const until = snoozedUntil && `Until ${new Date(snoozedUntil).toLocaleString('sv').slice(0, -3)}.`;
  const notes = [until, /FIRING|HOLDING|UNKNOWN/.test(status) && reason, correction].filter(Boolean);
  return [`${id.padStart(3)}  ${stands.padEnd(9)}  ${understood}`, ...notes].join(`\n${' '.repeat(16)}`);
}

async function change(work: (run: Run) => Promise<{ outcome: WatchOutcomeFragment }>): Promise<WatchLineFragment> {
  const { watch, userErrors } = await withGraph(async (run, server) => {
    const { outcome } = await work(run);
    if (!server && outcome.watch)
      console.error('No server is running. Watches are judged while `hearthgraph serve` runs.');
    return outcome;
  });
  if (watch) return watch;
  throw new Problem('BAD_INPUT', userErrors.map(({ message }) => message).join(' '), 'Nothing was changed.');
}

const show = async (work: Parameters<typeof change>[0]) => print(asLines(await change(work)));

export async function list({ json }: { json?: boolean }): Promise<void> {
  const { watches, watchSuggestions } = await withGraph(async (run) => ({
    ...(await run(ListWatchesForToolsDocument, {})),
    ...(await run(SuggestWatchesDocument, {})),
  }));
  if (json) return print(JSON.stringify({ watches, suggestions: watchSuggestions }));
  print(watches.map(asLines).join('\n') || 'There are no watches.');
  if (watchSuggestions.length === 0) return;
  print('\nSuggested for this home. Add them all with `hearthgraph watch add --suggested`, or one:');
  for (const { condition } of watchSuggestions) print(`  hearthgraph watch add "${condition}"`);
}

export async function add(
  words: string[],
  { channel: channels, urgent, suggested }: Delivery & { suggested?: boolean },
) {
  const offered = suggested ? (await withGraph((run) => run(SuggestWatchesDocument, {}))).watchSuggestions : [];
  const own = words.length > 0 || !suggested ? [words.join(' ')] : [];
  const conditions = [...own, ...offered.map(({ condition }) => condition)];
  if (conditions.length === 0) return print('There is nothing more to suggest.');
  let isHeard = true;
  for (const condition of conditions) {
    const watch = await change((run) => run(AddWatchForToolsDocument, { condition, channels, urgent }));
    print(asLines(watch));
    isHeard &&= watch.channels.length > 0;
  }
  if (!isHeard) console.error('Alerts show only on the dashboard. To have them sent, set NTFY_URL or WEBHOOK_URLS.');
}

export const edit = (id: string, words: string[], { channel: channels, urgent }: Delivery) =>
  show((run) => run(EditWatchDocument, { id, condition: words.join(' ') || undefined, channels, urgent }));

export function snooze(id: string, length: string): Promise<void> {
  const [, count, unit] =
    /^(\d+(?:\.\d+)?) ?([mhd])(?:in(?:ute)?s?|(?:ou)?rs?|ays?)?$/.exec(length.toLowerCase()) ?? [];
  if (!unit) throw new Problem('BAD_INPUT', `"${length}" is no length of time.`, 'Give one such as 30m, 8h or 2d.');
  const minutes = Number(count) * MINUTES_IN[unit as keyof typeof MINUTES_IN];
  return show((run) => run(SnoozeWatchDocument, { id, minutes }));
}

export const pause = (id: string) => show((run) => run(PauseWatchForToolsDocument, { id }));
export const resume = (id: string) => show((run) => run(ResumeWatchForToolsDocument, { id }));
export const remove = async (id: string) =>
  print(`Removed: ${(await change((run) => run(RemoveWatchForToolsDocument, { id }))).understood}`);
