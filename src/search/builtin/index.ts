import type { DateTime } from 'luxon';
import { type Builtin, builtinPieces, isBuiltin, readBuiltin } from '../../language/builtin/read.ts';
import { capitalised, localTime, speakable } from '../../platform/text/phrasing.ts';
import { MAX_PARTS, type Section, type Step } from '../model.ts';
import { tooManyParts } from '../planning/clauses.ts';
import { tellCalendar } from './calendar.ts';
import { signsInWords, tellShare, tellSum } from './sums.ts';

/** Used instead of a source's name for what the clock or a calculation answers. */
export const BUILTIN = 'builtin';
export const BUILTIN_HEADING = 'THE CLOCK AND CALCULATOR';

const stepOf = (question: string): Step => ({
  question,
  sources: [BUILTIN],
  reason: 'The clock or a calculation answers it.',
});

/** A step for each built-in question in the text, in order among what `read` makes of the rest. */
export function withBuiltins<Item extends object>(text: string, read: (rest: string) => Item[]): Array<Item | Step> {
  const pieces = builtinPieces(text);
  if (pieces.length === 0) return read(text);
  const items: Array<Item | Step> = [];
  for (const piece of pieces) {
    if (piece.isBuiltin) items.push(stepOf(piece.text));
    // Only `read` splits run-on speech and conditionals.
    for (const item of piece.isBuiltin ? [] : read(piece.text)) {
      const part = 'text' in item && item.text !== piece.text ? String(item.text) : '';
      items.push(part && isBuiltin(part) ? stepOf(part) : item);
    }
  }
  if (pieces.length > 1 && items.length > MAX_PARTS) throw tooManyParts();
  return items;
}

async function tell(reading: Builtin, now: DateTime): Promise<string> {
  if (reading.asks === 'sum') return tellSum(reading.sum);
  if (reading.asks === 'share') return tellShare(reading.part, reading.whole);
  if (reading.asks === 'conversion') return (await import('./units.ts')).tellConversion(reading);
  return tellCalendar(reading, now);
}

const NOT_READ = 'That is not a time, a date, a sum or a conversion that I can work out.';

export async function builtinSection(question: string, at: number, zone: string): Promise<Section> {
  const now = localTime(at, zone);
  const reading = readBuiltin(question, now);
  const text = reading ? capitalised(await tell(reading, now)) : NOT_READ;
  return {
    source: BUILTIN,
    question,
    status: reading ? 'OK' : 'EMPTY',
    problem: null,
    fetchedAt: null,
    cached: false,
    fallbackFrom: null,
    text,
    speech: speakable(signsInWords(text)),
    results: [],
  };
}
