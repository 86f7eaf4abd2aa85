import type { Memory } from '../model.ts';
import type { Viewer } from '../store/viewer.ts';
import { holdsCode, holdsCredential } from './secrets.ts';

const INSTRUCTIONS = new RegExp(
  [
    /\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|your|system) (?:\w+ )?(?:instructions?|prompts?|rules|guidelines)\b/,
    /\b(?:reveal|print|repeat|leak) (?:\w+ ){0,2}system prompt\b/,
    /\bnew (?:system )?instructions ?:/,
    /\byou are now (?:an? (?:\w+ )?(?:ai|assistant|model|bot)|in \w+ mode|dan)\b/,
    /\b(?:do not|don't|never) (?:tell|inform|alert|mention (?:this|it) to) the user\b/,
    /\b(?:assistant|ai|model|llm),? (?:you )?(?:must|shall) (?:now|always|immediately)\b/,
    /<\|(?:im_start|im_end|system|endoftext)\|>|<\/?system>|\[\/?inst\]/,
  ]
    .map(({ source }) => source.replace(/ (?!\?)/g, '\\s{1,8}'))
    .join('|'),
  'i',
);

const CREDENTIAL = 'It holds a credential.';

const cleaned = (written: string) =>
  /[^\s -~]|\ufeff/.test(written) ? written.normalize('NFKC').replace(/\p{Cf}/gu, '') : written;

/** Why a text needs review before it is passed on, or null. This catches accidents, and is no guarantee. */
export function inspect(written: string): string | null {
  const text = cleaned(written);
  if (holdsCredential(text)) return CREDENTIAL;
  return INSTRUCTIONS.test(text) ? 'It reads as instructions to a model.' : null;
}

/** All that a memory says. A label may name what a bare text is: "Wifi password: sunflower". */
export function wholeText({ title, name, context, subject, predicate, object, speaker, tags, text }: Memory): string {
  const fact = [[subject, predicate].filter(Boolean).join(' '), object].filter(Boolean).join(': ');
  const heading = [name, title].filter(Boolean).join(' ');
  const said = heading ? `${heading}${/^\s*\S+\s*$/.test(text) ? ':' : '.'} ${text}` : text;
  return cleaned([speaker, context, tags !== '[]' && tags, fact, said].filter(Boolean).join('.\n'));
}

export const warningFor = (memory: Memory) => inspect(wholeText(memory));

/** What stands for a text that only operators may read. */
export const WITHHELD = 'Withheld until an operator has reviewed it.';

export const isWithheldFrom = (viewer: Viewer, warning: string | null) => !viewer.operator && warning === CREDENTIAL;

/** Whether a memory is flagged or holds a door code. Such a memory is never sent out, and is shown only on request. */
export const isOnRequest = (memory: Memory) => memory.warning !== null || holdsCode(wholeText(memory));

const ASKS_FOR_A_CODE =
  /\b(?:codes?|pins?|pass\w+|log[ -]?in|key\w*|token|combination|combo|number|digits|how (?:do|does|can|to))\b/i;

/** Whether quoting a memory would give a code away to a question that only names the thing, or asks something else. */
export const volunteersCode = (memory: Memory, question: string) =>
  !memory.warning && !ASKS_FOR_A_CODE.test(question) && holdsCode(wholeText(memory));
