import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkBackends } from '../../src/cli/checkup.ts';
import { forTerminal } from '../../src/cli/style.ts';
import { OPERATOR } from '../../src/platform/caller.ts';
import { clientOf, startLab, temporaryFolder } from '../support/lab.ts';
import { runCommand, startProcess } from '../support/process.ts';

it('names the setting to fix for a wrong secret, a half-configured source and a misspelt name', async () => {
  const lab = await startLab({ only: [] });
  const folder = temporaryFolder();
  const lines = [
    `KIWIX_URL=${lab.kiwix.url}`,
    `HA_URL=${lab.ha.url}`,
    'HA_TOKEN=hunter2',
    `FRESHRSS_URL=${lab.news.url}`,
    'SEARX_URL=x',
  ];
  writeFileSync(join(folder, '.env'), lines.join('\n'));
  const { code, stdout } = await runCommand(['doctor'], {}, folder);
  expect(stdout).toMatch(/^ok +kiwix /m);
  expect(stdout).toMatch(/^failed +ha .*\n.*HA_TOKEN/m);
  expect(stdout).toMatch(/^failed +news .*\n +Set FRESHRSS_USER and FRESHRSS_API_PASSWORD too/m);
  expect(stdout).toMatch(/^off +web /m);
  expect(stdout).toContain('Did you mean SEARXNG_URL?');
  expect([code, stdout.includes('hunter2')]).toEqual([1, false]);
});

it('tells of a broken backend once, and not again for the job that polls it', async () => {
  const lab = await startLab({ only: ['news'], before: ({ news }) => news.fail('refused') });
  await lab.post('/snapshots/trigger');
  const checks = await checkBackends(lab.app.graph.runAs({ caller: OPERATOR, face: 'cli' }), {});
  expect((await lab.get('/health')).snapshot_jobs.news.status).toBe('failing');
  expect(checks.filter(({ name }) => name.includes('news'))).toMatchObject([{ name: 'news', status: 'failed' }]);
});

it('sends a key to the running server, and says so when it has none', async () => {
  const lab = await startLab({ only: ['uptime'], settings: { API_KEYS: 'one,two' } });
  const PORT = new URL(lab.url).port;
  const { code, stdout } = await runCommand(['doctor', '--json'], { PORT, API_KEYS: 'one,two' });
  expect([code, JSON.parse(stdout).find(({ name }) => name === 'uptime').status]).toEqual([0, 'ok']);
  expect(await runCommand(['ask', 'is everything up'], { PORT })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('HEARTHGRAPH_KEY'),
  });
});

it('on SIGTERM finishes the answer under way, and keeps its cache entry and log lines', async () => {
  const lab = await startLab({ only: [] });
  const folder = temporaryFolder();
  const settings = { SEARXNG_URL: lab.web.url };
  const ask = async ({ url }) => (await clientOf(url).post('/search', { query: 'usb hubs', source: 'web' })).json();
  const server = await startProcess(['serve'], settings, folder);
  const unused = connect(new URL(server.url).port, '127.0.0.1');
  lab.web.delayMs = 700;
  const answer = ask(server);
  await expect.poll(() => lab.web.calls.length).toBeGreaterThan(0);
  server.child.kill('SIGTERM');
  expect(await answer).toMatchObject({ success: true, cached: false });
  expect(unused.destroyed, 'a connection that never asked is not waited for').toBe(true);
  expect(await server.exited).toEqual([0, null]);
  await expect.poll(() => server.output).toContain('"route":"/search"');
  const next = await startProcess(['serve'], settings, folder);
  expect((await clientOf(next.url).get('/logs')).count).toBe(1);
  expect((await ask(next)).cached).toBe(true);
});

it('lays an answer out for a terminal, without its markup or any control code', () => {
  const text = '[HA — YOUR HOME]\n**Locks:**\n- Front \x1B[2Jdoor is locked, since this morning';
  expect(stripVTControlCharacters(forTerminal(text, 30))).toBe(
    'HA\nLocks:\n- Front [2Jdoor is locked,\n  since this morning',
  );
});

it('leaves code as it is, so that it can be copied', () => {
  const code = '# sign in first\ncurl -d \'{"glob": "**/*.jpg **"}\' http://nas/api/a/long/path';
  expect(forTerminal(`\`\`\`sh\n${code}\n\`\`\``, 20)).toBe(code);
});

it('loses no word in laying any text out', () => {
  const texts = fc.array(fc.constantFrom('word', ' ', '\n', '- ', '**', '# ', '---', 'http://', '\x1B', '\ud83d'));
  const count = (text) => text.split('word').length;
  fc.assert(
    fc.property(
      texts,
      fc.nat(40),
      (parts, columns) => count(forTerminal(parts.join(''), columns)) === count(parts.join('')),
    ),
    { seed: 1 },
  );
});
