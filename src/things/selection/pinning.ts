import { type Clause, clausesOf, mapClauses, type Reading } from '../../language/reading.ts';
import { dimensionOf } from '../../language/units.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import type { Evaluation } from '../answer.ts';
import { usualQuantifier } from '../evaluation/evaluate-tests.ts';
import type { Finding } from '../finding.ts';
import type { Item } from '../thing.ts';

const sortOf = ({ thing, status }: Item) =>
  `${thing.kinds[0]} ${dimensionOf(status.main && status.measures[status.main]?.unit)}`;

/** Why no watch can be set, if one name matches unlike things and only one of them can be meant. */
export function ambiguityIn({ findings }: Evaluation): string | undefined {
  if (findings.some(({ clause }) => clause.aggregate && clause.measure === 'age'))
    return 'Which of them is first or last cannot be watched. Say "any" or "all", or name one.';
  for (const { clause, named, items } of findings)
    for (const [at, subject] of clause.subjects.entries()) {
      const own = items.filter(({ thing }) => named?.[at]?.includes(thing.id));
      const isOpen = !subject.head && !clause.measure && subject.plurals.length === 0;
      if (isOpen && new Set(own.map(sortOf)).size > 1)
        return `"${subject.written}" could be ${listOf(
          own.map(({ thing }) => `${thing.name} (${thing.id})`),
          6,
        ).replace(/ and (?!.* and )/, ' or ')}. Name one.`;
    }
  return undefined;
}

/** The reading as a watch stores it, with its named things resolved and its quantifier made explicit. */
export function pinned({ reading, findings }: Evaluation): Reading {
  const clauses = clausesOf(reading.claim);
  const pin = (given: Clause): Clause => {
    const { clause, named, items } = findings[clauses.indexOf(given)] as Finding;
    // "The door" in a house of several is any door, also one that is added later.
    const subjects = clause.subjects.map((subject, at) => ({
      ...subject,
      ids: subject.words.length > 1 || !subject.head ? named?.[at] : undefined,
    }));
    // "Power use is over 3 kW" means the main meter, which "any" would skip in favour of single loads.
    const isOfWhole = (items.length === 1 || subjects.length === 0) && /^(?:power|energy)$/.test(clause.measure ?? '');
    return {
      ...clause,
      subjects,
      covered: items.map(({ thing }) => thing.name),
      about: items.map(({ thing: { type, id } }) => ({ type, id })),
      quantifier:
        clause.quantifier === 'unsaid' && !clause.than && !isOfWhole ? usualQuantifier(clause) : clause.quantifier,
    };
  };
  return { ...reading, claim: mapClauses(reading.claim, pin) };
}
