import { HOUR } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import { type Conditions, type Forecast, type ForecastDay, isSnow, isWet, UNLIKELY } from './model.ts';

type MaybeNumber = number | null;

/** Rain or snow over a period. */
export interface Precipitation {
  chance: MaybeNumber;
  amount: MaybeNumber;
  /** From the first to the end of the last hour in which it is likeliest. */
  hours?: [from: number, to: number];
}

/** The weather over a moment, some hours or a day, in metric units. A figure missing for any part of it is null. */
export interface Period {
  /** "now", "this evening", "on Friday". */
  label: string;
  dayId: string | null;
  /** It is over, so its chances are all 0 or 100. */
  isPast?: boolean;
  /** The code of the worst weather in the period. */
  code: MaybeNumber;
  /** The code of each hour. */
  codes: MaybeNumber[];
  high: MaybeNumber;
  low: MaybeNumber;
  feelsLike: [low: MaybeNumber, high: MaybeNumber];
  humidity: [low: MaybeNumber, high: MaybeNumber];
  wind: MaybeNumber;
  gust: MaybeNumber;
  windDirection: MaybeNumber;
  rain: Precipitation;
  snow: Precipitation;
  uvIndex: MaybeNumber;
  sunrise: MaybeNumber;
  sunset: MaybeNumber;
}

const whole = (values: MaybeNumber[], fold: (...values: number[]) => number): MaybeNumber =>
  values.length === 0 || values.includes(null) ? null : fold(...(values as number[]));
export const highest = (values: MaybeNumber[]) => whole(values, Math.max);
export const lowest = (values: MaybeNumber[]) => whole(values, Math.min);
export const total = (values: MaybeNumber[]) => whole(values, (...each) => each.reduce((sum, value) => sum + value));

/** An hour with a chance of something but a dry code gets snow if it is cold enough. */
const fallsAsSnow = ({ code, temperature }: Conditions) => isSnow(code) || (!isWet(code) && (temperature ?? 9) <= 0.5);

/**
 * Open-Meteo stamps rain, snow and gusts with the end of the hour that they fall in, and the rest with its start. This
 * gives an hour the figures of the next row, whose code also tells rain from snow.
 */
const duringHour = (hour: Conditions, all: Conditions[]): Conditions => ({
  ...(all.find(({ at }) => at === hour.at + HOUR) ?? hour),
  at: hour.at,
});

function fallOf(hours: Conditions[], asSnow: boolean): Precipitation {
  const own = (hour: Conditions, reading: MaybeNumber) =>
    reading === null || fallsAsSnow(hour) === asSnow ? reading : 0;
  const chance = highest(hours.map((hour) => own(hour, hour.precipitationChance)));
  const peak = hours.filter(
    (hour) => (own(hour, hour.precipitationChance) ?? 0) > Math.max(UNLIKELY, 0.7 * (chance ?? 100)),
  );
  const [first, last] = [peak[0], peak.at(-1)];
  return {
    chance,
    amount: total(hours.map((hour) => own(hour, hour.precipitation))),
    hours: first && last && peak.length < hours.length ? [first.at, last.at + HOUR] : undefined,
  };
}

export function ofHours(label: string, hours: Conditions[], all: Conditions[], day?: ForecastDay): Period {
  const during = hours.map((hour) => duringHour(hour, all));
  const each = (name: Exclude<keyof Conditions, 'isDay'>) => hours.map((hour) => hour[name]);
  // A wet code describes the hour before its timestamp, as rain does. A dry one describes the sky at that moment.
  const codes = hours.map(({ code }, index) => {
    const next = during[index]?.code ?? null;
    return isWet(code) || isWet(next) ? next : code;
  });
  const wind = highest(each('windSpeed'));
  return {
    label,
    dayId: day?.id ?? null,
    code: highest(codes),
    codes,
    high: highest(each('temperature')),
    low: lowest(each('temperature')),
    feelsLike: [lowest(each('feelsLike')), highest(each('feelsLike'))],
    humidity: [lowest(each('humidity')), highest(each('humidity'))],
    wind,
    gust: highest(during.map(({ windGust }) => windGust)),
    windDirection: hours.find(({ windSpeed }) => windSpeed === wind)?.windDirection ?? null,
    rain: fallOf(during, false),
    snow: fallOf(during, true),
    uvIndex: hours.every(({ isDay }) => isDay === false) ? 0 : (day?.uvIndex ?? null),
    sunrise: day?.sunrise ?? null,
    sunset: day?.sunset ?? null,
  };
}

/** The day's own figures, plus those derived from its hours. Hours that have passed add no chance of rain. */
function ofDay(period: Period, day: ForecastDay, isUnderWay: boolean): Period {
  const fall = (asSnow: boolean): Precipitation =>
    isSnow(day.code) === asSnow
      ? { chance: day.precipitationChance, amount: day.precipitation }
      : { chance: day.code === null ? null : 0, amount: null };
  const byHour = period.codes.length > 0;
  return {
    ...period,
    ...(period.rain.chance === null && !(byHour && isUnderWay) && { rain: fall(false), snow: fall(true) }),
    code: byHour && isUnderWay ? (period.code ?? day.code) : day.code,
    codes: byHour ? period.codes : [day.code],
    high: day.high,
    low: day.low,
    wind: byHour && isUnderWay ? period.wind : day.windSpeed,
    windDirection: day.windDirection,
    uvIndex: day.uvIndex,
  };
}

export function presentPeriod({ current, hours, days }: Forecast): Period | undefined {
  const seen = current ?? hours[0];
  if (!seen) return undefined;
  // What is falling now is a fact and not a chance.
  const isFalling = isWet(seen.code) || (seen.precipitation ?? 0) > 0;
  const precipitationChance = isFalling ? 100 : seen.code === null ? null : 0;
  return ofHours('now', [{ ...seen, precipitationChance }], [], days[0]);
}

function dayLabel(start: number, now: number, zone: string): string {
  const day = localTime(start, zone);
  const ahead = Math.round(day.diff(localTime(now, zone).startOf('day'), 'days').days);
  return ['today', 'tomorrow'][ahead] ?? `on ${day.toFormat(ahead < 7 ? 'cccc' : 'cccc d MMMM')}`;
}

export const startOf = ({ date }: ForecastDay, zone: string, daysOn = 0) =>
  localTime(Date.parse(date), 'UTC').plus({ days: daysOn }).setZone(zone, { keepLocalTime: true }).toMillis();

/** When the forecast runs out. */
export const horizonOf = ({ days, zone }: Forecast) => Math.max(0, ...days.map((day) => startOf(day, zone, 1)));

/** A stretch of under a day as one period, and a longer one day by day. */
export function periodsOf(
  forecast: Forecast,
  span: { from: number; to: number; label: string },
  now: number,
): Period[] {
  const { zone } = forecast;
  const hoursIn = (from: number, to: number) => forecast.hours.filter(({ at }) => at > from - HOUR && at < to);
  const days = forecast.days
    .map((day) => ({ day, from: startOf(day, zone), to: startOf(day, zone, 1) }))
    .filter(({ from, to }) => to > span.from && from < span.to);
  const covers = ({ from, to }: { from: number; to: number }) => span.from <= from && span.to >= to;
  if (span.to - span.from <= 24 * HOUR && !days.some(covers)) {
    const hours = hoursIn(span.from, span.to);
    return hours.length > 0 ? [ofHours(span.label, hours, forecast.hours, days[0]?.day)] : [];
  }
  return days.map(({ day, from, to }) => {
    const label = dayLabel(from, now, zone);
    const hours = hoursIn(Math.max(from, span.from), Math.min(to, span.to));
    const period = ofHours(label, hours, forecast.hours, day);
    return covers({ from, to }) ? ofDay(period, day, from <= now) : period;
  });
}
