import { Server } from 'socket.io';
import { describe, expect, it } from 'vitest';
import { sampleMonitors } from '../../src/demo/data/monitors.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { StandIn } from '../../src/demo/stand-in.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { fixture, startLab, testClock } from '../support/lab.ts';

const MONITORS = '{ monitors { name status since reason } }';
const monitorsOf = async (lab) =>
  Object.fromEntries((await lab.data(MONITORS)).monitors.map(({ name, ...rest }) => [name, rest]));
const recorded = (version, file) =>
  fixture(`uptime-kuma-${version}/${file}.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function labOn(onConnection) {
  const uptime = Object.assign(new StandIn(() => ({})), { username: 'admin', password: 'secret' });
  const io = new Server(uptime.sockets).on('connection', onConnection);
  return Object.assign(await startLab({ only: ['uptime'], backends: { uptime } }), { io });
}

function replayLogin(version) {
  const lines = recorded(version, 'login');
  const login = lines.findIndex((line) => line.emit);
  return labOn((socket) => {
    const play = (part, ack) => {
      for (const line of part) line.ack ? ack(line.reply) : socket.emit(line.event, ...line.args);
    };
    socket.on('login', (_, ack) => play(lines.slice(login + 1), ack));
    play(lines.slice(0, login));
  });
}

describe.each(['1.23.17', '2.5.3'])('Uptime Kuma %s', (version) => {
  const startKuma = (settings) => {
    const clock = testClock();
    return startLab({
      only: ['uptime'],
      clock,
      settings,
      backends: { uptime: new KumaStandIn(clock, sampleMonitors(), version) },
    });
  };

  it('tells every status of the recording apart, and leaves out groups and secrets', async () => {
    const lab = await replayLogin(version);
    const monitors = await monitorsOf(lab);
    expect(Object.fromEntries(Object.entries(monitors).map(([name, { status }]) => [name, status]))).toEqual({
      Jellyfin: 'UP',
      Navidrome: 'UP',
      'NAS "main", SMB': 'DOWN',
      Printer: 'PENDING',
      'Old wiki': 'PAUSED',
      Router: 'MAINTENANCE',
      Vault: 'UP',
      'Nightly backup': 'NO_DATA',
      'Lab child': 'PAUSED',
    });
    expect(monitors['NAS "main", SMB']).toMatchObject({
      reason: expect.stringMatching(/Connection failed|ECONNREFUSED/),
      since: expect.stringMatching(/^2026-12-25T10:38/),
    });
  });

  it('follows the recorded outage', async () => {
    const lab = await replayLogin(version);
    await monitorsOf(lab);
    for (const { args } of recorded(version, 'outage').filter(({ args }) => args[0].monitorID === 3)) {
      lab.io.emit('heartbeat', ...args);
      await expect
        .poll(async () => (await monitorsOf(lab)).Navidrome.status)
        .toBe(['DOWN', 'UP', 'PENDING'][args[0].status]);
    }
  });

  it('knows since when, beyond the beats that it is sent', async () => {
    const lab = await startKuma();
    await expect.poll(async () => (await monitorsOf(lab)).Nextcloud.since).toBe('2027-03-10T03:20:00.000Z');
  });

  it('sees a monitor paused', async () => {
    const lab = await startKuma();
    await monitorsOf(lab);
    lab.uptime.pause('Jellyfin');
    await expect.poll(async () => (await monitorsOf(lab)).Jellyfin.status).toBe('PAUSED');
  });

  it('reconnects by itself, with its token and not the password', async () => {
    const lab = await startKuma();
    await lab.data(MONITORS);
    await expect.poll(() => lab.logs.join()).toContain('Connected to Uptime Kuma');
    lab.uptime.dropConnections();
    await expect.poll(() => lab.uptime.calls).toContain('loginByToken');
    expect(lab.uptime.calls.filter((call) => call === 'login')).toHaveLength(1);
  });

  it('sees an outage after the maintenance window in which it connected', async () => {
    const clock = testClock();
    const uptime = new KumaStandIn(clock, [{ name: 'Router', status: 'maintenance' }], version);
    const lab = await startLab({ only: ['uptime'], clock, backends: { uptime } });
    expect((await monitorsOf(lab)).Router.status).toBe('MAINTENANCE');
    uptime.report('Router', 'down');
    await expect.poll(async () => (await monitorsOf(lab)).Router.status).toBe('DOWN');
    expect((await lab.get('/summary')).services.down).toBe(1);
  });

  describe('with two-factor authentication', () => {
    // RFC 6238's own secret, with its codes for 1111111109 and 1111111111 seconds.
    const SECRET = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';
    const startGuarded = (settings) => {
      const clock = testClock('2005-03-18T01:58:29Z');
      const uptime = Object.assign(new KumaStandIn(clock, sampleMonitors(), version), { codes: ['081804', '050471'] });
      return startLab({ only: ['uptime'], clock, settings, backends: { uptime } });
    };
    const answerOf = async (lab) => (await lab.ask('is the NAS up', { source: 'uptime' })).text;

    it('logs in by the secret, and again while that code is spent', async () => {
      const lab = await startGuarded({
        UPTIME_KUMA_2FA_SECRET: `otpauth://totp/Uptime%20Kuma:sample?secret=${SECRET}`,
      });
      expect(await answerOf(lab)).toMatch(/^Yes/);
      await lab.restart({ UPTIME_KUMA_2FA_SECRET: SECRET.toLowerCase().replace(/..../g, '$& ') });
      expect(await answerOf(lab)).toMatch(/^Yes/);
    });

    it('logs in by a token alone, until the password changes', async () => {
      const UPTIME_KUMA_TOKEN = 'token-for-sample-kuma-password';
      const lab = await startGuarded({ UPTIME_KUMA_USERNAME: '', UPTIME_KUMA_PASSWORD: '', UPTIME_KUMA_TOKEN });
      expect(await answerOf(lab)).toMatch(/^Yes/);
      lab.uptime.password = 'changed';
      await lab.restart();
      expect(await answerOf(lab)).toContain('Renew UPTIME_KUMA_TOKEN');
    });

    it('names a missing or wrong secret, and does not hammer the login', async () => {
      const lab = await startGuarded();
      expect(await answerOf(lab)).toContain('Set UPTIME_KUMA_2FA_SECRET');
      await lab.restart({ UPTIME_KUMA_2FA_SECRET: 'A'.repeat(32) });
      for (let round = 0; round < 3; round++) expect(await answerOf(lab)).toContain('Check UPTIME_KUMA_2FA_SECRET');
      expect(lab.uptime.calls.filter((call) => call === 'login')).toHaveLength(4);
      await expect(startGuarded({ UPTIME_KUMA_2FA_SECRET: '081804' })).rejects.toThrow('not a six-digit code');
    });
  });

  it('reports a wrong password, and does not hammer the login', async () => {
    const lab = await startKuma({ UPTIME_KUMA_PASSWORD: 'wrong' });
    for (let round = 0; round < 3; round++)
      expect((await lab.ask('up?', { source: 'uptime' })).text).toContain('UPTIME_KUMA_PASSWORD');
    expect(lab.uptime.calls.filter((call) => call === 'login')).toHaveLength(1);
  });
});

it('explains that logins are being limited', async () => {
  const reply = { ok: false, msg: 'Too frequently, try again later.' };
  const lab = await labOn((socket) => socket.on('login', (_, ack) => ack(reply)).emit('loginRequired'));
  expect((await lab.ask('up?', { source: 'uptime' })).text).toContain('limiting logins');
});

it('works with authentication off', async () => {
  const pushes = recorded('2.5.3', 'login').filter(({ event }) => event && event !== 'loginRequired');
  const lab = await labOn((socket) => {
    for (const { event, args } of pushes) socket.emit(event, ...args);
  });
  await lab.restart({ UPTIME_KUMA_USERNAME: '', UPTIME_KUMA_PASSWORD: '' });
  expect((await monitorsOf(lab)).Vault.status).toBe('UP');
});

it('stops calling a monitor up once its checks have stopped coming', async () => {
  const lab = await startLab({ only: ['uptime'] });
  expect((await monitorsOf(lab)).NAS.status).toBe('UP');
  lab.clock.advance(11 * MINUTE);
  expect((await monitorsOf(lab)).NAS.status).toBe('NO_DATA');
});

it("keeps a checked address's secrets out of the reason", async () => {
  const lab = await startLab({ only: ['uptime'] });
  await monitorsOf(lab);
  lab.uptime.report('NAS', 'down', 'No reply from http://me:hunter2@nas/ping?token=abc today');
  await expect.poll(async () => (await monitorsOf(lab)).NAS.reason).toBe('No reply from http://nas/ping today');
});

it('does not call a monitor up whose checks had stopped before it connected', async () => {
  const lab = await labOn((socket) => {
    const define = (id, name) => ({ id, name, type: 'http', active: true, interval: 60 });
    socket.emit('monitorList', { 1: define(1, 'Stalled'), 2: define(2, 'Lively') });
    socket.emit('heartbeatList', '1', [{ status: 1, time: '2027-03-09 10:00:00' }]);
    socket.emit('heartbeatList', '2', [{ status: 1, time: '2027-03-10 10:00:00' }]);
  });
  expect(await monitorsOf(lab)).toMatchObject({ Stalled: { status: 'NO_DATA' }, Lively: { status: 'UP' } });
});

it.each([
  ['is not what Uptime Kuma sends', '<html>', 'BAD_REPLY'],
  ['is too large', 'x'.repeat(17 * 2 ** 20), 'BAD_REPLY'],
  ['never comes', undefined, 'TIMEOUT'],
])('names a list that %s, and is right again afterwards', async (_, list, code) => {
  let sent = list;
  const lab = await labOn((socket) => sent && socket.emit('monitorList', sent));
  const section = async (deadlineMs) => (await lab.ask('up?', { source: 'uptime', deadlineMs })).sections[0];
  await expect.poll(() => section(500)).toMatchObject({ status: 'FAILED', problem: { code } });
  sent = {};
  lab.uptime.dropConnections();
  await expect.poll(() => section(500)).toMatchObject({ status: 'EMPTY' });
});
