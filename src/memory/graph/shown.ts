// What a caller is shown of a memory that is flagged as holding a credential.
import type { GraphContext } from '../../platform/graph/context.ts';
import { inspect, isWithheldFrom, WITHHELD, warningFor } from '../guard/guard.ts';
import type { Memory } from '../model.ts';
import type { Version } from '../store/store.ts';
import { viewerOf } from '../store/viewer.ts';

const isWithheld = (warning: string | null, context: GraphContext) =>
  warning !== null && isWithheldFrom(viewerOf(context), warning);

export const shown = ({ warning }: Memory, words: string, context: GraphContext) =>
  isWithheld(warning, context) ? WITHHELD : words;

/** A title or the like stays, unless the credential is in it. */
export const shownLabel = <Label extends string | null>({ warning }: Memory, label: Label, context: GraphContext) =>
  label !== null && isWithheld(warning, context) && inspect(label) ? WITHHELD : label;

/** A credential that was edited out is still in the history. */
export function shownVersion(memory: Memory, version: Version, context: GraphContext): Version {
  const isAsNow = version.text === memory.text && version.title === memory.title && version.tags === memory.tags;
  const warning = isAsNow ? memory.warning : warningFor({ ...memory, ...version });
  return isWithheld(warning, context) ? { ...version, text: WITHHELD, title: null, tags: '[]' } : version;
}
