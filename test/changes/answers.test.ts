import { expect, it } from 'vitest';
import { HOUR } from '../../src/platform/clock.ts';
import { startLab, testClock } from '../support/lab.ts';
import { followedLab, pastChange, settled, tapped } from './support.ts';

const asker = (lab) => async (question) => (await lab.ask(question, { source: 'changes' })).text;

/** Watched since Monday noon in New York. It is now Wednesday, 5:30 pm. */
async function eventfulDay() {
  const lab = await followedLab({ clock: testClock('2027-03-08T17:00:00Z'), settings: { TZ: 'America/New_York' } });
  const { ha, uptime } = lab;
  await lab.after(38 * 60, () => uptime.report('Plex', 'down', 'timeout'));
  await lab.after(12, () => uptime.report('Plex', 'up'));
  await lab.after(353, () => ha.set('cover.garage_door', 'open'));
  await lab.after(2, () => ha.set('cover.garage_door', 'closed'));
  for (const minutes of [113, 10, 10]) {
    await lab.after(minutes, () => uptime.report('NAS', 'down'));
    await lab.after(2, () => uptime.report('NAS', 'up'));
    await lab.after(0, () => ha.set('binary_sensor.hallway_motion', 'on'));
    ha.set('binary_sensor.hallway_motion', 'off');
  }
  await lab.after(34, () => ha.set('binary_sensor.utility_room_leak', 'on'));
  lab.clock.advance(6.5 * HOUR);
  return lab;
}

it('answers questions about a day, in local time, with the answer first', async () => {
  const lab = await eventfulDay();
  const ask = asker(lab);
  expect(await ask('what changed while I was at work')).toBe(
    [
      '**Services:**',
      '- NAS was down 3 times, 6 minutes in all (last 10:24 am to 10:26 am)',
      '',
      '**Home:**',
      '- Utility Room Leak detected water (11:00 am)',
      '- Hallway Motion detected motion (3 times, last 10:26 am)',
    ].join('\n'),
  );
  const garage = 'Garage Door opened at 8:05 am, and was open until 8:07 am (2 minutes).';
  const plex = 'Plex went down at 2:00 am, and was down until 2:12 am (12 minutes; timeout).';
  const notOpened = 'No. There is no record that Garage Door opened';
  const openings = {
    'did the garage open today': `Yes. ${garage}`,
    'Did the GARAGE open while I was at work?': `${notOpened} since 9:00 am.`,
    'did the front door or the garage open today': `Yes. ${garage}`,
    'did the garage open after 7am': `Yes. ${garage}`,
    'did the garage open after 9am': `${notOpened} after 9:00 am.`,
    'did the garage open after eleven': `${notOpened} after 11:00 am.`,
    'did the garage open before 10': `Yes. ${garage}`,
    'did the garage open before 8am today': `${notOpened} before 8:00 am today.`,
    'did the garage open by 9am': `Yes. ${garage}`,
    'did the garage open at 8:10am': `Yes. ${garage}`,
    'did the garage open at half past eight': `Yes. ${garage}`,
    'did the garage open at 7:10am': `${notOpened} around 7:10 am.`,
    'did the garage open at lunch': `${notOpened} between 11:30 am and 2:00 pm.`,
    'did the garage just open': `${notOpened} in the last 30 minutes.`,
    'did the garage open today at 7pm': "I can't tell. That time has not come yet.",
    'was the garage open at 7:30am': 'No. Garage Door was closed at 7:30 am.',
    'was the garage open at 8:06am': 'Yes. Garage Door was open at 8:06 am, and had been since 8:05 am.',
    'was Plex up at 1:30am': 'Yes.',
    'did the garage open yesterday or today': `Yes. ${garage}`,
    'did the garage open from Monday to Wednesday': `Yes. ${garage}`,
    'did the garage open on Monday or Wednesday': garage,
    'did the garage open after Monday': `Yes. ${garage}`,
    'did the garage open before today': 'Not in what is on record.',
    'did the garage open in the last 10h': `Yes. ${garage}`,
    'did the garage open in the last 9 hours 30 minutes': `Yes. ${garage}`,
    'did the garage open in the past fortnight': `Yes. ${garage}`,
    'how long has Jellyfin been down': 'Jellyfin went down on Monday at 11:48 am',
    'when did the leak start': 'Utility Room Leak detected water at 11:00 am, and is still wet.',
    'were there any problems today': '**Services:**',
    'did Plex go down after 11pm last night': `Yes. ${plex}`,
    'did Plex and the router go down today': `No. ${plex} There is no such record for Router.`,
    'were all services down today': 'No. NAS was down 3 times',
    'was Plex down for more than an hour': 'No. Plex was down for 12 minutes in the last 24 hours',
    'did the garage open twice today': `No. ${garage}`,
    'did the NAS go down more than twice today': 'Yes. NAS went down 3 times today.',
    'is Plex still down': plex,
    'how long ago did the garage open': garage,
    'how long since Plex went down': plex,
    'when was the NAS first down': 'The first since the record began on Friday',
    'what went unavailable today': 'NAS went offline 3 times and Plex once today',
    'was there no motion today': 'Hallway Motion detected motion 3 times today.',
    'was there any motion today': 'Yes. Hallway Motion detected motion 3 times today.',
    'did the smoke alarm go off today': 'No. There is no record that Hallway Smoke Alarm went off today.',
    'was the garage closed this morning': 'No, not the whole time. Garage Door was open from 8:05 am until 8:07 am',
    "didn't the garage open today": garage,
    'did the front door open today': 'No. There is no record that Front Door opened today.',
    'did a window open today':
      'There is no record that Office Window or Bedroom Window opened today. Office Window is open',
    'when was Plex last down': plex,
    'what happened overnight': '**Services:**\n- Plex was down for 12 minutes (2:00 am to 2:12 am)',
    'how many times did the NAS go down today': 'NAS went down 3 times today.',
    'how many times did the front door open today': 'Not once.',
    'how long was the NAS down today': 'NAS was down for 6 minutes today, in 3 spells.',
    'did Plex stay up all night': 'No, not the whole time. Plex was down from 2:00 am until 2:12 am',
    'did the router stay up all night': 'Yes. Router was up the whole time last night (11:00 pm to 6:00 am).',
    'was the front door unlocked today': 'No.',
    'was there a leak today': 'Yes. Utility Room Leak detected water at 11:00 am',
    'what happened in the utility room today': '**Home:**\n- Utility Room Leak detected water',
    'what happened to the NAS yesterday': 'No significant changes detected for NAS yesterday.',
    'what happened to the shed since noon': 'I can\'t tell. Nothing that I keep a history of is called "shed".',
    'did I sleep through anything last night': '**Services:**\n- Plex was down',
    'anything new while I was out': '**Services:**',
    'is anything different from 7 hours ago': '**Home:**\n- Utility Room Leak',
    'anything new since noon': 'No significant changes detected since',
    'what changed in the last 3 hours': 'No significant changes detected in the last 3.0 hours.',
  };
  for (const [question, opening] of Object.entries(openings))
    expect.soft((await ask(question)).slice(0, opening.length), question).toBe(opening);
  for (const question of [
    'did the garage open while I was at work',
    'when was Plex last down',
    'what changed overnight',
    'what went unavailable today',
  ])
    expect.soft((await lab.ask(question)).sourceUsed, question).toBe('changes');
  const { speech, sections } = await lab.ask('what changed today', { source: 'changes' });
  expect(speech).toMatch(/^Utility Room Leak detected water/);
  expect(sections[0].results[0].title).toBe('Utility Room Leak');
});

it('counts a state that began before the period, or before the journal', async () => {
  const lab = await followedLab();
  const ask = asker(lab);
  await lab.after(60, () => lab.ha.set('cover.garage_door', 'open'));
  await lab.after(23 * 60, () => lab.ha.set('cover.garage_door', 'closed'));
  expect(await ask('was the garage open last night')).toBe(
    'Yes. Garage Door was open from yesterday 11:00 am, and was still open at 6:00 am.',
  );
  expect(await ask('did the garage open last night')).toMatch(
    /^There is no record that .* was open from yesterday 11:00 am/,
  );
  expect(await ask('did the back door stay locked overnight')).toMatch(
    /^No\. Back Door Lock was unlocked from yesterday/,
  );
  expect(await ask('when was Jellyfin last down')).toMatch(
    /^Jellyfin went down yesterday at 9:48 am .*, and is still down/,
  );
  expect(await ask('was everything up all night')).toMatch(
    /^No, not the whole time\. Jellyfin was down from yesterday/,
  );
});

it('does not call a jammed lock locked', async () => {
  const lab = await followedLab();
  await lab.after(16 * 60, () => lab.ha.set('lock.front_door_lock', 'jammed'));
  await lab.after(8 * 60, () => lab.ha.set('lock.front_door_lock', 'locked'));
  expect(await asker(lab)('was the front door locked last night')).toMatch(
    /^No, not the whole time\. Front Door Lock was jammed from 2:00 am/,
  );
});

it('says how far back it got when a period is too much to read in time', async () => {
  const tap = tapped();
  const lab = await startLab({ only: [], ...tap.options });
  tap.changes.importHistory(
    Array.from({ length: 1500 }, (_, number) => pastChange(number, lab.clock.now() - number * 1000)),
  );
  const { text, sections } = await lab.ask('what changed today', { source: 'changes', deadlineMs: 999 });
  expect(sections[0].status).toBe('PARTIAL');
  expect(text).toContain('this only covers those since 9:43 am');
});

/** Home Assistant with its recorder off, so that only the journal knows the past. */
const unrecorded = { before: ({ ha }) => void delete ha.commands['history/history_during_period'] };

it('never says a bare No about a time that it did not see', async () => {
  const lab = await followedLab(unrecorded);
  const ask = asker(lab);
  const sinceEleven = () => ask('did the garage open since 11am');
  lab.clock.advance(2 * HOUR);
  expect(await sinceEleven()).toBe('No. There is no record that Garage Door opened since 11:00 am.');
  expect(await ask('did the garage open today')).toMatch(
    /^I can't tell\..*Nothing is known of Garage Door before 10:00 am\.$/,
  );
  expect(await ask('did the garage open yesterday')).toBe(
    "I can't tell. Nothing is known of Garage Door in that time.",
  );

  await lab.ha.fail('refused');
  await expect.poll(sinceEleven).toMatch(/^No, as far as I saw\..*Nothing is known of Garage Door after 12:00 pm\.$/);
  await lab.restart();
  expect(await sinceEleven()).toMatch(/^No, as far as I saw\./);
  await lab.app.close();
  await lab.ha.recover();
  lab.clock.advance(HOUR);
  await lab.start();
  await settled(lab);
  lab.clock.advance(HOUR);
  expect(await ask('what changed since 11am')).toBe(
    'No significant changes detected since 11:00 am. Uptime Kuma and Home Assistant were not being observed from 12:00 pm to 1:00 pm.',
  );
});

it('does not vouch for a door that may have opened while Home Assistant was away for seconds', async () => {
  const lab = await followedLab(unrecorded);
  const ask = asker(lab);
  lab.clock.advance(2 * HOUR);
  await lab.ha.fail('refused');
  await expect.poll(() => ask('did the front door open since 11am')).toMatch(/^No, as far as I saw/);
  lab.ha.set('binary_sensor.front_door', 'on');
  lab.clock.advance(5000);
  lab.ha.set('binary_sensor.front_door', 'off');
  await lab.ha.recover();
  await lab.ask('is the front door open', { source: 'ha' });
  await settled(lab);
  lab.clock.advance(HOUR);
  expect(await ask('did the front door open since 11am')).toMatch(
    /^No, as far as I saw\..*Nothing is known of Front Door for 5 seconds \(12:00 pm\)\.$/,
  );
  expect(await ask('what changed since 11am')).toContain('Home Assistant was not being observed for 5 seconds');
});

it('says so when a thing is unknown, silent, or does nothing that is recorded', async () => {
  const lab = await followedLab(unrecorded);
  const ask = asker(lab);
  await lab.after(24 * 60, () => lab.ha.set('binary_sensor.bedroom_window', 'unavailable'));
  lab.clock.advance(HOUR);
  expect(await ask('did the bedroom window open today')).toMatch(
    /^No, as far as I saw\..*Nothing is known of Bedroom Window after 10:00 am/,
  );
  expect(await ask('did any window open today')).toMatch(/Nothing is known of Bedroom Window after 10:00 am/);
  expect(await ask('did Old Wiki go down today')).toMatch(/^I can't tell\. Nothing is known of Old Wiki/);
  for (const question of [
    'did the shed door open today',
    'did the kitchen light turn on today',
    'when was the desk lamp last on',
    'was there motion in the garden today',
    `did the ${'very '.repeat(1500)}"%_' OR 1=1 open`,
  ])
    expect.soft(await ask(question), question.slice(0, 50)).toMatch(/^I can't tell[.:]/);
});

it('accounts for every word, and lists nothing for a question that it did not understand', async () => {
  const lab = await eventfulDay();
  const answer = async (query) =>
    (
      await lab.data(
        'query ($query: String!) { search(query: $query, source: "changes") { text understood unread } }',
        { query },
      )
    ).search;
  expect(await answer('did the garage open today')).toMatchObject({
    understood: 'Garage Door opened today',
    unread: [],
  });
  expect(await answer('what happened overnight')).toMatchObject({ understood: 'what changed last night', unread: [] });
  expect(await answer('did the garage open today while the kids were at school')).toMatchObject({
    text: expect.stringMatching(/^I can't tell: .* What I can say is that Garage Door opened at 8:05 am/),
    understood: null,
    unread: ['while the kids were at school'],
  });
  for (const question of [
    'what changed quixotically today',
    'how do I bake bread',
    'did the garage open before I left',
  ])
    expect.soft((await answer(question)).text, question).toMatch(/^I can't tell/);
  expect((await answer('anything new since I last looked')).text).toContain('so this covers the last 24 hours');
  // The library once answered this with an unrelated passage.
  expect((await lab.ask('what went down first')).text).toMatch(/^The first .*: Jellyfin went down on Monday/);
});

it('does not vouch for a source that is not set up', async () => {
  const ask = asker(await startLab({ only: [] }));
  expect(await ask('did any door open today')).toMatch(/^I can't tell\..*Home Assistant are not configured\.$/);
  expect(await ask('what changed')).toBe(
    'No significant changes detected in the last 24.0 hours. Uptime Kuma and Home Assistant are not configured.',
  );
});
