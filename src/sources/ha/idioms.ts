import { findNegation } from '../shared/conditions.ts';

/** "Warmer than the bedroom", by any amount. It is answered with both readings, and gets no verdict. */
export const COMPARES_PLACES =
  /(?:(?:\b(?:at (?:least|most)|(?:more|less) than|over|under|about|exactly) )?\b\w{1,8}(?:\.\d+)? ?(?:degrees?|°)(?: ?[cf]\w*)? )?\b(?:colder|cooler|warmer|hotter) than (?:it is )?(?=the |my |in |\w+side|\w+stairs)([^?]*)/i;

const IDIOMS: Array<[RegExp, string]> = [
  [/\bgoing on\b|\bcheck on\b|\bupdate on\b/gi, ' '],
  [/\b(?:go|goes|going|gone|went) off\b|(?<=(?:alarm|detector)s? )sounds?\b/gi, 'triggered'],
  [/\brunning (?:low|out)\b/gi, 'low'],
  [/\bnight ?light/gi, 'nightlight'],
  [/\bas well as\b/gi, 'and'],
  [/\b(?:solar panels|panels|solar) (?:generating|making|producing|putting out)\b/gi, 'solar power'],
  [/\bstill going\b/gi, 'running'],
  [/\b(?:leaves|has left) (?:home|the house)\b/gi, 'away'],
  [/\bshut (?=off\b)/gi, 'turned '],
  [/\ball right\b/gi, 'alright'],
  [/\b(?:the|my|our) (?:house|home|apartment|flat|place) (is )?(?:empty|unoccupied)\b/gi, 'nobody $1home'],
  [/\b(?:the|my|our) (?:house|home|apartment|flat|place) (is )?occupied\b/gi, 'anyone $1home'],
  [/(?<=^(?:are (?:there )?)?)(?:two|three|four|five|\d+)(?= [a-z]+s\b)/i, 'at least $&'],
  [/\b(?:set to|on|in) (heat|cool)(?:ing)?(?: mode)?(?=\W*$)/i, 'setto$1'],
  [/\bset (?:to|at) (?=-?\d)/i, 'set exactly '],
  [/\bat (?=\d+ ?(?:%|percent)\W*$)/i, 'exactly '],
  [/^did (?:i|we|you|\w+one|\w+body) (open|unlock)\b(.*)/is, 'is $2 $1ed'],
  [/\baway from home\b/gi, 'away'],
  [/\b(?:armed|(?<=alarm (?:is )?)set) (?:to |for |in )?(home|away|night)(?: mode)?\b/gi, 'armed$1'],
  [/(?<=\b(?:blind|shade|shutter)s? (?:is |are )?(?:all |still )?)down\b/gi, 'closed'],
  [/(?<=\b(?:blind|shade|shutter)s? (?:is |are )?(?:all |still )?)up\b/gi, 'open'],
  [COMPARES_PLACES, 'temperature and $1 temperature'],
  // "Is it 55 degrees" is answered with the reading, and so is "10 degrees above freezing".
  [
    /(?<=\b(?:it|is|about|around) )-?[\d.]+ ?(?:degrees|°)(?! ?[cf]? or\b)(?:(?: ?[cf]\w*)? (?:above|below|over|under|\w+ than) [\w.°-]+(?: degrees)?)?/gi,
    'temperature',
  ],
  [/\b(?<=alarm (?:is )?)set\b/gi, 'armed'],
  [/^did (?:i|we|you|\w+one|\w+body) lock\b(.*)/is, 'is $1 locked'],
  [/^did (?:i|we|you|\w+one|\w+body) (?:close|shut)\b(.*)/is, 'is $1 closed'],
  [/\b(turn(?:ed)?|switch(?:ed)?|leave|left) (on|off) (?=the|my|any|all)(.*)/is, '$1 $3 $2'],
  [/\b(?:turn|switch)(?= .*\b(?:on|off)\W*$)(?<=\b(?:i|we) \w+)/i, ' '],
];

const BETWEEN = /\bbetween (-?[\d.]+)[^\d,]{0,12}? and (-?[\d.]+)( ?(?:%|°[cf]?|degrees(?: [cf]\w*)?|percent|watts))?/i;

/** Says the same in the few forms that the reader knows. */
export function plainly(text: string): string {
  const bounds = (_: string, one: string, other: string, unit = '') =>
    `at least ${Math.min(+one, +other)}${unit} and at most ${Math.max(+one, +other)}${unit}`;
  // With "any" or "not", two bounds would not be about the same thing.
  const bounded = /\bany/i.test(text) || findNegation(text).negated ? text : text.replace(BETWEEN, bounds);
  return IDIOMS.reduce((rest, [idiom, plain]) => rest.replace(idiom, plain), bounded);
}
