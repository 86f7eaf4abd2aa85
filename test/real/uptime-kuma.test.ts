import { setTimeout as delay } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { summaries } from '../changes/support.ts';
import { startLab } from '../support/lab.ts';
import { realClock } from './support.ts';

const url = process.env.REAL_KUMA_URL;
const [username, password] = ['hearthgraph-test', 'a Long test password 42'];

describe.skipIf(!url)('a running Uptime Kuma, made for this test', () => {
  let owner;
  const call = async (event, ...args) => {
    const reply = await owner.timeout(30_000).emitWithAck(event, ...args);
    if (!reply.ok) throw new Error(`${event}: ${reply.msg}`);
    return reply;
  };
  let token;
  let version;

  beforeAll(async () => {
    owner = io(url, { transports: ['websocket'] });
    await new Promise((ready) => owner.once('info', ready));
    owner.on('info', (info) => {
      version = info.version;
    });
    await delay(1000);
    if (await owner.emitWithAck('needSetup')) await call('setup', username, password);
    ({ token } = await call('login', { username, password }));
    await vi.waitUntil(() => version, 20_000);
  });
  afterAll(() => owner.close());

  async function monitored(name) {
    const service = await new StandIn(() => ({})).start();
    const { monitorID: id } = await call('add', {
      type: 'http',
      name,
      url: service.url,
      method: 'GET',
      interval: 20,
      retryInterval: 20,
      timeout: 10,
      maxretries: 0,
      accepted_statuscodes: ['200-299'],
      notificationIDList: {},
      ...(version.startsWith('1.') ? {} : { domainExpiryNotification: false, conditions: [] }),
    });
    onTestFinished(async () => {
      await call('deleteMonitor', id);
      await service.close();
    });
    /** Resuming checks at once, so the test need not wait out the interval. */
    return { id, service, checkNow: () => call('resumeMonitor', id) };
  }

  const account = { UPTIME_KUMA_URL: url, UPTIME_KUMA_USERNAME: username, UPTIME_KUMA_PASSWORD: password };
  const start = (settings, options) =>
    startLab({ only: [], clock: realClock, settings: { ...account, ...settings }, ...options });
  const answerOf = async (lab, question) => (await lab.ask(question, { source: 'uptime' })).text;
  const statusOf = async (lab, id) => (await lab.graphql(`{ monitor(id: ${id}) { status } }`)).data.monitor?.status;

  it('follows a monitor that is added, breaks, recovers and is paused', async () => {
    const lab = await start({}, { serving: true });
    await lab.data('{ monitors { id } }');
    const { id, service, checkNow } = await monitored('Wiki');
    await expect.poll(() => answerOf(lab, 'is the wiki up')).toMatch(/^Yes/);
    await service.fail(502);
    await checkNow();
    await expect.poll(() => answerOf(lab, 'is the wiki up')).toMatch(/^No\. Wiki is down.*502/);
    await service.recover();
    await checkNow();
    await expect.poll(() => statusOf(lab, id)).toBe('UP');
    await call('pauseMonitor', id);
    await expect.poll(() => statusOf(lab, id)).toBe('PAUSED');
    expect((await summaries(lab)).join('\n')).toMatch(/Wiki went down.*\nWiki came back up.*\nWiki was paused/);
  });

  it('sees an outage after the maintenance window in which it connected', async () => {
    const { id, service, checkNow } = await monitored('Router');
    const window = { title: 'Upgrade', description: '', strategy: 'manual', active: true, intervalDay: 1 };
    const { maintenanceID } = await call('addMaintenance', { ...window, dateRange: [null], timezoneOption: 'UTC' });
    await call('addMonitorMaintenance', maintenanceID, [{ id }]);
    await checkNow();
    const lab = await start();
    const patiently = { timeout: 50_000, interval: 500 };
    await expect.poll(() => statusOf(lab, id), patiently).toBe('MAINTENANCE');
    await service.fail(502);
    await call('deleteMaintenance', maintenanceID);
    // On its own schedule: resuming would send the monitor's definition again.
    await expect.poll(() => statusOf(lab, id), patiently).toBe('DOWN');
    expect((await lab.get('/summary')).services.down).toBe(1);
  }, 120_000);

  it('logs in with two-factor authentication on', async () => {
    await monitored('Vault');
    const { uri } = await call('prepare2FA', password);
    await call('save2FA', password);
    onTestFinished(() => call('disable2FA', password));
    const lab = await start();
    const answer = () => answerOf(lab, 'is the vault up');
    await expect.poll(answer).toContain('Set UPTIME_KUMA_2FA_SECRET');
    for (const settings of [
      { UPTIME_KUMA_2FA_SECRET: uri },
      // At once, while that code is spent.
      {},
      { UPTIME_KUMA_USERNAME: '', UPTIME_KUMA_TOKEN: token },
    ]) {
      await lab.restart(settings);
      await expect.poll(answer).toMatch(/^Yes/);
    }
    await lab.restart({ ...account, UPTIME_KUMA_TOKEN: '', UPTIME_KUMA_2FA_SECRET: 'A'.repeat(32) });
    await expect.poll(answer).toContain('refused the two-factor code');
  }, 120_000);
});
