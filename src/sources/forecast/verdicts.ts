import type { Units } from '../../platform/locale.ts';
import { STOP_WORDS, words } from '../../platform/text/words.ts';
import { allOf, anyOf, not, verdictOf } from '../../things/verdicts.ts';
import type { Verdict } from '../contract.ts';
import { type Comparison, compare } from '../shared/conditions.ts';
import { LIKELY, UNLIKELY } from './model.ts';
import type { Outlook } from './outlook.ts';
import { type Fall, highest, type Period, total } from './periods.ts';
import type { Request, Topic } from './request.ts';
import { type Measure, quantity } from './units.ts';

export interface Standards {
  units: Units;
  /** The speed in km/h above which it is windy. */
  windy: number;
}

/** YES from `yes` on, NO from `no` on in the other direction, and UNKNOWN between them. */
function graded(value: number | null, no: number, yes: number): Verdict {
  if (value === null) return 'UNKNOWN';
  const along = (value - no) / (yes - no);
  return along >= 1 ? 'YES' : along <= 0 ? 'NO' : 'UNKNOWN';
}

/** Some models give no chances, only amounts. */
export const willFall = ({ chance, amount }: Fall) =>
  chance === null ? graded(amount, 0, 1) : graded(chance, UNLIKELY, LIKELY);

const someHour = ({ codes }: Period, holds: (code: number) => boolean) =>
  anyOf(codes.map((code) => (code === null ? 'UNKNOWN' : verdictOf(holds(code)))));

/** Codes 0 and 1 are a clear sky, and 2 is neither clear nor overcast. */
export const isClear = ({ codes }: Period) =>
  graded(
    codes.includes(null)
      ? null
      : (total(codes.map((code) => Math.min(2, Math.max(0, (code ?? 0) - 1)))) ?? 1) / codes.length,
    1.5,
    0.5,
  );

export const isWet = ({ rain, snow }: Period) => anyOf([willFall(rain), willFall(snow)]);

/** The topics that are a claim by themselves. "Cold" and "nice" are matters of taste. */
const CLAIMS: Partial<Record<Topic, [words: string, test: (period: Period, standards: Standards) => Verdict]>> = {
  rain: ['rain', ({ rain }) => willFall(rain)],
  snow: ['snow', ({ snow }) => willFall(snow)],
  wet: ['rain or snow', isWet],
  dry: ['dry weather', (period) => not(isWet(period))],
  storm: ['thunderstorms', (period) => someHour(period, (code) => code >= 95)],
  fog: ['fog', (period) => someHour(period, (code) => code === 45 || code === 48)],
  frost: ['freezing temperatures', ({ low }) => graded(low, 1, 0)],
  wind: ['windy weather', ({ wind }, { windy }) => graded(wind, 0.75 * windy, windy + 0.01)],
  sun: ['clear skies', isClear],
  cloud: ['cloudy skies', (period) => not(isClear(period))],
  coat: ['weather for a coat', ({ feelsLike: [feels], low }) => graded(feels ?? low, 17, 11)],
  uv: ['a UV index that calls for sunscreen', ({ uvIndex }) => graded(uvIndex, 2.4, 2.5)],
};

const OPERATOR_WORDS = { '<': 'below', '<=': 'at most', '>': 'above', '>=': 'at least', '=': 'exactly' };

interface Gauge {
  name: string;
  measure: Measure | '%' | null;
  range: [low: number | null, high: number | null];
}

function gaugeOf(topic: Topic, period: Period, { unit }: Comparison, rest: string): Gauge | undefined {
  const only = (name: string, measure: Gauge['measure'], value: number | null): Gauge => ({
    name,
    measure,
    range: [value, value],
  });
  const falls = { rain: [period.rain], snow: [period.snow], wet: [period.rain, period.snow] }[topic as string];
  if (falls && (unit === '%' || /chance|probab/i.test(rest)))
    return only(`the chance of ${CLAIMS[topic]?.[0]}`, '%', highest(falls.map(({ chance }) => chance)));
  // Snow is forecast as melted water, which says little of its depth.
  if (falls) return topic === 'snow' ? undefined : only('rainfall', 'depth', total(falls.map(({ amount }) => amount)));
  const gauges: Partial<Record<Topic, Gauge>> = {
    temperature: { name: 'the temperature', measure: 'temperature', range: [period.low, period.high] },
    feel: { name: 'the felt temperature', measure: 'temperature', range: period.feelsLike },
    humidity: { name: 'the humidity', measure: '%', range: period.humidity },
    high: only('the high', 'temperature', period.high),
    low: only('the low', 'temperature', period.low),
    wind: only('the wind', 'speed', period.wind),
    gust: only('gusts', 'speed', period.gust),
    uv: only('the UV index', null, period.uvIndex),
  };
  return gauges[topic];
}

function measureUp(
  { measure, range }: Gauge,
  comparison: Comparison,
  throughout: boolean,
  { units }: Standards,
): Verdict {
  const atEnds = range.map((metric) => {
    if (metric === null || measure === null || measure === '%')
      return compare(metric, measure === '%' ? measure : null, comparison);
    const { value, unit } = quantity(
      measure,
      metric,
      /^(?:°F|mph|in)$/.test(comparison.unit ?? '')
        ? 'imperial'
        : /^(?:°C|km\/h|mm)$/.test(comparison.unit ?? '')
          ? 'metric'
          : units,
    );
    return compare(value, unit, comparison);
  });
  if (comparison.operator === '=' && range[0] !== range[1]) return 'UNKNOWN';
  return throughout ? allOf(atEnds) : anyOf(atEnds);
}

/** Whether one topic of the request holds in one period. Nothing if it is no claim. */
function holdsIn(period: Period, topic: Topic, request: Request, standards: Standards): Verdict | undefined {
  const { comparison, throughout, rest } = request;
  if (!comparison) return CLAIMS[topic]?.[1](period, standards);
  const gauge = gaugeOf(topic, period, comparison, rest);
  return gauge && measureUp(gauge, comparison, throughout, standards);
}

/** Whether what the request says holds over the whole time. Nothing if it is no claim. */
export function verdictOn(outlook: Outlook, standards: Standards): Verdict | undefined {
  const { request, periods, gap, several, otherPlace } = outlook;
  const { topics, comparison, negated, either, throughout } = request;
  if (otherPlace || gap === 'unread' || topics.length === 0 || (comparison && topics.length > 1)) return undefined;
  const verdicts: Verdict[] = [];
  for (const topic of topics) {
    const each = periods.map((period) => holdsIn(period, topic, request, standards));
    if (each.includes(undefined) || (!comparison && !CLAIMS[topic])) return undefined;
    const known = [...(each as Verdict[]), ...(gap ? (['UNKNOWN'] as const) : [])];
    // "No rain on Saturday and Sunday" denies that there is any.
    const isOfEveryDay = several ? several === 'each' && !negated : throughout || topic === 'dry';
    // Several days' rain adds up, so each falling short proves nothing.
    const addsUp = comparison && comparison.unit !== '%' && /rain|wet/.test(topic) && periods.length > 1;
    const verdict = isOfEveryDay ? allOf(known) : anyOf(known);
    // These hold of a period if they hold of one hour, which does not make it rain all day.
    const mayPause = request.allTheTime && !comparison && verdict === 'YES' && !/^(?:dry|sun|cloud)$/.test(topic);
    const isUnproven = mayPause || (addsUp && !(verdict === 'YES' && comparison.operator.includes('>')));
    verdicts.push(isUnproven ? 'UNKNOWN' : verdict);
  }
  const verdict = either ? anyOf(verdicts) : allOf(verdicts);
  // "No rain and no wind" and "rain but no wind" do not say which part is denied.
  if (topics.length > 1 && !either && request.denies) return undefined;
  return negated ? not(verdict) : verdict;
}

/** Words that add nothing to a condition. Any other word may change its meaning: "heavy rain", "the rain gauge". */
const IDLE_WORDS = new Set(
  words(`going gonna forecast forecasts expected expect likely chance probability weather outside outdoor outdoors out air
  now right currently current moment later still drop drops dropping fall falls falling go goes gets getting rise rises climb
  climbs start starts stay stays remain remains blow blows blowing sky skies day need due coming come comes look looks like
  it'll there'll says near around home celsius fahrenheit`),
);
const TELLING_WORDS = /\b(?:too|very|so|much|more|most|than|before|after|again|my|our)\b/i;

/** The condition in plain words, or null if it is not one that a forecast can decide. */
export function understanding(outlook: Outlook, standards: Standards): string | null {
  const { request, periods, label, place, gap } = outlook;
  const { topics, comparison, negated, either, rest } = request;
  const isPlain =
    !TELLING_WORDS.test(rest) && words(rest).every((word) => STOP_WORDS.has(word) || IDLE_WORDS.has(word));
  if (!isPlain || gap === 'past' || verdictOn(outlook, standards) === undefined) return null;
  const when = `${label}${place && ` in ${place}`}`;
  if (!comparison) {
    const claim = topics.map((topic) => CLAIMS[topic]?.[0]).join(either ? ' or ' : ' and ');
    return `${negated ? 'no ' : ''}${claim} ${when}`;
  }
  const gauge = topics[0] && periods[0] && gaugeOf(topics[0], periods[0], comparison, rest);
  const ownUnit =
    gauge?.measure && gauge.measure !== '%' ? quantity(gauge.measure, 0, standards.units).unit : (gauge?.measure ?? '');
  const unit = comparison.unit === null || comparison.unit === '°' ? ownUnit : comparison.unit;
  const amount = `${comparison.value}${/^[°%]|^$/.test(unit) ? '' : ' '}${unit}`;
  return `${gauge?.name ?? topics[0]} ${negated ? 'not ' : ''}${OPERATOR_WORDS[comparison.operator]} ${amount} ${when}`;
}
