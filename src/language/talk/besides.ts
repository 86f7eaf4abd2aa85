import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { type Context, listed } from './last.ts';
import { outlineOf, wordsAt } from './outline.ts';

const ELSE =
  /^(?:(is|was) (?:there )?)?((?:any|some|every)(?:thing|one|body)|what|who) else(?: (is|was))?(?: (.+))?$|^are (?:there )?any others$/i;

/** "Is anything else", "what else is open": it leaves out what was just spoken of. */
export interface Besides {
  /** "Is anything", "what is". */
  opening: string;
  /** Empty if it is that of the last question. */
  state: string;
}

export function besidesIn(text: string, names: Names): Besides | undefined {
  const [all, before, word = 'anything', after, state = ''] = ELSE.exec(text) ?? [];
  // With no verb, "everyone else" asks how the others are.
  if (!all || (/^every/i.test(word) && !before && !state)) return undefined;
  if (state && !outlineOf(state, names).tags.every((tag) => is(tag, 'state', 'range', 'not'))) return undefined;
  const verb = before ?? after ?? 'is';
  return { opening: /^wh/i.test(word) ? `${word} ${verb}` : `${verb} ${word}`, state };
}

/** The reader ignores "else", so the things are left out by name. Undefined if the last question named none. */
export function besidesThose({ opening, state }: Besides, { last, outline, names }: Context): string[] | undefined {
  const { text, tags, namings, test, time } = outline;
  const [naming] = namings;
  if (last.about !== 'things' || !test) return undefined;
  if (state && state.toLowerCase() !== wordsAt(text, test).toLowerCase()) return undefined;
  // The answer about the whole home has named everything, and some of that is no thing.
  if (!naming?.words.length && tags.some((tag) => is(tag, 'state') && /^(?:fine|in trouble)$/.test(tag.state)))
    return [];
  const isOfNamed = is(tags[0], 'verb') && naming && naming.words.length > 0 && !naming.quantifier;
  const isOfAnything = !naming?.words.length && !tags.some((tag) => is(tag, 'quantifier') && tag.quantifier === 'all');
  // After "which lights are on", a bare "anything else" is still about lights.
  if (!state && !isOfAnything && !(isOfNamed && !naming.words.some(({ plural }) => plural))) return undefined;
  // After a No about everything, the things that were told are not in that state.
  const told = listed(isOfNamed ? last.group : last.wasDenied ? [] : last.focus, names);
  const hasException = tags.some((tag) => is(tag, 'except'));
  if (!told && !hasException) return undefined;
  // "Did the door open today" and "is the hall above 20" cannot be asked of just anything.
  if (time || !tags.some((tag) => is(tag, 'state'))) return state ? undefined : [];
  return [`${opening} ${text.slice(test.start)}${told && `${hasException ? ' and' : ', except'} ${told}`}`];
}
