import { changes } from '../changes/index.ts';
import type { Caller } from '../platform/caller.ts';
import { MINUTE, SECOND } from '../platform/clock.ts';
import { defineModule } from '../platform/module.ts';
import { search } from '../search/index.ts';
import { sourceSet } from '../sources/source-set.ts';
import { type Channel, channelsOf } from './channels.ts';
import { deliverySubgraph } from './delivery-subgraph.ts';
import { Desk } from './desk.ts';
import type { Remarks } from './notification.ts';
import { Outbox } from './outbox.ts';
import { Sentry } from './sentry.ts';
import { watchSettings } from './settings.ts';
import { WatchStore } from './store.ts';
import { watchesSubgraph } from './subgraph.ts';

export interface WatchesService {
  desk: Desk;
  store: WatchStore;
  outbox: Outbox;
  channels: Channel[];
  remarksOn: Remarks;
}

export const watches = defineModule({
  name: 'watches',
  settings: watchSettings,
  start({ settings, storage, http, clock, log, serving, use, onStop }): WatchesService {
    const database = storage.open('watches');
    const [sources, { searcher }, { stirrings, retentionMs }] = [use(sourceSet), use(search), use(changes)];
    const judge = (statement: string, caller: Caller, names?: string[]) =>
      searcher.judge(statement, { caller, face: 'watch' }, { sources: names });
    // Looked up for each reader and never stored, so that nobody is shown another namespace's notes.
    const remarksOn: Remarks = ({ evidence }, caller) => {
      const troubled = evidence.flatMap(({ subject, troubled }) => (troubled && subject) || []);
      return troubled.length > 0
        ? sources.list().flatMap((each) => each.connection?.remarks?.(troubled, caller) ?? [])
        : [];
    };
    const channels = channelsOf(http, settings);
    const outbox = new Outbox(database, {
      clock,
      log,
      channels,
      remarksOn,
      gatherMs: settings.WATCH_GATHER_SECONDS * SECOND,
    });
    const store = new WatchStore(database, outbox);
    const graceMs = settings.WATCH_UNKNOWN_GRACE_SECONDS * SECOND;
    const sentry = new Sentry({
      ...{ store, clock, log, graceMs },
      judge: (watch) =>
        judge(watch.statement, { role: 'reader', namespace: watch.namespace ?? undefined }, watch.sources),
    });
    onStop(stirrings.add((source, changed) => sentry.stirred(source, changed)));
    onStop(() => outbox.stop());
    onStop(() => sentry.stop());

    function guarded(write: () => void): void {
      try {
        write();
      } catch (error) {
        log.error({ err: error }, 'Watches and alerts could not be stored. Check the free space in DATA_DIR.');
      }
    }
    // Time passes, and some sources never push.
    function makeRounds(): void {
      sentry.review(store.list());
      guarded(() => {
        outbox.flush();
        store.markCounted(clock.now());
        store.prune(storage.trustedNow() - retentionMs);
      });
    }
    if (serving) {
      guarded(() => store.restartHoldsUncountedSince(clock.now() - graceMs));
      onStop(() => guarded(() => store.markCounted(clock.now())));
      const timers = [setTimeout(makeRounds, SECOND), setInterval(makeRounds, MINUTE)];
      onStop(() => timers.map(clearTimeout));
    }
    return { desk: new Desk({ store, sentry, channels, clock, judge }), store, outbox, channels, remarksOn };
  },
  subgraph(kit, service) {
    deliverySubgraph(kit, service, watchesSubgraph(kit, service));
  },
});
