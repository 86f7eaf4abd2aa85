import { READING_VERSION } from '../../language/stored.ts';
import { readRoutine } from '../../language/watches/routine.ts';
import { holdsCode, mayHoldSecret } from '../../memory/guard/secrets.ts';
import { refusal } from '../../platform/problem.ts';
import { capitalised } from '../../platform/text/phrasing.ts';
import { routineInWords } from '../evaluation/calendar.ts';
import type { Draft } from './draft.ts';

const ASKS_FOR_CODE = /\b(?:codes?|pins?|combination|pass(?:word|code|phrase)s?)\b/i;

export function refuseSecret(text: string): void {
  if (holdsCode(text) || (ASKS_FOR_CODE.test(text) && mayHoldSecret(text)))
    throw refusal('A code or a password is never sent to a channel.', 'Ask for it when you need it.');
}

/** Reads a scheduled question or reminder. */
export function routineOf(condition: string): Draft | undefined {
  const { question, routine, isCondition, isReminder } = readRoutine(condition) ?? {};
  if (question === undefined || (isCondition && routine?.minutes.length === 1 && !routine.dayOfMonth)) return undefined;
  if (!routine || !question || isCondition)
    throw refusal(
      'That schedule is not clear.',
      'Give a time and a question: "every weekday at 7 send me the briefing".',
    );
  refuseSecret(question);
  const text = isReminder ? capitalised(question) : question;
  const understood = `"${text}", ${isReminder ? 'sent' : 'asked'} ${routineInWords(routine)}`;
  return {
    condition,
    statement: question,
    holdMs: 0,
    understood,
    sources: [],
    plan: { version: READING_VERSION, question: text, routine, isReminder },
  };
}
