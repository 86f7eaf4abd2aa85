import { Problem } from './problem.ts';

export const ROLES = ['reader', 'agent', 'operator'] as const;
export type Role = (typeof ROLES)[number];

export interface Caller {
  role: Role;
  /** The part of memory that this caller is confined to. */
  namespace?: string;
  /** It was let in without a key. */
  anonymous?: boolean;
}

export const OPERATOR: Caller = { role: 'operator' };

export const hasRole = (caller: Caller, role: Role) => ROLES.indexOf(caller.role) >= ROLES.indexOf(role);

export function requireRole(caller: Caller, role: Role): void {
  if (hasRole(caller, role)) return;
  const settings = role === 'operator' ? 'API_KEYS' : 'AGENT_API_KEYS or API_KEYS';
  throw new Problem(
    'FORBIDDEN',
    `This needs an ${role}'s key.`,
    `Use a key from ${settings}. If no key is set, \`hearthgraph key\` shows the server's own.`,
  );
}
