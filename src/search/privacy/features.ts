import { wordSet } from '../../language/words/table.ts';
import { AUXILIARIES, QUESTION_WORDS } from '../planning/grammar.ts';
import { stemOf } from '../planning/tokens.ts';
import { isContent, type Term } from './terms.ts';
import { familyOf } from './word-kinds.ts';

const POINTING = wordSet('the my his their this that');
const MODIFIERS = wordSet('0 old last next new own');

/**
 * Yields references to things that the asker assumes are known: "the cleaner", "my pills", but not "the capital of
 * Peru".
 */
function* references(terms: Term[]): Generator<string> {
  for (const [at, { kind, owns }] of terms.entries()) {
    if (!owns && !POINTING.has(kind) && kind !== 'a') continue;
    const pointer = owns ? `${kind}'s` : kind;
    let end = at + 1;
    for (let term = terms[end]; term && (isContent(term) || MODIFIERS.has(term.kind)); term = terms[++end])
      yield `${pointer}>${term.kind}`;
    const [link, object] = [terms[end]?.kind, terms[end + 1]];
    yield `${pointer}..${link}`;
    if (object) yield `${pointer}..${link} ${isContent(object) ? 'bare' : object.kind}`;
  }
}

/** Kinds, alone and with their neighbours; how the question opens; which kinds meet in it; what it points at. */
function patternsOf(terms: Term[]): string[] {
  const kinds = terms.map(({ kind }) => kind);
  const content = [...new Set(terms.filter(isContent).map(({ kind }) => kind))].sort();
  const [first = '', second, third] = kinds;
  const opening = QUESTION_WORDS.has(first) ? `${first} ${second}` : AUXILIARIES.has(first) ? first : '';
  const points = kinds.some((kind) => POINTING.has(kind)) || terms.some(({ owns }) => owns);
  return [
    `^${first}`,
    `^${first} ${second}`,
    `^${first} ${second} ${third}`,
    `${kinds.at(-1)}$`,
    `${opening}:${points}`,
    `:${points}`,
    ...kinds.flatMap((kind, at) => [kind, `${kinds[at - 1]} ${kind}`, `${kinds[at - 2]} ${kinds[at - 1]} ${kind}`]),
    ...content.flatMap((kind, at) => [`${opening}:${kind}`, ...content.slice(0, at).map((one) => `${one}+${kind}`)]),
    ...references(terms),
  ];
}

/** The question seen three ways: by its words, by their kinds, and by the families of those. */
export function featuresOf(terms: Term[]): string[] {
  const words = terms.flatMap((term, at) => {
    const stem = `=${stemOf(term.word)}`;
    return isContent(term) ? [stem, `${terms[at - 1]?.kind} ${stem}`, `${stem} ${terms[at + 1]?.kind}`] : [stem];
  });
  return [...words, ...patternsOf(terms), ...patternsOf(terms.map((term) => ({ ...term, kind: familyOf(term.kind) })))];
}
