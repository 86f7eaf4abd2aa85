import type { Clause, Reading } from '../../language/reading.ts';
import { nameWords } from '../../language/tagging/tokens.ts';
import { isKind } from '../../language/words/nouns.ts';
import type { Evaluation } from '../answer.ts';
import { type Finding, isAnswered } from '../finding.ts';
import type { Inventory } from '../inventory.ts';
import type { ThingIndex } from '../selection/thing-index.ts';

const OPENING =
  /^(?:(?:what|how)(?:['’]?s| is| are) |show (?:me )?|check )?(?<explicit>(?:the )?(?:state|status|value) of )?/;
/** An answer's first sentence names no more than this many. */
const MOST_SAID = 4;
const LAST_RANK = 100;

/** The things whose whole name is all that a question asks about. */
function askedFor(text: string, index: ThingIndex) {
  const asked = text.trim().toLowerCase().replace(/\?$/, '');
  const opening = OPENING.exec(asked);
  const whole = asked.slice(opening?.[0].length);
  const rest = whole.replace(/^(?:the|my|our) /, '');
  const quoted = /^["“](.+)["”]$/.exec(rest)?.[1];
  const name = [quoted ?? whole, rest].find((each) => index.withName(each));
  const things = name && index.withName(name);
  return things
    ? {
        name,
        things,
        hasArticle: name !== whole,
        isQuoted: Boolean(quoted),
        isExplicit: Boolean(opening?.groups?.explicit),
      }
    : undefined;
}

/**
 * Gives the state of a thing whose name does not read as English, such as "Sun Next dawn". `isMissed` means that the
 * reader did not find it, and `isSure` that the words are unlikely to be a topic for another source.
 */
export function byName(
  text: string,
  inventory: Inventory,
  usual: Evaluation[],
): { evaluation: Evaluation; isMissed: boolean; isSure: boolean } | undefined {
  const asked = askedFor(text, inventory.index);
  if (!asked) return undefined;
  const { name, things, isQuoted, isExplicit } = asked;
  const words = nameWords(name);
  const findings = usual.flatMap((each) => each.findings);
  // Settings and automations can have any short name, such as "Home".
  const isProminent = words.length > 2 || things.some(({ background }) => !background);
  const isDistinct = isProminent || (isExplicit && !asked.hasArticle && name !== 'home');
  let isMissed = true;
  if (!isQuoted && usual.every(({ reading }) => reading.unread.length === 0) && findings.every(isAnswered)) {
    const found = findings.flatMap(({ items }) => items);
    const own = found.filter(({ thing }) => things.includes(thing));
    const saysMore = !isExplicit || own.length < found.length;
    const isFound = own.length > 0 && found.length <= MOST_SAID && saysMore;
    // "The kitchen" means the room and "the thermostat" any thermostat, even if a thing has that exact name.
    const isGeneral = inventory.index.isPlace(words) || words.every(isKind) || things.some(({ members }) => members);
    const asksMore =
      !isExplicit &&
      (words.length < 3 || own.length === 0) &&
      findings.some(({ clause }) => clause.tests.length > 0 || clause.measure);
    isMissed = !(isFound || isGeneral || asksMore || !isDistinct);
  }
  const ids = things.map(({ id }) => id);
  const subject = { words, hints: [], plurals: [], written: name, definite: true, ids };
  const clause: Clause = { subjects: [subject], except: [], quantifier: 'unsaid', tests: [], tense: 'present' };
  const reading: Reading = { form: 'value', claim: clause, unread: [] };
  const items = things.map((thing) => ({ thing, status: inventory.statusOf(thing) }));
  // A monitor called Jellyfin comes before a button called Jellyfin.
  const rank = isProminent || isQuoted ? 0 : LAST_RANK;
  const finding: Finding = { type: 'facts', clause, form: 'value', items, named: [ids], rank };
  const isSure = isQuoted || (isDistinct && (isExplicit || (isMissed && words.length > 1)));
  return { evaluation: { reading, findings: [finding], understood: null }, isMissed, isSure };
}
