// Detects short statements that clearly contradict each other. It errs towards no, since needless reviews annoy the
// owner.
import { memoize } from '../../platform/text/memoize.ts';
import { fold, stem } from '../../platform/text/words.ts';

const oneOf = (list: string) => new Set(list.trim().split(/\s+/));

const FILLERS = oneOf('the our my do does now currently still actually always usually anymore instead every each kept');
const DENIALS = oneOf('not never no');
const INDEFINITE = oneOf('a an some there another it they he she this that also too');
const COPULAS = oneOf('is are am : =');
const PAST = oneOf('was were did had went got bought paid took made put ran saw met spent sent left came ate cut');
const VERBS = oneOf(`has have will can must should go goes run runs live lives work works cost costs use uses take takes
  need needs come comes start starts end ends open opens close closes listen listens expire expires renew renews hold holds
  keep keeps sit sits hang hangs stay stays park parks belong belongs arrive arrives leave leaves happen happens`);
/** One can like, or be good at, any number of things. */
const MANY_VALUED = oneOf(
  'like likes love loves enjoy enjoys hate hates know knows visit visits interested good can available sold allowed also too',
);
const PLACE_WORDS = oneOf('in inside on at under underneath behind above below beside near next with by outside');
const PREPOSITIONS = new Set([...PLACE_WORDS, 'to', 'from', 'until', 'for', 'of']);
/** "From March" and "until June" are two ends of one span. */
const BOUNDS = oneOf('from until till before after');
const BARE_PLACES = oneOf('upstairs downstairs outside inside indoors outdoors');
/** Whatever follows "the name is" is its one value. */
const ATTRIBUTES =
  oneOf(`name called named address password passphrase phrase code pin ssid hostname username colour color
  provider supplier email url path number model brand`);
const DAY =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?|mon|tues?|wed|thu|thurs?|fri|sat|sun|jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?:morning|afternoon|evening|night)s?|noon|midnight)$/;
const SPELT = [...oneOf('zero one two three four five six seven eight nine ten eleven twelve')];
const NUMBER =
  /\d|^(?:\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty\S*|first|second|third|fourth|last|once|twice)$/;

const OPENING = /^\W*(?:(?:correction|update|note|actually|sorry|no)\s*[:,]|actually|from now on,?)\s*/i;
const ASIDE =
  /(?:,? (?:because|since|instead of|rather than|from now on|these days|any (?:more|longer))|(?:,| and| \() ?not)\b.*/i;
const WORD = /[:=](?=\s)|[/~£$€-]?[\p{L}\p{N}](?:\S*[\p{L}\p{N}%])?/gu;

interface Word {
  /** What is compared. */
  key: string;
  plain: string;
  capital: boolean;
  /** It follows "the", "our" or "my". */
  definite: boolean;
}

interface Statement {
  words: Word[];
  denied: boolean;
}

export type Difference = 'denial' | 'day' | 'number' | 'place' | 'name';

function keyOf(plain: string): string {
  if (COPULAS.has(plain)) return 'is';
  if (SPELT.includes(plain)) return String(SPELT.indexOf(plain));
  if (DAY.test(plain)) return plain.slice(0, plain.startsWith('week') ? 5 : 3);
  return { has: 'have', goes: 'go' }[plain] ?? (/^[a-z]+$/.test(plain) ? stem(plain) : plain);
}

const read = memoize((sentence): Statement => {
  const written =
    sentence
      .replace(OPENING, '')
      .replace(ASIDE, '')
      .replaceAll('’', "'")
      .replace(/\bcan(?:no|')t\b/gi, 'can not')
      .replace(/\bwon't\b/gi, 'will not')
      .replace(/n't\b|\bno longer\b/gi, ' not')
      .replace(/\b(?:(?:has|have) (?:been )?|was |were )?(?:moved|changed) to\b/i, 'is at')
      .replace(/(?<=\d),(?=\d{3})|(?<=\d)(?:st|nd|rd|th|[.:]00)\b(?![.:]\d)/g, '')
      .replace(/(?<=\b\d+)(?=[a-z]{1,3}\b)/gi, ' ')
      .match(WORD) ?? [];
  const all = written.map((word, at): Word => {
    const plain = fold(word);
    const definite = /^(?:the|our|my)$/i.test(written[at - 1] ?? '');
    return { key: keyOf(plain), plain, capital: /^\p{Lu}/u.test(word), definite };
  });
  return {
    words: all.filter(({ plain }) => !FILLERS.has(plain) && !DENIALS.has(plain)),
    denied: all.some(({ plain }) => DENIALS.has(plain)),
  };
});

const sentencesIn = (text: string) =>
  text
    .trim()
    .split(/(?<=[.!?;])\s+|\n+/)
    .filter((sentence) => !sentence.endsWith('?'));

const has = (words: Word[], list: Set<string>) => words.some(({ plain }) => list.has(plain));
const isVerb = ({ plain }: Word) => COPULAS.has(plain) || VERBS.has(plain) || PAST.has(plain);
const keys = (words: Word[]) => words.map(({ key }) => key).join(' ');
const withoutArticles = (words: Word[]) => words.filter(({ plain }) => plain !== 'a' && plain !== 'an');
const valueIn = (words: Word[]) => withoutArticles(words).filter(({ plain }) => !PREPOSITIONS.has(plain));
/** Something that happened on Monday may happen again on Thursday. */
const isEvent = (words: Word[]) =>
  !has(words, COPULAS) && !has(words, VERBS) && words.some(({ plain }) => PAST.has(plain) || /[^e]ed$/.test(plain));

/** What sort of value stands where two statements differ, given the words before it. */
function sortOf(span: Word[], before: Word[]): Difference | undefined {
  const value = valueIn(span);
  if (value.length === 0 || value.length > 5 || span.some(({ plain }) => COPULAS.has(plain) || plain === 'and'))
    return undefined;
  const others = value.filter(({ key, plain }) => !DAY.test(plain) && !NUMBER.test(key) && !NUMBER.test(plain));
  const lead = valueIn(before).findLast(({ plain }) => !COPULAS.has(plain));
  if (has(before, COPULAS) && lead && ATTRIBUTES.has(lead.plain)) return 'name';
  if (others.length <= 1 && value.some(({ plain }) => DAY.test(plain))) return 'day';
  if (others.length <= 1 && others.length < value.length && value[0] !== others[0]) return 'number';
  const predicate = [...before.slice(before.findLastIndex(isVerb) + 1), ...span.slice(0, 1)];
  if (has(predicate, PLACE_WORDS) || has(value, BARE_PLACES)) return 'place';
  const isNamed = [...predicate.slice(0, -1), ...value.slice(0, 1)].every(({ capital }) => capital);
  return isNamed && has(before, COPULAS) ? 'name' : undefined;
}

/** "Dave is the plumber" and "Tom is the plumber". With any other verb, another subject makes another statement. */
const fillsOneRole = (spans: Word[][], after: Word[]) =>
  after[0]?.plain === 'is' &&
  after[1]?.definite &&
  !/^(?:friend|neighbou?r|son|daughter|cousin|brother|sister|colleague|cat|dog)$/.test(after.at(-1)?.plain ?? '') &&
  spans.every((span) => span.length > 0 && span.every(({ capital, definite }) => capital && !definite));

function differenceOf(one: Statement, other: Statement): Difference | undefined {
  const [a, b] = [one.words, other.words];
  if (a.length < 2 || b.length < 2) return undefined;
  if (one.denied !== other.denied) return keys(withoutArticles(a)) === keys(withoutArticles(b)) ? 'denial' : undefined;
  if (one.denied) return undefined;
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start]?.key === b[start]?.key) start++;
  while (start + end < shortest && a.at(-1 - end)?.key === b.at(-1 - end)?.key) end++;
  const [before, after] = [a.slice(0, start), a.slice(a.length - end)];
  const spans = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
  if (start === 0) return fillsOneRole(spans, after) ? 'name' : undefined;
  if (has(a.slice(0, 1), INDEFINITE) || has([...a, ...b], MANY_VALUED) || isEvent(a)) return undefined;
  // The difference must come after the verb: "port 80 is open" and "port 443 is open" both hold.
  // Any word in -s before a figure is taken for a verb: "the UPS lasts 20 minutes".
  const isMeasured = start > 1 && /[^su]s$/.test(before.at(-1)?.plain ?? '') && /\d/.test(a[start]?.key ?? '');
  const isPredicate =
    isMeasured ||
    before.some(isVerb) ||
    (!a.some(isVerb) && has([...before.slice(1), ...a.slice(start, start + 1)], PREPOSITIONS));
  if (!isPredicate) return undefined;
  const [bounds, otherBounds] = spans.map((span) => keys(span.filter(({ plain }) => BOUNDS.has(plain))));
  if (bounds !== otherBounds) return undefined;
  const [first = [], second = []] = spans.map((span) => valueIn(span).map(({ key }) => key));
  // One only adds detail to the other.
  if (first.every((key) => second.includes(key)) || second.every((key) => first.includes(key))) return undefined;
  const [sort, otherSort] = spans.map((span) => sortOf(span, before));
  // "The NAS has 4 disks" and "the NAS has 2 fans" count different things.
  const counted = spans.map((span) =>
    keys(valueIn(span).filter(({ key, plain }) => !NUMBER.test(key) && !NUMBER.test(plain) && plain.length > 4)),
  );
  if (sort === 'number' && counted[0] !== counted[1] && !has(before, COPULAS)) return undefined;
  // "Is in the shed" and "is in good condition" both hold.
  const isSomewhere = (span: Word[]) =>
    [...before.slice(-1), ...span].some((word) => word.definite || word.capital || BARE_PLACES.has(word.plain));
  // "Is on the shelf" and "is on VLAN 20" can both hold too.
  const isNumbered = spans.map((span) => span.some(({ key }) => /\d/.test(key)));
  if (sort === 'place' && (!spans.every(isSomewhere) || isNumbered[0] !== isNumbered[1])) return undefined;
  return sort === otherSort ? sort : undefined;
}

/** Compares two texts at the first sentence in which they differ, since a later one may lean on what came before. */
export function contradiction(one: string, other: string): Difference | undefined {
  const others = sentencesIn(other);
  for (const [at, sentence] of sentencesIn(one).slice(0, others.length).entries()) {
    if (sentence === others[at]) continue;
    const [statement, rival] = [read(sentence), read(others[at] as string)];
    if (statement.denied !== rival.denied || keys(statement.words) !== keys(rival.words))
      return differenceOf(statement, rival);
  }
  return undefined;
}

/** Groups of words to search for. Any text that contradicts this one contains at least one whole group. */
export function sharedWords(text: string): string[][] {
  const words = read(sentencesIn(text)[0] ?? '').words;
  const verb = words.findIndex((word, at) => at > 0 && (isVerb(word) || PREPOSITIONS.has(word.plain)));
  const subject = valueIn(words.slice(0, verb < 0 ? 2 : verb)).slice(0, 4);
  const role = fillsOneRole([subject], words.slice(verb)) ? valueIn(words.slice(verb + 1)).slice(0, 4) : [];
  return [subject, role].filter((group) => group.length > 0).map((group) => group.map(({ plain }) => plain));
}
