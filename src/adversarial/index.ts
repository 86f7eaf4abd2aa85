import { MINUTE } from '../platform/clock.ts';
import { setting } from '../platform/config/setting.ts';
import { defineModule } from '../platform/module.ts';
import { scheduler } from '../scheduler/index.ts';
import { search } from '../search/index.ts';
import { dryRun, trialInputsOf } from './dry-run.ts';
import type { Turn } from './readings/examination.ts';
import { runCheck } from './readings/examination.ts';
import type { SelfTestRun, SelfTestService } from './service.ts';
import type { Verdict } from './store.ts';
import { FindingStore } from './store.ts';
import { adversarialSubgraph } from './subgraph.ts';

export const adversarial = defineModule({
  name: 'adversarial',
  settings: {
    ADVERSARIAL_TEST_ENABLED: setting.flag('Whether the self-test runs.', true),
    ADVERSARIAL_TEST_INTERVAL_MINUTES: setting.number('How often it runs.', 60, { min: 0.1 }),
    ADVERSARIAL_TEST_BATCH_SIZE: setting.integer(
      'How many hard questions each run asks. It also checks five times as many answers against state.',
      8,
      { min: 1, max: 500 },
    ),
    ADVERSARIAL_TEST_LATENCY_OUTLIER_MULTIPLIER: setting.number(
      "How many times its recipe's 95th percentile makes an answer slow.",
      1.5,
    ),
    ADVERSARIAL_TEST_LATENCY_OUTLIER_FLOOR_MS: setting.number('The time under which no answer counts as slow.', 1000),
    ADVERSARIAL_TEST_LATENCY_OUTLIER_MIN_SAMPLES: setting.integer('How many earlier answers that judgement needs.', 10),
  },
  start({ settings, storage, clock, use }): SelfTestService {
    const store = new FindingStore(storage.open('adversarial'));
    const pipeline = use(search);
    const enabled = settings.ADVERSARIAL_TEST_ENABLED;
    const job = use(scheduler).add<SelfTestRun>({
      name: 'adversarial',
      worker: 'adversarial',
      enabled,
      everyMs: settings.ADVERSARIAL_TEST_INTERVAL_MINUTES * MINUTE,
      input() {
        const { tried, samples } = store.experience();
        const latency = {
          samples,
          multiplier: settings.ADVERSARIAL_TEST_LATENCY_OUTLIER_MULTIPLIER,
          floorMs: settings.ADVERSARIAL_TEST_LATENCY_OUTLIER_FLOOR_MS,
          leastSamples: settings.ADVERSARIAL_TEST_LATENCY_OUTLIER_MIN_SAMPLES,
        };
        return { size: settings.ADVERSARIAL_TEST_BATCH_SIZE, inputs: trialInputsOf(pipeline), tried, latency };
      },
      handlers: {
        rehearse: (question: string) => dryRun(pipeline, question),
        examine: (turn: Turn) => runCheck(pipeline, clock, turn),
        record: (verdict: Verdict) => store.record(verdict, clock.now()),
      },
    });
    return { enabled, store, run: job.run };
  },
  subgraph: adversarialSubgraph,
});
