import { SECOND } from '../platform/clock.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import { listOf, localTime } from '../platform/text/phrasing.ts';
import { analyse } from '../platform/text/search-terms.ts';
import { type Connection, type Hit, nothingFound, type Source, type Telling } from '../sources/contract.ts';
import { matchClaim, recallClaim, remembering, withoutFraming } from './claims.ts';
import { examples } from './examples.ts';
import { excerptOf } from './excerpt.ts';
import type { MemoryService } from './index.ts';
import type { Memory } from './model.ts';
import { Nicknames } from './nicknames.ts';
import { rivalsOf } from './review.ts';
import { asAgent, type Viewer } from './viewer.ts';

const MOST_TOLD = 4;
/** A hit this far below the best only shares a common word with the question. */
const WORTH_TELLING = 0.5;
const MOST_REMARKS = 3;
const REMEDY =
  /\b(?:fix|restart|reboot|solv|resolv|workaround|work around|repair|replac|reset|caused|because|cured|re-?pair)/i;

interface Note {
  id: string;
  title: string | null;
  words: string;
  at: number;
  rivals: string[];
  contested: boolean;
}

interface Recalled {
  notes: Note[];
  weak: boolean;
  unmatched: string[];
  notice: string | null;
  storeIsEmpty: boolean;
}

/** An answer may be read by a model or spoken aloud, so what the guard doubts is named and not quoted. */
const wordsOf = ({ id, warning }: Memory, excerpt: string) =>
  warning ? `Memory ${id} is not quoted until it is reviewed. ${warning}` : excerpt;

const closed = (text: string) => (/[.!?…。:]["”')]?$/.test(text) ? text : `${text}.`);

function dayOf(at: number, now: number, zone: string): string {
  const [then, today] = [localTime(at, zone), localTime(now, zone)];
  if (then.hasSame(today, 'day')) return 'today';
  return then.hasSame(today.minus({ days: 1 }), 'day') ? 'yesterday' : `on ${then.toFormat('d MMMM y')}`;
}

function sentenceOf({ title, words, at, rivals, contested }: Note, now: number, zone: string): string {
  const heading = title && !words.toLowerCase().includes(title.toLowerCase()) ? `${title}: ` : '';
  const doubt =
    rivals.length > 0 ? ` This is contested by: ${closed(rivals.join('; '))}` : contested ? ' This is contested.' : '';
  return `Noted ${dayOf(at, now, zone)}: ${heading}${closed(words)}${doubt}`;
}

function hitOf(note: Note, now: number, zone: string): Hit {
  return {
    title: note.title ?? `Noted ${dayOf(note.at, now, zone)}`,
    snippet: sentenceOf(note, now, zone),
    url: null,
    subject: { type: 'Memory', id: note.id },
  };
}

function tell({ notes, weak, unmatched, notice, storeIsEmpty }: Recalled, now: number, zone: string): Telling {
  if (storeIsEmpty) return nothingFound('Nothing has been noted yet. Save something with: hearthgraph remember "…"');
  if (notes.length === 0)
    return nothingFound(['Nothing has been noted about that.', ...(notice ? [notice] : [])].join(' '));
  const results = notes.map((note) => hitOf(note, now, zone));
  const lacking =
    unmatched.length > 0
      ? ` (it does not mention ${listOf(
          unmatched.map((word) => `"${word}"`),
          3,
        )})`
      : '';
  const lines = [
    ...(weak ? [`Nothing noted quite answers that. This is the closest${lacking}:`] : []),
    ...results.map(({ snippet }) => snippet),
  ];
  return {
    text: [...lines, ...(notice ? [notice] : [])].join('\n'),
    speech: lines.slice(0, weak ? 2 : 1).join(' '),
    results,
  };
}

function connect(
  { store, recaller, mentions, queue }: Pick<MemoryService, 'store' | 'recaller' | 'mentions' | 'queue'>,
  zone: string,
): Connection<Recalled> {
  const nicknames = new Nicknames(store, mentions);
  const brief = (memory: Memory, terms = new Set<string>()) => wordsOf(memory, excerptOf(memory.text, terms, 60));

  const noteOf = (memory: Memory, words: string, viewer: Viewer): Note => ({
    id: memory.id,
    title: memory.warning ? null : (memory.title ?? memory.name),
    words: memory.speaker && !memory.text.startsWith(memory.speaker) ? `${memory.speaker}: ${words}` : words,
    at: memory.occurredAt,
    contested: memory.state === 'CONTESTED',
    rivals: rivalsOf(store, viewer, memory)
      .slice(0, 2)
      .map((rival) => brief(rival)),
  });

  function remarkOn(subject: SubjectRef, viewer: Viewer): Note[] {
    const known = mentions.of(viewer, subject, 10).filter(({ warning, kind }) => !warning && kind !== 'TERM');
    const memory = known.find(({ pinned, text }) => pinned || REMEDY.test(text)) ?? known[0];
    const names = new Set(analyse(mentions.namesOf(subject).join(' ')).map(({ term }) => term));
    return memory ? [noteOf(memory, brief(memory, names), viewer)] : [];
  }

  return {
    async probe() {
      store.sql('select 1 from memories limit 1').get();
      const facts = queue.status().flatMap(({ job, depth, oldestQueuedAt, lastOutcome }) => [
        [`${job.toLowerCase()}_queue_depth`, depth],
        [
          `${job.toLowerCase()}_oldest_wait_seconds`,
          oldestQueuedAt === null ? 0 : Math.round((store.clock.now() - oldestQueuedAt) / SECOND),
        ],
        [`${job.toLowerCase()}_last_outcome`, lastOutcome ?? 'none'],
      ]);
      return Object.fromEntries(facts);
    },
    tell: (recalled, now) => tell(recalled, now, zone),

    async ask({ text, caller, now, deadline, rehearsal }) {
      const viewer = asAgent(caller);
      const topic = withoutFraming(text);
      // "What did I note?" names nothing, and gets the newest.
      const query = topic !== text && analyse(topic).every(({ stop }) => stop) ? '' : topic;
      const options = { wordsOnly: rehearsal, patienceMs: (deadline - now) / 2 };
      const { nodes, support, unmatched, notice } = await recaller.recall(
        viewer,
        { query, first: MOST_TOLD, tokenBudget: 600 },
        options,
      );
      const weak = support === 'WEAK';
      const told = nodes
        .filter(({ score }) => score >= WORTH_TELLING * (nodes[0]?.score ?? 0))
        .slice(0, weak ? 1 : MOST_TOLD);
      const notes = told
        .filter(
          ({ memory }, index) =>
            !rivalsOf(store, viewer, memory).some(({ id }) =>
              told.slice(0, index).some((card) => card.memory.id === id),
            ),
        )
        .map(({ memory, excerpt }) => noteOf(memory, wordsOf(memory, excerpt), viewer));
      return { value: { notes, weak, unmatched, notice, storeIsEmpty: viewer.within === null && store.isEmpty } };
    },

    claim: remembering(store, (text, viewer) => {
      const worded = recallClaim(text);
      if (worded || store.isEmpty) return worded;
      if (nicknames.isDefinedBy(text, viewer)) return { strength: 0.85, reason: 'It asks about a saved term.' };
      return matchClaim(store, mentions, viewer, text);
    }),

    clarify: remembering(store, (text, viewer) => {
      const clarified = nicknames.clarify(text, viewer);
      // A question for memory keeps its nickname, which is what the notes use.
      return clarified !== text && (recallClaim(text) ?? matchClaim(store, mentions, viewer, text)) ? text : clarified;
    }),

    remarks(subjects, caller) {
      const notes = new Map<string, Note>();
      for (const subject of store.isEmpty ? [] : subjects.slice(0, 20)) {
        for (const note of notes.size < MOST_REMARKS ? remarkOn(subject, asAgent(caller)) : [])
          notes.set(note.id, note);
      }
      return [...notes.values()].map((note) => hitOf(note, store.clock.now(), zone));
    },
  };
}

export const memorySource = (...parts: Parameters<typeof connect>): Source => ({
  name: 'memory',
  label: 'Memory',
  about: 'what you and your assistants have noted',
  heading: 'WHAT YOUR HOUSEHOLD HAS NOTED',
  setup: 'It is always on.',
  private: true,
  examples,
  connection: connect(...parts),
});
