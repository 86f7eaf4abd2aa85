import { MESSAGE, WANTING } from '../words/watch-shorthand.ts';
import { readRoutine } from './routine.ts';

const WHEN = '(?:when|whenever|once|as soon as|the (?:moment|second|minute)|(?:any|every|each) ?time)';
/** Ways of asking that are always about later. "Tell me" and "I want to know" may be about now. */
const ALERTING = `(?:${[
  '(?:alert|notify|warn|ping|text|message|e-?mail|buzz|nudge|wake|nag|bug|poke|page) (?:me|us)(?: up)?',
  'let (?:me|us) know|lmk',
  `(?:give|send|drop|shoot) (?:me|us) an? ${MESSAGE}`,
  `(?:set up|create|add|make) an? (?:alert|watch|notification)`,
  `(?:${WANTING}|can (?:i|we) (?:get|have)) (?:an? ${MESSAGE}|to be (?:told|notified|alerted|warned|woken(?: up)?))`,
  '(?:heads[ -]up|shout|yell|holler)(?: at (?:me|us))?',
].join('|')})`;
/** "Tell me when the door opened" and "remind me when the dentist is" ask for a time. */
const NO_TIME_ASKED = '(?!.*\\b(?:was|were|did|last|opened|closed|left|went|came|will|next|(?:is|are)(?: due)?$)\\b)';
const ALERT = new RegExp(
  [
    `(?:^|[,.;:] (?:so |please )?)${ALERTING}(?: right away| straight away| immediately)? (?:if|${WHEN})\\b`,
    `^(?:tell|remind) (?:me|us) (?:(?!when\\b)${WHEN}|when${NO_TIME_ASKED})\\b`,
    `^remind (?:me|us) to .+ (?:if|${WHEN}) `,
    `^(?:if|${WHEN}) .+\\b${ALERTING}(?: please)?$`,
    `^(?:alert|notify|warn|ping|remind) (?:me|us) .*\\b(?:minutes?|hours?|days?|weeks?) before `,
  ].join('|'),
  'i',
);
/** "What is on every Monday" asks now, and so does "give me the weather on Friday at 6". */
const ORDERS =
  /(?:^(?:every|each) .*|^)\b(?:remind|send|text|message) (?:me|us)\b|^(?:every|each) .*\b(?:tell|give) (?:me|us)\b/i;
const RECURS = /\b(?:every|each|daily|monthly|\w+days|weekends)\b/i;

/** Whether a message in a conversation asks for a watch, and not for an answer now. */
export const asksForWatch = (text: string) =>
  ALERT.test(text) || (ORDERS.test(text) && RECURS.test(text) && readRoutine(text) !== undefined);
