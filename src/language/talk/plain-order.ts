import type { Names } from '../tagging/names.ts';
import { baseOf } from '../tagging/neighbours.ts';
import { is } from '../tagging/tagging.ts';
import { nameWords } from '../tagging/tokens.ts';
import { outlineOf, plainWords, withoutLead } from './outline.ts';

const MOST_WORDS_OF_REMARK = 5;
const PRONOUN = /\b(?:its?|they|them|he|his|she|her|there)\b/i;
const OF_THE_HOME = /\b(?:house|home|overall|everywhere)\b/i;
const THING = "(?:the|his|her|my|our|\\p{L}+['’]s) [^,?]+";
const VERB = '(?:is|are|was|were|has|have|did|does)';

/** Turns of speech, such as a subject put first for emphasis, and the plain order of the same words. */
const TURNS = Object.entries({
  [`^(${THING}|\\p{L}+)[,?] ((?:how \\w+ |what |when |where )?${VERB}) (?:it|that|they|s?he)\\b`]: '$2 $1',
  [`^(${THING}), it is (on|off|open|closed|locked|running)$`]: 'is $1 $2',
  [`^(${THING}),? (?:since when|(?:for )?how long(?: for)?)$`]: 'how long has $1 been like that',
  '^(?:since when|how long) for (the (?!last \\d|past).+)$': 'how long has $1 been like that',
  '^((?:the|in|on|at) .+?|\\w+stairs)(?:, any(?: (?:in |up |down )?there)?|,? how (?:much|many)(?: there)?)$': 'and $1',
  [`^(${THING}), (how (?!long|many|much)\\w+(?: open)?)$`]: '$2 is $1',
  '^(in [^,]+|\\w+stairs),? (how (?!long|many|much)\\w+)$': '$2 is it $1',
  '^try (?!the (?:web|internet)\\b)((?:the|my|our|in) .+|\\w+stairs)$': 'and $1',
  '^(?:the one )?(?:on|to) the (left|right)$': 'and the $1',
  '^is (.+?)(?: one)? (?:one of|among) (?:them|those)$': 'and $1',
  '^how long (?:has|have) (?:s?he|they|we|i) (?:had|left) (it|that|them) ': 'how long has $1 been ',
  '^how long (?:is|are) (s?he|they|it) (?=(?:there|on|off|open|out|away|gone|home|running|going|playing)$)':
    'how long has $1 been ',
  '^(?:for |over )?(?:the (?:whole|entire) day|the day|all day)(?: so far)?$': 'and today',
  '^(?:are there )?any others (?!are\\b)(.+)$': 'which ones are $1',
  '^both (?!together)(\\w+)$': 'are they both $1',
  '^((?:more|less) \\w+|\\w+er|more|less) than (?=the |in )': 'is it $1 than ',
}).map(([pattern, order]) => [new RegExp(pattern, 'iu'), order] as const);

export function inPlainOrder(message: string): string {
  const { rest } = withoutLead(message);
  const [pattern, order = ''] = TURNS.find(([each]) => each.test(rest)) ?? [];
  return pattern ? rest.replace(pattern, order) : message;
}

/** It is about nothing: "Oh for goodness' sake", "different question". */
function isRemark(words: string, rest: string, names: Names): boolean {
  const { tags } = outlineOf(words, names);
  const count = plainWords(words).length;
  const tells = tags.some(
    (tag) =>
      is(tag, 'form', 'who', 'measure', 'time', 'range', 'number', 'not', 'superlative', 'and', 'but', 'or') ||
      (is(tag, 'except') && tags.length > 1) ||
      (is(tag, 'state') && tag.state !== 'fine') ||
      (is(tag, 'name') && nameWords(words).includes(baseOf(tag))),
  );
  // In "Marie Curie, when did she die" and "in Oslo, is it raining", the rest is about it.
  const isSubject = words.endsWith(',') && count > 1 && tags.some((tag) => is(tag, 'unknown')) && PRONOUN.test(rest);
  return (
    count <= MOST_WORDS_OF_REMARK &&
    !tells &&
    !OF_THE_HOME.test(words) &&
    !isSubject &&
    !(tags[1] && is(tags[0], 'preposition', 'verb', 'definite'))
  );
}

/** A message without the exclamations that open it. */
export function withoutRemarks(message: string, names: Names): string {
  const [, first, rest] = /^([^.,!?]+[.,!?]+)\s+(\S.*)$/s.exec(message) ?? [];
  return first && rest && isRemark(first, rest, names) ? withoutRemarks(rest, names) : message;
}
