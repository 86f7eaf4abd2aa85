import { expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../src/platform/clock.ts';
import { addWatch, alertsOf, deliveriesOf, receiver } from '../watches/support.ts';
import { outageLab } from './support.ts';

async function watchedLab(conditions, options = {}) {
  const hook = await receiver();
  const lab = await outageLab({ settings: { WEBHOOK_URLS: hook.url }, ...options });
  for (const condition of conditions) await addWatch(lab, condition, ['webhook']);
  /** Waits for this many alerts in all, lets time pass, and gives every title that has been posted. */
  const titlesAfter = async (alerts, ms = MINUTE + SECOND) => {
    await expect.poll(() => alertsOf(lab)).toHaveLength(alerts);
    lab.clock.advance(ms);
    await expect.poll(async () => (await deliveriesOf(lab)).map(({ status }) => status)).not.toContain('PENDING');
    return hook.posts.map(({ title }) => title);
  };
  return Object.assign(lab, { hook, titlesAfter });
}

it('sends one notification that leads with the cause, none for a late member, and one at the end', async () => {
  const lab = await watchedLab(['any service is down']);
  await lab.fail('Plex', 'NAS');
  expect(await lab.titlesAfter(2)).toEqual(['Likely cause: NAS is down']);
  await lab.fail('Photos');
  expect(await lab.titlesAfter(3)).toHaveLength(1);
  await lab.mend('NAS', 'Plex', 'Photos');
  expect(await lab.titlesAfter(4)).toEqual(['Likely cause: NAS is down', 'Over: NAS was down']);
  const [first, last] = lab.hook.posts;
  expect(first).toMatchObject({ urgent: true, alerts: [{ kind: 'FIRED' }, { kind: 'SPREAD' }] });
  expect(first.message).toMatch(/^NAS is down, which likely took down Plex\./);
  expect(last.urgent).toBe(false);
  expect(last.message).toMatch(/^NAS was down, which likely took down Plex and Photos\./);
});

it('still tells of a cause that is seen late, and of an unrelated failure under its own title', async () => {
  const lab = await watchedLab(['any service is down']);
  await lab.fail('Plex');
  await lab.titlesAfter(1);
  await lab.fail('NAS');
  await lab.titlesAfter(2);
  await lab.fail('Mail');
  expect(await lab.titlesAfter(3)).toEqual([
    expect.stringMatching(/^Alert/),
    'Likely cause: NAS is down',
    expect.stringMatching(/^Alert/),
  ]);
});

it('names a cause that no watch is on, and sends nothing without a watch', async () => {
  const lab = await watchedLab([]);
  await lab.fail('Mail');
  await addWatch(lab, 'Plex is down', ['webhook']);
  await lab.fail('Plex', 'NAS');
  expect(await lab.titlesAfter(1)).toEqual(['Likely cause: NAS is down']);
});

it('gathers an outage for a watch on the whole home, and lets smoke neither wait nor merge', async () => {
  const lab = await watchedLab(['anything needs attention'], { only: ['ha', 'uptime'] });
  await lab.fail('Plex', 'Photos', 'NAS');
  await expect.poll(() => alertsOf(lab)).toHaveLength(3);
  expect(lab.hook.posts).toEqual([]);
  lab.ha.set('binary_sensor.hallway_smoke_alarm', 'on');
  expect(await lab.titlesAfter(4, SECOND)).toEqual(['Likely cause: NAS is down', expect.stringMatching(/^Alert/)]);
  expect(lab.hook.posts[1].message).toMatch(/^[^,]*Hallway Smoke Alarm is detecting smoke/);
});
