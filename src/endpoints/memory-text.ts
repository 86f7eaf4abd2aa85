// Memory's replies as plain text, for assistants and for the terminal.
import type {
  MemoryAwaitingReviewQuery,
  MemoryFindQuery,
  MemoryHeadingFragment,
  MemoryKeepMutation,
  MemoryReadQuery,
} from '../generated/operations.ts';
import { Problem } from '../platform/problem.ts';

type Standing = { id: string; state: string; version: number };

/** The payload, unless it holds a refusal. */
export function accepted<Payload extends { userErrors: Array<{ message: string }> }>(payload: Payload): Payload {
  const [first] = payload.userErrors;
  if (!first) return payload;
  const [cause = '', ...fix] = first.message.split(/(?<=\.) /);
  throw new Problem('BAD_INPUT', cause, fix.join(' '));
}

function heading(memory: MemoryHeadingFragment & { rivals: Array<{ id: string }> }): string {
  const { id, kind, occurredAt, state, version, rivals, warning } = memory;
  const rivalry = rivals.length > 0 ? ` by ${rivals.map((rival) => rival.id).join(', ')}` : '';
  const marks = [state !== 'CURRENT' && state.toLowerCase() + rivalry, warning && 'flagged'];
  return [id, kind.toLowerCase(), occurredAt.slice(0, 10), `v${version}`, ...marks].filter(Boolean).join(' ');
}

export function cardLines({ nodes }: MemoryFindQuery['memoryRecall']): string[] {
  return nodes.map(({ memory, excerpt }) => {
    const isCut = excerpt.endsWith('…') || excerpt.startsWith('…');
    return `[${heading(memory)}] ${memory.title ? `${memory.title}: ` : ''}${excerpt}${isCut ? ` (${memory.length} characters)` : ''}`;
  });
}

/** Notes to show beside the results. */
export function recallNotes({ support, unmatched, notice }: MemoryFindQuery['memoryRecall']): string[] {
  const lacking = unmatched.length > 0 ? ` Not found: ${unmatched.slice(0, 10).join(', ').slice(0, 200)}.` : '';
  const verdict = { NONE: 'Nothing found.', WEAK: `Weak match: these may not answer it.${lacking}`, GOOD: null }[
    support
  ];
  return [verdict, notice].flatMap((line) => line ?? []);
}

export function fullText(memory: MemoryReadQuery['memoryGet'][number], text = memory.text): string {
  const { namespace, title, tags, warning, links = [], related = [], history = [] } = memory;
  return [
    `[${heading(memory)}] ${[namespace, title, ...tags.map((tag) => `#${tag}`)].filter(Boolean).join(' ')}`,
    ...(warning ? [`Flagged: ${warning}`] : []),
    text,
    ...links.map(({ type, outgoing, memory: other }) => {
      const relation = type.toLowerCase().replace('_', ' ');
      return `Link: ${outgoing ? `this ${relation} ${other.id}` : `${other.id} ${relation} this`}`;
    }),
    ...(related.length > 0 ? [`Related: ${related.map(({ id }) => id).join(', ')}`] : []),
    ...history.map(
      ({ version, action, by, at, reason }) =>
        `v${version} ${at.slice(0, 10)} ${action.toLowerCase()} by ${by}${reason ? `: ${reason}` : ''}`,
    ),
  ].join('\n');
}

export const savedLines = ({ results }: MemoryKeepMutation['memorySave']): string[] =>
  results.flatMap(({ created, memory, superseded }) => [
    `${created ? 'Saved as' : 'Already saved as'} ${memory.id}.${superseded.length > 0 ? ` It supersedes ${superseded.map(({ id }) => id).join(', ')}.` : ''}`,
    ...(memory.warning ? [`${memory.warning} Answers will not quote it until an operator has reviewed it.`] : []),
  ]);

export const similarLines = ({ results }: MemoryKeepMutation['memorySave']): string[] =>
  results.flatMap(({ memory, similar }) => [
    ...memory.rivals.map(({ id, summary }) => `${memory.id} contradicts ${id}: ${summary}`),
    ...similar
      .filter(({ id }) => !memory.rivals.some((rival) => rival.id === id))
      .map(({ id, summary }) => `${memory.id} is much like ${id}: ${summary}`),
  ]);

export const standing = ({ id, state, version }: Standing) => `${id} is ${state.toLowerCase()}, at version ${version}.`;

export const reviewLines = ({ nodes }: MemoryAwaitingReviewQuery['memoryReviews']): string[] =>
  nodes.flatMap(({ id, kind, reason, proposal, memory, other }) => [
    `Item ${id}, ${kind.toLowerCase().replace('_', ' ')}: ${reason}`,
    ...[memory, other].flatMap((side) => (side ? `  ${side.id}: ${side.summary}` : [])),
    ...(proposal ? [`  Proposed: ${proposal}`] : []),
  ]);
