import type { Platform } from '../../platform/module.ts';
import { tidied } from '../shared/collection-question.ts';
import type { Answers } from '../shared/define-collection.ts';
import type { Grocy } from './client.ts';
import { type Findings, find } from './findings.ts';
import { judgePantry } from './judge.ts';
import { observePantry } from './observer.ts';
import { isProduct, productsAsked } from './reading.ts';
import { tell } from './telling.ts';

/** Asks about having, as "what is milk" does not. */
const ABOUT_STOCK =
  /\b(?:(?:we|i)(?: still| don't)? (?:have|got|need)|(?:is|are) there|there(?:'s| is| are)|left|in stock|out of|low on|expire[sd]?)\b/i;

/** Never cached: stock changes with every meal. */
export function grocyAnswers(grocy: Grocy, platform: Platform): Answers<Findings> {
  const { locale } = platform;
  return {
    find: async (text, when, signal) => ({ value: await find(grocy, text, when, signal) }),
    tell,
    judge: ({ text, now, signal }) => judgePantry(grocy, text, { now, zone: locale.zone }, signal),
    observer: observePantry(grocy, platform),
    claim(question) {
      const text = tidied(question);
      const [asked] = ABOUT_STOCK.test(text) ? productsAsked(text) : [];
      const name = asked && grocy.productNames.find((each) => isProduct(asked, each));
      return name ? { strength: 0.95, reason: `It asks about the stock of ${name}.` } : undefined;
    },
  };
}
