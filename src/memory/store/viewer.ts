import type { Caller } from '../../platform/caller.ts';
import type { GraphContext } from '../../platform/graph/context.ts';
import { refusal } from '../../platform/problem.ts';
import type { Memory } from '../model.ts';

export const DEFAULT_NAMESPACE = 'home';
const LONGEST_NAMESPACE = 128;

/** Who is reading or writing. Every path to a memory takes one. */
export interface Viewer {
  operator: boolean;
  /** The namespace that it is confined to. */
  within: string | null;
  /** How it is named in a memory's history. */
  author: string;
}

export function cleanNamespace(given: string): string {
  const segments = given.toWellFormed().normalize('NFC').toLowerCase().split('/');
  const namespace = segments.flatMap((segment) => segment.trim() || []).join('/');
  if (namespace && namespace.length <= LONGEST_NAMESPACE && !/\p{Cc}|(^|\/)\.+(\/|$)/u.test(namespace))
    return namespace;
  throw refusal(
    'That is not a namespace.',
    `Write a path such as home/network, of up to ${LONGEST_NAMESPACE} characters.`,
  );
}

/** A source's answer may be read by a model, so it never gets an operator's access. */
export const asAgent = ({ namespace }: Caller): Viewer => ({
  operator: false,
  within: namespace === undefined ? null : cleanNamespace(namespace),
  author: 'agent',
});

/** On MCP the caller is an agent, even where no keys are set and everyone is an operator. */
export const viewerOf = ({ caller, face }: GraphContext): Viewer =>
  caller.role === 'operator' && face !== 'mcp'
    ? { ...asAgent(caller), operator: true, author: 'user' }
    : asAgent(caller);

export const systemViewer = (author: string): Viewer => ({ operator: true, within: null, author });

export const isWithin = (namespace: string, root: string | null) =>
  root === null || (namespace.startsWith(root) && (namespace.length === root.length || namespace[root.length] === '/'));

export const canSee = (viewer: Viewer, memory: Pick<Memory, 'namespace' | 'withheld'>) =>
  isWithin(memory.namespace, viewer.within) && (viewer.operator || !memory.withheld);

/** `canSee` in SQL, for a table called `m`, with the parameters of `visibilityParameters`. */
export const VISIBLE = `(@within is null or instr(m.namespace || '/', @within || '/') = 1) and (@operator or not m.withheld)`;
export const visibilityParameters = (viewer: Viewer, now: number) => ({
  within: viewer.within,
  operator: Number(viewer.operator),
  now,
});

/** The namespace to write to. */
export function ownNamespace(viewer: Viewer, given: string | null | undefined): string {
  if (!given?.trim()) return viewer.within ?? DEFAULT_NAMESPACE;
  const namespace = cleanNamespace(given);
  if (isWithin(namespace, viewer.within)) return namespace;
  throw refusal(`This key is limited to ${viewer.within}.`, `Use that namespace, or one below it.`);
}
