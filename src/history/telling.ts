import type { PastReading } from '../language/past/read.ts';
import type { Telling } from '../sources/contract.ts';
import { allOf, anyOf } from '../things/verdicts.ts';
import { notUnderstood, VERDICT_WORDS, worded } from '../things/wording/telling.ts';
import { lineOf, namesOf, type Reply, subjectOf, type Track } from './inquiry.ts';
import type { Scope } from './scope.ts';
import type { NamedSeries } from './series.ts';
import { CANNOT_TELL } from './wording.ts';

const MOST_CHARTED = 6;

export const unknownTime = (written: string) =>
  `I don't know when "${written.replace(/\bi\b/, 'I')}" was, so this covers`;

function openingOf(reading: PastReading, replies: Reply[]): string | undefined {
  const [first] = replies;
  if (replies.every(({ opening }) => opening === CANNOT_TELL)) return CANNOT_TELL;
  // Yes or No is left out where it would answer a different question from the one asked.
  const isPlain =
    !reading.factsOnly &&
    !reading.vagueTime &&
    !reading.period?.loose &&
    !reading.cues.has('again') &&
    !reading.cues.has('never');
  if (!isPlain || !first || reading.unread.length > 0) return undefined;
  if (replies.length === 1 && first.opening) return first.opening;
  const verdicts = replies.flatMap(({ verdict }) => verdict ?? []);
  if (verdicts.length < replies.length || reading.form !== 'whether') return undefined;
  const verdict = ('any' in reading.claim ? anyOf : allOf)(verdicts);
  return verdict === 'UNKNOWN' ? CANNOT_TELL : VERDICT_WORDS[verdict];
}

const charted = ({ thing, series, earlier }: Track): NamedSeries[] =>
  [series, ...(earlier ? [earlier] : [])].map((each) => ({
    ...each,
    name: thing.name,
    subject: subjectOf(thing),
  }));

export function tellReplies(
  reading: PastReading,
  scopes: Scope[],
  answers: Array<{ reply: Reply; tracks: Track[] }>,
): Recalled {
  const replies = answers.map(({ reply }) => reply);
  const { unread, vagueTime, period } = reading;
  const excepted = scopes.flatMap((scope) => scope.excepted);
  const facts = [
    ...replies.flatMap(({ sentences }) => sentences),
    ...(excepted.length > 0 ? [`That leaves out ${namesOf(excepted)}.`] : []),
    ...(vagueTime
      ? [`${unknownTime(vagueTime.written)} ${period?.label.replace(/^(?:in|on) /, '') ?? 'the last 24 hours'}.`]
      : []),
  ];
  const sentences =
    unread.length > 0
      ? [
          notUnderstood(unread),
          `What I can say is that ${facts.join(' ').replace(/^(?:There|Nothing|No)\b/, (word) => word.toLowerCase())}`,
        ]
      : facts;
  const lines = replies.flatMap((reply) => reply.lines ?? []);
  const telling = worded(unread.length > 0 ? undefined : openingOf(reading, replies), sentences, lines);
  const said = sentences.join(' ');
  const tracks = answers
    .flatMap((answer) => answer.tracks)
    .filter(({ thing }, _, all) => all.length === 1 || said.includes(thing.name));
  const understood = replies.map((reply) => reply.understood);
  return {
    ...telling,
    results:
      lines.length > 0
        ? telling.results
        : tracks.map((track) => lineOf(track, facts.find((fact) => fact.includes(track.thing.name)) ?? '')),
    understood:
      unread.length > 0 || understood.includes('')
        ? undefined
        : understood.join('any' in reading.claim ? ' or ' : ' and '),
    unread,
    series: tracks.slice(0, MOST_CHARTED).flatMap(charted),
    isUnkept: answers.every((answer) => answer.tracks.length === 0),
    isBlind: replies.some(({ isBlind }) => isBlind),
  };
}

export interface Recalled extends Telling {
  /** The record had too many gaps to answer. */
  isBlind: boolean;
  /** There is no record of its things at all. */
  isUnkept: boolean;
}
