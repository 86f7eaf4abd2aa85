import { splitWords } from '../tagging/tokens.ts';
import { asksForWatch } from '../watches/asking.ts';
import { byPhrase, longestAt, phrases } from '../words/table.ts';
import { BRIEFING, BRIEFING_ASIDES, NO, REMEMBER, YES } from '../words/talk.ts';
import { plainWords, tidy } from './outline.ts';

const REPLIES = byPhrase({ yes: YES, no: NO });
const REMEMBERS = byPhrase({ remember: REMEMBER });
const BRIEFINGS = new Set(phrases(BRIEFING));
const ASIDE = `(?:${phrases(BRIEFING_ASIDES).join('|')})`;
const [ASIDES_BEFORE, ASIDES_AFTER] = [new RegExp(`^(?:${ASIDE} )+`), new RegExp(`(?: ${ASIDE})+$`)];
const LONGEST_BRIEFING_REQUEST = 100;
const COURTESY = /^(?:(?:ok|okay|hey|and|also|please|can you|could you|would you),? )+/i;

export type Request = { remember: string } | { watch: string };

/** A request to keep something: "remember that the stopcock is under the stairs", "alert me if the freezer warms up". */
export function readRequest(message: string): Request | undefined {
  const text = message.trim().replace(COURTESY, '');
  if (asksForWatch(tidy(text))) return { watch: tidy(text) };
  const tokens = splitWords(text.slice(0, LONGEST_BRIEFING_REQUEST));
  const length = longestAt(
    tokens.map(({ word }) => word),
    0,
    REMEMBERS,
  )?.[1];
  const rest = length ? text.slice(tokens[length - 1]?.end) : '';
  // "Remember when we went to Rome?" asks.
  const isTold = /^(?: that\b|:| (?:the|my|our|i|we)\b(?!.*\?$))/is.test(rest);
  const remember = isTold && rest.replace(/^(?: that\b|:)[\s,:]*/i, '').trim();
  return remember ? { remember } : undefined;
}

export const readReply = (message: string) =>
  message.length < 60 && !message.includes('?') ? REPLIES.get(plainWords(message).join(' ')) : undefined;

export function asksForBriefing(text: string): boolean {
  if (text.length > LONGEST_BRIEFING_REQUEST || !/brief|digest|know|morning|daily|my day/i.test(text)) return false;
  const said = plainWords(text).join(' ');
  const opened = said.replace(ASIDES_BEFORE, '');
  return [opened, opened.replace(/ please$/, ''), opened.replace(ASIDES_AFTER, '')].some((each) => BRIEFINGS.has(each));
}
