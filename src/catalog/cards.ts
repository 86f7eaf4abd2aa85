import { cutToTokens, estimateTokens } from '../platform/text/search-budget.ts';
import type { Callable } from './model.ts';

const CARD_TOKENS = 64;

export const few = (names: string[], most: number) =>
  names.slice(0, most).join(', ') + (names.length > most ? ', …' : '');

/** A callable in about 60 tokens: its id first, then as much as fits. */
export function cardOf(callable: Callable, prerequisiteOf: string | null = null): string {
  const { id, source, kind, signature, summary, requiredInputs, responseFields, auth, deprecated } = callable;
  const facts = [
    deprecated && 'Deprecated.',
    prerequisiteOf && `Prerequisite of ${prerequisiteOf.slice(source.length + 1)}.`,
    cutToTokens(summary, 30).replace(/(?<=[^.!?…])$/, '.'),
    kind === 'SYMBOL' ? cutToTokens(signature, 30) : requiredInputs.length > 0 && `Needs ${few(requiredInputs, 5)}.`,
    auth.length > 0 && `Auth: ${auth.join(' or ')}.`,
    responseFields.length > 0 && `Gives ${few(responseFields, 5)}`,
  ];
  let card = `${id} —`;
  for (const fact of facts) if (fact && estimateTokens(`${card} ${fact}`) <= CARD_TOKENS) card += ` ${fact}`;
  return card.replace(/ —$/, '');
}
