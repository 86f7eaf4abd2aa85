import { expect, it, vi } from 'vitest';
import { HomeAssistant } from '../../src/sources/ha/connection/client.ts';
import { startLab } from '../support/lab.ts';
import { connectSocket } from '../support/subscriptions.ts';

const JOINED = `subscription ($after: String, $named: Boolean!) {
  changed(after: $after) { summary subject { ... on HomeEntity { state name @include(if: $named) } } }
}`;

it('joins an event once for identical subscribers, and apart for other variables and other callers', async () => {
  const lab = await startLab({ only: ['ha'], serving: true, settings: { API_KEYS: 'chief', READ_API_KEYS: 'guest' } });
  const socketOf = (apiKey) => connectSocket(`${lab.url}/graphql`, { connectionParams: { apiKey } });
  const [chief, guest] = [socketOf('chief'), socketOf('guest')];
  await chief.follow('mutation { snapshotsTrigger { changes } }').ended;
  const cursor = chief.follow('{ changeCursor }');
  await cursor.ended;
  const follow = (socket, named) => socket.follow(JOINED, { after: cursor.results[0].data.changeCursor, named });
  const all = [...Array.from({ length: 20 }, () => follow(chief, true)), follow(chief, false), follow(guest, true)];
  const push = async (state, count) => {
    lab.ha.set('cover.garage_door', state);
    await expect.poll(() => all.every(({ results }) => results.length === count)).toBe(true);
  };
  await push('open', 1);

  all.shift().stop();
  const reads = vi.spyOn(HomeAssistant.prototype, 'home');
  await push('closed', 2);
  // A scheduled snapshot may read the house meanwhile, and unlike a join it passes a signal.
  expect(reads.mock.calls.filter(([signal]) => !signal)).toHaveLength(3);
  const named = { state: 'closed', name: 'Garage Door' };
  expect(all.map(({ results }) => results[1].data.changed.subject)).toEqual([
    ...Array(19).fill(named),
    { state: 'closed' },
    named,
  ]);
});
