import { collapseSpace } from '../../platform/text/html.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import type { Span } from '../../platform/time/spans.ts';
import type { When } from '../shared/collection-question.ts';

const FIRST_MONTHS: Record<string, number> = { spring: 3, summer: 6, autumn: 9, fall: 9, winter: 12 };
// Alone, "spring" or "winter" may be what a photo shows.
const SEASON =
  /\b(?:(?:from|in|during|of) )?(?:(last|this) (spring|summer|autumn|fall|winter)|(?:the )?(spring|summer|autumn|fall|winter) (?:of )?((?:19|20)\d\d))\b/i;
const SOUTHERN_ZONES =
  /^(?:Australia|Antarctica|America\/Argentina)\/|\/(?:Auckland|Chatham|Fiji|Noumea|Buenos_Aires|Sao_Paulo|Santiago|Montevideo|Asuncion|La_Paz|Lima|Johannesburg|Windhoek|Maputo|Harare|Gaborone|Mauritius|Reunion)$/;

/** "last summer", "the winter of 2024": three whole months, which the label names, since people count seasons differently. */
export function takeSeason(text: string, { now, zone }: When): { period: Span; rest: string } | undefined {
  const [all, which = '', named, dated = '', year] = SEASON.exec(text) ?? [];
  if (!all) return undefined;
  const northern = FIRST_MONTHS[(named ?? dated).toLowerCase()] ?? 1;
  const today = localTime(now, zone);
  const month = SOUTHERN_ZONES.test(zone) ? ((northern + 5) % 12) + 1 : northern;
  let from = today.startOf('month').set({ year: Number(year ?? today.year), month });
  // "This" season has begun, and "last" has ended.
  const months = which.toLowerCase() === 'last' ? 3 : 0;
  while (!year && from.plus({ months }) > today) from = from.minus({ years: 1 });
  const label = `from ${from.toFormat(month === 12 ? 'MMMM y' : 'MMMM')} to ${from.plus({ months: 2 }).toFormat('MMMM y')}`;
  const rest = collapseSpace(text.replace(all, ' '));
  return { period: { from: +from, to: +from.plus({ months: 3 }), label, grain: 'range', rest }, rest };
}
