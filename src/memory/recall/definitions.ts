import { analyse } from '../../platform/text/search-terms.ts';
import { findSpan } from '../../platform/time/spans.ts';

const LONGEST_NAME_WORDS = 6;

const bare = (phrase: string) =>
  phrase
    .trim()
    .replace(/^(?:the|our|my) /i, '')
    .replace(/^["“'‘]|["”'’]?[.!]?$/g, '')
    .replace(/^(?:the|our|my) /i, '');

const WORDINGS = [
  /^(?:when|if) (?:i|we) say (?<name>.+?),? (?:i|we) mean (?<meaning>.+)$/i,
  /^(?:i|we) call (?<meaning>.+?) (?<name>["“].+|the .+|\S+)$/i,
  /^(?<meaning>.+?) (?:is|are) (?:also )?(?:called|known as|nicknamed) (?<name>.+)$/i,
  /^(?<name>.+?) (?:is|are) (?:what (?:i|we) call|(?:\w+ )?(?:nick)?name for|short for) (?<meaning>.+)$/i,
  /^(?<name>.+?)(?: (?:is|are|means|stands for|refers to|=|[-–—]) |: )(?<meaning>.+)$/i,
];

/** The two sides of a plainly worded definition: "the big box is the NAS". */
export function readDefinition(text: string): { name: string; meaning: string } | undefined {
  const [line = ''] = text.trim().slice(0, 300).split('\n');
  for (const wording of WORDINGS) {
    const { name, meaning } = wording.exec(line.trim())?.groups ?? {};
    if (name && meaning && bare(name) && name.split(' ').length <= LONGEST_NAME_WORDS)
      return { name: bare(name), meaning: bare(meaning) };
  }
  return undefined;
}

/** "Monday is bin day" is a valid definition, but "Monday" must not be replaced in other questions. */
const isEveryday = (name: string) =>
  analyse(findSpan(name, { now: 0, zone: 'UTC', lean: 'future' })?.rest ?? name).every(({ stop }) => stop);

/** The other name for what a term names. A definition that explains ("a pool of disks") gives none. */
export function otherName(name: string, text: string): { name: string; meaning: string } | undefined {
  const meaning = bare((readDefinition(text)?.meaning ?? text).split(/[,;(]|\. /)[0] ?? '');
  const isName = meaning !== '' && meaning.split(/\s/).length <= 4 && !/^(?:an?|when|how|what|where) /i.test(meaning);
  return isName && !isEveryday(bare(name)) ? { name: bare(name), meaning } : undefined;
}
