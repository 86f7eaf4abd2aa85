import type { Platform } from '../../platform/module.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { keywords } from '../../platform/text/words.ts';
import { observeAdditions } from '../shared/additions.ts';
import { dateInWords, dateOf, firstOf } from '../shared/collection-model.ts';
import { readCollectionQuestion, takePeriod, type When } from '../shared/collection-question.ts';
import type { Answers } from '../shared/define-collection.ts';
import {
  described,
  type Entry,
  EXAMINED,
  type Listing,
  matching,
  phrased,
  SHOWN,
  tellListing,
} from '../shared/listing.ts';
import { STANDING, withoutQualifiers } from '../shared/qualifiers.ts';
import { unlessMisread, unlessNarrowed } from '../shared/search-retries.ts';
import { holdsWords, takeName, takeNames } from '../shared/titles.ts';
import type { Document, DocumentFilter, Label, Paperless } from './client.ts';

const label = 'Paperless';
const DOCUMENTS = ['document', 'documents'] as const;
const KINDS = { DOCUMENT: 'documents?|docs?|paperwork|papers|(?<!\\b(?:i|we) )scans?|pdfs?|files?' };
/** Words that frame the question, which the document need not contain. */
const ASKING = new Set(
  `document documents doc docs paperwork papers scan scans pdf pdfs file files filed copy tagged tag tags mention mentions
  mentioning contain contains containing say says said sent send got received dated find search look according one ones word both either`.split(
    /\s+/,
  ),
);
const MENTION = /\b(?:mention|contain|say|word)/i;
const LATEST = /\b(?:latest|newest|most recent|recent|last)\b/gi;

const nameOf = ({ name }: Label) => name;
const telling = (text: string) =>
  keywords(text)
    .filter((word) => !ASKING.has(word))
    .slice(0, 12);

const entryOf = (document: Document): Entry => ({
  name: `${document.title} (${[document.correspondent, dateInWords(document.date)].filter(Boolean).join(', ')})`,
  details: [document.tags.join(', '), document.excerpt],
  url: document.url,
  subject: { type: 'Document', id: document.id },
});

async function findDocuments(
  paperless: Paperless,
  text: string,
  when: When,
  signal: AbortSignal,
): Promise<Listing<Document>> {
  const read = readCollectionQuestion(text, KINDS, when);
  // A time is the date on the document, unless the question is about when it was put in.
  const asksAdded =
    /\b(?:add(?:ed)?|scan(?:ned)|did \w+ scan|upload(?:ed)?|import(?:ed)?|new)\b/i.test(text) &&
    (read.intent === 'newest' || !!read.added);
  const { period, rest } = asksAdded ? { period: undefined, rest: read.name } : takePeriod(read.phrase, when);
  const latest = rest.search(LATEST) >= 0;
  const intent = read.intent === 'count' ? 'count' : latest || asksAdded ? 'newest' : 'find';
  const asked = { ...read, intent, added: asksAdded ? read.added : undefined } as const;
  const subject = rest.replace(LATEST, ' ');

  const base: DocumentFilter = {
    typed: text,
    from: period && dateOf(period.from, when.zone),
    to: period && dateOf(period.to - 1, when.zone),
    order: asksAdded ? '-added' : latest ? '-created' : undefined,
  };
  const search = async (filter: DocumentFilter) => {
    const { words = [], correspondent, type, tags = [] } = filter;
    const wanted = phrased(
      type && `of the type ${type.name}`,
      correspondent && `from ${correspondent.name}`,
      tags.length > 0 && `tagged ${listOf(tags.map(nameOf))}`,
      words.length > 0 && matching(words.join(' ')),
      period && `dated ${period.label.replace(/^on /, '')}`,
    );
    const slice = await paperless.documents({ ...base, ...filter }, firstOf(asked.added ? EXAMINED : SHOWN), signal);
    return described(
      asked,
      DOCUMENTS,
      wanted,
      latest && !read.several ? { ...slice, items: slice.items.slice(0, 1) } : slice,
    );
  };

  const labels = await paperless.labels(signal);
  const sender = takeName(subject, labels.correspondents, nameOf);
  const sort = takeName(sender.rest, labels.types, nameOf);
  const tagged = takeNames(sort.rest, labels.tags, nameOf);
  const labelled = await search({
    correspondent: sender.found,
    type: sort.found,
    tags: tagged.found,
    words: telling(tagged.rest),
  });
  const words = telling(subject);
  const several = read.several || !!sort.found || (read.yesNo && / or /.test(subject));
  const checked = unlessNarrowed({ ...asked, several }, tagged.rest, labelled);
  if (checked.fit === 'refused' || labelled.total > 0 || words.length === 0) return checked;
  // A document may hold a label's word without carrying the label.
  const worded = tagged.rest === subject ? labelled : await search({ words });
  if (worded.total > 0) return worded;
  if (words.length < 2 || intent === 'count') return labelled;
  const loose = await search({ words, anyWord: true, order: undefined });
  // A gas bill is no answer to "do I have a water bill", but a paper whose whole title was said may be the one.
  const isSaid = ({ title }: Document) => telling(title).length > 1 && holdsWords(subject, title);
  const items = (read.yesNo ? loose.items.filter(isSaid) : loose.items).slice(0, 3);
  return items.length > 0 ? { ...loose, fit: 'closest', wanted: `"${words.join(' ')}"`, items } : labelled;
}

/** Never cached: the cache is written to disk, and these are tax returns and doctors' letters. */
export function paperlessAnswers(paperless: Paperless, { clock }: Platform): Answers<Listing<Document>> {
  return {
    find: async (text, when, signal) => {
      const find = (words: string) => findDocuments(paperless, words, when, signal);
      const asked = readCollectionQuestion(text, KINDS, when);
      const plainer = () => find(withoutQualifiers(text));
      const listing = await find(text);
      // A tag such as "unpaid" settles it, and is not among the quoted words that were sought in the text.
      const standing = asked.yesNo && !MENTION.test(text) && STANDING.exec(/".*"/.exec(listing.wanted)?.[0] ?? '')?.[0];
      return {
        value: standing ? { ...(await plainer()), unread: standing } : await unlessMisread(asked, listing, plainer),
      };
    },
    tell: (listing) => tellListing(label, listing, entryOf),
    observer: observeAdditions<Document>({
      label,
      heading: 'Documents',
      clock,
      entryOf: (document) => ({ ...entryOf(document), name: document.title }),
      newest: (window, signal) => paperless.documents({ order: '-added' }, window, signal),
    }),
  };
}
