import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { clientOf, startLab, temporaryFolder } from '../support/lab.ts';
import { runCommand, startProcess } from '../support/process.ts';

it('serves the demo, labelled as sample data, answers `ask` from it, and stops on SIGTERM', async () => {
  const folder = temporaryFolder();
  const demo = await startProcess(['demo'], {}, folder);
  await expect.poll(() => demo.output).toMatch(/SAMPLE DATA.*\/graphql.*kiwix +on .*Try/s);
  expect((await clientOf(demo.url).ask('what did I note about the boiler')).text).toContain('1.5 bar');
  const asked = await runCommand(['ask', 'is', 'Jellyfin', 'up'], { PORT: new URL(demo.url).port });
  expect(asked).toMatchObject({ code: 0, stdout: expect.stringContaining('Jellyfin') });
  expect((await runCommand(['demo'], {}, folder)).stderr).toContain('set another DEMO_DATA_DIR');
  demo.child.kill('SIGTERM');
  expect(await demo.exited).toEqual([0, null]);
});

it('serves with nothing configured, and says how to turn each source on', async () => {
  const server = await startProcess();
  await expect.poll(() => server.output).toMatch(/ha +off +Set HA_URL and HA_TOKEN/);
  expect((await clientOf(server.url).get('/health')).status).toBe('ok');
});

it('answers without a server, from a .env file whose names are in any case', async () => {
  const lab = await startLab({ only: [] });
  const folder = temporaryFolder();
  writeFileSync(join(folder, '.env'), `kiwix_url=${lab.kiwix.url}/\nHA_URL=\n`);
  expect(await runCommand(['ask', 'what is tungsten'], {}, folder)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('dense grey metal'),
  });
  expect(await runCommand(['ask', '-s', 'ha', 'doors'], {}, folder)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('not configured'),
    stderr: expect.stringContaining('No server was found'),
  });
  expect((await runCommand(['ask', '-s', 'Kiwix,wiki', 'tungsten'], {}, folder)).stderr).toContain('Left out: wiki.');
});

it('sends neither a key nor a question to another program that has the port', async () => {
  const heard = [];
  const other = await new StandIn(({ method, headers }) => {
    heard.push([method, headers['x-api-key']]);
    return { body: { sources: ['ha'] } };
  }).start();
  onTestFinished(() => other.close());
  const settings = { PORT: new URL(other.url).port, API_KEYS: 'hunter2' };
  expect((await runCommand(['ask', '-s', 'ha', 'doors'], settings)).stderr).toContain('No server was found');
  expect((await runCommand(['changes', '--follow'], settings)).stderr).toContain('no server to follow');
  expect(heard).toEqual([
    ['GET', undefined],
    ['GET', undefined],
  ]);
});

it('reports every mistaken setting together, by name, without showing secrets', async () => {
  const settings = {
    PORT: 'eighty',
    HA_URL: 'ftp://me:hunter2@ha',
    UNITS: 'furlongs',
    TZ: 'Mars/Base',
    FORECAST_LATITUDE: '12',
  };
  const { code, stderr } = await runCommand(['serve'], settings);
  expect(code).toBe(1);
  for (const name of Object.keys(settings)) expect(stderr).toContain(`- ${name} `);
  expect(stderr).not.toContain('hunter2');
});

it('notes once a setting that has no effect', async () => {
  const lab = await startLab({ only: [], settings: { FUSION_THREAD_POOL_SIZE: '12' } });
  expect(lab.logs.filter((line) => line.includes('FUSION_THREAD_POOL_SIZE has no effect'))).toHaveLength(1);
});

it('points the way when `ask` is left out, or a setting is given as a flag', async () => {
  expect((await runCommand(['is everything up'])).stderr).toContain('hearthgraph ask "');
  expect((await runCommand(['serve', '--port', '9000'])).stderr).toMatch(/PORT.*\.env/);
});

it('names the setting when the port is taken', async () => {
  const lab = await startLab({ only: [] });
  expect((await runCommand(['serve'], { PORT: new URL(lab.url).port })).stderr).toMatch(/is in use.*set PORT/);
});
