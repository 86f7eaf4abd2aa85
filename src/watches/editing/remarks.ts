import type { Framed } from '../../language/watches/frame.ts';
import { addsTerms, addsThing } from '../../language/watches/left-out.ts';
import { refusal } from '../../platform/problem.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import type { Draft } from './draft.ts';
import { refuseSecret } from './routines.ts';
import { CANNOT } from './wording.ts';

const quoted = (pieces: string[]) => listOf(pieces.map((each) => `"${each}"`));

export const mayMatter = (pieces: string[]) =>
  refusal(
    `${CANNOT} I did not understand ${quoted(pieces)}, which may be part of the condition.`,
    'Leave that out, or join it on with "and" or "while".',
  );

/** Accounts for the words around the request. An errand is sent with each alert, so it may name any thing. */
export function withRemarks(draft: Draft, { leftOut, errands }: Framed, names: ReadonlySet<string>): Draft {
  const watch = `${errands.reduce((text, each) => text.replace(each, ''), draft.condition)}, ${draft.understood}`;
  const meaningful = [
    ...leftOut.filter((piece) => addsTerms(piece, watch) || addsThing(piece, watch, names)),
    ...errands.filter((piece) => addsTerms(piece, watch)),
  ];
  if (meaningful.length > 0) throw mayMatter(meaningful);
  errands.forEach(refuseSecret);
  const reminder = errands.length > 0 ? `, with the reminder ${quoted(errands)}` : '';
  return { ...draft, understood: draft.understood + reminder, leftOut: leftOut.length > 0 ? quoted(leftOut) : null };
}
