import { setImmediate as nextTurn } from 'node:timers/promises';
import { attention } from '../attention/index.ts';
import { links } from '../links/index.ts';
import { OPERATOR } from '../platform/caller.ts';
import { llm } from '../platform/llm/index.ts';
import { defineModule } from '../platform/module.ts';
import { sourceSet } from '../sources/source-set.ts';
import { ConditionJudge } from './condition-judge.ts';
import { Dialogue } from './conversation/dialogue.ts';
import { Surroundings } from './conversation/surroundings.ts';
import { Turns } from './conversation/turns.ts';
import { LlmRouter } from './planning/llm-router.ts';
import { Planner } from './planning/planner.ts';
import { QueryRecords } from './records.ts';
import { recordsSubgraph } from './records-subgraph.ts';
import { PlanRunner } from './runner.ts';
import { Searcher } from './searcher.ts';
import type { SearchService } from './service.ts';
import { searchSettings } from './settings.ts';
import { SourceAsker } from './source-asker.ts';
import { searchSubgraph } from './subgraph.ts';
import { WholeHome } from './whole-home.ts';

export const search = defineModule({
  name: 'search',
  settings: searchSettings,
  start({ settings, storage, clock, locale, log, use, onStop, serving, warmUp }): SearchService {
    const sources = use(sourceSet);
    function forgetHeld(decisions: boolean): void {
      for (const { connection } of sources.list()) connection?.forget?.();
      if (decisions) use(llm).decisions.clear();
    }
    const records = storage.openOrSetAside(
      'search',
      (keptAs) => log.warn(`The cache and query log were damaged, and start empty. The old file is kept as ${keptAs}.`),
      (database) => new QueryRecords(database, { clock, log, storage }, settings, forgetHeld),
    );
    const { cache, queryLog } = records;
    const asker = new SourceAsker(cache, { clock, log });
    const wholeHome = new WholeHome(use(attention), clock);
    const judge = new ConditionJudge(sources, asker, wholeHome);
    const planner = new Planner(sources, new LlmRouter(use(llm), settings.FUSION_MAX_SOURCES), clock);
    const runner = new PlanRunner({
      sources,
      planner,
      asker,
      judge,
      wholeHome,
      settings,
      clock,
      locale,
      links: use(links),
    });
    const surroundings = new Surroundings(sources, clock);
    const dialogue = new Dialogue({ turns: new Turns(clock), surroundings, planner, sources });
    const searcher = new Searcher({
      sources,
      planner,
      runner,
      judge,
      surroundings,
      dialogue,
      queryLog,
      clock,
      settings,
    });
    // The first reading loads the router and compiles its patterns. By the next turn every source has been added.
    if (serving) warmUp(nextTurn().then(() => planner.isPrivate('is the door open and what is new', OPERATOR)));
    onStop(() => cache.flush());
    onStop(() => queryLog.flush());
    return { searcher, asker, cache, queryLog, records, sources, decisions: use(llm).decisions, clock };
  },
  subgraph(kit, service) {
    searchSubgraph(kit, service);
    recordsSubgraph(kit, service);
  },
});
