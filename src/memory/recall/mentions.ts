import type { SubjectRef } from '../../platform/graph/kit.ts';
import { analyse } from '../../platform/text/search-terms.ts';
import type { Term } from '../../sources/contract.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { LIVE, type Memory } from '../model.ts';
import { normalised, searchableText } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import { VISIBLE, type Viewer, visibilityParameters } from '../store/viewer.ts';

const SHORTEST_NAME = 2;
const MOST_NAMES = 4;

interface Names {
  bySubject: Map<string, string[]>;
  all: Set<string>;
}

const termsOf = (text: string) => analyse(text).map(({ term }) => term);

/**
 * Which memories concern a monitor, a device or a room: those linked to it, and those that name it.
 * Names are matched on read, so a note may be older than its subject, and a rename needs no repair.
 */
export class Mentions {
  private readonly indexed = new WeakMap<Term[], Names>();

  constructor(
    private readonly store: Store,
    private readonly sources: SourceSet,
  ) {}

  /** Whether some source knows a thing by this name. */
  isName(phrase: string): boolean {
    return this.vocabularies().some(({ all }) => all.has(normalised(phrase)));
  }

  namesOf({ type, id }: SubjectRef): string[] {
    return this.vocabularies().flatMap(({ bySubject }) => bySubject.get(`${type}:${id}`) ?? []);
  }

  /** Linked ones first, then pinned ones, then the newest. */
  of(viewer: Viewer, subject: SubjectRef, most: number, hiddenToo = false): Memory[] {
    if (this.store.isEmpty) return [];
    const values = {
      ...visibilityParameters(viewer, this.store.clock.now()),
      ...subject,
      most,
      hiddenToo: Number(hiddenToo),
    };
    const shown = `${VISIBLE} and (@hiddenToo or (${LIVE} and m.kind != 'LOG'))`;
    const order = 'order by m.pinned desc, m.occurredAt desc, m.seq desc';
    const linked = this.store
      .sql<Memory>(`select m.* from links join memories m on m.id = fromId
        where type = 'ABOUT' and toType = @type and toId = @id and ${shown} ${order} limit @most`)
      .all(values);
    // Turns of a conversation mention everything in passing, so they count only when linked.
    const naming = this.store.sql<Memory>(`select m.* from words join memories m on m.seq = words.rowid
      where words match @phrase and m.thread is null and ${shown} ${order} limit @most`);
    const named = this.namesOf(subject)
      .slice(0, MOST_NAMES)
      .filter((name) => name.length >= SHORTEST_NAME && analyse(name).some(({ stop }) => !stop))
      .flatMap((name) =>
        naming.all({ ...values, phrase: phraseFor(name) }).filter((memory) => isWritten(name, memory)),
      );
    return [...new Map([...linked, ...named].map((memory) => [memory.id, memory])).values()].slice(0, most);
  }

  private vocabularies(): Names[] {
    return this.sources.list().flatMap(({ connection }) => {
      const terms = connection?.vocabulary?.();
      if (!terms) return [];
      const names = this.indexed.get(terms) ?? { bySubject: new Map(), all: new Set() };
      for (const { phrase, subject } of this.indexed.has(terms) ? [] : terms) {
        const key = `${subject?.type}:${subject?.id}`;
        names.all.add(normalised(phrase));
        if (subject) names.bySubject.set(key, [...(names.bySubject.get(key) ?? []), phrase]);
      }
      this.indexed.set(terms, names);
      return names;
    });
  }
}

/** "Pi-hole" is also written "pihole" and "pi hole". */
function phraseFor(name: string): string {
  const terms = analyse(name);
  const spellings = [terms, terms.filter(({ part }) => !part), analyse(name.replace(/[-_]/g, ' '))];
  return spellings.map((spelling) => `"${spelling.map(({ term }) => term).join(' ')}"`).join(' OR ');
}

/** Stems are too loose for a short name: "NAS" is indexed as "na", and "News" as "new". */
function isWritten(name: string, memory: Memory): boolean {
  if (termsOf(name).length > 1) return true;
  const letters = normalised(name).replace(/[^\p{L}\p{N}]/gu, '');
  return normalised(searchableText(memory))
    .replace(/[-_]/g, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .includes(letters.normalize('NFKD').replace(/\p{M}/gu, ''));
}
