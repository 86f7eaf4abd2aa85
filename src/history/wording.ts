import type { Clause } from '../language/reading.ts';
import { amount, converted } from '../language/units.ts';
import type { State } from '../language/words/states.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../platform/clock.ts';
import { clockTime, listOf, localTime, moment, plural } from '../platform/text/phrasing.ts';
import type { Period } from './series.ts';

const MOST_GAPS_TOLD = 3;

export const CANNOT_TELL = "I can't tell.";
export const times = (count: number) => (count === 1 ? 'once' : count === 2 ? 'twice' : `${count} times`);
export const sentence = (...parts: Array<string | false | undefined>) => `${parts.filter(Boolean).join(' ')}.`;

export const cannotLeaveOut = ({ except }: Clause) =>
  `The meter's figure does not leave out ${listOf(except.map(({ written }) => `"${written}"`))}. Ask for each on its own.`;

/** In its two largest units: "2 hours 29 minutes". */
export function lasting(ms: number): string {
  if (ms < SECOND) return 'under a second';
  if (ms < MINUTE - SECOND / 2) return plural(Math.round(ms / SECOND), 'second');
  const [large, small, names] = ms < 3 * DAY ? [HOUR, MINUTE, ['hour', 'minute']] : [DAY, HOUR, ['day', 'hour']];
  const rounded = Math.round(ms / small) * small;
  return [Math.floor(rounded / large), (rounded % large) / small]
    .flatMap((count, at) => (count > 0 ? plural(count, names[at] ?? '') : []))
    .join(' ');
}

/** A figure with no more digits than a sensor can vouch for, in the unit that was asked for if there is one. */
export function figure(value: number, unit: string | null, wanted?: string): string {
  const other = wanted && wanted !== '°' ? converted({ value, unit }, wanted) : undefined;
  const [shown, own] = other === undefined ? [value, unit] : [other, wanted];
  if (/^[A-Z]{3}$/.test(own ?? '') && Intl.supportedValuesOf('currency').includes(own ?? ''))
    return `${shown.toFixed(2)} ${own}`;
  const digits = Math.abs(shown) >= 1000 ? 0 : /^[°%]/.test(own ?? '') || Math.abs(shown) >= 100 ? 1 : 2;
  return amount(Math.abs(shown) < 0.1 ? Number(shown.toFixed(3)) : Number(shown.toFixed(digits)), own);
}

/** How coming into a state is said. */
export const ENTERED: Partial<Record<State, string>> = {
  ...{ open: 'opened', closed: 'closed', down: 'went down', up: 'came back up', on: 'came on', off: 'went off' },
  ...{ offline: 'went offline', online: 'came back online', home: 'came home', away: 'left', out: 'went out' },
  ...{ running: 'started', stopped: 'stopped', finished: 'finished', triggered: 'went off', wet: 'detected water' },
  ...{ jammed: 'jammed', low: 'ran low', playing: 'started playing', heating: 'started heating', docked: 'docked' },
  ...{ cooling: 'started cooling', charging: 'started charging', dead: 'died', broken: 'failed', reported: 'ran' },
};

/** Past moments in the home's time. */
export class TimeWording {
  constructor(
    readonly now: number,
    readonly zone: string,
  ) {}

  /** "7:05 am", "yesterday 7:05 am". */
  of(at: number): string {
    return moment(at, this.now, this.zone);
  }

  /** Without its day, where the period has only one. */
  within({ from, to }: Period, at: number): string {
    const isOneDay = localTime(from, this.zone).hasSame(localTime(to - 1, this.zone), 'day');
    return isOneDay ? clockTime(at, this.zone) : this.of(at);
  }

  /** The end of a period, after its start has been said. */
  end(period: Period): string {
    return this.within({ ...period, to: period.to + 1 }, period.to);
  }

  /** "at 7:05 am", "yesterday at 7:05 am", "on Tuesday at 7:05 am". */
  at(at: number, period?: Period): string {
    const [, day = '', time] =
      /^(?:(.+?),? )?(\d+:\d\d [ap]m)$/.exec(period ? this.within(period, at) : this.of(at)) ?? [];
    return `${day && day !== 'yesterday' ? 'on ' : ''}${day} at ${time}`.trim();
  }
}

const between = ({ from, to }: Period, when: (at: number) => string) =>
  from === to
    ? `for a time just before ${when(to)}`
    : to - from < MINUTE
      ? `for ${lasting(to - from)} (${when(from)})`
      : `from ${when(from)} to ${when(to)}`;

/** Parts of a period: "before 10:00 am and after 3:00 pm". */
export function partsInWords(parts: Period[], period: Period, when: (at: number) => string): string {
  const inWords = (part: Period) => {
    if (part.from <= period.from) return part.to >= period.to ? 'in that time' : `before ${when(part.to)}`;
    return part.to >= period.to ? `after ${when(part.from)}` : between(part, when);
  };
  if (parts.length <= MOST_GAPS_TOLD) return listOf(parts.map(inWords));
  const longest = parts.reduce((most, part) => (part.to - part.from > most.to - most.from ? part : most));
  return `on ${parts.length} occasions, the longest ${inWords(longest)}`;
}
