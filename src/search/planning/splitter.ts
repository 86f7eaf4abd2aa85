import { MAX_PARTS } from '../model.ts';
import { tooManyParts } from './clauses.ts';
import { type ConditionalSpan, conditionalAt } from './conditionals.ts';
import { AUXILIARIES, isReal, opening, opensRequest, QUESTION_WORDS } from './grammar.ts';
import { type Joint, jointsOf, Side, separates } from './joints.ts';
import type { Router } from './router.ts';
import { type Token, wordsOf } from './tokens.ts';

/** One question within a text, as positions of tokens. */
export interface Part {
  from: number;
  to: number;
  conditional?: ConditionalSpan;
}

/** A joint is judged by this many words on each side, and only so many joints are, so that time stays linear. */
const WINDOW = 24;
const MOST_JOINTS = 64;
/** "If we have…" is a checkable condition, whatever the thing is called. */
const ABOUT_STOCK =
  /^(?:we (?:still |do not )?have|(?:i|we) (?:(?:am|are|have|run|ran|running|not) )+(?:out of|low on|short of)|there (?:is|are) .+ left$)/;

/**
 * Whether a consequence, or what follows one, asks for something to be looked up. "Tell me" does not, and "should I
 * go" does only when it stands alone, after the consequence.
 */
export function isLookUp(words: string[], router: Router, standsAlone = false): boolean {
  const asked = opening(words);
  const text = asked.join(' ');
  if (!isReal(words) || !opensRequest(words) || /^(?:remind|let|tell me (?:to|unless|but|otherwise)\b|i )/.test(text))
    return false;
  if (!standsAlone && /^(?:should|can|shall) (?:i|we)/.test(text)) return false;
  const side = new Side(words, router);
  const refersBack = words.some((word) => /^(?:them|they|ones|that)$/.test(word) || (word === 'it' && side.library));
  return (
    !refersBack &&
    (side.isSpecific() ||
      side.inHome ||
      (QUESTION_WORDS.has(asked[0] ?? '') && !asked.includes('i')) ||
      /^(?:look up|search|tell me about|explain|(?:do|did|have) (?:i|we) |(?:is|are) there )/.test(text))
  );
}

/** "If a tree falls, does it make a sound" supposes something, and has no condition to check. */
function isHypothetical(tokens: Token[], span: ConditionalSpan, router: Router): boolean {
  const condition = wordsOf(tokens.slice(span.condition, span.conditionEnd));
  const [first = '', second] = opening(wordsOf(tokens.slice(span.consequence, span.consequence + 4)));
  if (!QUESTION_WORDS.has(first) && !(AUXILIARIES.has(first) && second !== 'you')) return false;
  const text = condition.join(' ');
  if (ABOUT_STOCK.test(text)) return false;
  const side = new Side(condition, router);
  if (/^(?:i|we) (?!have|are|am|need)/.test(text)) return true;
  const asked = new Side(wordsOf(tokens.slice(span.consequence, span.consequence + WINDOW)), router);
  const isOfHome = asked.inHome && !asked.general && !/^(?:an?|you) /.test(text);
  return !isOfHome && (side.general || !(side.isSpecific() || side.inHome));
}

/** Cuts a text into the questions that it holds. */
export function split(tokens: Token[], router: Router): Part[] {
  const joints = jointsOf(tokens).slice(0, MOST_JOINTS);
  const words = (from: number, to: number) => wordsOf(tokens.slice(from, to));
  const partAt = (from: number): Part => {
    const span = conditionalAt(tokens, from);
    return { from, to: tokens.length, conditional: span && !isHypothetical(tokens, span, router) ? span : undefined };
  };

  function endsAt(part: Part, { kind, at, next }: Joint, later: Joint[]): boolean {
    const from = part.conditional?.consequence ?? part.from;
    if (at <= from) return false;
    const before = words(Math.max(from, at - WINDOW), at);
    if (kind !== 'none' && kind !== 'if' && partAt(next).conditional)
      return part.conditional !== undefined || isReal(before);
    // The right side runs to the next joint that leaves it something to say.
    const ends = later.find(
      (joint) =>
        joint.kind !== 'keyword' &&
        (joint.kind === 'none' ? kind === 'none' && joint.at > next + 3 : joint.at > next) &&
        isReal(words(next, Math.min(joint.at, next + WINDOW))),
    );
    const after = words(next, Math.min(ends?.at ?? tokens.length, next + WINDOW));
    if (!part.conditional) return separates(kind, before, after, router);
    if (kind === 'none')
      return (
        /^(?:me|us|know)$/.test(before.at(-1) ?? '') &&
        before.length < 4 &&
        before[0] !== 'tell' &&
        isLookUp(after, router)
      );
    if (kind === 'if' || /^(?:otherwise|else|or|only|unless)$/.test(after[0] ?? '')) return false;
    if (isLookUp(after, router, true)) return true;
    const side = new Side(after, router);
    const isErrand = before.length > 3 || side.asks || /^(?:turn|close|shut|lock|open|switch)$/.test(after[0] ?? '');
    return (
      isReal(after) &&
      side.isSpecific() &&
      (kind === 'also' || !isErrand || (side.isSpecific(0.9) && after[0] === 'the'))
    );
  }

  const parts = [partAt(0)];
  for (const [index, joint] of joints.entries()) {
    const part = parts.at(-1) as Part;
    if (!endsAt(part, joint, joints.slice(index + 1))) continue;
    if (parts.length === MAX_PARTS) throw tooManyParts();
    part.to = joint.at;
    parts.push(partAt(joint.next));
  }
  return parts;
}
