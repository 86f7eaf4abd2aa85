import { appendFileSync, copyFileSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { erase } from '../../src/memory/erasing/erasing.ts';
import { memory } from '../../src/memory/index.ts';
import { packagePath } from '../../src/platform/package.ts';
import { startMemory } from '../memory/support.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';
import { backUp, filesWith, settingsOf } from './support.ts';

const WORD = 'quokkaberry';
const TEXT = `The ${WORD} letters are behind the boiler`;
const purge = (store, id) => store.mutate('memoryPurge', { ids: [id] }, 'stillHeldBy');

it('purges from snapshots, caches, the log and mirrors, and names the copies that are left', async () => {
  const store = await startMemory({ only: ['web'] });
  const { lab } = store;
  const [{ id }] = await store.save(TEXT);
  await store.save({ text: 'They are in a tin', comments: [id] });
  await lab.ask(`${TEXT} meaning`, { source: 'web' });
  await lab.data('mutation { memorySnapshotTake { name } }');
  const [mirror, edited, exported] = [temporaryFolder(), temporaryFolder(), join(temporaryFolder(), 'all.jsonl')];
  for (const folder of [mirror, edited]) await runCommand(['memory', 'mirror', folder], settingsOf(lab));
  const page = join(
    edited,
    'home',
    readdirSync(join(edited, 'home')).find((name) => name.includes(id)),
  );
  appendFileSync(page, 'Mine.');
  const backup = await backUp(lab);
  expect(filesWith(mirror, WORD)).toHaveLength(3);

  expect((await purge(store, id)).stillHeldBy).toEqual([page, backup]);
  expect([...filesWith(lab.environment.DATA_DIR, WORD), ...filesWith(mirror, WORD)]).toEqual([]);
  expect(JSON.stringify(await lab.get('/cache'))).not.toContain(WORD);
  await store.mutate('memorySnapshotRestore', { name: '2027-03-10' });
  expect(await store.texts('')).toEqual(['They are in a tin']);

  // Commands go by the real clock.
  lab.clock.jump(Date.now() - lab.clock.now());
  const [later] = await store.save('The diary is in the attic');
  await runCommand(['memory', 'export', exported], settingsOf(lab));
  expect((await runCommand(['memory', 'purge', later.id], settingsOf(lab))).stdout).toContain(`  ${exported}\n`);
});

it('names the backups of release 0.1.0, which kept no record of them', async () => {
  const [home, disk] = [temporaryFolder(), temporaryFolder()];
  mkdirSync(join(home, 'data'));
  const store = await startMemory({ settings: { DATA_DIR: join(home, 'data') } });
  const [{ id }] = await store.save(TEXT);
  const dated = (path, days) => utimesSync(path, 0, store.lab.clock.now() / 1000 + days * 86_400);
  function oldBackup(path, days) {
    copyFileSync(packagePath('test/fixtures/stored-data/0.1.0.tar.gz'), path);
    dated(path, days);
    return path;
  }
  const held = [oldBackup(join(home, 'copy.tar.gz'), 1), oldBackup(join(disk, 'monday.tgz'), 1)];
  oldBackup(join(home, 'before-the-memory.tar.gz'), -1);
  for (const [name, bytes] of Object.entries({ 'photos.tar.gz': gzipSync('holiday.jpg'), 'torn.tar.gz': 'x' })) {
    writeFileSync(join(home, name), bytes);
    dated(join(home, name), 1);
  }
  const recent = join(disk, 'new.tar.gz');
  await runCommand(['backup', recent], settingsOf(store.lab));
  expect((await purge(store, id)).stillHeldBy.filter((path) => path !== recent)).toEqual(held);
});

it('brings nothing back by a restore or an import, even once the store is lost, unless asked', async () => {
  const store = await startMemory();
  const { lab } = store;
  const early = await backUp(lab);
  lab.clock.advance(5000);
  const [{ id }] = await store.save(TEXT, 'The stopcock is under the sink');
  await lab.ask(TEXT, { source: 'memory' });
  const [late, lines] = [await backUp(lab), await store.exported()];
  expect((await purge(store, id)).stillHeldBy).toContain(late);
  async function restore(...options) {
    await lab.app.close();
    for (const name of ['memory.db', 'search.db']) rmSync(join(lab.environment.DATA_DIR, name));
    const { stdout } = await runCommand(['restore', ...options], settingsOf(lab));
    await lab.start();
    return stdout;
  }

  expect(await restore(late)).toContain('Left out 1 erased memory');
  expect(await store.texts('')).toEqual(['The stopcock is under the sink']);
  expect(filesWith(lab.environment.DATA_DIR, WORD)).toEqual([]);
  await restore(early);
  await store.mutate('memoryImport', { lines });
  expect(await store.texts('')).toEqual(['The stopcock is under the sink']);
  await restore(late, '--with-erased');
  expect(await store.texts(WORD)).toEqual([TEXT]);
});

it('finishes at the next start a rewrite that was interrupted', async () => {
  const { lab, save } = await startMemory({ serving: true });
  const [{ id }] = await save(TEXT);
  await lab.data('mutation { memorySnapshotTake { name } }');
  const { store } = lab.app.graph.services.use(memory);
  await store.atomically(() => erase(store, id, 'tidy'));
  await lab.app.close();
  expect(filesWith(lab.environment.DATA_DIR, WORD)).toContain('memory.db');
  await lab.start();
  // A write waits for the rewrite that the start began.
  await save('The stopcock is under the sink');
  expect(filesWith(lab.environment.DATA_DIR, WORD)).toEqual([]);
});

it('leaves no cleared question in any file, and no restore brings one back', async () => {
  const lab = await startLab({ only: ['web'] });
  await lab.ask(`${WORD} jam`, { source: 'web' });
  const backup = await backUp(lab);
  await lab.post('/logs/clear', {});
  expect(filesWith(lab.environment.DATA_DIR, WORD)).toEqual([]);
  await lab.app.close();
  expect((await runCommand(['restore', backup], settingsOf(lab))).stdout).toContain('1 cleared question');
  expect(filesWith(lab.environment.DATA_DIR, WORD)).toEqual([]);
});

it('keeps every question off the disk when the log is off, old ones too', async () => {
  const lab = await startLab({ only: ['web'] });
  await lab.ask(`${WORD} jam`, { source: 'web' });
  await lab.restart({ QUERY_LOG_MAX_ROWS: '0' });
  await lab.ask(`${WORD} pie`, { source: 'web' });
  expect((await lab.ask(`${WORD} pie`, { source: 'web' })).cached).toBe(true);
  expect((await lab.data('{ queryLog { query } }')).queryLog).toEqual([]);
  await lab.app.close();
  expect(filesWith(lab.environment.DATA_DIR, WORD)).toEqual([]);
});
