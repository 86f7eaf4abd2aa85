import type { Subject } from '../reading.ts';
import { baseOf } from '../tagging/neighbours.ts';
import { is, said, type Tag } from '../tagging/tagging.ts';
import { isKind } from '../words/nouns.ts';

/** The words of these tags as they stand in the text. */
export function writtenIn(text: string, tags: Tag[]): string {
  const stretches = tags.flatMap(({ tokens }) => tokens.map(({ start, end }) => `${start} ${end}`));
  return [...new Set(stretches)].map((each) => text.slice(...each.split(' ').map(Number))).join(' ');
}

const VAGUE_KINDS = ['sensor', 'device'];

/** The kind word of the first noun phrase: "light" in "the light by the front door". */
function headOf(tags: Tag[]): string | undefined {
  const runs: string[][] = [[]];
  for (const tag of tags) is(tag, 'name') ? runs.at(-1)?.push(baseOf(tag)) : runs.push([]);
  const heads = runs.flatMap((run) => run.findLast((word) => isKind(word) && !VAGUE_KINDS.includes(word)) ?? []);
  return heads[0] ?? runs.flat().find(isKind);
}

/** What these tags name, if anything. */
export function subjectOf(text: string, tags: Tag[]): Subject | undefined {
  const names = tags.filter((tag) => is(tag, 'name'));
  const ofPeople = tags.some((tag) => is(tag, 'who') || (is(tag, 'quantifier') && tag.of === 'person'));
  if (names.length === 0 && !ofPeople) return undefined;
  const isOfAll = tags.some((tag) => is(tag, 'quantifier') && tag.of === 'thing');
  const people = ofPeople ? ['person'] : [];
  const head = people[0] ?? headOf(tags);
  const noun = tags.findIndex((tag) => is(tag, 'name') && (!head || baseOf(tag) === head));
  return {
    words: [...new Set([...people, ...names.map(baseOf)])],
    head,
    hints: tags
      .filter((tag) => is(tag, 'hint', 'measure', 'detail'))
      .flatMap(({ tokens }) => tokens.map(({ base }) => base)),
    plurals: [...people, ...names.filter(({ tokens }) => tokens[0]?.plural).map(baseOf)],
    written: writtenIn(text, names) || 'people',
    isPlace: (isOfAll && !head && tags.some((tag) => is(tag, 'preposition') && /\bat\b/.test(said(tag)))) || undefined,
    definite:
      noun > 0 &&
      is(
        tags.slice(0, noun).findLast((tag) => !is(tag, 'name', 'hint')),
        'definite',
      ),
  };
}
