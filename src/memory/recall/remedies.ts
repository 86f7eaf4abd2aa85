import { analyse } from '../../platform/text/search-terms.ts';
import type { Troubled } from '../../sources/contract.ts';
import { wholeText } from '../guard/guard.ts';
import { mayHoldSecret } from '../guard/secrets.ts';
import type { Memory } from '../model.ts';
import type { Mentions } from './mentions.ts';
import { isAbout } from './troubles.ts';

const MENDING =
  /\b(?:fix(?:es|ed|ing)?(?! (?:ip|address|price|rate|to)\b)|(?:re)?solve[sd]?|solution|work ?around|cured?|repair(?:ed|ing)?|re-pair\w*|re(?:start|boot|mount|connect|seat)(?:ed|ing)?|power[ -]cycl\w+|unplug\w*|(?:bring|brings|brought|get|gets|got) \w+ back|off and on)\b/i;
const TROUBLE =
  /\b(?:down|off(?:line)?|outages?|fail\w*|crash\w*|hangs?|hung|freez\w+|froze\w*|stuck|sticks|jam\w*|dead|die[sd]|broke\w*|breaks|errors?|unavailable|unreachable|unresponsive|stop(?:s|ped)|drop(?:s|ped)|low|flat|leak\w*|full|beeps?|trips?|acts up|plays up|won['’]t|(?:doesn['’]t|not) (?:work|start|respond|lock|close|load)\w*)\b/i;
/** These words suggest a remedy only if a trouble is named too. */
const ADVICE = /\b(?:if|when(?:ever)?|because|caused?|due to|replac\w+|reset\w*|check|clear\w*|try|needs?)\b/i;
const CONDITION = /^\W*(?:if|when(?:ever)?)\b[^,:]*/i;
const MEANS = /\b(?:by|after) \w+ing\b.*/i;
const LONGEST_NAME = 3;

const plain = (text: string) =>
  ` ${text
    .toLowerCase()
    .replace(/['’]s\b|[-_]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
const tellsHowToMend = (text: string) => MENDING.test(text) || (TROUBLE.test(text) && ADVICE.test(text));

function namesAThing(text: string, mentions: Mentions): boolean {
  const words = analyse(text).flatMap(({ word, part }) => (part ? [] : word));
  return words.some((_, from) =>
    words
      .slice(from, from + LONGEST_NAME)
      .some((_, more) => mentions.isName(words.slice(from, from + more + 1).join(' '))),
  );
}

/** Whether a note may be read out, or sent, to someone who did not ask for it. */
export const isHarmless = (memory: Memory) => !memory.warning && !mayHoldSecret(wholeText(memory));

/** Whether a note about a thing is clearly about fixing its trouble, and not about using it to fix something else. */
export function isRemedyFor(subject: Troubled, memory: Memory, mentions: Mentions): boolean {
  if (memory.kind === 'TERM') return false;
  const spellings = mentions.namesOf(subject).flatMap((name) => [plain(name), plain(name.replace(/[-_]/g, ' '))]);
  const names = (text: string) => spellings.some((name) => plain(text).includes(name));
  const longestFirst = spellings.toSorted((one, other) => other.length - one.length);
  const clausesOf = (text: string) =>
    text
      .split(/[,;:!?\n]|\.(?!\S)/)
      .map((clause) => longestFirst.reduce((rest, name) => rest.replaceAll(name, ' it '), plain(clause)))
      .map((clause) => clause.replace(/\b(?:the|our|my) it\b/g, 'it').trim());
  const mends = (passage: string, opening = passage) =>
    tellsHowToMend(passage) && isAbout(subject.trouble, clausesOf(passage), clausesOf(opening));
  // The note is linked to the thing or names it in its title, so all of its text is about the thing.
  if (!names(memory.text)) return mends(`${memory.title ?? memory.name ?? ''}\n${memory.text}`);
  const sentences = memory.text.split(/(?<=[.!?])\s+|\n+/);
  return sentences.some((sentence, index) => {
    const mended = [CONDITION.exec(sentence)?.[0], sentence.replace(MEANS, '')];
    if (!names(sentence) || mended.some((part) => part && !names(part) && namesAThing(part, mentions))) return false;
    const next = sentences[index + 1] ?? '';
    const goesOn =
      TROUBLE.test(sentence) || CONDITION.test(sentence) || sentence.endsWith(':') || /\bits?\b/i.test(next);
    return mends(goesOn ? `${sentence} ${next}` : sentence, sentence);
  });
}
