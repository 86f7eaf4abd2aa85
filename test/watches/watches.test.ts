import { expect, it } from 'vitest';
import { MINUTE, systemClock } from '../../src/platform/clock.ts';
import { readCondition } from '../../src/watches/editing/wording.ts';
import { followedLab } from '../changes/support.ts';
import { clientOf, startLab } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';
import { connectSocket, followEvents } from '../support/subscriptions.ts';
import { addWatch, alertsOf, changeWatch, kindsOf, untilStatus } from './support.ts';

/** A reading that is no change, but has the house's watches judged again. */
const stir = (lab) => lab.ha.set('sensor.mains_power', '650');

it('says how a condition was understood, then fires and clears on a subscription that can be resumed', async () => {
  const lab = await followedLab();
  const { watch } = await addWatch(lab, 'Tell me when the garage door is open.');
  expect(watch).toMatchObject({ understood: 'Garage Door is open', status: 'CLEAR', verdict: 'NO', sources: ['ha'] });
  const { results } = await followEvents(
    `${lab.url}/graphql`,
    'subscription { alerted { cursor kind title evidence { subject { ... on HomeEntity { id } } } } }',
  );
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  await expect
    .poll(() => results[0]?.data.alerted)
    .toMatchObject({
      kind: 'FIRED',
      title: 'Alert: Garage Door is open',
      evidence: [{ subject: { id: 'cover.garage_door' } }],
    });
  await lab.app.close();
  lab.ha.set('cover.garage_door', 'closed');
  await lab.start();
  const resumed = connectSocket(`${lab.url}/graphql`).follow(
    `subscription { alerted(after: "${results[0].data.alerted.cursor}") { kind } }`,
  );
  await expect.poll(() => resumed.results).toEqual([{ data: { alerted: { kind: 'CLEARED' } } }]);
});

it('waits out a hold, starts it over after a break, and keeps counting through a quick restart', async () => {
  const lab = await followedLab();
  const { watch } = await addWatch(lab, 'the garage door has been open for ten minutes');
  expect(watch).toMatchObject({ understood: 'Garage Door is open for 10 minutes', holdSeconds: 600 });
  for (const [minutes, state, status] of [
    [1, 'open', 'HOLDING'],
    [9, 'closed', 'CLEAR'],
    [1, 'open', 'HOLDING'],
  ]) {
    await lab.after(minutes, () => lab.ha.set('cover.garage_door', state));
    await untilStatus(lab, status);
  }
  lab.clock.advance(9 * MINUTE);
  await lab.restart();
  expect(await kindsOf(lab)).toEqual([]);
  lab.clock.advance(MINUTE);
  await untilStatus(lab, 'FIRING');
  expect(await kindsOf(lab)).toEqual(['FIRED']);
});

it('starts a hold over after a long stop, since the door may have been shut meanwhile', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the garage door is open for 10 minutes');
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  await untilStatus(lab, 'HOLDING');
  await lab.app.close();
  lab.clock.advance(30 * MINUTE);
  await lab.start();
  // Watches are judged in order, so once this one has fired the first has been judged too.
  await addWatch(lab, 'the office temperature is above 25');
  lab.ha.set('sensor.office_temperature', '26.5');
  const titles = async () => (await alertsOf(lab)).map(({ title }) => title);
  await expect.poll(titles).toEqual([expect.stringContaining('Office')]);
  lab.clock.advance(10 * MINUTE);
  stir(lab);
  await expect.poll(titles).toContain('Alert: Garage Door is open for 10 minutes');
});

it('fires when a hold runs out, with nothing else happening', async () => {
  const lab = await followedLab({ clock: systemClock });
  expect((await addWatch(lab, 'the office window is open for 3 seconds')).watch.status).toBe('HOLDING');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

it('follows a reading, which is never in the journal', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the office temperature is above 25');
  lab.ha.set('sensor.office_temperature', '26.5');
  await expect.poll(() => alertsOf(lab)).toMatchObject([{ kind: 'FIRED', message: expect.stringContaining('26.5') }]);
});

it('tells of a second service while the condition already holds, and of the same one falling again', async () => {
  const lab = await followedLab();
  expect((await addWatch(lab, 'any service is down')).watch).toMatchObject({
    status: 'FIRING',
    reason: expect.stringContaining('Jellyfin'),
  });
  const reason = async () => (await lab.data('{ watches { reason } }')).watches[0].reason;
  for (const _ of ['first fall', 'second fall']) {
    await lab.after(1, () => lab.uptime.report('NAS', 'down'));
    await expect.poll(reason).toContain('NAS');
    await lab.after(1, () => lab.uptime.report('NAS', 'up'));
    await expect.poll(reason).not.toContain('NAS');
  }
  await lab.after(1, () => lab.uptime.report('Jellyfin', 'up'));
  await expect.poll(() => kindsOf(lab)).toEqual(['SPREAD', 'SPREAD', 'CLEARED']);
});

it('takes a pending service for no outage yet, and tells when it does go down', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'any service is down');
  lab.uptime.report('NAS', 'pending', 'retrying');
  await lab.after(1, () => lab.uptime.report('Plex', 'down'));
  const named = async () => (await alertsOf(lab)).map(({ evidence }) => evidence.map(({ title }) => title).sort());
  await expect.poll(named).toEqual([['Jellyfin', 'Plex']]);
  await lab.after(1, () => lab.uptime.report('NAS', 'down'));
  await expect.poll(async () => (await named())[1]).toEqual(['Jellyfin', 'NAS', 'Plex']);
});

it('fires when the smoke alarm goes off', async () => {
  const lab = await followedLab();
  expect((await addWatch(lab, 'the smoke alarm goes off')).watch.status).toBe('CLEAR');
  await lab.after(1, () => lab.ha.set('binary_sensor.hallway_smoke_alarm', 'on'));
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

it('tells of the second half of an "or" when it comes true, and not when it ends', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'Plex is down or the office window is open');
  await lab.after(1, () => lab.uptime.report('Plex', 'down'));
  await expect.poll(() => kindsOf(lab)).toEqual(['SPREAD']);
  await lab.after(1, () => lab.uptime.report('Plex', 'up'));
  await expect.poll(async () => (await lab.data('{ watches { reason } }')).watches[0].reason).not.toContain('Plex');
  expect(await kindsOf(lab)).toEqual(['SPREAD']);
});

it('says when it can no longer judge, but not for a short loss, and never clears on silence', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the office window is open');
  await lab.ha.fail('refused');
  await untilStatus(lab, 'UNKNOWN');
  await lab.ha.recover();
  await untilStatus(lab, 'FIRING');
  expect(await kindsOf(lab)).toEqual([]);

  lab.ha.set('binary_sensor.office_window', 'unavailable');
  await untilStatus(lab, 'UNKNOWN');
  lab.clock.advance(3 * MINUTE);
  stir(lab);
  await expect.poll(() => kindsOf(lab)).toEqual(['UNJUDGEABLE']);
  lab.ha.set('binary_sensor.office_window', 'on');
  await expect.poll(() => kindsOf(lab)).toEqual(['UNJUDGEABLE', 'JUDGEABLE']);
});

it('watches the forecast, which only snapshots bring', async () => {
  const lab = await startLab({ only: ['forecast'] });
  expect((await addWatch(lab, 'it will freeze tonight')).watch).toMatchObject({
    status: 'CLEAR',
    sources: ['forecast'],
  });
  for (const day of lab.forecast.days) Object.assign(day, { low: -8, high: -1 });
  await lab.post('/snapshots/trigger');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

it('refuses what it cannot judge, with the reason, and search sets no watch', async () => {
  const lab = await startLab({ only: ['ha'] });
  const refusals = {
    'the moon is made of cheese': 'cannot be watched',
    'any service is down': 'Uptime Kuma is not configured',
    'the garage door is open for a while': 'length of time is not clear',
    'the garage door is open for 45 days': 'up to 30 days',
    ' for 10 minutes ': 'empty',
    ['x'.repeat(501)]: 'too long',
  };
  for (const [condition, reason] of Object.entries(refusals))
    expect
      .soft(await addWatch(lab, condition))
      .toEqual({ watch: null, userErrors: [{ message: expect.stringContaining(reason) }] });
  expect((await addWatch(lab, 'the garage door is open', ['http://127.0.0.1/hook'])).userErrors[0].message).toMatch(
    /no channel called/,
  );
  await lab.ask('tell me when the garage door is open');
  expect((await lab.data('{ watches { id } }')).watches).toEqual([]);
});

it.each([
  ['the door is open for half an hour', 1800],
  ['Alert me if the door stays open for more than 1.5 hours!', 5400],
  ['the door is left open for an hour and a half', 5400],
  ['the door is open for 1h 30m', 5400],
  ['for twenty-five minutes the door is open', 1500],
  ['the\u00a0door is open\u00a0for 90 secs or more\r\n', 90],
  ['the door is open for 2 and a half days', 216_000],
  ['the door is open for 2 hours and a half, please', 9000],
  ['the door is open for at least 1 minute and 30s', 90],
  ['the door is open longer than 10m', 600],
  ['the door is open for about 20 minutes straight', 1200],
  ['the door is open', 0],
])('reads the hold in %j', (text, seconds) => {
  expect(readCondition(text)).toMatchObject({
    statement: expect.stringMatching(/^the door (is|stays|is left) open$/),
    holdMs: seconds * 1000,
  });
});

it('pauses, resumes and removes, and adds the same condition only once', async () => {
  const lab = await followedLab();
  const { id } = (await addWatch(lab, 'the garage door is open')).watch;
  expect((await addWatch(lab, 'The garage door is OPEN')).watch.id).toBe(id);
  const change = async (action) => (await lab.data(changeWatch(action, id))).outcome;
  expect((await change('Pause')).watch.status).toBe('PAUSED');
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  expect((await change('Resume')).watch.status).toBe('FIRING');
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'closed'));
  await expect.poll(() => kindsOf(lab)).toEqual(['CLEARED']);
  await change('Remove');
  await lab.restart();
  expect((await change('Pause')).userErrors[0].message).toContain(`There is no watch ${id}.`);
});

it("keeps readers from changing watches, and a namespace's key from seeing or changing another's", async () => {
  const settings = { API_KEYS: 'boss', AGENT_API_KEYS: 'kid:home/kids', READ_API_KEYS: 'guest' };
  const lab = await startLab({ only: ['ha'], settings });
  const [boss, kid, guest] = ['boss', 'kid', 'guest'].map((key) => clientOf(lab.url, { 'x-api-key': key }));
  const bosses = (await addWatch(boss, 'the garage door is open')).watch.id;
  const kids = (await addWatch(kid, 'the garage door is open')).watch.id;
  await expect(addWatch(guest, 'the front door is open')).rejects.toThrow('FORBIDDEN');
  await expect(guest.data(changeWatch('Pause', kids))).rejects.toThrow('FORBIDDEN');
  await expect(kid.data(changeWatch('Remove', bosses))).rejects.toThrow('FORBIDDEN');
  expect((await kid.data('{ watches { id } }')).watches).toEqual([{ id: kids }]);
  await kid.data(changeWatch('Remove', kids));
  expect((await guest.data('{ watches { id } }')).watches).toEqual([{ id: bosses }]);
});

it('adds, lists and removes watches over MCP', async () => {
  const lab = await startLab({ only: ['ha'] });
  const client = await connectMcp(`${lab.url}/mcp?tools=watches`);
  const call = async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text;
  expect(await call('watch_add', { condition: 'the garage door is open for 10 minutes' })).toMatch(
    /^Watch 1: Garage Door is open for 10 minutes\. It does not hold now\..*No notification channel/,
  );
  expect(await call('watch_add', { condition: 'pigs fly' })).toContain('cannot be watched');
  expect(await call('watch_change', { id: 1, action: 'pause' })).toContain('It is paused.');
  expect(await call('watch_list')).toBe('Watch 1: Garage Door is open for 10 minutes. It is paused.');
  await call('watch_change', { id: '1', action: 'remove' });
  expect(await call('watch_list')).toBe('There are no watches.');
});

it.each([
  ['alert me when the NAS has been down 5 minutes', 'the NAS has been down', 5],
  ['the garage door is still open after ten minutes', 'the garage door is still open', 10],
  ['send me a notification if the gate is not closed within an hour', 'the gate is not closed', 60],
  ['Plex is down for 5 minutes and the NAS is down', 'Plex is down', 5],
  ['Plex is down and the NAS is down for 5 minutes', 'Plex is down and the NAS is down', 5],
  ['Will is away for 2 hours', 'Will is away', 120],
  ['the gate is open > 10 min', 'the gate is open', 10],
  ['if the gate is open for 2 hours, let me know please', 'the gate is open', 120],
  ['the wind is over 5 m/s', 'the wind is over 5 m/s', 0],
  ['a certificate expires within 7 days', 'a certificate expires within 7 days', 0],
  ['it will rain within 2 hours', 'it will rain within 2 hours', 0],
])('finds the hold in "%s"', (text, statement, minutes) => {
  expect(readCondition(text)).toMatchObject({ statement, holdMs: minutes * MINUTE });
});

it('refuses what it would otherwise watch in another sense than was meant', async () => {
  const lab = await startLab({ only: ['ha', 'uptime', 'forecast'] });
  for (const [condition, reason] of [
    ['a door opens tonight', 'cannot keep to "tonight"'],
    ['the front door is unlocked after 2', 'which hour "after 2" is'],
    ['the garage door is open for 10 minutes or Plex is down', 'a watch for each side'],
    ['it will rain for 3 hours tomorrow', 'not how long the weather will last'],
    ['it will be windy for 3 hours', 'not how long the weather will last'],
    ['remind me to buy milk', 'not a reminder'],
  ])
    expect((await addWatch(lab, condition)).userErrors[0].message).toContain(reason);
  expect((await addWatch(lab, 'it will freeze tonight')).userErrors).toEqual([]);
});

it('does not add up the times of things that take turns', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'any window is open for 10 minutes');
  await lab.after(6, () => lab.ha.set('binary_sensor.bedroom_window', 'on'));
  const reason = async () => (await lab.data('{ watches { reason } }')).watches[0].reason;
  await expect.poll(reason).toContain('Both windows');
  await lab.after(3, () => lab.ha.set('binary_sensor.office_window', 'off'));
  await expect.poll(reason).toContain('Bedroom Window is open');
  await lab.after(2, () => lab.ha.set('binary_sensor.office_window', 'on'));
  await expect.poll(reason).toContain('Both windows');
  expect(await kindsOf(lab)).toEqual([]);
  lab.clock.advance(5 * MINUTE);
  stir(lab);
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});
