import { expect, it } from 'vitest';
import { refuseBreakingChanges } from '../../scripts/compatibility.ts';

const RELEASED = 'type Query { monitor(id: ID): Monitor } type Monitor { id: ID! name: String! }';

it.each([
  ['a removed field', RELEASED.replace(' name: String!', '')],
  ['a field that becomes nullable', RELEASED.replace('String!', 'String')],
  ['an argument that becomes required', RELEASED.replace('(id: ID)', '(id: ID!)')],
])('refuses %s', (_, changed) => {
  expect(() => refuseBreakingChanges(RELEASED, changed)).toThrow('would break clients');
});

it('allows additions', () => {
  expect(() => refuseBreakingChanges(RELEASED, RELEASED.replace('name:', 'url: String name:'))).not.toThrow();
});
