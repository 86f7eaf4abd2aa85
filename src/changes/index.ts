import { DAY } from '../platform/clock.ts';
import { Listeners } from '../platform/listeners.ts';
import { defineModule } from '../platform/module.ts';
import { scheduler } from '../scheduler/index.ts';
import { sourceSet } from '../sources/source-set.ts';
import { Coverage } from './coverage.ts';
import { History } from './history.ts';
import { Journal } from './journal.ts';
import { PeriodReader } from './period-reader.ts';
import type { ChangesService } from './service.ts';
import { changeSettings } from './settings.ts';
import { Snapshots } from './snapshots.ts';
import { changesSource, type Explainer } from './source.ts';
import { changesSubgraph } from './subgraph.ts';
import { summarySubgraph } from './summary-subgraph.ts';

export const changes = defineModule({
  name: 'changes',
  settings: changeSettings,
  start({ settings, storage, clock, locale, log, serving, use, onStop }): ChangesService {
    const database = storage.open('changes');
    const sources = use(sourceSet);
    const journal = new Journal(database, clock, log, () => storage.trustedNow());
    const history = new History(database);
    const coverage = new Coverage(database, clock, (name) => {
      const observer = sources.get(name)?.connection?.observer;
      return observer?.follow !== undefined && !observer.replays;
    });
    const periodReader = new PeriodReader(history, coverage, sources, clock);
    const activity = new Listeners<[string, boolean]>();
    const retentionMs = settings.CHANGES_RETENTION_DAYS * DAY;
    const snapshots = new Snapshots({
      journal,
      coverage,
      clock,
      log,
      serving,
      scheduler: use(scheduler),
      databasePath: storage.pathOf('changes'),
      grace: settings.SNAPSHOT_STALE_GRACE_MULTIPLIER,
      noteActivity: (source, changed) => activity.emit(source, changed),
      tidy() {
        coverage.prune(storage.trustedNow() - retentionMs);
        // Not awaited: after retention is shortened, this takes longer than a snapshot may.
        void journal.prune(storage.trustedNow() - retentionMs);
      },
    });
    const day = { morningHour: settings.MORNING_START_HOUR, workHour: settings.WORK_START_HOUR };
    let explainer: Explainer | undefined;
    sources.add(
      changesSource({ clock, sources, history, coverage, periodReader, locale, day, explainer: () => explainer }),
    );
    sources.onAdd((source) => snapshots.track(source));
    onStop(() => snapshots.stop());
    return {
      importHistory: (past) => journal.importHistory(past),
      explainWith(given) {
        explainer = given;
      },
      dayOf: (now) => ({ ...day, zone: locale.zone, now }),
      feed: journal.feed,
      ...{ activity, retentionMs, history, periodReader, snapshots, sources, clock, locale },
    };
  },
  subgraph(kit, service) {
    changesSubgraph(kit, service);
    summarySubgraph(kit, service);
  },
});
