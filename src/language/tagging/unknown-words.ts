import { STOP_WORDS } from '../../platform/text/words.ts';
import { ADVERBS_OF_PLACE, baseOf, isDeterminer } from './neighbours.ts';
import { followsPause, is, said, type Tag, tagOf } from './tagging.ts';

/** An unknown word is taken as a name only where nothing else could stand: after "the" or "is", or before a noun. */
export function nameUnknownWords(tags: Tag[]): void {
  for (const [at, tag] of tags.entries()) {
    if (!is(tag, 'unknown') || /ly$/.test(said(tag)) || STOP_WORDS.has(said(tag))) continue;
    const [before, next] = [tags[at - 1], tags[at + 1]];
    const hasSubject = tags
      .slice(0, at)
      .some((each) => is(each, 'name', 'pronoun') || (is(each, 'quantifier') && each.of));
    const leadsNoun =
      is(next, 'name', 'measure') && !followsPause(next) && !ADVERBS_OF_PLACE.has(baseOf(next)) && !is(before, 'state');
    const goesOn = is(before, 'name') && (!before.known || is(next, 'verb'));
    const endsName =
      is(before, 'name') && !before.known && is(tags[at - 2], 'definite') && is(tags[at - 3], 'preposition');
    const opens =
      is(before, 'definite') ||
      ((isDeterminer(before) || is(before, 'preposition', 'and', 'or', 'but', 'except', 'than')) &&
        !/(?:ing|ed)$/.test(said(tag))) ||
      (!hasSubject && is(before, 'verb', 'form') && !/(?:ing|ed)$/.test(said(tag))) ||
      (!before &&
        (is(next, 'state') ||
          is(
            tags.find((each) => !is(each, 'unknown')),
            'verb',
          )));
    if (leadsNoun || opens || (goesOn && (next !== undefined || endsName) && !/(?:ing|ed)$/.test(said(tag))))
      tags[at] = tagOf({ is: 'name', known: false }, tag);
  }
}
