import { canBeItem } from './items.ts';
import { type Named, readPlans } from './read.ts';
import type { When } from './times.ts';

const DENIAL = /(?<=\b(?:is|are))n['’]t\b| not\b| no longer\b/i;
const NOTHING_ON = /^(?:there is nothing|nothing is) on (.+)/i;
const LISTED = /^(?:there (?:is|are) (?:any |some )?(.+?)|(?:the )?(.+?) (?:is|are)(?: still)?) on (?:the|my|our) /i;

/** Reads "bread is not on the shopping list" as the question whether it is, with the denial kept apart. */
export function readPlanCondition(text: string, holders: Named[], when: When) {
  const plain = text.replace(DENIAL, '').replace(NOTHING_ON, '$1 is empty');
  const reading = readPlans(plain, holders, when);
  const isDenied = DENIAL.test(text);
  if (!reading || !/^(?:bare|whether)$/.test(reading.form) || reading.unread.length > 0) return undefined;
  // "Bread and milk are not on it" may deny one or both.
  if (isDenied && reading.joint) return undefined;
  if (reading.written && !canBeItem(reading.written)) return undefined;
  // Any other word would be looked for as an item, as "adds" would in "someone adds eggs to the list".
  const [, offered, stated] = LISTED.exec(plain) ?? [];
  const isOfContents = reading.written ? reading.written === (offered ?? stated) : reading.cues.has('empty');
  return { reading: { ...reading, form: 'whether' as const, isCondition: true }, isDenied, isOfContents };
}
