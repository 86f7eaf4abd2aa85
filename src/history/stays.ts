import { statesOf, type Test } from '../language/reading.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Hit } from '../sources/contract.ts';
import { verbFor } from '../things/wording/phrases.ts';
import { conditionInWords, timelineFor } from './conditions.ts';
import { gapsInWords, type Inquiry, lineOf, namesOf, type Track } from './inquiry.ts';
import { joined, lengthOf } from './periods.ts';
import { type Spell, type Timeline, together } from './spells.ts';
import { ENTERED, lasting, sentence, times } from './wording.ts';

const MOST_LINES = 12;

/** "When did the washer finish" does not ask how long it stayed finished. */
const ENDINGS = /^(?:finished|stopped)$/;

export type Stay = Spell & { track: Track };

/** The times that some things were in a state, and the words for them. */
export class Stays {
  readonly timelines: Array<[Track, Timeline]>;
  /** Oldest first. */
  readonly all: Stay[];
  /** "open", "over 25°". */
  readonly state: string;
  private readonly entered: string | undefined;

  constructor(
    private readonly inquiry: Inquiry,
    tests: Test[],
    isDenied = false,
  ) {
    const { tracks, period, clause } = inquiry;
    this.timelines = tracks.map((track) => [track, timelineFor(track, tests, inquiry, period, isDenied)]);
    this.state = conditionInWords(
      isDenied ? tests.map((test) => ({ ...test, negated: !test.negated })) : tests,
      inquiry,
    ).replace(/^not (under|over) /, (_, side) => `at or ${side === 'under' ? 'over' : 'under'} `);
    const [state] = statesOf({ ...clause, tests });
    const isPlain = state && !isDenied && tests.length === 1 && !tests[0]?.negated;
    const isMotion = this.state === 'detecting motion';
    this.entered = isMotion ? 'detected motion' : isPlain ? ENTERED[state] : undefined;
    if (isPlain && /^(?:triggered|detected)$/.test(state) && !isMotion && /bell/i.test(tracks[0]?.thing.name ?? ''))
      this.entered = 'rang';
    const [place] = tests.flatMap((test) => ('detail' in test ? test : []));
    if (place && !isDenied) this.entered = `${place.negated ? 'left' : 'got to'} ${place.words.join(' ')}`;
    this.all = this.timelines
      .flatMap(([track, { spells }]) => spells.map((spell) => ({ ...spell, track })))
      .sort((one, other) => one.from - other.from);
  }

  /** Combines the things into one, such as "everyone", which is in the state while any or all of them are. */
  join(name: string, quantifier: 'any' | 'all', state = this.state): this {
    const [[first]] = this.timelines as [[Track, Timeline]];
    const track = { ...first, thing: { ...first.thing, name } };
    const timeline = together(
      this.timelines.map(([, each]) => each),
      this.inquiry.period,
      quantifier,
    );
    return Object.assign(this, {
      ...{ state, entered: undefined, timelines: [[track, timeline]] },
      all: timeline.spells.map((spell) => ({ ...spell, track })),
    });
  }

  get names(): string {
    return namesOf(
      this.timelines.map(([track]) => track),
      'or',
    );
  }

  /** The share of the period that was seen, over all the things. */
  get seen(): number {
    const { from, to } = this.inquiry.period;
    const unknown = this.timelines.flatMap(([, timeline]) => timeline.unknown);
    return 1 - lengthOf(unknown) / (this.timelines.length * (to - from));
  }

  get isAllKept(): boolean {
    return this.inquiry.period.isAllKept === true;
  }

  get isComplete(): boolean {
    return this.timelines.every(([, { unknown }]) => unknown.length === 0);
  }

  /** What is missing from the record, from a moment on. */
  gaps(after = -Infinity): string[] {
    const { period, moments } = this.inquiry;
    const later = this.timelines.map(([track, { unknown }]): [Track, typeof unknown] => [
      track,
      joined(unknown).filter(({ from, to }) => to > after && (from >= after || after === -Infinity)),
    ]);
    return gapsInWords(later, period, moments);
  }

  was({ thing }: Track): string {
    if (this.entered && /^(?:detected motion|rang|ran)$/.test(this.entered)) return this.entered;
    return `${verbFor({ thing }) === 'are' ? 'were' : 'was'} ${this.state}`;
  }

  /** "opened", or "was locked" where there is no such word. */
  did(track: Track): string {
    return this.entered ?? this.was(track);
  }

  /** Words one stay, without the thing's name. */
  told(stay: Stay): string {
    const { moments, period } = this.inquiry;
    const { track, from, to, isEntered, isEnded, isEvent, isRough, isLate, note, since = from } = stay;
    const notes = (...all: unknown[]) => (all.some(Boolean) ? ` (${all.filter(Boolean).join('; ')})` : '');
    const [is, was, has] = verbFor(track) === 'are' ? ['are', 'were', 'have'] : ['is', 'was', 'has'];
    // "Jammed" says more than "not locked".
    const state = (/^not (?!at )/.test(this.state) && stay.state) || this.state;
    if (isRough) return `${was} ${state} at times between ${moments.of(from)} and ${moments.of(to)}`;
    // A backend dates the first state by the start of the requested period, so that time is not a real change.
    const isDated = isEntered || (since > 0 && since < period.from && since !== track.series.from);
    const start = isEntered
      ? moments.of(from)
      : isDated
        ? moments.of(since)
        : from > 0
          ? `at least ${moments.of(from)}`
          : 'the start of the record';
    const isCurrent = !isEnded && to >= moments.now;
    if (period.isInstant && !isEvent)
      return `${was} ${state} ${period.label}${isDated ? `, and had been since ${start}` : ''}${notes(note)}`;
    const entry = `${this.did(track)} ${isLate ? `by ${moments.of(from)}` : moments.at(from)}`;
    const isAct = isEntered && (this.entered !== undefined || /^(?:(?:un)?locked|(?:dis)?armed.*)$/.test(state));
    if (isEvent || (isAct && ENDINGS.test(state))) return entry + notes(note);
    if (isCurrent)
      return isAct
        ? `${entry}${notes(note)}, and ${is} still ${state}`
        : `${is} ${state} now, and ${has} been since ${start}${notes(note)}`;
    const opening = isAct ? entry : `${was} ${state} from ${start}`;
    if (!isEnded) return `${opening}${notes(note)}, and ${was} still ${state} ${moments.at(to)}`;
    return `${opening}${isAct ? `, and ${this.entered ? `${was} ${state}` : 'stayed so'}` : ''} until ${moments.end({ from: isDated && !isEntered ? since : from, to })}${notes(isEntered && lasting(to - from), note)}`;
  }

  sentence(stay: Stay): string {
    return sentence(stay.track.thing.name, this.told(stay));
  }

  /** "Garage Door opened twice today", or each thing's count. */
  counted(stays: Stay[], isAct: boolean): string {
    const { label } = this.inquiry.period;
    const counts = this.timelines
      .map(([track]) => ({ track, count: stays.filter((stay) => stay.track === track).length }))
      .filter(({ count }) => count > 0)
      .sort((one, other) => other.count - one.count);
    const least = stays.some(({ isRough }) => isRough) || this.seen < 0.99 ? 'at least ' : '';
    const [first] = counts;
    if (!first)
      return sentence(
        'There is no record that',
        this.names,
        this.timelines[0] && (isAct ? this.did(this.timelines[0][0]) : this.was(this.timelines[0][0])),
        label,
      );
    if (this.inquiry.period.isInstant)
      return sentence(
        namesOf(counts.map(({ track }) => track)),
        counts.length > 1 ? `were ${this.state}` : this.was(first.track),
        label,
      );
    const verb = isAct ? this.did(first.track) : this.was(first.track);
    const each = counts.map(
      ({ track, count }, at) => `${track.thing.name} ${at === 0 ? `${verb} ${least}` : ''}${times(count)}`,
    );
    return sentence(listOf(each, 4), label + (counts.length > 1 ? `, ${times(stays.length)} in all` : ''));
  }

  /** Newest first. */
  lines(stays: Stay[]): Hit[] {
    return stays
      .slice(-MOST_LINES)
      .reverse()
      .map((stay) => lineOf(stay.track, this.told(stay)));
  }
}
