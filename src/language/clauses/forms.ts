import type { Form } from '../reading.ts';
import type { Names } from '../tagging/names.ts';
import { is, said, type Tag } from '../tagging/tagging.ts';
import { COMMAND_WORDS } from '../words/grammar.ts';
import { wordSet } from '../words/table.ts';
import { isPerson } from './people.ts';

const COMMANDS = wordSet(COMMAND_WORDS);

export function isCommand([first, next, third]: Tag[], lead: string): boolean {
  const verb = COMMANDS.has(lead) && !is(next, 'verb', 'measure') && first !== undefined;
  const object =
    is(first, 'definite', 'quantifier', 'indefinite') ||
    is(next, 'definite', 'indefinite') ||
    (is(next, 'quantifier') && !is(third, 'verb'));
  return verb && (/^(?:turn|switch|put|dim|brighten|toggle|restart|reboot)$/.test(lead) ? !is(third, 'verb') : object);
}

export function formOf(tags: Tag[], names: Names): Form {
  const forms = tags.flatMap((tag) => (is(tag, 'form') ? tag.form : is(tag, 'who') ? 'which' : []));
  const asksFigure = tags.some((tag) => is(tag, 'unit')) && !tags.some((tag) => is(tag, 'range'));
  const first = forms.find((form) => form !== 'value' && form !== 'which') ?? forms[0];
  const hasTest = tags.some((tag) => is(tag, 'range', 'degree', 'value') || (is(tag, 'state') && !tag.weak));
  const lead = tags.find((tag) => !is(tag, 'preposition', 'and'));
  if (first === 'count' && asksFigure) return 'value';
  if (first === 'where' && tags.some((tag) => is(tag, 'superlative', 'most', 'least'))) return 'which';
  if (first === 'value')
    return hasTest &&
      !tags.some(
        (tag) =>
          is(tag, 'adjective', 'detail', 'set') ||
          (is(tag, 'measure') && !tag.tokens[0]?.plural && tag.measure !== 'battery'),
      ) &&
      said(lead) !== 'how much'
      ? 'which'
      : 'value';
  if (first) return first;
  if (is(tags[0], 'name') && tags.some((tag, at) => is(tag, 'relative') && is(tags[at + 1], 'verb'))) return 'which';
  if (tags.some((tag) => is(tag, 'different'))) return is(lead, 'verb') ? 'whether' : 'value';
  if (tags.some((tag) => is(tag, 'verb', 'quantifier', 'than', 'unsure'))) return 'whether';
  if (isPerson(tags[0], names) && is(tags[1], 'preposition')) return 'whether';
  // With no question word, "kitchen light on?" asks whether, and "lights on" asks which.
  const isPlural = tags.some((tag) => is(tag, 'name', 'measure') && tag.tokens[0]?.plural) || is(lead, 'state');
  const isBareTest = hasTest || tags.some((tag) => is(tag, 'state'));
  return isBareTest
    ? isPlural && !tags.some((tag) => is(tag, 'state') && /^(?:locked|closed|off)$/.test(tag.state) && tag !== lead)
      ? 'which'
      : 'whether'
    : 'value';
}
