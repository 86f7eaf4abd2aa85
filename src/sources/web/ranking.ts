import { keyStems } from '../../platform/text/words.ts';
import { relevance, stemsOf } from '../relevance.ts';
import type { WebResult } from './model.ts';

export type ScoredResult = WebResult & { score: number };

export interface RankingLimits {
  WEB_NEWS_RAW_RESULT_BUDGET: number;
  WEB_NEWS_SCORE_THRESHOLD: number;
  WEB_NEWS_TOP_N: number;
}

const GENERIC_TITLE =
  /^(home( ?page)?|welcome|index|log ?in|sign ?(in|up)|cookies?( policy| settings| consent)?|(error )?404|(404 )?(page )?not found|access denied|just a moment)\W*$/i;
const GATE_PATH = /\/(log-?in|sign-?in|sign-?up|consent)\/?$/i;

/** Judges whole parts of the title: "Home | Acme" is a landing page, "Home Assistant adds Matter" is not. */
const isLandingPage = ({ title, url }: WebResult) =>
  title.split(/ [|–—·-] /).some((part) => GENERIC_TITLE.test(part)) || GATE_PATH.test(new URL(url).pathname);

/** Scheme, www, fragment and a trailing slash do not make another page. The query string does. */
function pageIdentity(address: string): string {
  const { host, pathname, search } = new URL(address);
  return host.replace(/^www\./, '') + pathname.replace(/\/$/, '') + search;
}

export function rank(query: string, results: WebResult[], limits: RankingLimits): ScoredResult[] {
  const asked = keyStems(query);
  const seen = new Set<string>();
  const isFirstSight = ({ url }: WebResult) => seen.size < seen.add(pageIdentity(url)).size;
  return results
    .filter((result) => !isLandingPage(result))
    .map((result) => ({ ...result, score: relevance(asked, stemsOf(result.title, result.snippet)) }))
    .filter(({ score }) => asked.size === 0 || score > limits.WEB_NEWS_SCORE_THRESHOLD)
    .sort((a, b) => b.score - a.score)
    .filter(isFirstSight)
    .slice(0, limits.WEB_NEWS_TOP_N);
}
