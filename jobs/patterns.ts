import { readFrom } from '../src/changes/worker-reading.ts';
import { type Event, LOOKBACK_MS, mine } from '../src/patterns/miner.ts';
import type { Pattern } from '../src/patterns/model.ts';
import { runJob } from '../src/platform/job.ts';

const EVENTS = 'select event as type, at, name from changes where event is not null and at between ? and ?';
const KEPT_A_TURN = 20;

// A big home has thousands of patterns, so they cross to and from the main thread in pages.
await runJob<'patterns'>(async ({ journal, ...options }, ask) => {
  const known: Pattern[] = [];
  const nextPage = () => ask<Pattern[]>('known', known.at(-1)?.id ?? 0);
  for (let page = await nextPage(); page.length > 0; page = await nextPage()) known.push(...page);
  const events = readFrom<Event>(journal, EVENTS, options.now - LOOKBACK_MS, options.now);
  const { patterns, ...figures } = mine(events, { ...options, known });
  while (patterns.length > 0) await ask('keep', patterns.splice(0, KEPT_A_TURN));
  return ask('record', figures);
});
