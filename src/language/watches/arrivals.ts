import { COLLECTED, STORY_WORDS } from '../words/watching.ts';

/** Something new that a source may bring. */
export type Arrival =
  /** A story that holds every phrase of any one list, and none of `without`. */
  | { topics: string[][]; without?: string[] }
  /** An addition to the collection of one of these sources. */
  | { collections: string[]; noun: string };

const STORY = `(?:(?:an?|any|the|my|our|some|one of my) )?(?:new |rss |news )*(?:${STORY_WORDS})(?: in (?:my|the|our) (?:feeds?|news))?`;
const ABOUT = '(?:about|on|of|with|mentioning|regarding|(?:that|which) mentions?)';
const APPEARS =
  '(?:appears?|(?:shows?|comes?|turns?|pops?) up|comes? out|is (?:published|posted|mentioned)|gets mentioned)';
const IN_FEEDS = 'in (?:an?|the|my|our|any)(?: of my)? (?:rss |news )?(?:news|headlines?|feeds?|story|article)';
const STORIES = [
  `${STORY} (?:mentions?|(?:is|are) about|talks? about|covers?|contains?) (.+)`,
  `(?:there(?: is| are|['’]s) )?${STORY} (?:${APPEARS} )?${ABOUT} (.+?)(?: ${APPEARS})?(?: ${IN_FEEDS})?`,
  `(?:there(?: is|['’]s) )?(?:anything|something) ${ABOUT} (.+?)(?: ${APPEARS})? ${IN_FEEDS}`,
  `(?:there(?: is|['’]s) )?(?:anything|something) (?:${APPEARS} )?${IN_FEEDS} (?:${ABOUT}|mentions) (.+)`,
  `(.+?) (?:is|are|${APPEARS}) ${IN_FEEDS}`,
  `(.+?) (?:is|are|${APPEARS}) ${IN_FEEDS} (?:for|about|over|with) (?:an? )?(.+)`,
  `(?!(?:any|some)thing)(.+?) ${IN_FEEDS}`,
  '(.+?) (?:makes|hits) the (?:news|headlines)',
].map((each) => new RegExp(`^${each}$`, 'i'));
/** These words mark a description or an exception, not a phrase to look for in stories. */
const IS_NO_TOPIC =
  /\b(?:not|no|nothing|but|except|without|unless|while|when|if|my|our|any|an?|is|are|from|than|new|about|in|for|at|on)\b/i;

const LEAVES_OUT =
  /^(.+?),? (?:but (?:not|nothing)|except|excluding)(?: (?:any(?:thing)?|the|ones|stories))*(?: about| on| mentioning| with)? (.+?)(?: stuff| ones| stories)?$/i;

const ADDED =
  '(?:(?:is|are|gets?|has been|have been) (?:added|uploaded|imported|scanned)|arrives?|appears?|lands?|shows? up)';
const ADDITION = new RegExp(
  String.raw`^(there(?: is| are|['’]s) )?(?:an? |any )?(new )?(\w+?)s?(?: new)?( ${ADDED})?(?: (?:to|in|into|on) (?:the |my |our )?([\w-]+)(?: library)?)?$`,
  'i',
);

/** "A Proxmox or ZFS release": either name, in a story that also has the noun. */
const OF_NAMES = /^(?:(?:an?|any) (?:new )?)?([A-Z][\w.-]*(?:(?:,? or |, | )[A-Z][\w.-]*)*) ([a-z]+(?: [a-z]+)?)$/;

function topicsIn(written: string): string[][] | undefined {
  const [, names, noun = ''] = OF_NAMES.exec(written) ?? [];
  if (names && !IS_NO_TOPIC.test(noun) && !/\b(?:and|or)\b/.test(noun))
    return names.split(/,? or |, /).map((name) => [name, noun]);
  // "A product recall" is spelt out without its article.
  if (/^an? [a-z]+(?: [a-z]+){0,2}$/.test(written)) return topicsIn(written.replace(/^an? /, ''));
  const unquoted = (each: string) => each.replace(/^(?:the words? |the )?["“'‘]?|["”'’]$/gi, '').trim();
  const topics = written
    .replace(/^(?:both|either) /i, '')
    .split(/,? or |, /i)
    .map((all) => all.split(/ and /i));
  const isClear = (each: string) => /["“]/.test(each) || (/[\p{L}\d]/u.test(each) && !IS_NO_TOPIC.test(each));
  return topics.flat().every(isClear) ? topics.map((all) => all.map(unquoted)) : undefined;
}

/** Reads "a story mentions Proxmox" and "a new document arrives". */
export function readArrival(statement: string): Arrival | undefined {
  const [, wanted = '', unwanted = ''] = LEAVES_OUT.exec(statement) ?? [];
  if (wanted) {
    const [arrival, without] = [readArrival(wanted), topicsIn(unwanted)];
    const isClear = arrival && 'topics' in arrival && !arrival.without && without?.every((all) => all.length === 1);
    return isClear ? { ...arrival, without: without?.flat() } : undefined;
  }
  const written = STORIES.map((pattern) => pattern.exec(statement)?.slice(1).join(' and ')).find(Boolean);
  const topics = written && topicsIn(written);
  if (topics) return { topics };
  const [, there, isNew, noun = '', added, place] = ADDITION.exec(statement.toLowerCase()) ?? [];
  const named = Object.keys(COLLECTED).find((name) => place?.startsWith(name));
  if ((!added && !(there && isNew)) || (place && !named && place !== 'library')) return undefined;
  const isAnything = named && /^(?:some|any)thing$/.test(noun);
  const found = Object.entries(COLLECTED).find(
    ([name, nouns]) => (!named || name === named) && (isAnything || nouns.includes(noun)),
  );
  return found && { collections: [found[0]], noun: found[1][0] as string };
}
