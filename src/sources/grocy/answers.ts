import type { Platform } from '../../platform/module.ts';
import type { Connection } from '../contract.ts';
import { tidied } from '../shared/collection-question.ts';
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
export function grocyAnswers(grocy: Grocy, platform: Platform): Connection<Findings> {
  const { locale } = platform;
  return {
    probe: (signal) => grocy.probe(signal),
    ask: async ({ text, now, signal }) => ({ value: await find(grocy, text, { now, zone: locale.zone }, signal) }),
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
