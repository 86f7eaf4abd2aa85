import { SECOND } from '../../platform/clock.ts';
import type { Locale } from '../../platform/locale.ts';
import { analyse, queryTerms } from '../../platform/text/search-terms.ts';
import { hasPhrase } from '../../platform/text/words.ts';
import { findSpan } from '../../platform/time/spans.ts';
import type { Connection, Source, Troubled } from '../../sources/contract.ts';
import { examples } from '../examples.ts';
import { volunteersCode } from '../guard/guard.ts';
import { isLive, type Memory } from '../model.ts';
import { excerptOf } from '../recall/excerpt.ts';
import { correctionFirst, isNewer } from '../recall/newest.ts';
import { Nicknames } from '../recall/nicknames.ts';
import type { Card } from '../recall/recall.ts';
import { isHarmless, isRemedyFor } from '../recall/remedies.ts';
import { rivalsOf } from '../review/review.ts';
import type { MemoryService } from '../service.ts';
import { searchableText } from '../store/derived-fields.ts';
import { asAgent, type Viewer } from '../store/viewer.ts';
import { fittingSection, isDocument, sectionsAsNotes } from '../writing/sections.ts';
import {
  matchClaim,
  memoised,
  recallClaim,
  subjectWords,
  tellingWords,
  tellsToSave,
  withoutFraming,
} from './claims.ts';
import { hitOf, type Note, type Recalled, tell } from './speech.ts';

const MOST_TOLD = 4;
/** A hit this far below the best only shares a common word with the question. */
const WORTH_TELLING = 0.5;
const MEND = /^(?:fix|repair|solv|resolv|mend)/i;
const SECTION_TOKENS = 250;
const MOST_REMARKS = 3;
const MOST_CONSIDERED = 30;
const REMEDY =
  /\b(?:fix|restart|reboot|solv|resolv|workaround|work around|repair|replac|reset|caused|because|cured|re-?pair)/i;

/** An answer may be read by a model or spoken aloud, so a flagged memory is named but not quoted. */
const wordsOf = ({ id, warning }: Memory, excerpt: string) =>
  warning ? `Memory ${id} is not quoted until it is reviewed. ${warning}` : excerpt;

/** A file is judged and quoted by one section, since words from all over it answer nothing. */
function narrowed(card: Card, topic: string): Card {
  if (!isDocument(card.memory)) return card;
  const asked = queryTerms(topic);
  const termsIn = (memory: Memory) => new Set(analyse(searchableText(memory)).map(({ term }) => term));
  const [inFile, inSection] = [termsIn(card.memory), termsIn(card.section)];
  const elsewhere = asked.flatMap(({ term, word, part }) =>
    !part && inFile.has(term) && !inSection.has(term) ? word : [],
  );
  const excerpt = excerptOf(card.section.text, new Set(asked.map(({ term }) => term)), SECTION_TOKENS);
  return { ...card, memory: card.section, excerpt, lacking: () => [...card.lacking(), ...elsewhere] };
}

/** The hits that match most of the question. One that lacks a word which the best hit has is about something else. */
function closestOf(cards: Card[], question: string, subject: string[], now: number) {
  const found = cards
    .filter(({ score }) => score >= WORTH_TELLING * (cards[0]?.score ?? 0))
    .map((card) => ({ ...card, lacks: tellingWords(card.lacking(), question) }))
    // A note on fixing Jellyfin is not even close to "how do I fix the NAS". One found by meaning need share no word.
    .filter(({ lacks, isClose }) => isClose || subject.length === 0 || subject.some((word) => !lacks.includes(word)))
    // "Restart it" tells how to fix a thing without that word.
    .map((card) =>
      REMEDY.test(card.memory.text) ? { ...card, lacks: card.lacks.filter((word) => !MEND.test(word)) } : card,
    )
    // Only the first is spoken, so notes that hold now come before future ones.
    .sort((a, b) => Number(a.memory.validFrom > now) - Number(b.memory.validFrom > now));
  const whole = found.filter(({ lacks }) => lacks.length === 0);
  return whole.length > 0
    ? correctionFirst(whole, now)
    : found.filter(({ lacks }) => lacks.every((word) => found[0]?.lacks.includes(word)));
}

function connect(
  { store, memorySearch, mentions, queue }: Pick<MemoryService, 'store' | 'memorySearch' | 'mentions' | 'queue'>,
  locale: Locale,
): Connection<Recalled> {
  const nicknames = new Nicknames(store, mentions);
  const brief = (memory: Memory, terms = new Set<string>()) => wordsOf(memory, excerptOf(memory.text, terms, 60));
  const rivalsIn = (memory: Memory, viewer: Viewer) =>
    rivalsOf(store, viewer, memory).map((rival) => fittingSection(rival, new Set()));

  const noteOf = (memory: Memory, words: string, viewer: Viewer): Note => ({
    id: memory.id,
    title: memory.warning ? null : (memory.title ?? memory.name),
    words: memory.speaker && !memory.text.startsWith(memory.speaker) ? `${memory.speaker}: ${words}` : words,
    occurredAt: memory.occurredAt,
    recordedAt: memory.recordedAt,
    validFrom: memory.validFrom,
    contested: memory.state === 'CONTESTED',
    rivals: rivalsIn(memory, viewer)
      .slice(0, 2)
      .map((rival) => brief(rival)),
  });

  /** If two memories contradict each other, gives the newer, even when the question matches the older. */
  function newestOf<Told extends { memory: Memory; excerpt: string }>(card: Told, viewer: Viewer, now: number): Told {
    const memory = rivalsIn(card.memory, viewer)
      .filter((rival) => isLive(rival, now) && rival.validFrom <= now && !rival.warning)
      .reduce((newest, rival) => (isNewer(rival, newest) ? rival : newest), card.memory);
    return memory === card.memory ? card : { ...card, memory, excerpt: brief(memory) };
  }

  function remarkOn(subject: Troubled, viewer: Viewer): Note[] {
    const called = mentions.namesOf(subject);
    // A file may be about many things, and a section that does not name this one is about another.
    const names = ({ title, text }: Memory) => called.some((name) => hasPhrase(`${title} ${text}`, name));
    // Memories that contradict it are quoted with it.
    const memory = mentions
      .of(viewer, subject, MOST_CONSIDERED)
      .flatMap((each) => sectionsAsNotes(each).filter((section) => section === each || names(section)))
      .find(
        (each) => isRemedyFor(subject, each, mentions) && [each, ...rivalsOf(store, viewer, each)].every(isHarmless),
      );
    const terms = new Set(analyse(called.join(' ')).map(({ term }) => term));
    return memory ? [noteOf(memory, brief(memory, terms), viewer)] : [];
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
    tell: (recalled, now) => tell(recalled, now, locale.zone),

    async ask({ text, caller, now, deadline, rehearsal }) {
      const viewer = asAgent(caller);
      if (tellsToSave(text)) return { value: { notes: [], none: 'not a question' } };
      if (viewer.within === null && store.isEmpty) return { value: { notes: [], none: 'empty store' } };
      const topic = withoutFraming(text);
      const span = topic !== text ? findSpan(topic, { now, zone: locale.zone, lean: 'past' }) : undefined;
      // "What did I note yesterday?" names nothing, and gets the newest of that time.
      const lists = topic !== text && analyse(span?.rest ?? topic).every(({ stop }) => stop);
      const request = lists ? { since: span?.from, until: span?.to } : { query: topic };
      const { nodes, support, notice, pageInfo } = await memorySearch.recall(
        viewer,
        { ...request, first: MOST_TOLD, tokenBudget: 600 },
        { wordsOnly: rehearsal, maxWaitMs: (deadline - now) / 2 },
      );
      const weak = support === 'WEAK';
      const told = closestOf(
        nodes.map((card) => narrowed(card, lists ? '' : topic)),
        text,
        tellingWords(subjectWords(topic, mentions), text),
        now,
      )
        .slice(0, weak ? 1 : MOST_TOLD)
        .map((card) => newestOf(card, viewer, now))
        .filter(({ memory }, index, all) => all.findIndex((card) => card.memory.id === memory.id) === index);
      const isToldAsRival = (memory: Memory, index: number) =>
        rivalsOf(store, viewer, memory).some(({ id }) => told.slice(0, index).some((card) => card.memory.id === id));
      // A note with a door code is left out when another note answers the question.
      const isUnasked = (memory: Memory) =>
        volunteersCode(memory, text) && told.some((card) => !volunteersCode(card.memory, text));
      const notes = told
        .filter(({ memory }, index) => !isToldAsRival(memory, index))
        .map(({ memory, excerpt }) =>
          isUnasked(memory)
            ? { ...noteOf(memory, 'A code, which is told when you ask for it', viewer), title: null, rivals: [] }
            : noteOf(memory, wordsOf(memory, excerpt), viewer),
        );
      const listing = lists && { period: span?.label, more: pageInfo.hasNextPage };
      return { value: { notes, weak, lacking: told[0]?.lacks, notice, ...listing } };
    },

    claim: memoised(store, (text, viewer) => {
      const worded = recallClaim(text);
      if (worded || store.isEmpty) return worded;
      if (nicknames.isDefinedBy(text, viewer)) return { strength: 0.85, reason: 'It asks about a saved term.' };
      return matchClaim(store, mentions, viewer, text);
    }),

    clarify: memoised(store, (text, viewer) => {
      const clarified = nicknames.clarify(text, viewer);
      // A question for memory keeps its nickname, which is what the notes use.
      return clarified !== text && (recallClaim(text) ?? matchClaim(store, mentions, viewer, text))?.strength
        ? text
        : clarified;
    }),

    remarks(subjects, caller) {
      const notes = new Map<string, Note>();
      for (const subject of store.isEmpty ? [] : subjects.slice(0, 20)) {
        for (const note of notes.size < MOST_REMARKS ? remarkOn(subject, asAgent(caller)) : [])
          notes.set(note.id, note);
      }
      return [...notes.values()].map((note) => hitOf(note, store.clock.now(), locale.zone));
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
