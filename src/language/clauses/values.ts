import type { Test } from '../reading.ts';
import { baseOf } from '../tagging/neighbours.ts';
import { is, said, type Tag, type TagOf } from '../tagging/tagging.ts';
import type { Setting } from './model.ts';
import { isPerson } from './people.ts';

const hasLeft = (tag: Tag | undefined) => /^(?:left|leave|leaves)$/.test(said(tag));

/** Takes the words after "playing", or after "at" for a person, as a value to compare with what things report. */
export function takeValue(tags: Tag[], { names, form }: Setting): Test | undefined {
  const person = tags.findIndex((tag) => isPerson(tag, names));
  const placed =
    person < 0 ||
    tags.some(
      (tag) =>
        is(tag, 'measure', 'adjective', 'detail') ||
        (is(tag, 'state') && !tag.weak && !/^(?:away|up|out)$/.test(tag.state)),
    )
      ? -1
      : tags.findIndex(
          (tag, at) =>
            at > person && (hasLeft(tag) || (/(?:^| )(?:at|in|on|to|the)$/.test(said(tag)) && is(tag, 'preposition'))),
        );
  const played =
    form === 'whether'
      ? tags.findIndex(
          (tag, at) =>
            is(tag, 'state') &&
            tag.state === 'playing' &&
            (is(tags[at + 1], 'unknown') || (is(tags[at + 1], 'name') && !(tags[at + 1] as TagOf<'name'>).known)),
        )
      : -1;
  const lead = Math.max(placed, played);
  if (
    lead < 0 ||
    (lead === placed && tags.slice(person + 1, lead).some((tag) => is(tag, 'name') && !names.isPerson(baseOf(tag))))
  )
    return undefined;
  let end = lead + 1;
  while (is(tags[end], 'definite', 'name', 'unknown')) end++;
  const words = tags.slice(lead + 1, end).filter((tag) => !is(tag, 'definite'));
  const isStrange = words.some((tag) => !is(tag, 'name') || !tag.known);
  if (words.length === 0 || (isStrange && form === 'count')) return undefined;
  const negated = hasLeft(tags[lead]);
  tags.splice(lead, end - lead, ...(lead === placed ? [] : [tags[lead] as Tag]));
  return { detail: lead === placed ? 'location' : 'playing', words: words.map(baseOf), negated };
}
