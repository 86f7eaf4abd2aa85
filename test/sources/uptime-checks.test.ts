import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { summaries } from '../changes/support.ts';
import { startLab } from '../support/lab.ts';

async function service(status = 200) {
  const standIn = await new StandIn(() => ({ status })).start();
  onTestFinished(() => standIn.close());
  return standIn;
}

const monitorsOf = async (lab) => (await lab.data('{ monitors { name kind status reason url } }')).monitors;
const statusOf = async (lab) => (await monitorsOf(lab))[0].status;

it('checks HTTP and TCP addresses when first asked, and shows none of their secrets', async () => {
  const [web, guarded, broken] = await Promise.all([service(), service(401), service(502)]);
  const host = new URL(web.url).host;
  const MONITOR_URLS = `${web.url},\r\n "File Share" = tcp://${host}, Vault=${guarded.url},Wiki=${broken.url.replace('//', '//me:hunter2@')}/ping?token=abc,`;
  const lab = await startLab({ only: [], settings: { MONITOR_URLS } });
  expect(await monitorsOf(lab)).toEqual([
    { name: host, kind: 'http', status: 'UP', reason: null, url: web.url },
    { name: 'File Share', kind: 'port', status: 'UP', reason: null, url: null },
    { name: 'Vault', kind: 'http', status: 'UP', reason: null, url: guarded.url },
    { name: 'Wiki', kind: 'http', status: 'PENDING', reason: 'HTTP 502', url: broken.url },
  ]);
  expect(broken.calls).toEqual(['/ping?token=abc']);
  expect((await lab.ask('is the file share up')).text).toBe('Yes. File Share is up.');
});

it('calls up what a browser can open, and judges a redirect where it ends', async () => {
  const reply = (status, header = 'Content-Length: 0') => `HTTP/1.1 ${status} X\r\n${header}\r\n\r\n`;
  const cases = {
    wiki: [reply(200, `Content-Security-Policy: ${'img-src a.test; '.repeat(1200)}`), null],
    printer: ['HTTP/1.0 200 OK\nContent-Type: text/html\n\n<p>ok</p>', null],
    shop: [reply(200, 'Set-Cookie: a=b\x01c'), null],
    camera: [reply(200, 'X-Frame Options: deny'), null],
    switch: [reply(200, 'X-A: b\r\n c'), null],
    twice: [reply(200, 'Content-Length: 0\r\nContent-Length: 0'), null],
    torrents: [(asked) => reply(/text\/html/.test(asked) ? 200 : 404), null],
    hints: [reply(103) + reply(503), 'HTTP 503'],
    dead: [reply(502), 'HTTP 502'],
    emby: [reply(302, 'Location: /dead'), 'HTTP 502 after a redirect'],
    moved: [reply(301, 'location:wiki'), null],
    session: [
      (asked) => (/Cookie: s=1/.test(asked) ? reply(200) : reply(302, 'Set-Cookie: s=1; Path=/\r\nLocation: /session')),
      null,
    ],
    loop: [reply(302, 'Location: /loop'), 'it redirects in a loop'],
    // This very server by another name: following it would end at the 502.
    elsewhere: [() => reply(302, `Location: http://localhost:${server.address().port}/dead`), null],
    ssh: ['SSH-2.0-OpenSSH\r\n', 'the reply is not HTTP'],
    mute: ['', 'connection dropped'],
  };
  const server = createServer((socket) =>
    socket
      .on('error', () => {})
      .once('data', (asked) => {
        const [answer] = cases[/\/(\w+)/.exec(asked)[1]];
        socket.end(typeof answer === 'function' ? answer(asked) : answer);
      }),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const MONITOR_URLS = Object.keys(cases)
    .map((name) => `${name}=127.0.0.1:${server.address().port}/${name}`)
    .join();
  const monitors = await monitorsOf(await startLab({ only: [], settings: { MONITOR_URLS } }));
  expect(Object.fromEntries(monitors.map(({ name, status, reason }) => [name, [status, reason]]))).toEqual(
    Object.fromEntries(Object.entries(cases).map(([name, [, reason]]) => [name, [reason ? 'PENDING' : 'UP', reason]])),
  );
});

it('goes pending before down, and journals the outage and the recovery', async () => {
  const nas = await service();
  const lab = await startLab({ only: [], serving: true, settings: { MONITOR_URLS: `NAS=${nas.url}` } });
  expect(await statusOf(lab)).toBe('UP');
  await nas.fail('refused');
  for (const status of ['PENDING', 'DOWN', 'UP']) {
    if (status === 'UP') await nas.recover();
    lab.clock.advance(MINUTE);
    await expect.poll(() => statusOf(lab)).toBe(status);
  }
  expect(await summaries(lab)).toEqual(['NAS went down (connection refused)', 'NAS came back up after 1 minute']);
});

it('works beside Uptime Kuma, and says what is missing when that fails', async () => {
  const printer = await service();
  const settings = { MONITOR_URLS: `Printer=${printer.url}` };
  const lab = await startLab({ only: ['uptime'], settings, before: ({ uptime }) => uptime.fail('refused') });
  const { text, sections } = await lab.ask('is everything up', { source: 'uptime' });
  expect(text).toMatch(
    /^Can't tell\. 1 service is up, but not all could be listed\.[\s\S]*Could not connect to Uptime Kuma/,
  );
  expect(sections[0].status).toBe('PARTIAL');
  await lab.uptime.recover();
  await expect
    .poll(async () => (await lab.graphql('{ serviceSummary { total } }')).data.serviceSummary)
    .toEqual({ total: 10 });
});

it('lists and journals its own checks while Uptime Kuma is out, and never as the whole', async () => {
  const printer = await service();
  const settings = { MONITOR_URLS: `Printer=${printer.url}` };
  const before = ({ uptime }) => uptime.fail('refused');
  const lab = await startLab({ only: ['uptime'], serving: true, settings, before });
  const kuma = { name: 'Uptime Kuma', status: 'NO_DATA', reason: expect.stringContaining('Could not connect') };
  expect(await monitorsOf(lab)).toMatchObject([kuma, { name: 'Printer', status: 'UP' }]);
  expect((await lab.data('{ monitors(status: [DOWN]) { name status reason } }')).monitors).toEqual([kuma]);
  await printer.fail('refused');
  for (const status of ['PENDING', 'DOWN']) {
    lab.clock.advance(MINUTE);
    await expect.poll(async () => (await monitorsOf(lab))[1].status).toBe(status);
  }
  await expect.poll(() => summaries(lab)).toContain('Printer went down (connection refused)');
});

it('does not call its own checks Uptime Kuma', async () => {
  const lab = await startLab({ only: [], settings: { MONITOR_URLS: `NAS=${(await service()).url}` } });
  const { sources } = await lab.data('{ sources { name label } }');
  expect(sources).toContainEqual({ name: 'uptime', label: 'Service monitoring' });
  const { text } = await lab.ask('how long has the NAS been up', { source: 'uptime' });
  expect(text).toContain('Service monitoring does not know since when.');
});

it.each([
  ['tcp://127.0.0.1', 'entry 1 has no port'],
  ['http://127.0.0.1:1,ftp://me:hunter2@127.0.0.1', 'entry 2 is not http, https or tcp'],
  ['http://127.0.0.1:1 http://127.0.0.1:2', 'entry 1 is not one address'],
  ['A=http://127.0.0.1:1/;B=http://127.0.0.1:2', 'entry 1 is not one address'],
  ['A=http://127.0.0.1:1,a=http://127.0.0.1:2', 'entries 1 and 2 share a name'],
])('refuses %s, and says why', async (MONITOR_URLS, why) => {
  const { message } = await startLab({ only: [], settings: { MONITOR_URLS } }).catch((error) => error);
  expect(message).toContain(why);
  expect(message).not.toContain('hunter2');
});
