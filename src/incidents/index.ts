import { attention } from '../attention/index.ts';
import { changes } from '../changes/index.ts';
import { memory } from '../memory/index.ts';
import { SECOND } from '../platform/clock.ts';
import { defineModule } from '../platform/module.ts';
import { sourceSet } from '../sources/source-set.ts';
import { ConcernTracker } from './concern-tracker.ts';
import { dependencySubgraph } from './dependency-subgraph.ts';
import { folded } from './folding.ts';
import { Incidents } from './incidents.ts';
import { KnownThings } from './known-things.ts';
import { NotedLinks } from './notes.ts';
import { IncidentQuestions } from './questions.ts';
import type { IncidentsService } from './service.ts';
import { IncidentStore } from './store.ts';
import { incidentsSubgraph } from './subgraph.ts';

/** Polled, because some sources never push, and links change without notice. */
const ROUND_MS = 60 * SECOND;

export const incidents = defineModule({
  name: 'incidents',
  start({ storage, clock, log, serving, use, onStop }): IncidentsService {
    const [sources, journal] = [use(sourceSet), use(changes)];
    const store = new IncidentStore(storage.open('incidents'), log);
    const complain = (error: unknown) => log.error({ err: error }, 'Incidents could not be updated.');
    let pending: NodeJS.Timeout | undefined;
    const notes = new NotedLinks(use(memory).store, () => {
      if (serving && !pending && incidents.recent().length > 0) pending = setTimeout(regroup, SECOND / 4).unref();
    });
    const incidents = new Incidents(store, new KnownThings(sources), notes, clock);
    function regroup(): void {
      pending = undefined;
      incidents.regroup().catch(complain);
    }
    use(attention).fold = (concerns) => folded(concerns, incidents.recent());
    journal.explainWith(new IncidentQuestions(incidents, sources, journal.dayOf));
    if (!serving) return { incidents, clock };

    const trackers = new Map<string, ConcernTracker>();
    sources.onAdd((source) => {
      const { name, connection } = source;
      trackers.get(name)?.stop();
      trackers.delete(name);
      if (connection?.concerns)
        trackers.set(name, new ConcernTracker(connection, (found) => incidents.take(source, found), log));
    });
    onStop(
      journal.activity.add((name, changed) => {
        if (changed || !incidents.heard.has(name) || !sources.get(name)?.connection?.trail) trackers.get(name)?.look();
      }),
    );
    const timer = setInterval(() => {
      for (const tracker of trackers.values()) tracker.look();
      incidents.dropAllBut([...trackers.keys()]);
      try {
        store.save([], []);
        store.prune(storage.trustedNow() - journal.retentionMs);
      } catch (error) {
        complain(error);
      }
      if (incidents.recent().length > 0) regroup();
    }, ROUND_MS).unref();
    onStop(() => {
      incidents.isStopped = true;
      for (const each of [timer, pending]) clearTimeout(each);
      for (const tracker of trackers.values()) tracker.stop();
    });
    return { incidents, clock };
  },
  subgraph(kit, service) {
    incidentsSubgraph(kit, service);
    dependencySubgraph(kit, service);
  },
});
