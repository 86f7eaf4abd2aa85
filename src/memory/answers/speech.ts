import { listOf, localTime } from '../../platform/text/phrasing.ts';
import { type Hit, nothingFound, type Telling } from '../../sources/contract.ts';

const HOW_TO_SAVE = 'hearthgraph remember "…"';

export interface Note {
  id: string;
  title: string | null;
  words: string;
  occurredAt: number;
  recordedAt: number;
  validFrom: number;
  rivals: string[];
  contested: boolean;
}

export interface Recalled {
  notes: Note[];
  /** Why there are none, if it is not that nothing matches. */
  none?: 'empty store' | 'not a question';
  /** The time that was asked about, if nothing else was: "yesterday". */
  period?: string;
  /** The list by date has more entries. */
  more?: boolean;
  weak?: boolean;
  /** The question's key words that the first note lacks. */
  lacking?: string[];
  notice?: string | null;
}

const closed = (text: string) => (/[.!?…。:]["”')]?$/.test(text) ? text : `${text}.`);

/** A future date says when a note applies, not when it was made. */
function datingOf({ occurredAt, recordedAt, validFrom }: Note, now: number, zone: string): string {
  const today = localTime(now, zone);
  const dateOf = (at: number) => localTime(at, zone).toFormat('d MMMM y');
  const noted = localTime(occurredAt > now ? recordedAt : occurredAt, zone);
  const isYesterday = noted.hasSame(today.minus({ days: 1 }), 'day');
  const day = noted.hasSame(today, 'day') ? 'today' : isYesterday ? 'yesterday' : `on ${dateOf(noted.toMillis())}`;
  if (validFrom > now) return `Noted ${day}, to hold from ${dateOf(validFrom)}`;
  return occurredAt > now ? `Noted ${day}, for ${dateOf(occurredAt)}` : `Noted ${day}`;
}

export function hitOf(note: Note, now: number, zone: string): Hit {
  const { id, title, words, rivals, contested } = note;
  const dating = datingOf(note, now, zone);
  const heading = title && !words.toLowerCase().includes(title.toLowerCase()) ? `${title}: ` : '';
  const doubt =
    rivals.length > 0 ? ` This is contested by: ${closed(rivals.join('; '))}` : contested ? ' This is contested.' : '';
  return {
    title: title ?? dating,
    snippet: `${dating}: ${heading}${closed(words)}${doubt}`,
    url: null,
    subject: { type: 'Memory', id },
  };
}

/** The garage's code is no answer to a question about the alarm's, however many words they share. */
function caveatOf({ weak, lacking = [] }: Recalled): string[] {
  const quoted = lacking.map((word) => `"${word}"`);
  const closest =
    quoted.length > 0 ? `The closest note does not mention ${listOf(quoted, 3)}:` : 'This is the closest:';
  if (weak) return [`Nothing noted quite answers that. ${closest}`];
  return quoted.length > 0 ? [closest] : [];
}

export function tell(recalled: Recalled, now: number, zone: string): Telling {
  const { notes, none, period, more, notice } = recalled;
  if (none === 'not a question')
    return {
      ...nothingFound(`That was not saved: asking changes nothing. Save it with: ${HOW_TO_SAVE}`),
      empty: false,
    };
  if (none) return nothingFound(`Nothing has been noted yet. Save something with: ${HOW_TO_SAVE}`);
  const absence = period ? `Nothing was noted ${period}.` : 'Nothing has been noted about that.';
  if (notes.length === 0) return nothingFound([absence, notice].filter(Boolean).join(' '));
  const results = notes.map((note) => hitOf(note, now, zone));
  const [caveat, snippets] = [caveatOf(recalled), results.map(({ snippet }) => snippet)];
  return {
    text: [...caveat, ...snippets, more && 'These are only the newest.', notice].filter(Boolean).join('\n'),
    speech: [...caveat, snippets[0]].join(' '),
    results,
    empty: caveat.length > 0,
  };
}
