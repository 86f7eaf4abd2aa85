import { join } from 'node:path';
import { attention } from '../attention/index.ts';
import { changes } from '../changes/index.ts';
import { incidents } from '../incidents/index.ts';
import { MINUTE, SECOND } from '../platform/clock.ts';
import { defineModule } from '../platform/module.ts';
import { search } from '../search/index.ts';
import { troubledIn } from '../sources/contract.ts';
import { sourceSet } from '../sources/source-set.ts';
import { channelsOf } from './delivery/channels.ts';
import type { Remarks } from './delivery/notification.ts';
import { Outbox } from './delivery/outbox.ts';
import { ChannelHealth, StorageAlarm, storageConcerns } from './delivery/own-troubles.ts';
import { deliverySubgraph } from './delivery/subgraph.ts';
import { WatchDrafter } from './editing/drafting.ts';
import { WatchEditor } from './editing/editor.ts';
import { isWithinHours } from './evaluation/calendar.ts';
import { WatchEvaluator } from './evaluation/evaluator.ts';
import { PlanJudge } from './evaluation/plan-judge.ts';
import type { WatchesService } from './service.ts';
import { watchSettings } from './settings.ts';
import { ReservedFile } from './storage/reserved-file.ts';
import { WatchStore } from './storage/store.ts';
import { type Held, UnsavedWrites } from './storage/unsaved.ts';
import { watchesSubgraph } from './subgraph.ts';

export const watches = defineModule({
  name: 'watches',
  settings: watchSettings,
  start({ settings, storage, http, clock, locale, log, config, modules, serving, use, onStop }): WatchesService {
    const database = storage.open('watches');
    const [sources, { searcher }, { activity, retentionMs, history: journal }] = [
      use(sourceSet),
      use(search),
      use(changes),
    ];
    // Looked up for each reader and never stored, so that nobody is shown another namespace's notes.
    const remarksOn: Remarks = ({ evidence }, caller) => {
      const troubled = troubledIn(evidence);
      return troubled.length > 0
        ? sources.list().flatMap((each) => each.connection?.remarks?.(troubled, caller) ?? [])
        : [];
    };
    const channels = channelsOf(http, settings);
    const reservedFile = new ReservedFile<Held>(join(storage.folder, 'alerts.reserve'));
    const unsaved = new UnsavedWrites(database, reservedFile, log);
    const { incidents: known } = use(incidents);
    const outbox = new Outbox(database, {
      unsaved,
      clock,
      log,
      channels,
      remarksOn,
      incidents: () => known.recent(),
      isQuiet: () => Boolean(settings.QUIET_HOURS && isWithinHours(settings.QUIET_HOURS, clock.now(), locale.zone)),
      gatherMs: settings.WATCH_GATHER_SECONDS * SECOND,
    });
    const store = new WatchStore(database, outbox, unsaved, clock, use(sourceSet));
    const channelHealth = new ChannelHealth(channels, store, clock, outbox);
    const storageAlarm = new StorageAlarm(store, clock);
    const { troubles } = storage;
    use(attention).add({
      name: 'storage',
      label: 'The data folder',
      concerns: async () => ({ value: storageConcerns(troubles.list()) }),
    });
    use(attention).add({
      name: 'alerts',
      label: 'The alert channels',
      concerns: async () => ({ value: channelHealth.concerns() }),
    });
    const graceMs = settings.WATCH_UNKNOWN_GRACE_SECONDS * SECOND;
    const planJudge = new PlanJudge({
      ...{ searcher, sources, journal, store, clock, locale, log },
      locators: modules.flatMap((each) => each.locator?.(config.of(each.settings ?? {}), () => use(each)) ?? []),
      upgraded: (watch) => evaluator.review([watch]),
    });
    const evaluator: WatchEvaluator = new WatchEvaluator({
      ...{ store, clock, log, graceMs },
      trailOf: (source) => sources.get(source)?.connection?.trail,
      judge: (watch, at, moments) => planJudge.judge(watch, at, moments),
    });
    const editor = new WatchEditor({
      store,
      evaluator,
      channels,
      clock,
      planJudge,
      drafter: new WatchDrafter(planJudge, sources),
    });
    onStop(activity.add((source, changed) => evaluator.noteActivity(source, changed)));
    onStop(() => outbox.stop());
    onStop(() => evaluator.stop());
    onStop(() => planJudge.stop());

    // Time passes, and some sources never push.
    function makeRounds(): void {
      evaluator.review(store.list());
      void planJudge.upgradePaused();
      editor.wakeSnoozed().catch((error) => log.error({ err: error }, 'A snoozed watch could not be resumed.'));
      outbox.flush();
      store.markCounted();
      storageAlarm.note(troubles.check());
      try {
        reservedFile.claim();
        store.prune(storage.trustedNow() - retentionMs);
      } catch (error) {
        log.error({ err: error }, 'Old alerts could not be pruned. Check the free space in DATA_DIR.');
      }
    }
    if (serving) {
      reservedFile.claim();
      store.restartHoldsUncountedFor(graceMs);
      for (const { name, connection } of sources.list()) {
        const unfollow = connection?.trail?.follow((turn) => evaluator.turned(name, turn));
        if (unfollow) onStop(unfollow);
      }
      onStop(troubles.changed.add((present) => storageAlarm.note(present)));
      onStop(() => store.markCounted());
      // On the minute, which is when hours begin and questions are due.
      let round = setTimeout(function again() {
        round = setTimeout(again, MINUTE - (Date.now() % MINUTE) + 50);
        makeRounds();
      }, SECOND);
      const timers = [setInterval(() => unsaved.isRefused && unsaved.retry(), 2 * SECOND)];
      onStop(() => [...timers, round].map(clearTimeout));
    }
    return {
      editor,
      makeRounds,
      store,
      outbox,
      channels,
      channelHealth,
      remarksOn,
    };
  },
  subgraph(kit, service) {
    deliverySubgraph(kit, service, watchesSubgraph(kit, service));
  },
});
