import { z } from 'zod';
import type { Run } from '../../gateway/graph.ts';
import { SummariseHomeDocument, SummariseServicesDocument } from '../../generated/operations.ts';
import { SECOND } from '../../platform/clock.ts';
import { tooSlow } from '../../platform/problem.ts';
import { within } from '../../platform/waiting.ts';
import { defineRoute } from './route.ts';
import { backendProblem } from './wire.ts';

/** Glance gives up at five seconds. */
const PATIENCE_MS = 4 * SECOND;
const MAX_ITEMS = 20;
/** All that a Home Assistant state can hold. */
const HEADLINE_CHARS = 255;

const itemSchema = z.object({ name: z.string(), label: z.string() });
const statusSchema = z.enum(['ok', 'error', 'not_configured']);
const count = z.int().nullable();

interface Part<Counts> {
  status: z.infer<typeof statusSchema>;
  counts?: Counts;
  items: Array<z.infer<typeof itemSchema>>;
  sentence?: string;
}

async function partOf<Counts>(label: string, read: () => Promise<Omit<Part<Counts>, 'status'>>): Promise<Part<Counts>> {
  try {
    return { status: 'ok', ...(await within(PATIENCE_MS, () => tooSlow(label), read)) };
  } catch (error) {
    const { code, message } = backendProblem(error);
    if (code === 'NOT_CONFIGURED') return { status: 'not_configured', items: [] };
    return { status: 'error', items: [{ name: label, label: 'not answering' }], sentence: message };
  }
}

async function readServices(run: Run) {
  const { serviceSummary: counts, monitors } = await run(SummariseServicesDocument, {});
  const items = (monitors ?? []).map(({ name, status }) => ({ name, label: status.toLowerCase() }));
  if (counts?.noData) items.push({ name: `${counts.noData} of the services`, label: 'no recent check' });
  const total = (counts?.total ?? 0) - (counts?.paused ?? 0);
  return { counts: { ...counts, total }, items, sentence: `Services up: ${counts?.up} of ${total}.` };
}

async function readHome(run: Run) {
  const concerns = (await run(SummariseHomeDocument, {})).homeAttention ?? [];
  const more = concerns.length > 1 ? `, and ${concerns.length - 1} more to check` : '';
  return {
    counts: { attention: concerns.length, critical: concerns.filter(({ severity }) => severity === 'CRITICAL').length },
    items: concerns.map(({ entity }) => ({ name: entity.name, label: entity.display })),
    sentence: concerns[0] ? `${concerns[0].summary}${more}.` : 'Nothing in the house needs attention.',
  };
}

export const summaryRoutes = [
  defineRoute({
    method: 'GET',
    path: '/summary',
    summary: 'Ready counts for widgets and sensors, cheap to poll. A count that cannot be known is null, and never 0.',
    reply: z.object({
      status: z.enum(['ok', 'attention', 'unknown']),
      headline: z.string(),
      services: z.object({
        status: statusSchema,
        total: count,
        up: count,
        down: count,
        pending: count,
        maintenance: count,
      }),
      home: z.object({ status: statusSchema, attention: count, critical: count }),
      items: z.array(itemSchema),
    }),
    async handle({ run }) {
      const [services, home] = await Promise.all([
        partOf('The service monitor', () => readServices(run)),
        partOf('Home Assistant', () => readHome(run)),
      ]);
      const parts = home.counts?.critical ? [home, services] : [services, home];
      const working = parts.filter(({ status }) => status === 'ok');
      const known = working.length > 0 && parts.every(({ status }) => status !== 'error');
      const troubled = working.some(({ items }) => items.length > 0);
      const { total = null, up = null, down = null, pending = null, maintenance = null } = services.counts ?? {};
      const headline =
        parts.flatMap(({ sentence }) => sentence ?? []).join(' ') ||
        'Neither a service monitor nor Home Assistant is set up.';
      return {
        status: troubled ? ('attention' as const) : known ? ('ok' as const) : ('unknown' as const),
        headline: headline.slice(0, HEADLINE_CHARS).toWellFormed(),
        services: { status: services.status, total, up, down, pending, maintenance },
        home: { status: home.status, attention: null, critical: null, ...home.counts },
        items: parts.flatMap(({ items }) => items).slice(0, MAX_ITEMS),
      };
    },
  }),
];
