import { unframed } from '../../platform/text/framing.ts';
import { MAX_PARTS } from '../model.ts';
import { alternativesOf, tooManyParts } from './clauses.ts';
import type { Evidence, Router } from './router.ts';
import { isLookUp, type Part, split } from './splitter.ts';
import { type Token, tokenise, wordsOf } from './tokens.ts';

/** One thing to look up, and where it seems to belong. */
export interface Query {
  text: string;
  evidence: Evidence;
  /** It came wrapped in "everyone keeps talking about". */
  framed?: boolean;
}

export interface ConditionalReading {
  condition: string;
  consequence: string;
  /** Any of these lists must hold in full. */
  alternatives: Query[][];
}

/** What a question says, whoever asks it. */
export type Reading = Array<Query | ConditionalReading>;

export function readWhole(text: string, router: Router): Query {
  const topic = unframed(text);
  return { text: topic ?? text, evidence: router.weigh(wordsOf(tokenise(topic ?? text))), framed: topic !== undefined };
}

/** Keeps the marks that cling to a part's ends, as in "C++" and "25°", and drops those between parts. */
function textBetween(text: string, tokens: Token[], from: number, to: number): string {
  const [start = 0, end = 0] = [tokens[from]?.start, tokens[to - 1]?.end];
  const before = /["“($£€-]{0,2}$/.exec(text.slice(Math.max(0, start - 2), start))?.[0] ?? '';
  return before + text.slice(start, end) + (/^ ?[%°]|^[+#"”)]{1,3}/.exec(text.slice(end, end + 3))?.[0] ?? '');
}

export function readCondition(text: string, router: Router): Query[][] {
  const tokens = tokenise(text);
  const alternatives = alternativesOf(tokens);
  const whole = alternatives.flat().length === 1;
  return alternatives.map((statements) =>
    statements.map((each) => ({
      text: whole ? text : textBetween(text, each, 0, each.length),
      evidence: router.weigh(wordsOf(each), true),
    })),
  );
}

export function read(text: string, router: Router): Reading {
  const tokens = tokenise(text);
  const parts = split(tokens, router);
  const readPart = ({ from, to, conditional: span }: Part): Reading => {
    if (!span) return [readWhole(parts.length === 1 ? text : textBetween(text, tokens, from, to), router)];
    const condition = textBetween(text, tokens, span.condition, span.conditionEnd);
    const consequence = textBetween(text, tokens, span.consequence, to);
    const conditional = { condition, consequence, alternatives: readCondition(condition, router) };
    const asksMore = isLookUp(wordsOf(tokens.slice(span.consequence, to)), router);
    return asksMore ? [conditional, readWhole(consequence, router)] : [conditional];
  };
  const reading = parts.flatMap(readPart);
  if (queriesOf(reading).length > MAX_PARTS) throw tooManyParts();
  return reading;
}

export const queriesOf = (reading: Reading): Query[] =>
  reading.flatMap((item) => ('alternatives' in item ? item.alternatives.flat() : item));
