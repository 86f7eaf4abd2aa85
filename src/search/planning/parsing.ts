import { readCheckIn } from '../../language/check-in/read.ts';
import { Problem } from '../../platform/problem.ts';
import { unframed } from '../../platform/text/framing.ts';
import { secretIn } from '../../platform/text/secrets.ts';
import { MAX_PARTS } from '../model.ts';
import { generalityOf, REQUESTED } from '../privacy/generality.ts';
import { alternativesOf, denialOf, tooManyParts } from './clauses.ts';
import { isStatement } from './grammar.ts';
import type { Evidence, Router } from './router.ts';
import { isLookUp, type Part, split } from './splitter.ts';
import { isTelling, type Token, tokenise, wordsOf } from './tokens.ts';

/** One thing to look up, and where it seems to belong. */
export interface Query {
  text: string;
  evidence: Evidence;
  /** The log-odds that anyone might ask it, whichever source it suits. */
  generality: number;
  /** It came wrapped in "everyone keeps talking about". */
  framed?: boolean;
  /** It was cut from a run of bare keywords, which may be one question after all. */
  loose?: boolean;
}

export interface ParsedConditional {
  condition: string;
  consequence: string;
  /** Any of these lists must hold in full. */
  alternatives: Query[][];
  /** What stood after "unless": `condition` is worded as the denial of the alternatives. */
  unless?: string;
}

/** A parsed question. It does not depend on the caller. */
export type ParsedQuestion = Array<Query | ParsedConditional>;

const queryOf = (text: string, words: string[], router: Router, isStated = false): Query => ({
  text,
  evidence: router.weigh(words, isStated),
  generality: generalityOf(text, router),
});

function readWhole(text: string, router: Router): Query {
  const topic = readCheckIn(text) ? undefined : unframed(text);
  return { ...queryOf(topic ?? text, wordsOf(tokenise(topic ?? text)), router), framed: topic !== undefined };
}

/** Keeps the marks that cling to a part's ends, as in "C++" and "25°", and drops those between parts. */
function textBetween(text: string, tokens: Token[], from: number, to: number): string {
  const [start = 0, end = 0] = [tokens[from]?.start, tokens[to - 1]?.end];
  const before = /["“($£€-]{0,2}$/.exec(text.slice(Math.max(0, start - 2), start))?.[0] ?? '';
  return before + text.slice(start, end) + (/^ ?[%°]|^[+#"”)]{1,3}/.exec(text.slice(end, end + 3))?.[0] ?? '');
}

/** Cutting "not (A and B)" at its joint would change its meaning. Left whole, it gets no verdict. */
const HAS_OWN_GROUPING = /\([^()]* (?:and|or) |\b(?:not true|untrue|false|not the case) that\b|\bnot both\b/i;

export function readCondition(text: string, router: Router): Query[][] {
  const tokens = tokenise(text);
  const alternatives = HAS_OWN_GROUPING.test(text) ? [[tokens]] : alternativesOf(tokens);
  const whole = alternatives.flat().length === 1;
  return alternatives.map((statements) =>
    statements.map((each) =>
      queryOf(whole ? text : textBetween(text, each, 0, each.length), wordsOf(each), router, true),
    ),
  );
}

/** A password that is cut from its label looks like any word, and could be sent out. */
const cutsSecret = (text: string, parts: string[]) => secretIn(text) && !parts.some(secretIn);

const REFERS_BACK = /\b(?:it|they|them|s?he|her|his|him)\b/i;
const REFERS_AHEAD = /\b(?:this|these|following)$/i;

/** A part such as "and now can't find it" is as private as the part that it refers to. */
function withContext(query: Query, before: string, whole: string, router: Router): Query {
  const context = REFERS_AHEAD.test(query.text) ? whole : REFERS_BACK.test(query.text) ? before : '';
  if (!context || query.generality === REQUESTED) return query;
  return { ...query, generality: Math.min(query.generality, generalityOf(context, router)) };
}

const LONGEST_TURNED = 300;
const TRAILING_CONDITION =
  /^(.+?)(?<!\b(?:me|us|know|check|see|wonder|wondering))(?:,|(?<=^remind me to .+)) ((?:only )?if|unless) (?!(?:i|we|you|that|they|s?he)\b)([^,]+?)[?.!]*$/i;

/** "Y, if C" as "if C, Y", where that makes it a conditional. */
function withConditionFirst(text: string, router: Router): string {
  const [, consequence, marker, condition] = (text.length <= LONGEST_TURNED && TRAILING_CONDITION.exec(text)) || [];
  if (!condition || !isStatement(wordsOf(tokenise(condition))) || /\b(?:if|unless)\b/i.test(consequence ?? ''))
    return text;
  const turned = `${marker} ${condition}, ${consequence}`;
  const [part, another] = split(tokenise(turned), router);
  return part?.conditional && !another ? turned : text;
}

export function read(given: string, router: Router): ParsedQuestion {
  const text = withConditionFirst(given, router);
  const tokens = tokenise(text);
  const parts = split(tokens, router);
  const texts = parts.map(({ from, to }) => textBetween(text, tokens, from, to));
  if ((parts.length === 1 && !parts[0]?.conditional) || cutsSecret(text, texts)) return [readWhole(text, router)];
  const loose = tokens.every(({ word, afterPause }) => isTelling(word) && !afterPause);
  const readPart = ({ from, to, conditional: span }: Part): ParsedQuestion => {
    if (!span) {
      const query = readWhole(textBetween(text, tokens, from, to), router);
      return [{ ...withContext(query, text.slice(0, from > 0 ? tokens[from]?.start : 0), text, router), loose }];
    }
    const { denied } = span;
    const stated = textBetween(text, tokens, span.condition, span.conditionEnd);
    const condition = denied ? denialOf(stated) : stated;
    const consequence = textBetween(text, tokens, span.consequence, to);
    const conditional = {
      condition,
      consequence,
      alternatives: readCondition(stated, router),
      unless: denied ? stated : undefined,
    };
    const asksMore = isLookUp(wordsOf(tokens.slice(span.consequence, to)), router);
    return asksMore ? [conditional, readWhole(consequence, router)] : [conditional];
  };
  const reading = parts.flatMap(readPart);
  if (queriesOf(reading).length > MAX_PARTS) throw tooManyParts();
  return reading;
}

/** The text as a whole, then each of its parts. Too many parts are not an error here, as they are not looked up. */
export function readEveryWay(text: string, router: Router): [whole: Query, ...parts: Query[]] {
  try {
    const parts = queriesOf(read(text, router));
    return parts.length === 1 && parts[0]?.text === text ? [parts[0]] : [readWhole(text, router), ...parts];
  } catch (error) {
    if (error instanceof Problem) return [readWhole(text, router)];
    throw error;
  }
}

const queriesOf = (reading: ParsedQuestion): Query[] =>
  reading.flatMap((item) => ('alternatives' in item ? item.alternatives.flat() : item));
