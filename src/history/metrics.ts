import { converted } from '../language/units.ts';
import { HOUR } from '../platform/clock.ts';
import { measureName } from '../things/wording/phrases.ts';
import { isAmount, summaryOf, totalOf, valueAt } from './aggregates.ts';
import { conditionOf, timelineFor } from './conditions.ts';
import type { Inquiry, Labelled, Track } from './inquiry.ts';
import { lengthOf } from './periods.ts';
import type { Period } from './series.ts';
import { isOfAct } from './state-evidence.ts';
import { Stays } from './stays.ts';
import { figure, lasting, times } from './wording.ts';

export interface MetricValue {
  value: number;
  unit: string | null;
  unknown: Period[];
  /** For a minimum or maximum, when it occurred. */
  when?: string;
}

/** One number for a thing and a period, by which things and periods can be compared. */
export interface Metric {
  /** "average", "total". */
  name: string;
  /** It grows with the period, so a gap makes it a lower bound. */
  addsUp?: boolean;
  of(track: Track, period: Period): MetricValue | undefined;
  /** "3 kWh". */
  words(metricValue: Pick<MetricValue, 'value' | 'unit'>): string;
  /** The verb between the thing's name and the value: "came to". */
  verb(track: Track): string;
}

/** A thermostat is more than its temperature, so the figure is named too. */
export const titleOf = ({ thing, status, series: { measure } }: Track) =>
  !measure || measure === 'cost' || status.isFigure ? thing.name : `The ${measureName(measure)} of ${thing.name}`;

export const told = (metric: Metric, track: Track, metricValue: MetricValue) =>
  `${titleOf(track)} ${metric.verb(track)} ${metric.addsUp && metricValue.unknown.length > 0 ? 'at least ' : ''}${metric.words(metricValue)}`;

function uptimeMetric(inquiry: Inquiry): Metric {
  return {
    name: 'uptime',
    of(track, period) {
      const { heldMs, stretches, unknown } = timelineFor(track, [{ state: 'up', negated: false }], inquiry, period);
      const knownMs = lengthOf(stretches);
      return knownMs > 0 ? { value: (100 * heldMs) / knownMs, unit: '%', unknown } : undefined;
    },
    // An outage must not round away.
    words: ({ value }) => `${value < 100 ? Math.min(99.99, Number(value.toFixed(2))) : 100}%`,
    verb: () => 'had an uptime of',
  };
}

function stateMetric(inquiry: Inquiry): Metric {
  const { clause, reading } = inquiry;
  const tests = conditionOf(clause);
  const stays = new Stays({ ...inquiry, tracks: inquiry.tracks.slice(0, 1) }, tests);
  const hasOnlyEvents = inquiry.tracks.some(({ series }) => series.points.some(({ isEvent }) => isEvent));
  const isByLength = reading.byLength || clause.measure === 'age' || reading.form === 'how-long';
  const isOfOutages = reading.cues.has('outages');
  const counts =
    hasOnlyEvents ||
    reading.cues.has('mostOften') ||
    reading.cues.has('times') ||
    (!isByLength && (isOfAct(inquiry) || isOfOutages || /^(?:open|detecting motion)$/.test(stays.state)));
  return {
    name: counts ? `number of times ${stays.state}` : `time ${stays.state}`,
    addsUp: true,
    of(track, period) {
      const { heldMs, spells, stretches, unknown } = timelineFor(track, tests, inquiry, period);
      const value = counts ? spells.filter(({ isEntered }) => isEntered).length : heldMs;
      return stretches.length + spells.length > 0 ? { value, unit: counts ? 'times' : 'ms', unknown } : undefined;
    },
    words: ({ value }) => (counts ? times(Number(value.toFixed(1))) : value > 0 ? lasting(value) : 'no time'),
    verb: (track) => (counts ? stays.did(track) : `${stays.was(track)} for`),
  };
}

/** `kind` picks the aggregate for a figure that cannot be summed. */
export function figureMetric({ clause, moments }: Inquiry, kind: 'min' | 'max' | 'mean' | 'at'): Metric {
  return {
    name: { min: 'lowest', max: 'highest', mean: 'average', at: 'reading' }[kind],
    of({ series }, period) {
      const { unit } = series;
      const piece = kind === 'at' ? valueAt(series, period.from) : undefined;
      if (kind === 'at')
        return (
          piece && {
            value: piece.mean,
            unit,
            unknown: [],
            when: piece.isBucket ? 'on average in that hour' : undefined,
          }
        );
      const summary = summaryOf(series, period);
      if (!summary || kind === 'mean') return summary && { value: summary.mean, unit, unknown: summary.unknown };
      const extreme = summary[kind];
      const when = extreme.isBucket
        ? `in the hour from ${moments.within(period, extreme.from)}`
        : moments.at(extreme.from, period);
      return { value: extreme.value, unit, unknown: summary.unknown, when };
    },
    words: ({ value, unit }) => figure(value, unit, clause.unit),
    verb: () => ({ min: 'had a low of', max: 'had a high of', mean: 'averaged', at: 'was' })[kind],
  };
}

function totalMetric({ clause }: Inquiry): Metric {
  return {
    name: 'total',
    addsUp: true,
    of({ series }, period) {
      const added = isAmount(series) && totalOf(series, period);
      if (added !== false) return added && { value: added.total, unit: series.unit, unknown: added.unknown };
      const summary = summaryOf(series, period);
      const kilowatts = summary && converted({ value: summary.mean, unit: series.unit }, 'kW');
      return summary && kilowatts !== undefined
        ? { value: (kilowatts * summary.knownMs) / HOUR, unit: 'kWh', unknown: summary.unknown }
        : undefined;
    },
    words: ({ value, unit }) => figure(value, unit, clause.unit),
    verb: ({ series, thing, status }) => (!thing.type ? status.brief : series.measure === 'cost' ? 'cost' : 'measured'),
  };
}

/** Whether the answer is a sum: for a meter, or for power when energy was asked for. */
export const isSummed = ({ tracks, asksEnergy }: Inquiry) =>
  asksEnergy || tracks.some(({ series }) => isAmount(series));

/** The lowest or the highest, if the question asks for one. */
export function extremeAsked({ clause, reading }: Inquiry): 'min' | 'max' | undefined {
  if (reading.cues.has('lowest')) return 'min';
  if (reading.cues.has('highest')) return 'max';
  return clause.aggregate === 'min' || clause.aggregate === 'max' ? clause.aggregate : undefined;
}

export function gaugeOf(inquiry: Inquiry, period: Labelled = inquiry.period): Metric {
  const { clause, tracks } = inquiry;
  if (clause.measure === 'uptime' && !tracks[0]?.series.measure) return uptimeMetric(inquiry);
  if (!tracks[0]?.series.measure) return stateMetric(inquiry);
  if (isSummed(inquiry)) return totalMetric(inquiry);
  return figureMetric(inquiry, period.isInstant ? 'at' : (extremeAsked(inquiry) ?? 'mean'));
}
