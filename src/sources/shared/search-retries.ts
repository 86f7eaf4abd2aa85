import { type Item, uniqueById } from './collection-model.ts';
import { askedByTitle, type CollectionQuestion } from './collection-question.ts';
import { isCalled, type Listing, matching } from './listing.ts';
import { markedName, qualifiersIn, withoutQualifiers } from './qualifiers.ts';
import { holdsWords } from './titles.ts';

// In lower case only, since a capital marks a name: "albums by No Doubt".
const NARROWING = new RegExp(
  `\\b(?:${[
    "not|\\w+n't|never|no|without|except|excluding|or|before|after|since|until|between|than",
    '(?:under|over)(?= \\d)|(?:from|in) (?:the )?(?:(?:19|20)\\d\\d|(?:19|20)?\\d0s)',
    'unread|most(?! recent)',
  ].join('|')})\\b`,
);
const RANKING = /^(?:the )?(oldest|earliest|longest|shortest|biggest|best|worst|top|first(?= of|$))\b/;
const ABOUT_TITLE =
  /^(?:play|watch|read|put on|who (?:wrote|directed|made|sings|sang|is in|stars in)|how (?:long|old) is|(?:have|did) (?:we|i) \w+|when (?:was|did)|seasons of) (.+?)(?: (?:made|written|released|published|come out))?$/i;
const COMPARISON = /(?<=\b(?:more|fewer|less) .+ )than\b|\bas (?:many|much)(?= .+ as\b)/;
const LATEST = /\b(?:new|newest|latest|last|recent(?:ly)?)\b/;
const MOST_TITLES = 4;

const refused = <T>(listing: Listing<T>, wanted: string): Listing<T> => ({
  ...listing,
  fit: 'refused',
  wanted,
  items: [],
  total: 0,
});

/**
 * Refuses a description that the search partly ignored. Otherwise "films that are not horror" would list horror, and
 * "books before 1900" would find none. `unread` is the description without what the source can filter by.
 */
export function unlessNarrowed<T extends Item>(
  asked: CollectionQuestion<unknown>,
  unread: string,
  listing: Listing<T>,
) {
  const ranking = asked.kind || asked.several ? RANKING.exec(unread)?.[1] : undefined;
  const narrowing = asked.several ? NARROWING.exec(unread)?.[0] : undefined;
  const word = ranking ?? narrowing ?? COMPARISON.exec(asked.phrase)?.[0];
  if (!word || listing.fit === 'named') return listing;
  // It may be part of the name that was found.
  const isHeeded = listing.items.length > 0 && holdsWords(listing.wanted, word);
  return isHeeded ? listing : refused(listing, word);
}

/**
 * "The sequel to Dune" is not a title, so finding nothing proves nothing. Searches again without such words, and
 * reports them as not understood.
 */
export async function unlessMisread<T>(
  { name }: CollectionQuestion<unknown>,
  listing: Listing<T>,
  searchAgain: () => Promise<Listing<T>>,
): Promise<Listing<T>> {
  const unread = listing.items.length === 0 && listing.fit !== 'refused' ? qualifiersIn(name) : [];
  if (!unread.some((words) => holdsWords(listing.wanted, words))) return listing;
  const wider = await searchAgain();
  if (wider.items.length > 0) return { ...wider, unread: unread.join('" or "') };
  // A sequel need not share a word with its original.
  const relation = unread.find((words) => /(?:quel|up)s? \w+$/.test(words));
  return relation ? refused(listing, relation) : listing;
}

/** Searches a library of titles. Before it says no, it tries the other things that the words can mean. */
export async function searchTitles<Kind, T extends Item>(
  asked: CollectionQuestion<Kind>,
  search: (asked: CollectionQuestion<Kind>) => Promise<Listing<T>>,
  unread = asked.name,
): Promise<Listing<T>> {
  const listing = await asTitles(asked, search, unlessNarrowed(asked, unread, await search(asked)));
  // The one that is held need not be "the new Dune film".
  if (listing.fit === 'named' && LATEST.test(asked.phrase) && asked.intent === 'newest')
    return listing.items.some((item) => isCalled(item, asked.phrase)) ? listing : { ...listing, yesNo: false };
  const searchFor = (name: string, topic = name) => search({ ...asked, several: true, phrase: name, name, topic });
  const plainer = await unlessMisread(asked, listing, async () => {
    const name = withoutQualifiers(asked.name).replace(/^(?:something|anything) /, '');
    // With no other word, "the film Old" is a title after all.
    return name.length > 1 || (!name && asked.several) ? searchFor(name, withoutQualifiers(asked.topic)) : listing;
  });
  const isUnknownTitle = plainer.items.length === 0 && plainer.wanted === matching(asked.name);
  const marked = isUnknownTitle && !asked.credit && markedName(asked.name);
  if (!marked) return plainer;
  const wider = await searchFor(marked.name);
  // "the wizard of Oz" is no description of "Return to Oz", so the name must be all of a title, a person or a series.
  const isWholeName = wider.items.length > 0 && !wider.wanted.includes('matching "');
  return isWholeName ? { ...wider, unread: marked.qualifiers.join('" or "') } : plainer;
}

async function asTitles<Kind, T extends Item>(
  asked: CollectionQuestion<Kind>,
  search: (asked: CollectionQuestion<Kind>) => Promise<Listing<T>>,
  listing: Listing<T>,
): Promise<Listing<T>> {
  if (listing.items.length > 0 || listing.fit === 'refused' || !asked.name) return listing;
  const titled = async (title: string, kind?: Kind) => {
    // Not every backend can search for one character.
    if (title.length < 2) return undefined;
    const found = await search({ ...askedByTitle(title, asked.yesNo), kind });
    return found.fit === 'named' ? found : undefined;
  };
  // "The Truman Show" is no series, and "Scary Movie" no description.
  const whole = asked.phrase === asked.name ? undefined : await titled(asked.phrase);
  if (whole) return whole;
  const costar = /^(?:with|starring|featuring) .+ (and .+)/i.exec(asked.name)?.[1];
  if (costar) return refused(listing, costar);

  const subject = !asked.credit && ABOUT_TITLE.exec(asked.name)?.[1];
  const about = subject && (await titled(subject, asked.kind));
  if (about) return { ...about, yesNo: false, beyond: asked.beyond };

  // "Dune in 4K", "Lynch's Dune" and "Dune and Emma" each name a title that may be there.
  const separator = / n?or /i.test(asked.name) ? /,? n?or |, /i : /,? and |, /i;
  const parts = asked.name.split(separator).slice(0, MOST_TITLES);
  const inner = /^(.+) (?:in|on|as) /i.exec(asked.name) ?? /^\S+(?: \S+)?'s (.+)/.exec(asked.name);
  const titles = parts.length > 1 ? parts : asked.credit ? [] : (inner?.slice(1) ?? []);
  const found = await Promise.all(titles.map((title) => titled(title, asked.kind)));
  const items = uniqueById(found.flatMap((each) => each?.items.slice(0, each.total) ?? []));
  if (items.length === 0) return listing;
  const missing = parts.length > 1 ? parts.filter((_, at) => !found[at]) : [asked.name];
  const fit = missing.length > 0 ? 'near' : 'named';
  return { ...listing, fit, wanted: missing.join('" or "'), items, total: items.length };
}
