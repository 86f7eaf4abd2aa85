import type { Form } from '../../language/reading.ts';
import { isDenied, topicOf } from '../../language/talk/weather/clauses.ts';
import { capitalised, listOf, plural } from '../../platform/text/phrasing.ts';
import type { Part } from './part.ts';
import { type Period, total } from './periods.ts';
import { shown } from './units.ts';
import { claimInWords, holdsIn, type Thresholds } from './verdicts.ts';

const MOST_DAYS_NAMED = 7;

const named = (periods: Period[]) =>
  listOf(
    periods.map(({ label }) => label),
    MOST_DAYS_NAMED,
  );

/** How much fell over several days, and on which. */
export function fallsInWords({ clause, periods }: Part, when: string, { units }: Thresholds): string {
  const topic = topicOf(clause);
  const kinds = topic === 'rain' || topic === 'snow' ? [topic] : (['rain', 'snow'] as const);
  const unknown = periods.filter(({ rain }) => rain.amount === null);
  const told = kinds.flatMap((kind) => {
    const wet = periods.filter((period) => period[kind].amount);
    const sum = shown('depth', total(wet.map((period) => period[kind].amount)) ?? 0, units);
    const amount = kind === 'rain' ? `, ${unknown.length > 0 ? 'at least' : 'about'} ${sum} in all` : '';
    return wet.length > 0 ? `It ${kind}ed on ${plural(wet.length, 'day')} ${when}${amount}: ${named(wet)}.` : [];
  });
  const none = `There ${unknown.length > 0 ? 'is no record of' : 'was no'} ${kinds.join(' or ')} ${when}.`;
  return [told.join(' ') || none, unknown.length > 0 && `Nothing is known of it ${named(unknown)}.`]
    .filter(Boolean)
    .join(' ');
}

/**
 * The days on which a clause held or, for "when", the last such day as `inFull` words it. Undefined if the clause
 * claims nothing.
 */
export function pastDays(
  { clause, periods }: Part,
  form: Form,
  when: string,
  thresholds: Thresholds,
  inFull: (period: Period) => string,
): string | undefined {
  const asked =
    form === 'whether' ? { ...clause, tests: clause.tests.map((test) => ({ ...test, negated: false })) } : clause;
  const what = claimInWords(asked, thresholds);
  const verdicts = periods.map((period) => holdsIn(period, asked, thresholds));
  if (!what || verdicts.includes(undefined)) return undefined;
  const sure = periods.filter((_, at) => verdicts[at] === (isDenied(asked) ? 'NO' : 'YES'));
  const last = sure.at(-1);
  const isOfLast = form === 'when' && last;
  const unsure = periods.filter((_, at) => verdicts[at] === 'UNKNOWN' && (!isOfLast || at > periods.indexOf(last)));
  const doubt = unsure.length > 0 ? ` It is uncertain ${named(unsure)}.` : '';
  if (isOfLast)
    return `The last day with ${what} was ${last.label.replace(/^on | so far$/, '')}. ${inFull(last)}${doubt}`;
  if (!last) return `No day ${when} ${doubt ? 'is known to have ' : ''}had ${what}.${doubt}`;
  return `${capitalised(plural(sure.length, 'day'))} ${when} had ${what}: ${named(sure).replace(/\bon /g, '')}.${doubt}`;
}
