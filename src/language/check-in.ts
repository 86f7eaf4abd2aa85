import { tagsIn } from './read.ts';
import { NOUNS } from './tagging/corrections.ts';
import type { Names } from './tagging/names.ts';
import { is } from './tagging/tagging.ts';
import { splitWords } from './tagging/tokens.ts';
import { AT_HOME, HOPES, OTHER_BUSINESS, PERSONAL_WORRIES, WORRIES } from './words/check-ins.ts';
import { patternOf } from './words/table.ts';

const MOST_CHARACTERS = 200;
const [HOME, WORRY, HOPE, OTHER, OWN_WORRY] = [AT_HOME, WORRIES, HOPES, OTHER_BUSINESS, PERSONAL_WORRIES].map(
  patternOf,
) as [RegExp, RegExp, RegExp, RegExp, RegExp];
/** The frames in which any word stands for "well" or for "wrong". A participle asks whether a chore is done. */
const FRAMES = [
  /\b(?:every ?th?ing|things|are we|we are) (?:is |are )?(?:all )?(?!\w+ed\b|(?:on|off|in|at|to|that|i|we|you|out of|for)\b)(?:\w+ ){1,3}HOME/,
  /\b(?:anything|something|nothing|owt|nowt) (?:is |has )?(?:gone|going|went) (?!(?:on|off|out)\b)\w+/,
  /\b(?:anything|something) (?!\w+ed\b|(?:on|off|in|at|to|that|i|we|you|else|good|nice|interesting|happening)\b)\w+ (?:going on )?(?:at |around |in |with )?HOME/,
  /\bhow (?:is|are) (?:it going|things|tricks|life|everything|we doing|you (?:doing|feeling))\b|\bhow things are\b/,
  /\bhow is HOME(?: doing| looking| feeling| today| tonight|$)/,
];
/** What went wrong then may still be wrong, which a list of changes would bury. */
const WHILE_AWAY = /\bhas (?:any|some)thing gone .*\b(?:since|while) (?:i|we)\b/;
const ALL = /\b(?:every ?thing|anything|something|nothing|nowt|owt|all|things?|we|any)\b/;
const OF_THINGS = /^(?:(?:un)?locked|open|closed|wet|armed|charging|playing|triggered|detected|online|offline)$/;
const OPENS_QUESTION = /^(?:wh(?:at|o|en|ere|y|ich)|how|is|are|was|did|does|will|tell|give|show|find)\b/;

const plain = (text: string) =>
  splitWords(text)
    .map(({ word }) => word)
    .join(' ');
const has = (text: string, pattern: RegExp) => text.search(pattern) >= 0;

function asksAfterHome(said: string): boolean {
  const marked = said.replace(HOME, 'HOME');
  if (marked === said)
    return (
      (has(said, OWN_WORRY) || (has(said, WORRY) && /\b(?:i|me|we|us)\b/.test(said))) &&
      /\b(?:anything|something|nothing)(?: \w+){1,8}$/.test(said) &&
      !/\b(?:about|over|with|in|if|when|on|for|after|by|during) \w/.test(
        said.replace(/^.*?\b(?:any|some|no)thing\b/, ''),
      )
    );
  // "Should I worry about radon in my house" has a topic.
  if (/\b(?:about|over|(?<!deal )with) (?!HOME|(?:at|in|to|t?here|any\w*|some\w*|it|me|us)\b)\w/.test(marked))
    return false;
  const isOurs = ALL.test(marked) || /\b(?:i|me|you|the damage)\b|^(?:\w+ )?HOME|HOME (?:is|has)\b/.test(marked);
  const isHoped =
    has(marked, HOPE) &&
    (ALL.test(marked) || /\b(?:is|does|on|how) HOME|HOME (?:is|goes|she)|\bcheck\b|news|coast/.test(marked));
  return (
    (has(marked, WORRY) && isOurs) ||
    isHoped ||
    FRAMES.some((frame) => frame.test(marked.replace(/\b(?:at|in|with|back|over|around|round) (?=(?:at )?HOME)/g, '')))
  );
}

/**
 * "Any gremlins at home?" asks whether all is well, in words that no table holds. It must speak of the home or of a
 * worry, and of no one thing. `hasMore` says that another of its sentences may be a question of its own.
 */
export function readCheckIn(text: string, names: Names): { hasMore: boolean; reachesNow: boolean } | undefined {
  const said = text.length <= MOST_CHARACTERS ? plain(text) : '';
  if (!asksAfterHome(said) || has(said, OTHER) || /\b(?:White|Opera|the) House\b/.test(text)) return undefined;
  const sentences = text.split(/[.?!,;]| and | or (?=is |are |does )/).filter((each) => each.trim());
  const isCheckIn = (sentence: string) => [HOME, WORRY, HOPE, ALL].some((each) => has(plain(sentence), each));
  const asked = sentences.filter((each) => isCheckIn(each) && !/^\s*(?:I|my|we)\b.* (?:was|were|just)\b/i.test(each));
  const words = asked.flatMap((each) => plain(each).replace(HOME, '').replace(WORRY, '').split(' '));
  const isOfOne =
    asked
      .flatMap((each) => splitWords(each))
      .some(({ word, base }) => NOUNS.has(base) && words.includes(word) && !/^(?:back|safe|kid)$/.test(base)) ||
    tagsIn(asked.join(', '), names).tags.some(
      (tag) =>
        is(tag, 'measure', 'range', 'who') ||
        (is(tag, 'quantifier') && tag.of === 'person' && !has(said, HOPE)) ||
        (is(tag, 'state') && OF_THINGS.test(tag.state)),
    );
  if (isOfOne) return undefined;
  const isOwnQuestion = (each: string) =>
    !isCheckIn(each) && OPENS_QUESTION.test(plain(each)) && splitWords(each).length > 2;
  return { hasMore: sentences.some(isOwnQuestion), reachesNow: WHILE_AWAY.test(said) };
}
