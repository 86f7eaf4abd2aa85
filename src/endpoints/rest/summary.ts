import * as z from 'zod';
import type { Run } from '../../gateway/graph.ts';
import {
  SummariseAttentionDocument,
  type SummariseAttentionQuery,
  SummariseServicesDocument,
} from '../../generated/operations.ts';
import { SECOND } from '../../platform/clock.ts';
import { tooSlow } from '../../platform/problem.ts';
import { within } from '../../platform/waiting.ts';
import { defineRoute } from './route.ts';
import { backendProblem } from './wire.ts';

/** Glance gives up at five seconds. */
const MAX_WAIT_MS = 4 * SECOND;
const MAX_ITEMS = 20;
/** All that a Home Assistant state can hold. */
const HEADLINE_CHARS = 255;

const statusSchema = z.enum(['ok', 'error', 'not_configured']);
const count = z.int().nullable();

type Concern = SummariseAttentionQuery['attention'][number];

const isUnheard = ({ kind }: Pick<Concern, 'kind'>) => kind === 'UNHEARD';

async function countServices(run: Run) {
  const unknown = { total: null, up: null, down: null, pending: null, maintenance: null };
  try {
    const { serviceSummary } = await within(
      MAX_WAIT_MS,
      () => tooSlow('The service monitor'),
      () => run(SummariseServicesDocument, {}),
    );
    if (!serviceSummary) return { status: 'error' as const, ...unknown };
    const { total, paused, up, down, pending, maintenance } = serviceSummary;
    return { status: 'ok' as const, total: total - paused, up, down, pending, maintenance };
  } catch (error) {
    const isAbsent = backendProblem(error).code === 'NOT_CONFIGURED';
    return { status: isAbsent ? ('not_configured' as const) : ('error' as const), ...unknown };
  }
}

function countHouse({ attention, attentionSources }: SummariseAttentionQuery) {
  const own = attention
    .flatMap((each) => (each.parts.length > 0 ? each.parts : each))
    .filter(({ source }) => source === 'ha');
  const unknown = { attention: null, critical: null };
  if (!attentionSources.includes('ha')) return { status: 'not_configured' as const, ...unknown };
  if (own.some(isUnheard)) return { status: 'error' as const, ...unknown };
  const critical = own.filter(({ severity }) => severity === 'CRITICAL');
  return { status: 'ok' as const, attention: own.length, critical: critical.length };
}

/** The worst concern, then any sources that could not be asked. */
function sentencesOn({ attention, attentionSources }: SummariseAttentionQuery): string[] {
  if (attention.length === 0)
    return [attentionSources.length > 0 ? 'Nothing needs attention.' : 'Nothing that watches over the home is set up.'];
  const [worst, ...others] = attention.filter((concern) => !isUnheard(concern));
  const more = others.length > 0 ? `, and ${others.length} more to check` : '';
  return [
    ...(worst ? [`${worst.summary}${more}.`] : []),
    ...attention.filter(isUnheard).map(({ summary }) => `${summary}.`),
  ];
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
      items: z.array(z.object({ name: z.string(), label: z.string() })),
    }),
    async handle({ run }) {
      const [survey, services] = await Promise.all([run(SummariseAttentionDocument, {}), countServices(run)]);
      const { attention, attentionSources } = survey;
      const isTroubled = !attention.every(isUnheard);
      const isKnown = attentionSources.length > 0 && !attention.some(isUnheard);
      const tally = services.status === 'ok' ? [`Services up: ${services.up} of ${services.total}.`] : [];
      return {
        status: isTroubled ? ('attention' as const) : isKnown ? ('ok' as const) : ('unknown' as const),
        headline: [...sentencesOn(survey), ...tally].join(' ').slice(0, HEADLINE_CHARS).toWellFormed(),
        services,
        home: countHouse(survey),
        items: attention.slice(0, MAX_ITEMS).map(({ name, state }) => ({ name, label: state })),
      };
    },
  }),
];
