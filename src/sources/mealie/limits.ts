import { COUNT, millisecondsIn } from '../../language/watches/lengths.ts';
import { MINUTE } from '../../platform/clock.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';
import type { Recipe } from './client.ts';

/** Something asked of a recipe's time or servings, which Mealie cannot search by. */
export interface Limit {
  /** What follows "recipes". */
  words: string;
  /** Undefined if the recipe does not say. */
  holds(recipe: Recipe): boolean | undefined;
  /** Set if only the recipes that `score` lowest are wanted. */
  ranking?: { superlative: string; score(recipe: Recipe): number };
}

type Bound = 'under' | 'over' | 'at least' | 'at most' | 'exactly';

const BOUNDS: Array<[Bound, string]> = [
  ['at most', 'at most|no (?:more|longer) than|up to|within'],
  ['at least', 'at least|no (?:less|fewer) than'],
  ['under', 'under|(?:less|fewer|quicker|faster) than'],
  ['over', 'over|(?:more|longer) than'],
  ['exactly', 'exactly|just|only'],
];
const BOUND = `(?:(?<bound>${BOUNDS.map(([, words]) => words).join('|')}) )?`;
const OR_BEYOND = '(?: or (?<beyond>less|fewer|under|more|longer))?';
const LENGTH = `(?:${COUNT} ?|half an |an? )(?:min(?:ute)?|hour|hr)s?`;
const THAT = '(?:(?:that|which|to) )?(?:(?:will|can) )?';
const SERVINGS = new RegExp(
  `\\b${THAT}(?:serves?|serving|feeds?|feeding|(?:enough )?for(?: a family of)?) ${BOUND}(?<amount>\\d+|${NUMBER})${OR_BEYOND}(?: (?:people|persons?|guests|adults|servings|portions|of us)\\b|(?=$| (?:with|without|in|that|under|using|and|tonight)\\b))`,
  'i',
);
const TIME = new RegExp(
  `\\b(?:and )?${THAT}(?:(?:takes?|taking|(?:is |are |be )?(?:ready|done|made)) )?(?:in )?${BOUND}(?<amount>${LENGTH})(?: (?:and )?(?<extra>${LENGTH}))?\\b${OR_BEYOND}(?: to (?:make|cook))?`,
  'i',
);
const BY_TIME =
  /\b(?:(?:that |which )?(?:takes?|is) )?(?:the )?(?:(quickest|fastest|shortest|least time)|longest|slowest|most time)(?: to (?:make|cook))?\b/;
/** Wording that would turn a limit into another, so that it is left unread. */
const TWISTED = /\b(?:not|between|and a half|quarters?|\d+ (?:to|or) \d+|ago|last|past|added)\b|n't\b|\d-\d/i;
const TYPED_TIME = /^(?:pt)?(?:(\d+(?:\.\d+)?) ?h(?:(?:ou)?rs?)?)?[ ,]*(?:and )?(?:(\d+) ?(?:m|min(?:ute)?s?)?)?$/i;

/** Mealie keeps a time as it was typed: "1 hour 30 minutes", "45 min", "PT1H". */
function minutesIn(typed: string | null): number | undefined {
  const [, hours, minutes] = TYPED_TIME.exec(typed?.trim() ?? '') ?? [];
  return hours || minutes ? 60 * Number(hours ?? 0) + Number(minutes ?? 0) : undefined;
}

function boundIn({ bound, beyond }: Record<string, string | undefined>, usual: Bound): Bound {
  if (beyond) return /more|longer/i.test(beyond) ? 'at least' : 'at most';
  return BOUNDS.find(([, words]) => new RegExp(`^(?:${words})$`, 'i').test(bound ?? ''))?.[0] ?? usual;
}

function isWithin(figure: number | null | undefined, bound: Bound, limit: number): boolean | undefined {
  if (!figure) return undefined;
  const [under, over] = [figure < limit, figure > limit];
  return { under, over, 'at least': !under, 'at most': !over, exactly: !under && !over }[bound];
}

const rankedByTime = (isQuickest: boolean): Limit => ({
  words: 'with a known time',
  holds: ({ totalTime }) => !!minutesIn(totalTime),
  ranking: {
    superlative: isQuickest ? 'quickest' : 'slowest',
    score: ({ totalTime }) => (minutesIn(totalTime) ?? 0) * (isQuickest ? 1 : -1),
  },
});

/** Takes "for 4 people", "in under 30 minutes" and "quickest" out of a question. */
export function takeLimits(text: string): { limits: Limit[]; rest: string } {
  if (TWISTED.test(text)) return { limits: [], rest: text };
  const limits: Limit[] = [];
  const spaced = text.replace(/-(?=min|hour)/i, ' ');
  const time = TIME.exec(spaced)?.groups;
  const untimed = collapseSpace(spaced.replace(TIME, ' '));
  const servings = SERVINGS.exec(untimed)?.groups;
  if (servings?.amount) {
    const [bound, count] = [boundIn(servings, 'at least'), parseNumber(servings.amount.toLowerCase())];
    limits.push({ words: `serving ${bound} ${count}`, holds: ({ serves }) => isWithin(serves, bound, count) });
  }
  if (time?.amount) {
    const said = boundIn(time, 'at most');
    // "Only 20 minutes" is all the time that there is.
    const bound = said === 'exactly' ? 'at most' : said;
    const minutes = (millisecondsIn(time.amount) + (time.extra ? millisecondsIn(time.extra) : 0)) / MINUTE;
    limits.push({
      words: `taking ${bound} ${minutes} minutes`,
      holds: ({ totalTime }) => isWithin(minutesIn(totalTime), bound, minutes),
    });
  }
  const [ranked, quickest] = BY_TIME.exec(untimed) ?? [];
  if (ranked) limits.push(rankedByTime(!!quickest));
  return { limits, rest: collapseSpace(untimed.replace(SERVINGS, ' ').replace(BY_TIME, ' ')) };
}
