import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startLab } from '../support/lab.ts';
import { panel, press, startLiveLab, textOf, untilLive, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

/** A reverse proxy that serves the lab under /lab/ and nothing else. */
async function startProxy(lab, { passesSockets }) {
  const { hostname, port } = new URL(lab.url);
  const sockets = new Set();
  const proxy = createServer((asked, reply) => {
    if (!asked.url.startsWith('/lab/')) return reply.writeHead(404).end();
    const onward = request({ hostname, port, path: asked.url.slice(4), method: asked.method, headers: asked.headers });
    onward.on('response', (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)));
    asked.pipe(onward.on('error', () => reply.destroy()));
  });
  proxy.on('connection', (socket) => sockets.add(socket));
  proxy.on('upgrade', ({ url, headers }, socket) => {
    if (!passesSockets || !url.startsWith('/lab/')) return socket.destroy();
    const onward = connect(Number(port), hostname).on('error', () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${url.slice(4)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.on('error', () => {}).on('close', () => onward.destroy());
    socket.pipe(onward).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return `http://127.0.0.1:${proxy.address().port}/lab/`;
}

async function enterKey(page, key) {
  await page.getByLabel('Key', { exact: true }).fill(key);
  await press(page, 'Unlock');
}

it('asks for a key, remembers it, and hides what a read key cannot do', async () => {
  const lab = await startLab({ settings: { API_KEYS: 'the-operators-key', READ_API_KEYS: 'the-tablets-key' } });
  const page = await open(`${lab.url}/#/system`);
  await enterKey(page, 'a-wrong-key');
  await page.getByText('That key was not accepted').waitFor();
  await enterKey(page, 'a “pasted” key');
  await page.getByText('That cannot be a key').waitFor();
  await enterKey(page, ' the-tablets-key ');
  await untilLive(page);

  await page.reload();
  await textOf(panel(page, 'Caches')).toContain('Answers');
  expect(await page.getByRole('button', { name: /Clear|Download/ }).count()).toBe(0);
  for (const [name, loaded] of [
    ['timeline', 'No watches'],
    ['memory', 'Nothing remembered yet'],
    ['insight', 'No patterns yet'],
  ]) {
    await page.goto(`${lab.url}/#/${name}`);
    await page.getByText(loaded).waitFor();
    expect(await page.locator('main :is(.field, .action, .notice.bad)').count()).toBe(0);
  }

  await press(page, 'Forget this reader key');
  await enterKey(page, 'the-operators-key');
  await panel(page, 'Self-test').waitFor();
});

const ownKeyOf = (lab) => readFileSync(join(lab.environment.DATA_DIR, 'operator.key'), 'utf8');

it("says how to get the server's own key, and signs every tab out together", async () => {
  const lab = await startLab({ only: [], settings: { ALLOWED_HOSTS: 'hearth.example.org' } });
  const page = await open(`${lab.url}/#/system`);
  await page.getByText('hearthgraph key').waitFor();
  await enterKey(page, ownKeyOf(lab).trim());
  await untilLive(page);
  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void window.open(location.href))]);
  await panel(other, 'Backup').waitFor();

  await press(page, 'Forget this operator key');
  await other.getByText('This server needs a key').waitFor();
  await expect.poll(() => lab.app.server.traffic.streams.size).toBe(0);
});

it('lets an anonymous reader sign in, and out again', async () => {
  const lab = await startLab({ only: [], settings: { ANONYMOUS_ROLE: 'reader' } });
  const page = await open(`${lab.url}/#/system`);
  await press(page, 'Sign in');
  await enterKey(page, 'a-wrong-key');
  await page.getByText('That key was not accepted').waitFor();
  await press(page, 'Go on without a key');
  await panel(page, 'Caches').waitFor();
  expect(await panel(page, 'Backup').count()).toBe(0);
  await press(page, 'Sign in');
  await enterKey(page, ownKeyOf(lab).trim());
  await panel(page, 'Backup').waitFor();
  await press(page, 'Forget this operator key');
  await page.getByRole('button', { name: 'Sign in' }).waitFor();
});

it('says when it has lost the server, and catches up when it is back', async () => {
  const lab = await startLiveLab();
  const page = await open(lab.url);
  await untilLive(page);
  await textOf(panel(page, 'Needs attention')).toContain('Back Door Lock');

  await lab.app.close();
  await textOf(page.getByRole('alert')).toContain('Lost the server');
  expect(await page.title()).toContain('Offline');
  lab.ha.set('binary_sensor.utility_room_leak', 'on');

  await lab.start({ PORT: new URL(lab.url).port });
  await untilLive(page);
  await textOf(panel(page, 'Needs attention')).toContain('Utility Room Leak');
  expect(await page.getByRole('alert').count()).toBe(0);
});

it('asks by itself, once the server is back, what was asked while it was away', async () => {
  const lab = await startLab();
  const page = await open(`${lab.url}/#/ask`);
  await untilLive(page);
  await lab.app.close();
  await page.getByLabel('Question', { exact: true }).fill('is Jellyfin up');
  await press(page, 'Ask');
  await textOf(panel(page, 'Answer')).toContain('keeps trying');
  await lab.start({ PORT: new URL(lab.url).port });
  await textOf(panel(page, 'Answer')).toMatch(/^(?!.*keeps trying).*Jellyfin is down/s);
});

it('works under a proxy’s sub-path, later pages and the socket included', async () => {
  const base = await startProxy(await startLab(), { passesSockets: true });
  const page = await open(base);
  await untilLive(page);
  await page.getByRole('navigation').getByText('System').click();
  await textOf(panel(page, 'Connect a client')).toContain(base);
});

it('still answers behind a proxy that passes no WebSocket, and says that it is polling', async () => {
  const base = await startProxy(await startLab(), { passesSockets: false });
  const page = await open(`${base}#/ask?q=is Jellyfin up`);
  await textOf(panel(page, 'Answer')).toContain('Jellyfin is down');
  await textOf(page.getByRole('banner')).toContain('Polling');
});

it('brings a page that was opened while the server was away, and keeps the draft of a note', async () => {
  const lab = await startLab({ only: [] });
  const page = await open(`${lab.url}/#/memory`);
  await page.getByLabel('What to remember').fill('Half a thought');
  await lab.app.close();
  await page.getByRole('navigation').getByText('System').click();
  await page.getByText('This page could not be loaded').waitFor();
  await lab.start({ PORT: new URL(lab.url).port });
  await panel(page, 'Backup').waitFor();

  await lab.app.close();
  await press(page, 'Download');
  await textOf(panel(page, 'Backup')).toContain('nothing was saved');
  await lab.start();
  await textOf(panel(page, 'Backup')).not.toContain('nothing was saved');
  await page.getByRole('navigation').getByText('Memory').click();
  expect(await page.getByLabel('What to remember').inputValue()).toBe('Half a thought');
});

it('stops asking for a key once the server needs none', async () => {
  const lab = await startLab({ only: [], settings: { API_KEYS: 'the-operators-key' } });
  const page = await open(lab.url);
  await page.clock.install();
  await page.reload();
  await page.getByText('This server needs a key').waitFor();
  await lab.restart({ API_KEYS: '', PORT: new URL(lab.url).port });
  await page.clock.fastForward(21_000);
  await page.getByText('Connect a source').waitFor();
});
