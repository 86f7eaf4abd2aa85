import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { outageLab, saveNote } from './support.ts';

const expectAnswers = async (lab, rows) => {
  for (const [question, pattern] of rows) expect.soft((await lab.ask(question)).text, question).toMatch(pattern);
};

it('answers why, what else and whether before, with the note on the fix', async () => {
  const lab = await outageLab();
  await saveNote(lab, 'Jellyfin depends on the NAS');
  await saveNote(lab, 'When the NAS is down, power-cycle the switch in the cupboard.');
  lab.clock.advance(13 * HOUR);
  await lab.fail('Jellyfin', 'NAS');
  lab.clock.advance(30 * MINUTE);
  await lab.mend('NAS', 'Jellyfin');
  lab.clock.advance(11 * HOUR);
  await expectAnswers(lab, [
    ['what caused the outage last night', /^The likely cause is NAS, which was down from yesterday 11:00 pm, for 30/],
    ['why did Jellyfin go down yesterday', /^The likely cause is NAS/],
    ['what caused the outage last week', /^I can't tell: no incident is on record/],
    ['has this happened before', /^No earlier incident of NAS is on record/],
  ]);

  await lab.fail('Jellyfin', 'Plex', 'Mail', 'NAS');
  const blamesNas = /^The likely cause is NAS, which has been down since 10:31 am\./;
  await expectAnswers(lab, [
    ['why is Jellyfin down', blamesNas],
    [
      'why is Jellyfin down',
      /with no known link: Mail is down.*A note says that Jellyfin depends on NAS.*power-cycle/s,
    ],
    ["why's plex not working", blamesNas],
    ['what is wrong with Plex?', blamesNas],
    ['why are Jellyfin and Plex down', blamesNas],
    ['is Jellyfin down because of the router', blamesNas],
    ['did the wiki take Plex down', blamesNas],
    ['what caused the outage', blamesNas],
    ['why is Mail down', /^No cause stands out\. Mail is down/],
    ['why is the NAS down', /^NAS is down.*That likely took down Jellyfin and Plex\./],
    ['what else went down with it', /^Jellyfin and Plex went down with NAS\./],
    ['what else went down with Plex', /^NAS and Jellyfin went down with Plex\./],
    ['has this happened before', /^Yes\. NAS was in 1 earlier incident\..*power-cycle/s],
    ['how was it fixed last time', /^The last time: NAS was down.*power-cycle/s],
    ['has Jellyfin been down before', /^Yes\. Jellyfin was in 1 earlier incident/],
    ['how many incidents were there this week', /^3 incidents this week/],
  ]);
});

it('leaves alone what is not about an incident of the home', async () => {
  const lab = await outageLab({ only: ['uptime', 'ha', 'kiwix', 'web'] });
  await lab.fail('NAS', 'Plex');
  for (const question of [
    ...['why', 'what else', 'why do things fail', 'why is the stock market down', 'what caused the 2003 blackout'],
    ...['why is the wiki down', 'why is the garage door open', 'why are Plex and the wiki down', 'why is Plex so big'],
  ])
    expect.soft((await lab.ask(question)).text, question).not.toMatch(/likely|went down with/);
});
