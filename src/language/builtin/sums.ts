import { matchesIn } from '../../platform/text/matches.ts';
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';

export type Operator = '+' | '−' | '×' | '÷' | '^' | 'mod' | 'of' | 'off';
export type Sum =
  | number
  | { operator: Operator; left: Sum; right: Sum }
  | { root: 2 | 3; of: Sum }
  | { percent: Sum }
  | { negated: Sum }
  | { bracketed: Sum };

const SCALES: Record<string, number> = { dozen: 12, million: 1e6, billion: 1e9, trillion: 1e12 };
const FRACTIONS: Record<string, number> = { half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, eighth: 8, tenth: 10 };
const FRACTION = `(?:${Object.keys(FRACTIONS).join('|')})`;
const SCALE = `(?:${Object.keys(SCALES).join('|')})`;
const DIGIT_WORD = '(?:zero|one|two|three|four|five|six|seven|eight|nine)';
const SPELT_OUT = new RegExp(`^(?:(?!point).)*\\b${DIGIT_WORD} ${DIGIT_WORD}\\b`);

/** A pattern for an amount, with no groups: "2.5", "two million", "three quarters", "one and a half". */
export const AMOUNT = `(?:(?:(?:${NUMBER}|an?) )?${FRACTION}s?\\b|a ${SCALE}\\b|(?:\\d+\\.\\d{4,}|\\d{10,15}|${NUMBER})(?: and a ${FRACTION}\\b)?(?: ${SCALE}\\b)?)`;

/** Reads what AMOUNT matched. "One two three" is not a number. */
export function amountOf(text: string): number {
  const last = text.split(' ').at(-1) ?? '';
  const rest = text.slice(0, -last.length).trim();
  const [scale, parts] = [SCALES[last], FRACTIONS[last.replace(/s$/, '')]];
  if (scale) return amountOf(rest) * scale;
  if (parts) return rest.endsWith(' and a') ? amountOf(rest.slice(0, -6)) + 1 / parts : amountOf(rest) / parts;
  if (/^(?:an?)?$/.test(text)) return 1;
  return SPELT_OUT.test(text) ? Number.NaN : parseNumber(text);
}

/** Rewrites "add 2 and 3" and the like with the operator in the middle. */
const REORDERINGS: Array<[RegExp, string]> = [
  [/^(?:add(?: up| together)?|(?:the )?sum of) (.+) (?:and|to) (.+?)(?: together)?$/, '[$1] + [$2]'],
  [/^(?:subtract|take(?: away)?) (.+?) (?:away )?from (.+)$/, '[$2] - [$1]'],
  [/^(?:multiply|(?:the )?product of) (.+) (?:by|and|with) (.+)$/, '[$1] * [$2]'],
  [/^(?:divide|split) (.+) (?:by|between) (.+)$/, '[$1] / [$2]'],
  [/^(?:double|twice) (.+)$/, '2 * [$1]'],
  [/^(?:the )?square of (.+)$/, '[$1] ^ 2'],
  [/^(?:the )?cube of (.+)$/, '[$1] ^ 3'],
  [/^(?:an? )?(.+(?:%|percent)) tip (?:on|for|of) (.+)$/, '$1 of [$2]'],
];

const SIGNS: Array<[sign: string, said: string]> = [
  ['^', String.raw`\^|\*\*|(?:raised )?to the power(?: of)?`],
  ['+', String.raw`\+|plus|added to`],
  ['−', '[-−–]|minus|take away|negative'],
  ['×', '[*×x]|times|multiplied (?:by|with)'],
  ['÷', '[/÷]|divided by|over'],
  ['mod', 'mod(?:ulo)?'],
  ['%', '%|per ?cent'],
  ['off', 'off(?: of)?'],
  ['of', 'of'],
  ['²', '²|squared'],
  ['³', '³|cubed'],
  ['√', '√|sqrt(?: of)?|(?:the )?square root(?: of)?'],
  ['∛', '∛|(?:the )?cubed? root(?: of)?'],
];
const SIGN = SIGNS.map(([, said]) => `(${said})`).join('|');
const PIECE = new RegExp(` ?(?:[$£€]?(${AMOUNT})|([()[\\]])|(?:${SIGN})(?!(?<=[a-z])[a-z]))`, 'gy');

function tokensOf(text: string): Array<number | string> | undefined {
  const found = matchesIn(text, PIECE);
  if (found.map(([all]) => all).join('') !== text) return undefined;
  return found.map(([, amount, bracket, ...said]) =>
    amount ? amountOf(amount) : (bracket ?? SIGNS[said.findIndex(Boolean)]?.[0] ?? ''),
  );
}

const isFraction = (sum: Sum): boolean =>
  typeof sum === 'object' &&
  ('bracketed' in sum ? isFraction(sum.bracketed) : 'operator' in sum && sum.operator === '÷');

/** Parses with the usual precedence. Square brackets come from the rewrites above, and group like round ones. */
function parse(tokens: Array<number | string>): Sum | undefined {
  let [at, isValid] = [0, true];
  const take = (sign: string) => tokens[at] === sign && ++at > 0;
  const chain = (operators: Operator[], operand: () => Sum) => (): Sum => {
    let left = operand();
    for (let operator = operators.find(take); operator; operator = operators.find(take)) {
      // "3 of 5" and "20 off 80" are not multiplications.
      const isShare =
        typeof left === 'number'
          ? left < 1 && operator === 'of'
          : 'percent' in left || (operator === 'of' && isFraction(left));
      if (operator.startsWith('of') && !isShare) isValid = false;
      left = { operator, left, right: operand() };
    }
    return left;
  };
  function atom(): Sum {
    const token = tokens[at++];
    if (token === '√' || token === '∛')
      return { root: token === '√' ? 2 : 3, of: take('−') ? { negated: atom() } : atom() };
    if (token !== '(' && token !== '[') {
      isValid &&= Number.isFinite(token);
      return Number(token);
    }
    const inner = whole();
    isValid &&= take(token === '(' ? ')' : ']');
    return typeof inner === 'number' ? inner : { bracketed: inner };
  }
  function power(): Sum {
    if (take('−')) return { negated: power() };
    const left = atom();
    if (take('%')) return { percent: left };
    const right = take('²') ? 2 : take('³') ? 3 : take('^') ? power() : undefined;
    return right === undefined ? left : { operator: '^', left, right };
  }
  const whole = chain(['+', '−'], chain(['×', '÷', 'mod'], chain(['of', 'off'], power)));
  const sum = whole();
  return isValid && at === tokens.length ? sum : undefined;
}

/** Dates, telephone numbers, spans of years and sayings that are written like sums. */
const LOOKALIKE =
  /^\d+([-/])\d+\1\d+|(?<![\d.,])0\d|^\d{3}-\d{4}$|^(?:1[89]|20)\d\d[-/](?:20)?\d\d$|^(?:9\/11|7[-/]11|7\/7|24[/x]7|20\/20|50[-/]50|9-5|[24]x4)$|^[+(][\d() -]+$/;

const HAS_SPOKEN_OPERATOR = /\b(?:divided|over|power|squared|cubed|of|root)\b|÷/;

/** A number alone, as in "what is -5", is not a calculation. */
const isWorked = (sum: Sum): boolean =>
  typeof sum === 'object' && ('negated' in sum ? isWorked(sum.negated) : !('percent' in sum));

/** `isAsked` is false when no words ask for a calculation. "3-1" alone may be a score. */
export function readSum(text: string, isAsked: boolean): Sum | undefined {
  if (LOOKALIKE.test(text) || /[[\]]/.test(text) || (!isAsked && /^\d+[-/x]\d+$/.test(text))) return undefined;
  const [pattern, order = ''] = REORDERINGS.find(([each]) => each.test(text)) ?? [];
  const ordered = (pattern ? text.replace(pattern, order) : text)
    .replace(/\bto the (\d+)(?:st|nd|rd|th)(?: power)?/g, '^ $1')
    .replace(/\bhalf (?=\d)/g, 'half of ')
    // Said aloud, "negative 3" is one number, and so is "1/2" among operators that are words.
    .replace(/\bnegative (\d+(?:\.\d+)?)\b(?= (?:squared|cubed|(?:raised )?to the|\^))/g, '[-$1]')
    .replace(/(?<![\d./])\d+\/\d+(?![\d./])/g, (fraction) =>
      HAS_SPOKEN_OPERATOR.test(text) ? `[${fraction}]` : fraction,
    );
  const tokens = tokensOf(ordered);
  const sum = tokens && parse(tokens);
  return sum !== undefined && isWorked(sum) ? sum : undefined;
}

const SHARES = [
  /^what (?:percent(?:age)?|%) of (?<whole>.+) is (?<part>.+)$/,
  /^(?<part>.+) is what (?:percent(?:age)?|%) of (?<whole>.+)$/,
  /^what (?:percent(?:age)?|%) is (?<part>.+?) (?:out )?of (?<whole>.+)$/,
  /^(?:what is )?(?<part>.+?) (?:out of |\/ ?)(?<whole>.+) (?:as a|in) percent(?:age)?$/,
  /^(?:what is )?(?<part>.+) as a percent(?:age)? of (?<whole>.+)$/,
];

/** "What percent of 80 is 12". */
export function readShare(text: string): { part: number; whole: number } | undefined {
  const said = SHARES.map((wording) => wording.exec(text)?.groups).find(Boolean);
  if (!said) return undefined;
  const [part, whole] = [said.part, said.whole].map((each = '') => parse(tokensOf(each) ?? []));
  return typeof part === 'number' && typeof whole === 'number' ? { part, whole } : undefined;
}
