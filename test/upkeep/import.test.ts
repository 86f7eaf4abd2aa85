import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { create } from 'tar';
import { expect, it } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { upkeep } from '../../src/upkeep/index.ts';
import { startLab, temporaryFolder, testClock } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';
import { at, FINDING, mnemolisFolder, PATTERN } from './mnemolis-folder.ts';

async function expectEverything(lab) {
  await expect.poll(async () => (await lab.get('/adversarial/flagged')).flagged).toMatchObject([FINDING]);
  expect((await lab.get('/temporal-patterns')).patterns).toMatchObject([PATTERN]);
  expect((await lab.get('/logs')).entries).toMatchObject([
    { query: 'same', timestamp: at('08:00') },
    { query: 'same' },
  ]);
  const { nodes } = (await lab.data('{ changes(hours: 48) { nodes { summary } } }')).changes;
  expect(nodes.map(({ summary }) => summary).sort()).toEqual([
    'Patio Door opened',
    'Plex came back',
    'Plex went down',
    'gate unlocked',
  ]);
}

it('imports a backup, reports what it left out, and adds nothing the second time', async () => {
  const [folder, DATA_DIR] = [mnemolisFolder(), temporaryFolder()];
  const file = join(temporaryFolder(), 'mnemolis-backup.tar.gz');
  await create({ file, cwd: folder, gzip: true }, readdirSync(folder));
  const { stdout } = await runCommand(['import', file], { DATA_DIR });
  expect(stdout).toContain('2 logged questions, 4 changes, 1 pattern, 1 finding');
  expect(stdout).toMatch(/1 malformed row of query_log.*1 snapshot.*cache\.json/s);
  expect((await runCommand(['import', folder], { DATA_DIR })).stdout).toContain(
    '0 logged questions, 0 changes, 0 patterns, 0 findings',
  );
  await expectEverything(await startLab({ only: [], settings: { DATA_DIR } }));
});

it('imports by itself when started on a Mnemolis volume, and leaves the old files alone', async () => {
  const DATA_DIR = mnemolisFolder();
  const contentsOf = (names) => names.map((name) => readFileSync(join(DATA_DIR, name), 'base64'));
  const names = readdirSync(DATA_DIR);
  const before = contentsOf(names);
  const lab = await startLab({ only: [], serving: true, clock: testClock(), settings: { DATA_DIR } });
  await expectEverything(lab);
  await lab.restart();
  await expectEverything(lab);
  expect(contentsOf(names)).toEqual(before);
});

it('imports the rest when one file is damaged, and refuses a folder with none', async () => {
  const folder = mnemolisFolder();
  writeFileSync(join(folder, 'snapshots.db'), Buffer.alloc(4096, 'x'));
  expect((await runCommand(['import', folder])).stdout).toMatch(
    /2 logged questions.*Left out: snapshots in snapshots\.db/s,
  );
  expect(await runCommand(['import', temporaryFolder()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("none of Mnemolis's files"),
  });
});

it('says what the log and the journal will not keep', async () => {
  const lab = await startLab({ only: [], settings: { QUERY_LOG_MAX_ROWS: '1', CHANGES_RETENTION_DAYS: '1' } });
  lab.clock.advance(30 * DAY);
  const report = await lab.app.graph.services.use(upkeep).importFrom(mnemolisFolder());
  expect(report).toContain('Mnemolis: 1 logged question,');
  expect(report).toMatch(/beyond QUERY_LOG_MAX_ROWS.*\d+ changes older than CHANGES_RETENTION_DAYS/s);
});

it('imports a backup that a browser unzipped, or that was packed by hand, and refuses a cut one', async () => {
  const folder = mnemolisFolder();
  const file = join(temporaryFolder(), 'mnemolis backup (2).TAR');
  await create({ file, cwd: dirname(folder), prefix: 'app' }, [basename(folder)]);
  expect((await runCommand(['import', file])).stdout).toContain('2 logged questions, 4 changes, 1 pattern, 1 finding');
  writeFileSync(file, gzipSync(readFileSync(file)).subarray(0, 900));
  expect(await runCommand(['import', file])).toMatchObject({ code: 1, stderr: expect.stringContaining('not a whole') });
});
