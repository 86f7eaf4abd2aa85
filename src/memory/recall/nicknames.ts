import { isLive, type Memory } from '../model.ts';
import { normalised } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import { canSee, type Viewer } from '../store/viewer.ts';
import { otherName } from './definitions.ts';
import type { Mentions } from './mentions.ts';

const MOST_WORDS = 6;
const DEFINITION_ASKED =
  /^\W*(?:what(?:['’]s| is| are| does| do (?:i|we) mean by)|who(?:['’]s| is)|define) (?:(?:the|an?|our|my) )?(.{1,80}?)(?: mean| stand for)?\W*$/i;

interface Sense {
  memory: Memory;
  alias: ReturnType<typeof otherName>;
}

/** The saved terms, by either of their names. */
export class Nicknames {
  private senses: Map<string, Sense[]> | undefined;

  constructor(
    private readonly store: Store,
    private readonly mentions: Mentions,
  ) {
    store.replaced.add(() => {
      this.senses = undefined;
    });
    store.committed.add((written) => {
      if (written.some(({ kind }) => kind === 'TERM')) this.senses = undefined;
    });
  }

  /** Whether the question asks what a saved term means. */
  isDefinedBy(question: string, viewer: Viewer): boolean {
    const name = question.length < 120 ? DEFINITION_ASKED.exec(question)?.[1] : undefined;
    return name !== undefined && !this.mentions.isName(name) && this.sensesOf(normalised(name), viewer).length > 0;
  }

  /** Replaces each nickname that has exactly one meaning with the proper name. */
  clarify(question: string, viewer: Viewer): string {
    if (this.load().size === 0 || this.isDefinedBy(question, viewer)) return question;
    const words = [...question.matchAll(/[\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*/gu)].map(({ 0: word, index }) => ({
      from: index,
      to: index + word.length,
    }));
    let [clarified, done] = ['', 0];
    for (const [index, { from }] of words.entries()) {
      for (const { to } of from < done ? [] : words.slice(index, index + MOST_WORDS).reverse()) {
        const proper = this.properName(normalised(question.slice(from, to)), viewer);
        if (!proper) continue;
        clarified += question.slice(done, from) + proper;
        done = to;
        break;
      }
    }
    return clarified + question.slice(done);
  }

  /**
   * "The NAS is the big box" and "the big box is the NAS" mean the same. The proper name is the one that a source
   * knows.
   */
  private properName(phrase: string, viewer: Viewer): string | undefined {
    const names = this.sensesOf(phrase, viewer).flatMap(({ alias, memory }) => {
      if (!alias || memory.warning || memory.state === 'CONTESTED') return [];
      if (normalised(alias.name) === phrase) return alias.meaning;
      return this.mentions.isName(alias.name) ? alias.name : [];
    });
    return new Set(names.map(normalised)).size === 1 && !this.mentions.isName(phrase) ? names[0] : undefined;
  }

  private sensesOf(phrase: string, viewer: Viewer): Sense[] {
    const senses = this.load().get(phrase) ?? [];
    return senses.filter(({ memory }) => canSee(viewer, memory) && isLive(memory, this.store.clock.now()));
  }

  private load(): Map<string, Sense[]> {
    if (this.senses) return this.senses;
    const senses = new Map<string, Sense[]>();
    for (const memory of this.store
      .sql<Memory>(`select * from memories where kind = 'TERM' and name is not null`)
      .all()) {
      const alias = otherName(memory.name ?? '', memory.text);
      for (const name of new Set((alias ? [alias.name, alias.meaning] : [memory.name ?? '']).map(normalised))) {
        senses.set(name, [...(senses.get(name) ?? []), { memory, alias }]);
      }
    }
    this.senses = senses;
    return senses;
  }
}
