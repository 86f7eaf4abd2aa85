import { listOf } from '../../platform/text/phrasing.ts';
import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { nameWords } from '../tagging/tokens.ts';
import { phrases } from '../words/table.ts';
import { EVERY_ONE, LAST_ONE, ORDINALS } from '../words/talk.ts';
import { called, type Gap } from './last.ts';
import { outlineOf, plainWords, tidy, withoutLead } from './outline.ts';

const MOST_OFFERED = 4;
const SAYS_NOTHING = /^(?:the|one|1|ones|in|of|them|my|our)$/;

export const questionBack = ({ choices }: Gap) =>
  choices.length > MOST_OFFERED
    ? 'Which one do you mean?'
    : `Which one: ${listOf(choices, MOST_OFFERED).replace(/ and (?!.* and )/, ' or ')}?`;

/** The hole that "the lamp" leaves in a question, in a home with several. */
export function gapIn(question: string, choices: string[], names: Names): Gap | undefined {
  const { text, namings } = outlineOf(question, names);
  const [naming, another] = namings;
  return naming && !another
    ? { before: text.slice(0, naming.start), after: text.slice(naming.end), choices }
    : undefined;
}

export const eachFilled = ({ before, after, choices }: Gap, names: Names) =>
  choices.map((name) => tidy(`${before} ${called(name, names)} ${after}`));

/** The question, if the reply picks among the choices: "the second", "the desk one", "both". */
export function filled({ before, after, choices }: Gap, reply: string, names: Names): string | undefined {
  const { rest } = withoutLead(reply);
  if (outlineOf(rest, names).tags.some((tag) => is(tag, 'verb', 'form', 'who', 'not', 'except'))) return undefined;
  const said = plainWords(rest)
    .filter((word) => !SAYS_NOTHING.test(word))
    .join(' ');
  const words = nameWords(said);
  const named = choices.filter((choice) => words.length > 0 && words.every((word) => nameWords(choice).includes(word)));
  const exact = named.filter((choice) => nameWords(choice).length === words.length);
  const at = phrases(LAST_ONE).includes(said)
    ? choices.length - 1
    : ORDINALS.findIndex((list) => phrases(list).includes(said));
  const counted = at >= 0 && choices.length <= MOST_OFFERED ? choices.slice(at, at + 1) : [];
  const picked = phrases(EVERY_ONE).includes(said) ? choices : [exact, named, counted].find((some) => some.length > 0);
  return (
    picked && tidy(`${before} ${picked.map((name) => called(name, names)).join(' and ')} ${after}`.replace(" 's", "'s"))
  );
}
