import { describe, expect, it } from 'vitest';
import { contradiction } from '../../src/memory/review/statements.ts';
import { DAY, systemClock } from '../../src/platform/clock.ts';
import { runCommand } from '../support/process.ts';
import { settingsOf } from '../upkeep/support.ts';
import { refusalOf, startMemory, withKey } from './support.ts';

const CONFLICTS = [
  ['Plex runs on the Proxmox host', 'Plex does not run on the Proxmox host'],
  ['Plex runs on the Proxmox host', 'Plex no longer runs on the Proxmox host.'],
  ['The loft has a ladder', 'The loft has no ladder'],
  ['Ines is allergic to nuts', 'Ines isn’t allergic to nuts any more'],
  ['Use bleach on the slate', 'Never use bleach on the slate'],
  ['Bins go out on Monday', 'Bins go out on Thursday'],
  ['The bins go out on Mondays', 'Correction: bins now go out on Thursday, not Monday'],
  ['Bin day is Monday', 'Bin day has moved to Friday'],
  ['Recycling is collected every Tuesday', 'Recycling is collected every Friday'],
  ['The insurance renews on 3 March', 'The insurance renews on 14 April'],
  ['The boiler pressure should be 1.2 bar', 'The boiler pressure should be 1.5 bar'],
  ['The NAS has four disks', 'The NAS has 6 disks'],
  ['The router is at 192.168.1.1', 'The router is at 192.168.0.1'],
  ['Grafana listens on port 3000', 'Grafana listens on port 3001'],
  ['The backup runs at 2am', 'The backup runs at 3:30am'],
  ['The rent is £950 a month', 'The rent is £1,020 a month'],
  ['Shed paint: RAL 6005', 'Shed paint: RAL 6009'],
  ['The spare key is under the blue pot', 'The spare key is in the shed'],
  ['The spare key is under the blue pot', 'The spare key is under the red pot'],
  ['The spare key is with the neighbours', 'The spare key is with Tom'],
  ['We keep the passports in the study', 'We keep the passports in the safe'],
  ['Jellyfin runs on the NAS', 'Jellyfin runs on the mini PC'],
  ['Ines works at Orchard Ltd', 'Ines works at Bramble & Co'],
  ['The plumber is Dave', 'Our plumber is Tom Reed'],
  ['Dave is the plumber', 'Tom is the plumber'],
  ['The guest network is called sunflower', 'The guest network is called daisy'],
  ['The Pi hostname is pi4b', 'The Pi hostname is shed'],
  ['The UPS lasts 20 minutes', 'The UPS lasts 35 minutes'],
];
const COMPATIBLE = [
  ['Plex runs on the Proxmox host', 'Jellyfin runs on the Proxmox host'],
  ['Plex does not run on the NAS', 'Plex does not run on the Pi'],
  ['Plex does not run on the NAS', 'Plex runs on the Pi'],
  ['The NAS runs Plex', 'The NAS runs Jellyfin'],
  ['Port 80 is open', 'Port 443 is open'],
  ['Bedroom 1 has a radiator', 'Bedroom 2 has a radiator'],
  ['The printer in the office is a Brother', 'The printer in the hall is a Brother'],
  ['The green bin goes out on Monday', 'The black bin goes out on Thursday'],
  ['Descaled the kettle on Monday', 'Descaled the kettle on Thursday'],
  ['The boiler was serviced in 2025', 'The boiler was serviced in 2026'],
  ['There is a smoke alarm in the hall', 'There is a smoke alarm in the kitchen'],
  ['The NAS has 4 disks', 'The NAS has 2 fans'],
  ['The NAS has four disks', 'The NAS has 4 disks'],
  ['The ladder is in the shed', 'The ladder is in good condition'],
  ['The ladder is in the shed', 'The ladder is in the garden shed'],
  ['The NAS is on the shelf', 'The NAS is on VLAN 20'],
  ['The car is red', 'The car is fast'],
  ['The shed is 3 metres wide', 'The shed is 2 metres high'],
  ['Ines likes Paris', 'Ines likes Rome'],
  ['Ines is allergic to Penicillin', 'Ines is allergic to Aspirin'],
  ['Bins go out on Monday', 'Bins also go out on Thursday'],
  ['The dentist is on Monday', 'The dentist is on Mill Road'],
  ['The shop opens at 9', 'The shop closes at 5'],
  ['The lease runs from March', 'The lease runs until June'],
  ['Gas bill. It is paid on the 3rd.', 'Water bill. It is paid on the 9th.'],
];

const speechOf = async (lab, query) =>
  (await lab.data('query ($query: String!) { search(query: $query) { speech } }', { query })).search.speech;

describe('a plain contradiction', () => {
  it('is raised when it is saved, in either order, and nothing else is', async () => {
    const { save } = await startMemory();
    const pairs = [...CONFLICTS, ...COMPATIBLE].flatMap((pair) => [pair, pair.toReversed()]);
    const raised = [];
    for (const [index, pair] of pairs.entries()) {
      const [, second] = await save(...pair.map((text) => ({ text, namespace: `pair${index}` })));
      if (second.state === 'CONTESTED') raised.push(pair);
    }
    expect(raised).toEqual(pairs.slice(0, CONFLICTS.length * 2));
  });

  it('says what differs', () => {
    expect([0, 5, 10, 17, 23].map((at) => contradiction(...CONFLICTS[at]))).toEqual([
      'denial',
      'day',
      'number',
      'place',
      'name',
    ]);
  });

  it('is answered with the newer, also in the words of the older, until one replaces the other', async () => {
    const { lab, save, reviews, get } = await startMemory({ clock: systemClock });
    const [older] = await save('Bins go out on Monday');
    const { stdout } = await runCommand(['remember', 'Bins go out on Thursday'], settingsOf(lab));
    const [, newer] = /^Saved as (\w+)/.exec(stdout);
    expect(stdout).toContain(`${newer} contradicts ${older.id}: Bins go out on Monday`);
    expect(await reviews()).toMatchObject([{ kind: 'CONTRADICTION', memory: { id: newer }, other: { id: older.id } }]);
    for (const question of ['when do the bins go out', 'do my notes say that bins go out on Monday'])
      expect(await speechOf(lab, question)).toMatch(
        /^Noted today: Bins go out on Thursday\. This is contested by: .*Monday/,
      );
    await runCommand(['memory', 'replace', older.id, newer], settingsOf(lab));
    expect(await speechOf(lab, 'when do the bins go out')).toBe('Noted today: Bins go out on Thursday.');
    expect([(await get(older.id)).state, await reviews()]).toEqual(['SUPERSEDED', []]);
  });

  it('follows edits, and keeps to titles, namespaces and what was dismissed', async () => {
    const { save, update, reviews, settle, get } = await startMemory();
    await save({ title: 'Gas', text: 'It is paid on the 3rd' }, { title: 'Water', text: 'It is paid on the 9th' });
    await save({ text: 'Swimming is on Friday', namespace: 'home/kids' });
    const [one, other] = await save('Swimming is on Monday', 'Swimming is on Tuesday');
    const edit = async (text) => update(other.id, 'EDIT', { text, version: (await get(other.id)).version });
    expect((await edit('Judo is on Tuesday')).memory.state).toBe('CURRENT');
    expect([(await get(one.id)).state, await reviews()]).toEqual(['CURRENT', []]);
    expect((await edit('Swimming is on Sunday')).memory.state).toBe('CONTESTED');
    await settle((await reviews())[0].id, 'DISMISS');
    expect((await edit('Swimming is on Sunday.')).memory.state).toBe('CURRENT');
  });

  it('is not called a duplicate by the tidy, which finds those that were stored before', async () => {
    const [here, there] = [await startMemory(), await startMemory()];
    await here.save('The old Plex server runs on the Proxmox host');
    await there.save('The old Plex server does not run on the Proxmox host');
    await here.lab.data('mutation ($lines: [String!]!) { memoryImport(lines: $lines) { added } }', {
      lines: await there.exported(),
    });
    await here.runJob('TIDY');
    expect((await here.reviews()).map(({ kind }) => kind)).toEqual(['CONTRADICTION']);
  });

  it('lets no key replace what it cannot see', async () => {
    const { lab } = await startMemory({ environment: { API_KEYS: 'boss', AGENT_API_KEYS: 'kid:home/kids' } });
    const [[chore], [wish]] = [
      await withKey(lab, 'boss').save('Bed is at 8'),
      await withKey(lab, 'kid').save('Bed is at 11'),
    ];
    expect(wish.state).toBe('CURRENT');
    expect(refusalOf(await withKey(lab, 'kid').update(wish.id, 'REPLACE', { rival: chore.id }))).toContain('no memory');
  });
});

it.each([
  [
    'The spare key is under the blue pot',
    'We moved the spare key to the hook in the garage last week',
    'where is the spare key',
  ],
  [
    'The cleaner comes on Tuesday',
    'The cleaner has switched days and comes on Friday mornings from now on',
    'when does the cleaner come',
  ],
  ['Our dentist is Dr Okafor', 'New dentist: Dr Lindqvist, at the surgery by the station', 'who is our dentist'],
])('leads with a correction that is worded otherwise: %s', async (older, newer, question) => {
  const { lab, save } = await startMemory();
  await save(older);
  lab.clock.advance(120 * DAY);
  await save(newer);
  expect(await speechOf(lab, question)).toContain(`Noted today: ${newer}`);
});

it('renames a term whose words are edited, and back on a revert', async () => {
  const { save, update, get, query } = await startMemory();
  const [{ id }] = await save(
    { kind: 'TERM', text: 'the big box is the NAS' },
    { kind: 'TERM', text: 'the tin is the Pi' },
  );
  await update(id, 'EDIT', { version: 1, text: 'the black box is the Router' });
  expect([await get(id, 'name'), await query('memoryTerm', { name: 'big box' }, 'id')]).toEqual([
    { name: 'black box' },
    [],
  ]);
  expect(refusalOf(await update(id, 'EDIT', { version: 2, text: 'the tin is the Router' }))).toContain(
    '"tin" is already',
  );
  await update(id, 'REVERT', { toVersion: 1 });
  expect(await get(id, 'name')).toEqual({ name: 'big box' });
});

it('finds a word that is still being typed, only when asked to', async () => {
  const { save, texts } = await startMemory();
  await save('Jellyfin needs restarting after an update', 'The hose is in the shed');
  for (const typed of ['jel', 'jelly', 'Jellyfin', 'update restarti'])
    expect(await texts(typed, { asTyped: true })).toEqual(['Jellyfin needs restarting after an update']);
  expect(await texts('jelly')).toEqual([]);
});

it('relates notes by their words, and not by the day that one names', async () => {
  const { save, get } = await startMemory();
  const [{ id }] = await save('Choir is on Wednesday', 'The hose is in the shed', 'The choir robes are blue');
  expect((await get(id, 'related { text }')).related).toEqual([{ text: 'The choir robes are blue' }]);
});
