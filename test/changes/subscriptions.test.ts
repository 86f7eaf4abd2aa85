import { expect, it } from 'vitest';
import { MOST_BEHIND } from '../../src/changes/feed.ts';
import { DAY } from '../../src/platform/clock.ts';
import { startLab } from '../support/lab.ts';
import { connectSocket, followEvents } from '../support/subscriptions.ts';
import { followedLab, pastChange, scriptedSource, seen, snapshot, tapped } from './support.ts';

const CHANGED = 'subscription ($after: String) { changed(after: $after) { cursor summary } }';
const cursorOf = async (lab) => (await lab.data('{ changeCursor }')).changeCursor;
const summariesOf = ({ results }) => results.map(({ data }) => data.changed.summary);

async function flippingLab() {
  const script = scriptedSource();
  const tap = tapped(script.source);
  const lab = await startLab({ only: [], serving: true, ...tap.options });
  await snapshot(lab);
  let count = 0;
  const flip = (times = 1) =>
    script.push(Array.from({ length: times }, () => seen('n', `${count++}`, lab.clock.now())));
  return { lab, tap, flip };
}

it('streams joined changes over a socket and as events, by source and kind', async () => {
  const lab = await followedLab();
  const url = `${lab.url}/graphql`;
  const after = await cursorOf(lab);
  const socket = connectSocket(url).follow(
    `subscription { changed(sources: ["uptime"], after: "${after}") { summary subject { ... on Monitor { name } } } }`,
  );
  const events = await followEvents(url, 'subscription { changed(kinds: [DOOR]) { summary } }');
  await lab.after(1, () => lab.ha.set('lock.front_door_lock', 'unlocked'));
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  await lab.after(1, () => lab.uptime.report('NAS', 'down'));
  await expect
    .poll(() => socket.results)
    .toEqual([{ data: { changed: { summary: 'NAS went down', subject: { name: 'NAS' } } } }]);
  await expect.poll(() => summariesOf(events)).toEqual(['Garage Door opened']);
});

it('replays from a cursor after a restart, and goes live with no gap, no repeat and no imported history', async () => {
  const { lab, tap, flip } = await flippingLab();
  const after = await cursorOf(lab);
  flip(250);
  flip(200);
  tap.changes.importHistory([pastChange(1, lab.clock.now())]);
  await lab.restart();
  const follower = connectSocket(`${lab.url}/graphql`).follow(CHANGED, { after });
  for (let round = 0; round < 50; round++) {
    flip(1 + (round % 2));
    await new Promise(setImmediate);
  }
  await expect.poll(() => summariesOf(follower)).toEqual(Array.from({ length: 525 }, (_, number) => `n ${number}`));
});

it('refuses a cursor that has expired, is from elsewhere or is none, and takes the last one before what is kept', async () => {
  const { lab, flip } = await flippingLab();
  const expired = await cursorOf(lab);
  flip();
  const lastPruned = await cursorOf(lab);
  lab.clock.advance(91 * DAY);
  flip();
  await snapshot(lab);
  await lab.restart();
  const foreign = await cursorOf(await startLab({ only: [] }));
  const refusals = {
    [expired]: 'That cursor has expired: what followed it is no longer kept.',
    [foreign]: 'That cursor has expired: it belongs to other data than this server now has.',
    [`${lastPruned}00`]: 'That cursor has expired: it belongs to other data than this server now has.',
    '1; drop table': 'That is not a cursor.',
  };
  const socket = connectSocket(`${lab.url}/graphql`);
  for (const [after, message] of Object.entries(refusals)) {
    const follower = socket.follow(CHANGED, { after });
    const ending = await follower.ended;
    expect(follower.results[0]?.errors ?? ending).toMatchObject([{ message, extensions: { code: 'BAD_INPUT' } }]);
  }
  const resumed = socket.follow(CHANGED, { after: lastPruned });
  await expect.poll(() => summariesOf(resumed)).toEqual(['n 1']);
});

it('cuts off a subscriber that falls far behind, and lets it resume', async () => {
  const { lab, tap, flip } = await flippingLab();
  // Read directly, because a socket's buffers would take all of this without the client reading any.
  const slow = tap.changes.feed.follow(null, () => true);
  flip();
  const after = tap.changes.feed.cursorOf((await slow.next()).value.id);
  flip(MOST_BEHIND + 1);
  await expect
    .poll(async () => (await lab.data('{ changes(first: 1) { nodes { after } } }')).changes.nodes)
    .toEqual([{ after: `${MOST_BEHIND + 1}` }]);
  await expect(slow.next()).rejects.toThrow('too far behind');
  const resumed = connectSocket(`${lab.url}/graphql`).follow(CHANGED, { after });
  await expect.poll(() => resumed.results.length).toBe(MOST_BEHIND + 1);
  expect(summariesOf(resumed).every((summary, index) => summary === `n ${index + 1}`)).toBe(true);
});
