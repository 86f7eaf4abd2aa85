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
  const openings = {
    'did the garage open today': 'Yes. Garage Door opened (8:05 am).',
    'Did the GARAGE open while I was at work?': 'No. There is no record of Garage Door opening since 9:00 am.',
    'did the front door or the garage open today': 'Yes. Garage Door opened',
    'did the garage open today while the kids were at school': 'Garage Door opened (8:05 am), then closed',
    'did the garage open after 7am': 'Yes. Garage Door opened',
    'did the garage open after 9am': 'No. There is no record of Garage Door opening after 9:00 am.',
    'did the garage open before 10': 'Yes. Garage Door opened',
    'did the garage open before 8am today': 'No. There is no record of Garage Door opening before 8:00 am today.',
    'did the garage open by 9am': 'Yes. Garage Door opened',
    'did the garage open at 8:10am': 'Yes. Garage Door opened',
    'did the garage open at half past eight': 'Yes. Garage Door opened',
    'did the garage open at 7:10am': 'No. There is no record of Garage Door opening around 7:10 am.',
    'did the garage open at lunch': 'Garage Door opened (8:05 am), then closed',
    'did the garage just open': 'No. There is no record of Garage Door opening in the last 30 minutes.',
    'did the garage open today at 7pm': "I can't tell. That time has not come yet.",
    'was the garage open at 7:30am': 'No. There is no record of Garage Door opening at 7:30 am.',
    'was the garage open at 8:06am': 'Yes. Garage Door was open from 8:05 am to 8:07 am.',
    'was Plex up at 1:30am': 'Yes.',
    'did the garage open yesterday or today': 'Yes. Garage Door opened',
    'did the garage open from Monday to Wednesday': 'Yes. Garage Door opened',
    'did the garage open on Monday or Wednesday': 'Garage Door opened (8:05 am), then closed',
    'did the garage open after Monday': 'Yes. Garage Door opened',
    'did the garage open before today': 'No, as far as I saw. There is no record of Garage Door opening before today.',
    'did the garage open in the last 10h': 'Yes. Garage Door opened',
    'did the garage open in the last 9 hours 30 minutes': 'Yes. Garage Door opened',
    'did the garage open in the past fortnight': 'Yes. Garage Door opened',
    'how long has Jellyfin been down': 'Jellyfin is down now, and has been since Monday',
    'when did the leak start': 'Utility Room Leak detected water (11:00 am)',
    'were there any problems today': '**Services:**',
    'did Plex go down after 11pm last night': 'Yes. Plex went down',
    'did Plex and the router go down today': 'Plex went down',
    'were all services down today': '4 times today (NAS 3 times and Plex once).',
    'was Plex down for more than an hour': 'Plex went down (timeout; 2:00 am), then came back up after 12 minutes',
    'did the garage open twice today': 'Garage Door opened',
    'is Plex still down': 'Plex went down (timeout; 2:00 am), then came back up',
    'how long ago did the garage open': 'Garage Door opened (8:05 am)',
    'how long since Plex went down': 'Plex went down',
    'when was the NAS first down': 'The first: NAS went down (10:00 am).',
    'was there no motion today': '**Home:**\n- Hallway Motion detected motion (3 times',
    'was there any motion today': 'Yes. 3 times today. The latest: Hallway Motion detected motion (10:26 am).',
    'did the smoke alarm go off today': 'No. There is no record of any smoke alarm going off today.',
    'was the garage closed this morning': 'No, not the whole time. Garage Door opened',
    "didn't the garage open today": '**Home:**\n- Garage Door opened (8:05 am)',
    'did the front door open today': 'No. There is no record of Front Door opening today.',
    'did a window open today': 'No. There is no record of any window opening today. Office Window is open now',
    'when was Plex last down': 'Plex went down (timeout; 2:00 am), then came back up after 12 minutes (2:12 am).',
    'what happened overnight': '**Services:**\n- Plex was down for 12 minutes (2:00 am to 2:12 am)',
    'how many times did the NAS go down today': '3 times today.',
    'how long was the NAS down today': '6 minutes in all today.',
    'did Plex stay up all night': 'No, not the whole time. Plex went down',
    'did the router stay up all night': 'Yes. There is no record of Router going down last night.',
    'was the front door unlocked today': 'No.',
    'was there a leak today': 'Yes. Utility Room Leak detected water (11:00 am).',
    'what happened in the utility room today': '**Home:**\n- Utility Room Leak detected water',
    'what happened to the shed since noon': 'I could not narrow this down to "shed".\n\nNo significant changes',
    'did I sleep through anything last night': '**Services:**\n- Plex was down',
    'anything new since noon': 'No significant changes detected since',
    'what changed in the last 3 hours': 'No significant changes detected in the last 3.0 hours.',
  };
  for (const [question, opening] of Object.entries(openings))
    expect.soft((await ask(question)).slice(0, opening.length), question).toBe(opening);
  for (const question of [
    'did the garage open while I was at work',
    'when was Plex last down',
    'what changed overnight',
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
    'Yes. Garage Door was open from yesterday 11:00 am to 10:00 am.',
  );
  expect(await ask('did the garage open last night')).toMatch(/^No\..* was open from yesterday 11:00 am/);
  expect(await ask('did the back door stay locked overnight')).toMatch(
    /^No, not the whole time\. Back Door Lock is unlocked now/,
  );
  expect(await ask('when was Jellyfin last down')).toBe('Jellyfin is down now, and has been since yesterday 9:48 am.');
  expect(await ask('was everything up all night')).toMatch(/^No, not the whole time\. Jellyfin is down now/);
});

it('does not call a jammed lock locked', async () => {
  const lab = await followedLab();
  await lab.after(16 * 60, () => lab.ha.set('lock.front_door_lock', 'jammed'));
  await lab.after(8 * 60, () => lab.ha.set('lock.front_door_lock', 'locked'));
  expect(await asker(lab)('was the front door locked last night')).toMatch(
    /^No, not the whole time\. Front Door Lock jammed/,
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

it('never says a bare No about a time that it did not see', async () => {
  const lab = await followedLab();
  const ask = asker(lab);
  const sinceEleven = () => ask('did the garage open since 11am');
  lab.clock.advance(2 * HOUR);
  expect(await sinceEleven()).toMatch(/^No\. There is no record of Garage Door opening since 11:00 am\.$/);
  expect(await ask('did the garage open today')).toMatch(
    /^No, as far as I saw\..*not being observed before 10:00 am\.$/,
  );
  expect(await ask('did the garage open yesterday')).toBe(
    "I can't tell. Home Assistant was not being observed in that time.",
  );

  await lab.ha.fail('refused');
  await expect.poll(sinceEleven).toMatch(/^No, as far as I saw\..*not being observed after 12:00 pm\.$/);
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

it('says so when a thing is unknown, silent, or does nothing that is recorded', async () => {
  const lab = await followedLab();
  const ask = asker(lab);
  await lab.after(24 * 60, () => lab.ha.set('binary_sensor.bedroom_window', 'unavailable'));
  expect(await ask('did the bedroom window open today')).toMatch(
    /^No, as far as I saw\..*Bedroom Window was not reporting/,
  );
  expect(await ask('did any window open today')).toMatch(/^No, as far as I saw\..*Bedroom Window was not reporting/);
  expect(await ask('did Old Wiki go down today')).toMatch(/^No, as far as I saw\..*Old Wiki was not reporting/);
  for (const question of [
    'did the shed door open today',
    'did the kitchen light turn on today',
    'when was the desk lamp last on',
    'was there motion in the garden today',
    `did the ${'very '.repeat(1500)}"%_' OR 1=1 open`,
  ])
    expect(await ask(question)).toMatch(/^I can't tell\./);
});

it('does not vouch for a source that is not set up', async () => {
  const ask = asker(await startLab({ only: [] }));
  expect(await ask('did any door open today')).toBe("I can't tell. Home Assistant is not configured.");
  expect(await ask('what changed')).toBe(
    'No significant changes detected in the last 24.0 hours. Uptime Kuma and Home Assistant are not configured.',
  );
});
