import type { Topic } from '../../language/talk/weather/vocabulary.ts';
import { DAY } from '../../platform/clock.ts';
import { capitalised, clockTime, listOf } from '../../platform/text/phrasing.ts';
import { skyOf } from './model.ts';
import { highest, lowest, type Period, type Precipitation } from './periods.ts';
import { shown } from './units.ts';
import { isClear, isWet, type Thresholds, willFall } from './verdicts.ts';

const COMPASS = ['north', 'northeast', 'east', 'southeast', 'south', 'southwest', 'west', 'northwest'];
const UV_LEVELS: Array<[from: number, name: string]> = [
  [11, 'extreme'],
  [8, 'very high'],
  [6, 'high'],
  [3, 'moderate'],
  [0, 'low'],
];

export const NOT_COVERED: Partial<Record<Topic, string>> = {
  warning: 'This forecast does not cover warnings, floods, pollen or air quality.',
  unmeasured: 'This forecast does not cover pressure, visibility, the dew point, the moon or tides.',
};

const joined = (...parts: Array<string | false | null | undefined>) => parts.filter(Boolean).join(', ');

/** Puts periods into words, in one place's zone and one system of units. */
export class PeriodWording {
  constructor(
    private readonly zone: string,
    private readonly thresholds: Thresholds,
    /** The chance above which rain is worth a mention. */
    private readonly mentionedChance: number,
  ) {}

  /** Everything worth saying of a period. */
  summary(period: Period): string {
    const { code, rain, snow, wind, label, feelsLike, high } = period;
    const chanceOf = (name: string, fall: Precipitation) =>
      label !== 'now' &&
      !(period.isPast && !fall.hours) &&
      (fall.chance ?? 0) > this.mentionedChance &&
      `${period.isPast ? '' : `${fall.chance}% chance of `}${name}${this.timing(fall)}`;
    const feelsOtherwise = label === 'now' && high !== null && Math.abs((feelsLike[0] ?? high) - high) >= 2;
    return (
      joined(
        skyOf(code),
        this.temperatures(period),
        feelsOtherwise && `feels like ${this.range(feelsLike)}`,
        chanceOf('rain', rain),
        chanceOf('snow', snow),
        (wind ?? 0) > this.thresholds.windy && `wind ${this.wind(period)}`,
      ) || 'no data'
    );
  }

  /** One sentence on one topic. `when` holds the time and the place. */
  sentence(topic: Topic, period: Period, when: string): string {
    const is = (name: string, value: string | false | null) =>
      value
        ? `${name} ${when} ${period.isPast ? 'was' : 'is'} ${value}.`
        : `The forecast does not give ${name.replace(/^The/, 'the')} ${when}.`;
    switch (topic) {
      case 'rain':
      case 'snow':
        return this.fall(topic, period, when);
      case 'wet':
      case 'dry':
        return this.fall((period.snow.chance ?? 0) > (period.rain.chance ?? 0) ? 'snow' : 'rain', period, when);
      case 'high':
        return is('The high', this.range([period.high, period.high]));
      case 'low':
      case 'frost':
        return is(period.label === 'now' ? 'The temperature' : 'The low', this.range([period.low, period.low]));
      case 'temperature':
        return is('The temperature', this.range([period.low, period.high]));
      case 'feel':
      case 'coat':
        return this.range(period.feelsLike)
          ? `It ${period.isPast ? 'felt' : 'feels'} like ${this.range(period.feelsLike)} ${when}.`
          : this.sentence('temperature', period, when);
      case 'wind':
        return is(
          'The wind',
          period.wind !== null &&
            joined(this.wind(period), this.gusts(period) && `with gusts of ${this.gusts(period)}`),
        );
      case 'gust':
        return is('The strongest gust', this.gusts(period));
      case 'humidity':
        return is(
          'The humidity',
          !period.humidity.includes(null) && [...new Set(period.humidity)].map((each) => `${each}%`).join(' to '),
        );
      case 'uv':
        return is('The highest UV index', period.uvIndex !== null && this.uv(Math.round(period.uvIndex)));
      case 'sunrise':
      case 'sunset':
        return (
          this.polar(period, when) ??
          is(capitalised(topic), period[topic] !== null && `at ${clockTime(period[topic], this.zone)}`)
        );
      case 'hail':
        return `${capitalised(when)}: ${this.summary(period)}. Hail is forecast only as part of a thunderstorm.`;
      default:
        return `${capitalised(when)}: ${this.summary(period)}.`;
    }
  }

  /** One sentence on several days: those on which something holds or may, or else the most extreme. */
  overview(topic: Topic, periods: Period[], when: string, place: string): string {
    const days = (kind: 'rain' | 'snow', verdict: string) =>
      listOf(
        periods
          .filter((period) => willFall(period[kind]) === verdict && period[kind].chance !== null)
          .map((period) => `${period.label} (${period[kind].chance}%)`),
      );
    const falls = (kind: 'rain' | 'snow') => {
      const [likely, possible] = [days(kind, 'YES'), days(kind, 'UNKNOWN')];
      const odds = [likely && `likely ${likely}`, possible && `possible ${possible}`].filter(Boolean).join(', and ');
      return odds && `${capitalised(kind)}${place} is ${odds}.`;
    };
    const labelsOf = (holds: (period: Period) => boolean) => listOf(periods.filter(holds).map(({ label }) => label));
    const clear = topic === 'sun' && labelsOf((period) => isClear(period) === 'YES');
    if (clear) return `Clear skies${place} ${periods[0]?.isPast ? 'came' : 'are expected'} ${clear}.`;
    if (!periods[0]?.isPast && (topic === 'rain' || topic === 'snow' || topic === 'wet' || topic === 'dry')) {
      const kinds = topic === 'rain' || topic === 'snow' ? [topic] : (['rain', 'snow'] as const);
      const isKnown = periods.every((period) => kinds.every((kind) => willFall(period[kind]) === 'NO'));
      const dry = topic === 'dry' && !isKnown && labelsOf((period) => isWet(period) === 'NO');
      return (
        [...kinds.map(falls), dry && `It should be dry ${dry}.`].filter(Boolean).join(' ') ||
        (isKnown ? `No ${kinds.join(' or ')} is expected ${when}.` : `The forecast gives no chances ${when}.`)
      );
    }
    const extreme = (reading: (period: Period) => number | null, pick: typeof highest) => {
      const value = pick(periods.map(reading).filter((each) => each !== null));
      return periods.find((period) => reading(period) === value);
    };
    const [warmest, coldest] = [extreme(({ high }) => high, highest), extreme(({ low }) => low, lowest)];
    const standsOut: Partial<Record<Topic, Period>> = {
      high: warmest,
      low: coldest,
      frost: coldest,
      wind: extreme(({ wind }) => wind, highest),
      gust: extreme(({ gust }) => gust, highest),
      uv: extreme(({ uvIndex }) => uvIndex, highest),
      sunrise: periods[0],
      sunset: periods[0],
      storm: periods.find(({ codes }) => codes.some((code) => (code ?? 0) >= 95)),
      hail: periods.find(({ codes }) => codes.some((code) => (code ?? 0) >= 95)),
      fog: periods.find(({ codes }) => codes.includes(45) || codes.includes(48)),
    };
    const day = standsOut[topic];
    if (day) return this.sentence(topic, day, day.label + place);
    const skies =
      topic === 'temperature' ? '' : listOf([...new Set(periods.flatMap(({ code }) => skyOf(code) ?? []))], 3);
    return `${capitalised(when)}: ${joined(this.range([coldest?.low ?? null, warmest?.high ?? null]), skies) || 'no data'}.`;
  }

  private fall(kind: 'rain' | 'snow', period: Period, when: string): string {
    const fall = period[kind];
    const verdict = willFall(fall);
    if (fall.chance === null && fall.amount === null)
      return `The forecast does not give the chance of ${kind} ${when}.`;
    if (period.label === 'now')
      return `It is ${verdict === 'YES' ? '' : 'not '}${kind}ing ${when}${period.code === null ? '' : ` (${skyOf(period.code)})`}.`;
    const amount = kind === 'rain' && fall.amount ? `about ${shown('depth', fall.amount, this.thresholds.units)}` : '';
    if (period.isPast)
      return verdict === 'YES'
        ? `${joined(`It ${kind}ed ${when}${this.timing(fall)}`, amount)}.`
        : `It did not ${kind} ${when}.`;
    const details = joined(fall.chance !== null && `${fall.chance}% chance${this.timing(fall)}`, amount);
    const other = kind === 'rain' ? 'snow' : 'rain';
    const instead = willFall(period[other]) === 'YES' ? `, but ${other} is likely` : '';
    if (verdict === 'NO')
      return `${capitalised(kind)} is not expected ${when}${fall.chance ? ` (${fall.chance}% chance)` : ''}${instead}.`;
    return `${capitalised(kind)} is ${verdict === 'YES' ? 'likely' : 'possible'} ${when}: ${details}.`;
  }

  private timing({ hours }: Precipitation): string {
    return hours ? ` between ${hours.map((at) => clockTime(at, this.zone).replace(':00', '')).join(' and ')}` : '';
  }

  private range([low, high]: Array<number | null>): string {
    if (low == null || high == null) return '';
    return [...new Set([low, high].map((each) => shown('temperature', each, this.thresholds.units)))].join(' to ');
  }

  private temperatures({ high, low, codes }: Period): string {
    if (codes.length <= 1 && high === low) return this.range([low, high]);
    return joined(high !== null && `high ${this.range([high, high])}`, low !== null && `low ${this.range([low, low])}`);
  }

  private wind({ wind, windDirection, codes }: Period): string {
    const from = windDirection === null ? '' : ` from the ${COMPASS[Math.round(windDirection / 45) % 8]}`;
    return `${codes.length > 1 ? 'up to ' : ''}${shown('speed', wind ?? 0, this.thresholds.units)}${from}`;
  }

  private gusts({ gust }: Period): string {
    return gust === null ? '' : shown('speed', gust, this.thresholds.units);
  }

  private uv(index: number): string {
    return `${index} (${UV_LEVELS.find(([from]) => index >= from)?.[1]})`;
  }

  private polar({ sunrise, sunset }: Period, when: string): string | undefined {
    if (sunrise === null || sunset === null) return undefined;
    if (sunrise === sunset) return `The sun does not rise ${when}.`;
    return sunset - sunrise >= DAY ? `The sun does not set ${when}.` : undefined;
  }
}
