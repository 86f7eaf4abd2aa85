import { expect, it } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { clientOf, startLab, testClock } from '../support/lab.ts';
import { addWatch, alertsOf, deliveriesOf, kindsOf, notifyingLab, receiver } from './support.ts';

async function raise(lab, change) {
  const before = (await kindsOf(lab)).length;
  await lab.after(0, change);
  await expect.poll(async () => (await kindsOf(lab)).length).toBeGreaterThan(before);
  lab.clock.advance(2 * SECOND);
}

it('makes one notification of fourteen monitors that go down within a minute, and does not hold up a leak', async () => {
  const clock = testClock();
  const names = Array.from({ length: 14 }, (_, number) => `Service ${String.fromCharCode(66 + number)}x`);
  const uptime = new KumaStandIn(
    clock,
    names.map((name) => ({ name, status: 'up' })),
  );
  const lab = await notifyingLab({ clock, backends: { uptime } });
  await addWatch(lab, 'any service is down');
  await addWatch(lab, 'there is a leak');
  for (const name of names) {
    await raise(lab, () => uptime.report(name, 'down', 'timeout'));
    clock.advance(2 * SECOND);
  }
  await raise(lab, () => lab.ha.set('binary_sensor.utility_room_leak', 'on'));
  await expect.poll(() => lab.ntfy.messages).toMatchObject([{ message: expect.stringContaining('Utility Room Leak') }]);
  clock.advance(5 * SECOND);
  await expect.poll(() => deliveriesOf(lab)).toMatchObject([{ status: 'SENT' }, { status: 'SENT' }]);
  expect(lab.ntfy.messages).toHaveLength(2);
  expect(lab.ntfy.messages[1]).toMatchObject({ topic: 'hidden-topic', priority: 4 });
  for (const name of names) expect(lab.ntfy.messages[1].message).toContain(`- ${name}: down`);
});

it('retries under the same id and in order, through a restart, while another channel goes ahead', async () => {
  const hook = await receiver();
  hook.status = 503;
  const lab = await notifyingLab({ settings: { WEBHOOK_URLS: `home=${hook.url}/api/webhook/hidden-id?token=hidden` } });
  await addWatch(lab, 'the garage door is open');
  await raise(lab, () => lab.ha.set('cover.garage_door', 'open'));
  await expect
    .poll(() => deliveriesOf(lab))
    .toMatchObject([
      { channel: 'ntfy', status: 'SENT' },
      { channel: 'home', status: 'PENDING', lastError: expect.stringContaining('HTTP 503') },
    ]);
  await raise(lab, () => lab.ha.set('cover.garage_door', 'closed'));
  await lab.app.close();
  hook.status = 200;
  lab.clock.advance(MINUTE);
  await lab.start();
  await expect.poll(async () => (await deliveriesOf(lab)).map(({ status }) => status)).toEqual(Array(4).fill('SENT'));
  const [first, ...later] = hook.posts;
  expect(first).toMatchObject({
    title: 'Alert: Garage Door is open',
    alerts: [{ kind: 'FIRED', subjects: [{ id: 'cover.garage_door' }] }],
  });
  expect(later.pop()).toMatchObject({ title: 'Cleared: Garage Door is open', urgent: false });
  expect(later[0]).toEqual(first);
  expect(hook.calls[0]).toBe('/api/webhook/hidden-id?token=hidden');
  expect(JSON.stringify([lab.logs, await deliveriesOf(lab)])).not.toMatch(/hidden|tk_secret/);
});

it.each([401, 404, 408])('retries a %i for days, shows the channel as failing, and tells the other', async (status) => {
  const hook = await receiver();
  hook.status = status;
  const lab = await notifyingLab({ settings: { WEBHOOK_URLS: hook.url } });
  const standing = async () => {
    const { attention, health } = await lab.data('{ attention { kind } health { sources { name status } } }');
    return [attention.some(({ kind }) => kind === 'CHANNEL_FAILING'), health.sources.at(-1)];
  };
  const titles = async () => {
    lab.clock.advance(2 * SECOND);
    return lab.ntfy.messages.map(({ title }) => title).slice(1);
  };
  await addWatch(lab, 'the smoke alarm goes off');
  await raise(lab, () => lab.ha.set('binary_sensor.hallway_smoke_alarm', 'on'));
  await expect.poll(titles).toEqual(['Alert: the channel "webhook" is failing']);
  expect(lab.ntfy.messages[1].message).toContain(`HTTP ${status}`);
  await expect.poll(async () => (await deliveriesOf(lab))[2].status).toBe('SENT');
  lab.clock.advance(3 * DAY);
  await lab.restart();
  expect(await standing()).toEqual([true, { name: 'alerts', status: 'ERROR' }]);
  hook.status = 200;
  await expect
    .poll(titles)
    .toEqual(['Alert: the channel "webhook" is failing', 'Cleared: the channel "webhook" is failing']);
  expect(hook.accepted).toMatchObject([
    { id: hook.posts[0].id, title: expect.stringContaining('Alert: Hallway Smoke') },
  ]);
  expect(await standing()).toEqual([false, { name: 'alerts', status: 'OK' }]);
});

it('sends in short what a channel will not take whole, so that later alerts get through', async () => {
  const posts = [];
  const hook = await receiver((post) => (post.alerts.length > 0 ? 413 : posts.push(post) && 200));
  const lab = await followedLab({ settings: { WEBHOOK_URLS: hook.url } });
  await addWatch(lab, 'the garage door is open');
  await raise(lab, () => lab.ha.set('cover.garage_door', 'open'));
  await expect.poll(() => lab.clock.advance(MINUTE) ?? posts).toMatchObject([{ title: 'Alert: Garage Door is open' }]);
});

it('keeps to its waits when the clock is set back', async () => {
  const hook = await receiver();
  hook.status = 503;
  const lab = await followedLab({ settings: { WEBHOOK_URLS: hook.url } });
  await addWatch(lab, 'the garage door is open');
  await raise(lab, () => lab.ha.set('cover.garage_door', 'open'));
  await expect.poll(() => deliveriesOf(lab)).toMatchObject([{ lastError: expect.stringContaining('503') }]);
  hook.status = 200;
  lab.clock.jump(-HOUR);
  lab.clock.advance(5 * SECOND);
  await expect.poll(() => hook.accepted).toHaveLength(1);
});

it('names an outage that ended before another began, and each time that a service fell', async () => {
  const lab = await notifyingLab();
  await lab.after(1, () => lab.uptime.report('Jellyfin', 'up'));
  await addWatch(lab, 'any service is down');
  for (const name of ['NAS', 'Plex', 'Plex'])
    for (const status of ['down', 'up']) await raise(lab, () => lab.uptime.report(name, status));
  lab.clock.advance(MINUTE);
  await expect.poll(() => lab.ntfy.messages).toHaveLength(1);
  expect(lab.ntfy.messages[0].message).toMatch(/NAS is down.*Plex is down.*(Plex is down|2 times)/s);
});

it('names every service when the details would not fit', async () => {
  const clock = testClock();
  const names = Array.from({ length: 60 }, (_, number) => `Service ${number + 100}`);
  const uptime = new KumaStandIn(
    clock,
    names.map((name) => ({ name, status: 'up' })),
  );
  const lab = await notifyingLab({ clock, backends: { uptime } });
  await addWatch(lab, 'any service is down');
  clock.advance(SECOND);
  for (const name of names.slice(0, 45))
    for (const status of ['down', 'up']) uptime.report(name, status, 'timeout '.repeat(12));
  await expect.poll(() => kindsOf(lab)).toHaveLength(90);
  clock.advance(2 * MINUTE);
  await expect.poll(() => lab.ntfy.messages).toHaveLength(1);
  for (const name of names.slice(0, 45)) expect(lab.ntfy.messages[0].message).toContain(name);
});

it('sends only to the channels that a watch names, and keeps an outage that was over before it was sent', async () => {
  const hook = await receiver();
  const lab = await notifyingLab({ settings: { WEBHOOK_URLS: hook.url } });
  await addWatch(lab, 'Plex is down', ['webhook']);
  await raise(lab, () => lab.uptime.report('Plex', 'down', '<!channel>'));
  await raise(lab, () => lab.uptime.report('Plex', 'up'));
  lab.clock.advance(MINUTE);
  await expect.poll(() => deliveriesOf(lab)).toMatchObject([{ channel: 'webhook', status: 'SENT' }]);
  expect(hook.posts).toMatchObject([
    { title: 'Cleared: Plex is down', message: expect.stringMatching(/Before that: .*Plex.* down/) },
  ]);
  expect(hook.posts[0].text).not.toContain('<');
});

it("brings along notes, but only those that the reader, or the watch's own key, may see", async () => {
  const hook = await receiver();
  const lab = await followedLab({ settings: { WEBHOOK_URLS: hook.url } });
  const nas = (await lab.data('{ monitors { id name } }')).monitors.find(({ name }) => name === 'NAS');
  await lab.data(`mutation { memorySave(memories: [
    { text: "To restart the NAS, follow the steps on the fridge", namespace: "home/parents", about: [{ type: "Monitor", id: "${nas.id}" }] }
    { text: "When the NAS is off, fetch a grown-up", namespace: "home/kids", about: [{ type: "Monitor", id: "${nas.id}" }] }
  ]) { userErrors { message } } }`);
  await lab.restart({ API_KEYS: 'boss', AGENT_API_KEYS: 'kid:home/kids', READ_API_KEYS: 'parent:home/parents' });
  const [kid, parent] = ['kid', 'parent'].map((key) => clientOf(lab.url, { 'x-api-key': key }));
  await addWatch(kid, 'the NAS is down');
  lab.uptime.report('NAS', 'down');
  await expect
    .poll(() => alertsOf(kid))
    .toMatchObject([{ remarks: [{ snippet: expect.stringContaining('grown-up') }] }]);
  expect(await alertsOf(parent)).toEqual([]);
  lab.clock.advance(2 * MINUTE);
  await expect.poll(() => hook.posts[0]?.message).toContain('grown-up');
  expect(JSON.stringify(hook.posts)).not.toContain('fridge');
});

it.each([
  [{ NTFY_URL: 'https://ntfy.example.org' }, /NTFY_URL.*a topic's address/s],
  [{ WEBHOOK_URLS: 'ftp://hidden.example.org' }, /WEBHOOK_URLS.*an http or https address/s],
  [{ WEBHOOK_URLS: 'a=hidden.example.org, a=hidden.example.net' }, /a different name each/],
])('refuses to start with %j, without repeating the address', async (settings, reason) => {
  const { message } = await startLab({ only: [], settings }).catch((error) => error);
  expect(message).toMatch(reason);
  expect(message).not.toContain('hidden');
});
