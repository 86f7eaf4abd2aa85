import type { Clock } from '../platform/clock.ts';
import type { Llm } from '../platform/llm/index.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { ResultCache } from './cache.ts';
import type { QueryLog } from './query-log.ts';
import type { QueryRecords } from './records.ts';
import type { Searcher } from './searcher.ts';
import type { SourceAsker } from './source-asker.ts';

export interface SearchService {
  searcher: Searcher;
  asker: SourceAsker;
  cache: ResultCache;
  queryLog: QueryLog;
  records: QueryRecords;
  sources: SourceSet;
  decisions: Llm['decisions'];
  clock: Clock;
}
