import type { Clause, Form } from '../reading.ts';
import { is, type Tag } from '../tagging/tagging.ts';
import { isKind } from '../words/nouns.ts';

const isCount = (tag: Tag | undefined) => is(tag, 'range') && !tag.range.unit && !tag.measure;

function quantifierOf(tag: Tag | undefined): Clause['rooms'] {
  if (is(tag, 'range') && isCount(tag)) return { count: tag.range };
  if (is(tag, 'indefinite')) return 'any';
  if (!is(tag, 'quantifier')) return undefined;
  return tag.quantifier === 'most' ? { share: { above: 50, label: 'most' } } : tag.quantifier;
}

/**
 * Takes out the words that count rooms, where the things in each are counted too: "a room with no lights on". Returns
 * how many rooms must pass. "Any light in any room" needs no such care, and is left as it is.
 */
export function takeRooms(tags: Tag[], form: Form): Clause['rooms'] {
  const at = tags.findIndex((tag) => is(tag, 'room'));
  const thing = tags.findIndex((tag) => is(tag, 'name') && tag.tokens.some(({ base }) => isKind(base)));
  if (at < 0 || thing < 0) return undefined;
  const ofRooms = quantifierOf(tags[at - 1]);
  const leads = tags.slice(thing > at ? at + 1 : 0, thing);
  const isDenied = leads.some((tag) => is(tag, 'not')) && thing > at;
  const ofThings = isDenied ? 'none' : leads.map(quantifierOf).findLast(Boolean);
  const isListed = form === 'which' || form === 'count';
  const isFlat =
    typeof ofRooms !== 'object' &&
    (!ofThings || (ofThings === 'any' ? ofRooms !== 'all' : ofThings === 'all' && ofRooms === 'all'));
  if (isFlat || (!ofRooms && !isListed) || (isListed && thing < at)) return undefined;
  if (ofRooms) tags.splice(at - 1, 1);
  return ofRooms ?? 'any';
}
