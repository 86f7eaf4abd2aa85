import { chmodSync, existsSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY, MINUTE } from '../../src/platform/clock.ts';
import { packagePath } from '../../src/platform/package.ts';
import { surplusOf } from '../../src/platform/storage/rotation.ts';
import { unpackVerified } from '../../src/upkeep/archive.ts';
import { startMemory } from '../memory/support.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';
import { backUp, damageTable, settingsOf } from './support.ts';

const pathOf = (lab, name) => join(lab.environment.DATA_DIR, name);
const storageOf = async (lab) => (await lab.get('/health')).sources.storage;

async function releasedFolder() {
  const folder = temporaryFolder();
  await unpackVerified(packagePath('test/fixtures/stored-data/0.1.0.tar.gz'), folder);
  return folder;
}

describe('a database that is gone', () => {
  it.each([
    ['memory', rmSync],
    ['memory', truncateSync],
    ['watches', rmSync],
    ['catalog', truncateSync],
  ])('stops every start when %s is lost by %o', async (name, lose) => {
    const lab = await startLab({ only: [] });
    await lab.app.close();
    lose(pathOf(lab, `${name}.db`));
    const advice = {
      message: expect.stringContaining(`${name}.db is missing`),
      fix: expect.stringContaining('begin-anew'),
    };
    await expect(lab.start()).rejects.toMatchObject(advice);
    await expect(lab.start()).rejects.toMatchObject(advice);
  });

  it('is restored alone, leaving the others as they are', async () => {
    const { lab, save, texts, query } = await startMemory();
    await save('The stopcock is under the sink');
    const file = await backUp(lab);
    await lab.ask('stopcock', { source: 'memory' });
    await lab.app.close();
    rmSync(pathOf(lab, 'memory.db'));
    expect((await runCommand(['restore', file, '--only', 'memory'], settingsOf(lab))).code).toBe(0);
    await lab.start();
    expect(await texts('stopcock')).toHaveLength(1);
    expect(await query('queryLog', {}, 'query')).toEqual([{ query: 'stopcock' }]);
  });

  it('is begun anew on request, and its last backup and snapshot outlive the rotation', async () => {
    const { lab, save, texts, mutate } = await startMemory();
    const takeSnapshot = () => lab.data('mutation { memorySnapshotTake { name } }');
    await save('The stopcock is under the sink');
    await Promise.all([backUp(lab), takeSnapshot()]);
    await lab.app.close();
    rmSync(pathOf(lab, 'memory.db'));
    expect((await runCommand(['begin-anew', 'memroy'], settingsOf(lab))).stderr).toContain('Choose from');
    const { stdout } = await runCommand(['begin-anew', 'memory'], settingsOf(lab));
    await lab.start();
    await takeSnapshot();
    expect(await texts('stopcock')).toEqual([]);
    for (let day = 0; day < 4; day++) await backUp(lab).then(() => lab.clock.advance(DAY));
    expect(existsSync(/Kept until you delete it: (.*)/.exec(stdout)[1])).toBe(true);
    await mutate('memorySnapshotRestore', { name: '2027-03-10-before-restore' });
    expect(await texts('stopcock')).toHaveLength(1);
  });

  it('shows in health and fails the backup when it vanishes under a running server', async () => {
    const lab = await startLab({ only: [] });
    rmSync(pathOf(lab, 'watches.db'));
    expect((await storageOf(lab)).error).toContain('watches.db is missing');
    await expect(backUp(lab)).rejects.toThrow('watches.db is missing');
  });

  it('is told from one that the first release never made', async () => {
    const [neverMade, emptied] = [await releasedFolder(), await releasedFolder()];
    rmSync(join(neverMade, 'watches.db'));
    truncateSync(join(emptied, 'watches.db'));
    const lab = await startLab({ only: [], settings: { DATA_DIR: neverMade } });
    expect(await storageOf(lab)).toEqual({ status: 'ok' });
    await expect(lab.restart({ DATA_DIR: emptied })).rejects.toThrow('watches.db is missing');
  });

  it('is known from its backups in a folder of the first release', async () => {
    const lab = await startLab({ only: [] });
    await backUp(lab);
    await lab.app.close();
    for (const file of ['databases.json', 'memory.db']) rmSync(pathOf(lab, file));
    await expect(lab.start()).rejects.toThrow('memory.db is missing');
  });
});

describe('damage', () => {
  async function damagedLab(name, table, options = {}) {
    const lab = await startLab({ only: ['web'], ...options });
    await lab.ask('usb hubs', { source: 'web' });
    await lab.app.close();
    damageTable(pathOf(lab, `${name}.db`), table);
    return lab.start();
  }

  it.each(['cache_entries', 'query_log', 'query_log_at', 'query_tallies'])(
    'in %s blocks no backup, clearing or start, and the log works again',
    async (table) => {
      const lab = await damagedLab('search', table);
      await unpackVerified(await backUp(lab), temporaryFolder());
      await lab.ask('zfs pools', { source: 'web' });
      expect((await lab.data('{ queryLog { query } }')).queryLog).toEqual([{ query: 'zfs pools' }]);
      await lab.app.close();
      damageTable(pathOf(lab, 'search.db'), table);
      await lab.start();
      await lab.data('mutation { queryLogClear { removed } }');
      await lab.restart();
      expect(await storageOf(lab)).toEqual({ status: 'ok' });
    },
  );

  it('in the record of job runs stops no start', async () => {
    expect(await storageOf(await damagedLab('scheduler', 'job_runs'))).toEqual({ status: 'ok' });
  });

  it('in a page of memory that nothing reads shows in health and doctor, and displaces no backup', async () => {
    const lab = await damagedLab('memory', 'versions', { serving: true });
    await expect
      .poll(() => lab.get('/health'))
      .toMatchObject({
        status: 'degraded',
        sources: { storage: { error: expect.stringContaining('memory.db in DATA_DIR is damaged') } },
      });
    await expect(backUp(lab)).rejects.toThrow('memory.db in DATA_DIR is damaged');
    await lab.app.close();
    expect(await runCommand(['doctor'], settingsOf(lab))).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/failed +storage +memory.db in DATA_DIR is damaged/),
    });
  });

  it('that a start runs into is named', async () => {
    await expect(damagedLab('watches', 'watches')).rejects.toThrow('watches.db in DATA_DIR is damaged');
  });
});

it('tells listeners and health of a full disk, whoever made the write, and of its end', async () => {
  const lab = await startLab({ only: ['web'] });
  const { storage } = lab.app.platform;
  const told = [];
  storage.troubles.changed.add((troubles) => told.push(troubles.map(({ kind }) => kind)));
  storage.open('search').$client.pragma('max_page_count = 1');
  for (let count = 0; count < 20; count++) await lab.ask(`usb hubs ${count}`, { source: 'web' });
  await expect.poll(() => told).toEqual([['FULL']]);
  expect((await storageOf(lab)).error).toContain('The disk is full');
  await lab.data('{ queryLog { at } }');
  storage.open('search').$client.pragma('max_page_count = 100000');
  lab.clock.advance(MINUTE);
  expect(await storageOf(lab)).toEqual({ status: 'ok' });
  expect(told).toEqual([['FULL'], []]);
});

describe('rotation', () => {
  const START = Date.parse('2027-01-01T03:00:00Z');
  function rotated(copies, at, trustedNow = at) {
    const all = [...copies, { at }];
    const surplus = surplusOf(all, { latest: 7, spaced: true, trustedNow });
    return all.filter((copy) => !surplus.includes(copy));
  }
  const aYear = Array.from({ length: 365 }, (_, day) => START + day * DAY).reduce((kept, at) => rotated(kept, at), []);
  const today = START + 364 * DAY;

  it('keeps daily, weekly and monthly copies', () => {
    const ages = aYear.map(({ at }) => (today - at) / DAY).reverse();
    expect(ages).toEqual([0, 1, 2, 3, 4, 5, 6, 9, 16, 31, 61, 92, 122, 153]);
  });

  it('lets no copy that a wrong clock dated push out another, then or later', () => {
    const wrong = Array.from({ length: 10 }, (_, day) => today + (365 + day) * DAY);
    const meanwhile = wrong.reduce((kept, at) => rotated(kept, at, today), aYear);
    expect(meanwhile).toEqual(expect.arrayContaining(aYear));
    expect(rotated(meanwhile, today + DAY)).toEqual(expect.arrayContaining(rotated(aYear, today + DAY)));
  });
});

it('makes every file private, those of the first release too, and leaves what is not ours', async () => {
  const DATA_DIR = await releasedFolder();
  rmSync(join(DATA_DIR, 'manifest.json'));
  const entries = (folder) => ['.', ...readdirSync(folder, { recursive: true })];
  const shared = (folder) => entries(folder).filter((name) => statSync(join(folder, name)).mode & 0o077);
  for (const name of entries(DATA_DIR)) chmodSync(join(DATA_DIR, name), 0o755);
  const { lab } = await startMemory({ serving: true, settings: { DATA_DIR } });
  await Promise.all([backUp(lab), lab.data('mutation { memorySnapshotTake { name } }')]);
  const mirror = temporaryFolder();
  await runCommand(['memory', 'mirror', mirror], settingsOf(lab));
  expect(entries(mirror).length).toBeGreaterThan(2);
  expect([...shared(DATA_DIR), ...shared(mirror)]).toEqual([]);

  writeFileSync(join(DATA_DIR, 'readme.txt'), '');
  for (const name of ['.', 'readme.txt']) chmodSync(join(DATA_DIR, name), 0o755);
  await lab.restart();
  expect(shared(DATA_DIR)).toEqual(['.', 'readme.txt']);
});
