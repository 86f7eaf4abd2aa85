import { saidOfList } from '../../language/plans/items.ts';
import { read } from '../../language/read.ts';
import { type Clause, clausesOf, type Reading, statesOf } from '../../language/reading.ts';
import type { Platform } from '../../platform/module.ts';
import { evaluateReading } from '../../things/answer.ts';
import { thingAnswers } from '../../things/connection.ts';
import { isAnswered } from '../../things/finding.ts';
import type { Evaluated } from '../../things/thing-source.ts';
import type { Condition, Fit, Judgement } from '../contract.ts';
import type { Answers } from '../shared/define-collection.ts';
import type { Grocy } from './client.ts';
import { EXPIRY_STATES, PANTRY_STATES } from './meaning.ts';
import { observePantry } from './observer.ts';
import { pantryInventories } from './things.ts';

const LISTS_STOCK = /^what(?:'?s| is| do (?:we|i) have| have we got) in stock\W*$/i;

/** Never cached: stock changes with every meal. */
export function grocyAnswers(grocy: Grocy, platform: Platform): Answers<Evaluated> {
  const { locale, clock } = platform;
  const { zone } = locale;
  const inventoryOf = pantryInventories(grocy);
  const known = () =>
    grocy.lastSeen && inventoryOf(grocy.lastSeen, grocy.locationsLastSeen, { now: clock.now(), zone });
  const { ask, ...answers } = thingAnswers({
    locale,
    known,
    async current({ now, signal }) {
      const [pantry, locations] = await Promise.all([grocy.pantry(signal), grocy.locations(signal)]);
      return inventoryOf(pantry, locations, { now, zone }, signal);
    },
  });

  /** A question about a product's stock or date belongs here. "What has expired" may mean certificates as well. */
  async function fit(text: string, now: number, condition: boolean): Promise<Fit | undefined> {
    const inventory = await known();
    if (!inventory) return undefined;
    const readings = read(text, inventory.index.names, { condition });
    const evaluations = readings.map((each) => evaluateReading(each, inventory, now));
    const findings = evaluations.flatMap((each) => each.findings);
    const asksAmount = readings.some(
      ({ form, claim }) => form === 'count' || clausesOf(claim).some((clause) => statesOf(clause).includes('in stock')),
    );
    const isPantrys = ({ measure, tests }: Clause) =>
      measure === 'date' ||
      tests.some((test) => ('state' in test ? PANTRY_STATES.includes(test.state) : 'range' in test));
    const isRead = evaluations.every(({ reading }) => reading.unread.length === 0 && reading.form !== 'command');
    const asked = readings.flatMap(({ claim }) => clausesOf(claim));
    // A location, as in "anything gone off in the fridge", is no product.
    const asksWhatExpires =
      findings.every(({ clause }) => clause.subjects.length === 0) &&
      (findings.every(({ clause }) => clause.place) || !asked.some(({ subjects }) => subjects.length > 0)) &&
      asked.every(
        (clause) => clause.measure !== 'certificate' && statesOf(clause).some((state) => EXPIRY_STATES.includes(state)),
      );
    if (isRead && !condition && asksWhatExpires && findings.every(isAnswered))
      return { level: 'whole', rank: 0, names: [], isShared: true };
    // To the house, "stock" looks like a slip for "stuck".
    if (isRead && !condition && LISTS_STOCK.test(text)) return { level: 'whole', rank: 0, names: [], isExact: true };
    const isOfStock =
      isRead &&
      findings.every((each) => isAnswered(each) && each.named?.some(Boolean) && (asksAmount || isPantrys(each.clause)));
    const names = isOfStock ? findings.flatMap(({ items }) => items.map(({ thing }) => thing.name)) : [];
    return {
      level: isOfStock ? 'whole' : 'none',
      rank: 0,
      names,
      hadAside: isOfStock && readings.some(({ hadAside }) => hadAside),
    };
  }

  async function judge(condition: Condition): Promise<Judgement> {
    const judged = (await answers.judge?.(condition)) as Judgement;
    const [said, reading] = [saidOfList(condition.text), judged.reading as Reading | undefined];
    if (!said || !reading || clausesOf(reading.claim).every(({ subjects }) => subjects.length === 0)) return judged;
    const refusal = `I did not understand "${said}".`;
    return { verdict: 'UNKNOWN', understood: null, evidence: judged.evidence, refusal };
  }

  return {
    ...answers,
    judge,
    fit,
    find: (_text, _when, _signal, question) => ask(question),
    shoppingList: async (signal) => grocy.shopping(await grocy.pantry(signal), signal),
    observer: observePantry(grocy, platform),
  };
}
