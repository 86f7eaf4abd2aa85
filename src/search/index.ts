import { setImmediate as nextTurn } from 'node:timers/promises';
import { OPERATOR } from '../platform/caller.ts';
import type { Clock } from '../platform/clock.ts';
import { type Llm, llm } from '../platform/llm/index.ts';
import { defineModule } from '../platform/module.ts';
import { type SourceSet, sourceSet } from '../sources/source-set.ts';
import { ResultCache } from './cache.ts';
import { Consultant } from './consultant.ts';
import { Judge } from './judge.ts';
import { Adviser } from './planning/adviser.ts';
import { Planner } from './planning/planner.ts';
import { QueryLog } from './query-log.ts';
import { recordsSubgraph } from './records-subgraph.ts';
import { Runner } from './runner.ts';
import { Searcher } from './searcher.ts';
import { searchSettings } from './settings.ts';
import { searchSubgraph } from './subgraph.ts';

export interface SearchService {
  searcher: Searcher;
  consultant: Consultant;
  cache: ResultCache;
  queryLog: QueryLog;
  sources: SourceSet;
  decisions: Llm['decisions'];
  clock: Clock;
}

export const search = defineModule({
  name: 'search',
  settings: searchSettings,
  start({ settings, storage, clock, locale, log, use, onStop, serving, warmUp }): SearchService {
    const database = storage.open('search', (keptAs) =>
      log.warn(`The cache and query log were damaged, and start empty. The old file is kept as ${keptAs}.`),
    );
    const sources = use(sourceSet);
    const cache = new ResultCache(database, clock, log, settings.CACHE_MAX_SIZE);
    const queryLog = new QueryLog(database, log, settings.QUERY_LOG_MAX_ROWS);
    const consultant = new Consultant(cache, { clock, log });
    const judge = new Judge(sources, consultant);
    const planner = new Planner(sources, new Adviser(use(llm), settings.FUSION_MAX_SOURCES));
    const runner = new Runner({ sources, planner, consultant, judge, settings, clock, zone: locale.zone });
    const searcher = new Searcher({ sources, planner, runner, judge, queryLog, clock, settings });
    // The first reading loads the router and compiles its patterns. By the next turn every source has been added.
    if (serving) warmUp(nextTurn().then(() => planner.isPrivate('is the door open and what is new', OPERATOR)));
    onStop(() => cache.flush());
    onStop(() => queryLog.flush());
    return { searcher, consultant, cache, queryLog, sources, decisions: use(llm).decisions, clock };
  },
  subgraph(kit, service) {
    searchSubgraph(kit, service);
    recordsSubgraph(kit, service);
  },
});
