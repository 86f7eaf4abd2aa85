import { DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';

const SIZES = { s: SECOND, mi: MINUTE, h: HOUR, d: DAY, w: 7 * DAY, mo: 30 * DAY };
export const COUNT = String.raw`(?:\d+(?:\.\d+)?|${NUMBER})`;
export const LENGTH = `(?:(?:the )?(?:last|past|next|same|space of) )?(?:${COUNT} ?|half an? |an? (?:single )?)?(?:sec(?:ond)?|min(?:ute)?|hour|hr|h|day|week|month)s?`;
export const PER = `(?:in|within|over|during|inside|per|an?)(?: under| less than)? (${LENGTH})`;
export const whole = (pattern: string) => new RegExp(`^${pattern}$`, 'i');

export function millisecondsIn(written: string): number {
  const text = written.toLowerCase();
  const unit = /(s(?=ec)|mi|mo|h|d|w)(?:ec(?:ond)?|n(?:ute)?|nth|our|r|ay|eek)?s?$/.exec(text);
  const count = new RegExp(String.raw`\b${COUNT}`).exec(text.slice(0, unit?.index))?.[0];
  return (text.includes('half') ? 0.5 : count ? parseNumber(count) : 1) * SIZES[unit?.[1] as keyof typeof SIZES];
}
