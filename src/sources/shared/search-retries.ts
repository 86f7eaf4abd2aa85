import { collapseSpace } from '../../platform/text/html.ts';
import { type Item, uniqueById } from './collection-model.ts';
import { askedByTitle, type CollectionQuestion } from './collection-question.ts';
import type { Listing } from './listing.ts';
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
/** Words that point to a thing or judge it, which no backend can search by. Lower case only, as above. */
const UNSEARCHABLE = new RegExp(
  `\\b(?:${[
    '(?:the |an? )?(?:sequel|prequel|follow-?up|remake|soundtrack)s?(?: (?:to|of|for))?',
    '(?:the )?(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\\d\\d?(?:st|nd|rd|th))(?: (?:in|of))?',
    '(?:the )?(?:next|previous|final|original|debut|whole|complete|entire)',
    '(?:where|in which|(?:that|which) (?:has|have|is|was)) .+|that|those',
    "(?:for )?(?:kids?|child(?:ren)?)(?:'s|')?|funny|scary|sad|happy|relaxing|upbeat|short|long|old|favou?rite",
    'quick|easy|simple|healthy|cheap|nice|decent|audiobook|with subtitles|by (?:wo)?men',
  ].join('|')})(?![\\w'])`,
  'g',
);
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
  const word = ranking ?? (asked.several ? NARROWING.exec(unread)?.[0] : undefined);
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
  searchAgain: (plainer: (text: string) => string) => Promise<Listing<T>>,
): Promise<Listing<T>> {
  const unread = listing.items.length === 0 && listing.fit !== 'refused' ? name.match(UNSEARCHABLE) : null;
  if (!unread?.some((words) => holdsWords(listing.wanted, words))) return listing;
  const wider = await searchAgain((text) => collapseSpace(text.replace(UNSEARCHABLE, ' ')));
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
  return unlessMisread(asked, listing, async (plainer) => {
    const [name, topic] = [plainer(asked.name), plainer(asked.topic)];
    // With no other word, "the film Old" is a title after all.
    return name || asked.several ? search({ ...asked, several: true, phrase: name, name, topic }) : listing;
  });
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
  if (asked.credit) return costar ? refused(listing, costar) : listing;

  const subject = ABOUT_TITLE.exec(asked.name)?.[1];
  const about = subject && (await titled(subject, asked.kind));
  if (about) return { ...about, yesNo: false, beyond: asked.beyond };

  // "Dune in 4K" and "Dune and Emma" each name a title that may be there.
  const parts = asked.name.split(/,? (?:and|or) |, /i).slice(0, MOST_TITLES);
  const titles = parts.length > 1 ? parts : (/^(.+) (?:in|on|as) /i.exec(asked.name)?.slice(1) ?? []);
  const found = await Promise.all(titles.map((title) => titled(title, asked.kind)));
  const items = uniqueById(found.flatMap((each) => each?.items.slice(0, each.total) ?? []));
  if (items.length === 0) return listing;
  const missing = parts.length > 1 ? parts.filter((_, at) => !found[at]) : [asked.name];
  const fit = missing.length > 0 ? 'near' : 'named';
  return { ...listing, fit, wanted: missing.join('" or "'), items, total: items.length };
}
