import { byPhrase } from '../words/table.ts';
import { SHORTENED } from '../words/talk.ts';
import { plainWords, withoutLead } from './outline.ts';

const IN_FULL = byPhrase(SHORTENED);
const HOW_SO = /^how (?:bright|dim|warm|cold|hot|humid|loud|fast|full|big|tall|old|open|much power|much battery)$/i;
const WHAT_FIGURE =
  /^(?:(?:(?:at|on|in) )?(?:what|which)|what(?: is|['’]?s) the(?! temp| hum)) (speed|brightness|volume|colou?r|mode|temperature|temp|position|humidity|setting|level|percentage)(?: at| like| now)?$/i;
const WATCHED =
  /^what(?:['’]?s| is| are| was| were) (?:i|we|they|he|she) (?:watching|listening to)(?: on (?:it|that|there))?$/i;
const STARTS_AGAIN =
  /^.+[,.?!—-] *(?:i mean|sorry|no wait|wait no|scratch that|or rather),? (?=(?:wh(?:at|en|ere|o|y|ich)|how|is|are|was|were|did|has)\b)/i;
const MEANT =
  /^.+\bI (?:meant|wanted|was (?:asking|talking) about|should have said)(?: to (?:say|ask about))? (?=(?:the|my|our) )/i;
const NOT_THIS = /^not (?:[^,;.—]+(?:[,;.—] *| but )|the .+? (?=the ))(?=\S)/i;
const BUT_NOT_THAT = /^((?:\S+ ){0,3}\S+?)(?:, not| not(?= th(?:e|at)\b)) .+$/i;
const ASKS = /^(?:wh(?:at|en|ere|o|y|ich)|how|is|are|was|were|do|does|did|has|have|and|but)\b/i;

/** Applies a self-correction: "sorry, not the washer, the dryer" gives "the dryer". */
export function asCorrected(message: string): { rest: string; hasLead: boolean } {
  const { rest, hasLead } = withoutLead(
    message
      .replace(STARTS_AGAIN, '')
      .replace(MEANT, 'I meant ')
      .replace(/^(.+?),? I meant?\W*$/i, 'I meant $1'),
  );
  const meant = NOT_THIS.test(rest) ? rest.replace(NOT_THIS, '') : !ASKS.test(rest) && BUT_NOT_THAT.exec(rest)?.[1];
  return meant ? { rest: withoutLead(meant).rest, hasLead: true } : { rest, hasLead };
}

/** "How loud" and "what speed", with the "it" that they leave out. */
export const withIt = (text: string) =>
  IN_FULL.get(plainWords(text).join(' ')) ??
  (WATCHED.test(text)
    ? 'what is it playing'
    : HOW_SO.test(text)
      ? `${text} is it`
      : text.replace(WHAT_FIGURE, 'what is the $1 of it'));
