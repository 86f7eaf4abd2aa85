import * as z from 'zod';
import { SummariseChangesDocument, TriggerSnapshotsDocument } from '../../generated/operations.ts';
import { defineRoute } from './route.ts';
import { wholeNumber } from './wire.ts';

/** Mnemolis names these four whether or not they are configured, and its clients expect them. */
const ALWAYS_LISTED = ['uptime', 'forecast', 'news', 'ha'];

export const changeRoutes = [
  defineRoute({
    method: 'GET',
    path: '/changes',
    summary: 'Summarises what changed in the last hours.',
    query: z.object({ hours: wholeNumber.default(24) }),
    reply: z.object({
      since_hours: z.int(),
      changes_detected: z.int(),
      sources_with_changes: z.array(z.string()),
      result: z.string(),
    }),
    async handle({ query: { hours }, run }) {
      const { count, sources, text } = (await run(SummariseChangesDocument, { hours })).changeSummary;
      return { since_hours: hours, changes_detected: count, sources_with_changes: sources, result: text };
    },
  }),

  defineRoute({
    method: 'POST',
    path: '/snapshots/trigger',
    summary: 'Takes every snapshot now, and waits. Failures show under `/health`, not here.',
    reply: z.object({ status: z.literal('ok'), snapshots_triggered: z.array(z.string()) }),
    async handle({ run }) {
      const taken = (await run(TriggerSnapshotsDocument, {})).snapshotsTrigger.map(({ source }) => source);
      return { status: 'ok' as const, snapshots_triggered: [...new Set([...ALWAYS_LISTED, ...taken])] };
    },
  }),
];
