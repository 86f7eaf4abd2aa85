import { changes } from '../changes/index.ts';
import { HOUR } from '../platform/clock.ts';
import { setting } from '../platform/config/setting.ts';
import { defineModule } from '../platform/module.ts';
import { scheduler } from '../scheduler/index.ts';
import type { Pattern } from './model.ts';
import type { PatternService } from './service.ts';
import { type MiningRun, PatternStore } from './store.ts';
import { patternsSubgraph } from './subgraph.ts';

export const patterns = defineModule({
  name: 'patterns',
  settings: {
    TEMPORAL_PATTERN_DETECTION_ENABLED: setting.flag('Whether to look for patterns in what changes.', true),
    TEMPORAL_PATTERN_MINING_INTERVAL_HOURS: setting.number('How often to look.', 24, { min: 0.01 }),
    TEMPORAL_PATTERN_LAG_WINDOW_MINUTES: setting.integer('How soon one event must follow another.', 30, {
      min: 1,
      max: 720,
    }),
    TEMPORAL_PATTERN_MIN_OCCURRENCES: setting.integer('The fewest times that a pattern must occur.', 5),
    TEMPORAL_PATTERN_SIGNIFICANCE_LEVEL: setting.number(
      'The accepted chance of any false candidate in one run.',
      0.05,
      { max: 1 },
    ),
    TEMPORAL_PATTERN_VALIDATION_WINDOW_HOURS: setting.number(
      'The least time that a confirmation spans. A rare pattern gets longer.',
      24,
    ),
    TEMPORAL_PATTERN_STALE_GRACE_MULTIPLIER: setting.number(
      'How many intervals may pass before the job counts as stale.',
      3,
      { min: 1 },
    ),
  },
  start({ settings, storage, clock, locale, use }): PatternService {
    use(changes);
    const store = new PatternStore(storage.open('patterns'));
    const enabled = settings.TEMPORAL_PATTERN_DETECTION_ENABLED;
    const everyMs = settings.TEMPORAL_PATTERN_MINING_INTERVAL_HOURS * HOUR;
    const job = use(scheduler).add<MiningRun>({
      name: 'patterns',
      worker: 'patterns',
      enabled,
      everyMs,
      staleAfterMs: everyMs * settings.TEMPORAL_PATTERN_STALE_GRACE_MULTIPLIER,
      input: () => ({
        journal: storage.pathOf('changes'),
        now: clock.now(),
        zone: locale.zone,
        lagMinutes: settings.TEMPORAL_PATTERN_LAG_WINDOW_MINUTES,
        leastCount: settings.TEMPORAL_PATTERN_MIN_OCCURRENCES,
        significance: settings.TEMPORAL_PATTERN_SIGNIFICANCE_LEVEL,
        validationMs: settings.TEMPORAL_PATTERN_VALIDATION_WINDOW_HOURS * HOUR,
      }),
      handlers: {
        known: (afterId: number) => store.after(afterId),
        keep: (found: Pattern[]) => store.keep(found),
        record: (figures: Omit<MiningRun, 'at'>) => store.record({ ...figures, at: clock.now() }),
      },
    });
    return { enabled, store, mine: job.run };
  },
  subgraph: patternsSubgraph,
});
