import { cut } from '../../platform/text/phrasing.ts';
import type { Fit } from './coverage.ts';
import { factText } from './infobox.ts';
import type { LoadedArticle } from './model.ts';
import { pageText } from './model.ts';
import { type Passage, sentencesOf } from './page-index.ts';
import type { ScoredPage } from './passages.ts';

/** Many clients keep only the start of an answer, so the best sentences go in this many characters. */
const OPENING_CHARS = 950;
const SPOKEN_CHARS = 320;
/** A passage that scores under this share of the best one is padding. */
const WORTH_QUOTING = 0.35;
const CLOSE_RIVAL = 0.8;

export interface Quote {
  id: string;
  bookId: string;
  title: string;
  url: string;
  text: string;
  speech: string;
  fit: Fit;
}

/** Brackets hold dates, pronunciations and asides, which read badly aloud. */
const spoken = (text: string) => cut(text.replace(/ \([^()]*\)/g, ''), SPOKEN_CHARS, '…');

const quoteOf = ({ id, bookId, title, url }: LoadedArticle, text: string, speech: string): Quote => ({
  id,
  bookId,
  title,
  url,
  text,
  speech,
  fit: 'firm',
});

/** In the page's order: sentences that follow each other share a line. */
const laidOut = (passages: Passage[]) =>
  passages
    .toSorted((a, b) => a.position - b.position)
    .map(({ text, position, paragraph }, at, all) => {
      const before = all[at - 1];
      return (before?.position === position - 1 && before.paragraph === paragraph ? ' ' : '\n') + text;
    })
    .join('')
    .trim();

/** A page from its top: the lead, the infobox, then the rest. For a thread, its best answer. */
export function quoteLead(article: LoadedArticle, maxChars: number, otherSenses: string[] = []): Quote {
  const { paragraphs, facts, question } = article;
  // Coordinates and captions can stand above an article's first sentence.
  const start =
    question === undefined ? paragraphs.slice(0, 5).findIndex(({ text }) => /[.。]/.test(text) && text.length > 40) : 0;
  const prose = paragraphs.slice(paragraphs[0]?.text.endsWith('.') ? 0 : Math.max(0, start), 200);
  const lead = prose
    .filter(({ heading }) => heading === prose[0]?.heading)
    .slice(0, question === undefined ? 4 : undefined);
  const text = [
    pageText({ paragraphs: lead }),
    facts.map(factText).join('\n'),
    pageText({ paragraphs: prose.slice(lead.length) }),
  ];
  const others = otherSenses.length > 0 ? cut(`\n\nOther meanings: ${otherSenses.join('; ')}`, maxChars / 4, '…') : '';
  const [first = article.title, second = ''] = sentencesOf(text[0]?.slice(0, 2000) ?? '');
  const speech = spoken(first.length < 60 ? `${first} ${second}`.trim() : first);
  return quoteOf(article, cut(text.filter(Boolean).join('\n\n'), maxChars - others.length) + others, speech);
}

/** The sentence that answers, then those that might, in this page or one that scored nearly as well. */
export function quotePassages(page: ScoredPage, pages: ScoredPage[], maxChars: number): Quote {
  const { article, passages, fit } = page;
  const [best, ...others] = passages;
  if (!best || article.question !== undefined) return { ...quoteLead(article, maxChars), fit };
  const rivals = pages
    .filter(
      (rival) =>
        rival.article.bookId === article.bookId &&
        rival.article.title !== article.title &&
        rival.article.question === undefined,
    )
    .filter(({ score }) => page.coverage < 1 && score >= CLOSE_RIVAL * page.score)
    .slice(0, 2)
    .map(({ article: { title }, passages: [top] }) => `From "${title}": ${cut(top?.text ?? '', SPOKEN_CHARS, '…')}`)
    .join('\n');
  // Rows of the infobox make no sense beside an answer unless they were asked for.
  let left = others.filter(
    ({ score, paragraph, names }) =>
      score >= (names ? 0.9 : WORTH_QUOTING) * best.score || paragraph === best.paragraph,
  );
  let used = best.text.length + rivals.length + 2;
  const takeUpTo = (chars: number, most: number) => {
    const taken: Passage[] = [];
    for (const passage of left.slice(0, most)) {
      if (used + passage.text.length + 2 > chars) continue;
      used += passage.text.length + 2;
      taken.push(passage);
    }
    left = left.filter((passage) => !taken.includes(passage));
    return laidOut(taken);
  };
  const opening = takeUpTo(Math.min(maxChars, OPENING_CHARS), 8);
  const text = [best.text, opening, rivals, takeUpTo(maxChars, 1), takeUpTo(maxChars, 4)].filter(Boolean).join('\n\n');
  const speech = best.names ? `${article.title}. ${best.text.replace(/\(s\)|\.$/g, '')}.` : spoken(best.text);
  return { ...quoteOf(article, cut(text, maxChars), speech), fit };
}
