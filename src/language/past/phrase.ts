import { collapseSpace } from '../../platform/text/html.ts';
import { datesIn } from '../../platform/time/days.ts';
import { tokensOf } from '../tagging/corrections.ts';
import { type Direction, LEXICON } from '../tagging/lexicon.ts';
import type { Names } from '../tagging/names.ts';
import { tagsOf } from '../tagging/tagging.ts';
import { MEASURE_WORDS, type Measure } from '../words/measures.ts';
import { phrases } from '../words/table.ts';

const HIDDEN = /\bzzname(\d+)z\b/g;

/**
 * A question from which the words about the past are removed step by step. The home's names are masked meanwhile, so
 * that "Night Light" is not read as a time.
 */
export class PastPhrase {
  rest = '';
  private readonly hidden: string[] = [];

  constructor(text: string, names: Names) {
    // A source's hint, such as "take", names nothing, and may say something about the past.
    const tokens = tagsOf(tokensOf(text, names), names).flatMap((tag) => (tag.is === 'hint' ? [] : tag.tokens));
    const dates = datesIn(text);
    let reached = 0;
    for (const { start, end, inName, base } of tokens) {
      if (start < reached || !(inName || names.isPerson(base))) continue;
      // "8 April" is a date, even in a home with an April or a Lamp 8.
      if (dates.some((date) => start >= date.start && end <= date.end)) continue;
      this.rest += `${text.slice(reached, start)}zzname${this.hidden.push(text.slice(start, end)) - 1}z`;
      reached = end;
    }
    this.rest = collapseSpace(
      (this.rest + text.slice(reached))
        .toLowerCase()
        .replaceAll('’', "'")
        .replace(/\b(what|how|when|who|there|it)'?s\b/g, '$1 is')
        .replace(/\b(i|we)'ve\b/g, '$1 have')
        .replace(/\bi'm\b/g, 'i am'),
    );
  }

  has(pattern: RegExp): boolean {
    return this.rest.search(pattern) >= 0;
  }

  /** Tests the text with the home's names unmasked. */
  hasShown(pattern: RegExp): boolean {
    return this.shown().toLowerCase().search(pattern) >= 0;
  }

  /** Removes what matches, or puts other words in its place, and gives the first match as it was written. */
  take(pattern: RegExp, instead = ''): string | undefined {
    const [found] = this.rest.match(pattern) ?? [];
    if (found !== undefined) this.rest = collapseSpace(this.rest.replace(pattern, ` ${instead} `));
    return found && this.shown(found);
  }

  /** Takes the direction out of "warmer", "more" or "cold", and leaves the measure that the word implies. */
  takeDirection(): { direction: Direction; measure?: Measure } | undefined {
    const words = this.rest.split(/ |(?=[?,.!])/);
    const meanings = words.map((word) => LEXICON.get(word));
    const at = meanings.findIndex((each) => each?.is === 'comparative' || each?.is === 'adjective');
    const degree = words.findIndex((word) => /^(?:more|less|fewer|low)$/.test(word));
    const graded = meanings[at] as { direction: Direction; measure?: Measure } | undefined;
    if (!graded && degree < 0) return undefined;
    const isHigher = (graded?.direction !== 'lower') === (degree < 0 || words[degree] === 'more');
    const figure = graded?.measure ? (phrases(MEASURE_WORDS[graded.measure])[0] ?? '') : '';
    this.rest = collapseSpace(
      words.map((word, index) => (index === at ? figure : index === degree ? '' : word)).join(' '),
    );
    return { direction: isHigher ? 'higher' : 'lower', measure: graded?.measure };
  }

  /** The text with the home's names unmasked. */
  shown(text = this.rest): string {
    return text.replace(HIDDEN, (all, at) => this.hidden[Number(at)] ?? all).trim();
  }
}
