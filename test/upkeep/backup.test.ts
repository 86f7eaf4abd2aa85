import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { create, extract } from 'tar';
import { expect, it } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { unpackVerified } from '../../src/upkeep/archive.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';
import { runCommand, startProcess } from '../support/process.ts';

const remember = (lab, text) =>
  lab.data('mutation ($text: String!) { memorySave(memories: [{ text: $text }]) { memories { id } } }', { text });
const recall = async (lab, query) => (await lab.ask(query, { source: 'memory' })).text;

async function download(lab) {
  const reply = await lab.request('/backup');
  const file = join(temporaryFolder(), 'backup.tar.gz');
  expect(reply.headers.get('content-type')).toBe('application/gzip');
  writeFileSync(file, Buffer.from(await reply.arrayBuffer()));
  return file;
}

it('restores a backup taken under load to the same answers, and keeps what it replaces', async () => {
  const lab = await startLab({ only: ['web'] });
  await remember(lab, 'The spare key is under the blue pot.');
  const before = [await recall(lab, 'spare key'), (await lab.ask('usb hubs', { source: 'web' })).text];
  let loading = true;
  const load = (async () => {
    for (let count = 0; loading && count < 400; count++)
      await Promise.all([remember(lab, `Filler number ${count}`), lab.ask(`x${count}`, { source: 'memory' })]);
  })();
  const file = await download(lab);
  loading = false;
  await load;
  await remember(lab, 'The boiler was serviced afterwards.');
  await lab.app.close();

  const { DATA_DIR } = lab.environment;
  expect(await runCommand(['restore', file], { DATA_DIR })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('replaced-'),
  });
  await lab.web.fail('refused');
  await lab.start();
  expect([await recall(lab, 'spare key'), (await lab.ask('usb hubs', { source: 'web' })).text]).toEqual(before);
  expect(await recall(lab, 'boiler')).not.toContain('afterwards');
  await lab.restart({
    DATA_DIR: join(
      DATA_DIR,
      readdirSync(DATA_DIR).find((name) => name.startsWith('replaced-')),
    ),
  });
  expect(await recall(lab, 'boiler')).toContain('afterwards');
});

it('gives a whole archive to each of several downloads at once', async () => {
  const lab = await startLab({ only: [] });
  const files = await Promise.all([download(lab), download(lab), download(lab)]);
  for (const file of files) expect((await unpackVerified(file, temporaryFolder())).files['memory.db']).toBeDefined();
  const { paths } = await lab.get('/openapi.json');
  expect(paths['/backup'].get.responses[200].content).toEqual({ 'application/gzip': {} });
});

it('refuses an archive that is cut short or altered, and touches nothing', async () => {
  const lab = await startLab({ only: [] });
  const file = await download(lab);
  const [unpacked, DATA_DIR] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(join(DATA_DIR, 'memory.db'), 'precious');
  await extract({ file, cwd: unpacked });
  writeFileSync(join(unpacked, 'search.db'), 'tampered');
  await create({ file: `${file}.altered`, cwd: unpacked, gzip: true }, readdirSync(unpacked));
  writeFileSync(`${file}.short`, readFileSync(file).subarray(0, 2000));
  for (const [suffix, words] of [
    ['.altered', 'search.db is missing or was altered'],
    ['.short', 'not a whole .tar.gz'],
    ['.absent', 'there is no file'],
  ]) {
    expect(await runCommand(['restore', file + suffix], { DATA_DIR })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
  }
  expect(readFileSync(join(DATA_DIR, 'memory.db'), 'utf8')).toBe('precious');
});

it('backs up beside a running server, but neither restores nor serves on its folder', async () => {
  const settings = { DATA_DIR: temporaryFolder() };
  const file = join(temporaryFolder(), 'b.tar.gz');
  const server = await startProcess(['serve'], settings);
  expect((await runCommand(['backup', file], settings)).code).toBe(0);
  for (const args of [['restore', file], ['serve']]) {
    expect(await runCommand(args, settings)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already running'),
    });
  }
  server.child.kill('SIGKILL');
  await server.exited;
  expect((await runCommand(['restore', file], settings)).code).toBe(0);
});

it('backs up into a folder, over an archive only on request, and never over another file', async () => {
  const { DATA_DIR } = (await startLab({ only: [] })).environment;
  const folder = temporaryFolder();
  expect((await runCommand(['backup', folder], { DATA_DIR })).code).toBe(0);
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/^hearthgraph-.*\.tar\.gz$/)]);
  const file = join(folder, readdirSync(folder)[0]);
  writeFileSync(file, 'older');
  expect((await runCommand(['backup', file], { DATA_DIR })).stderr).toContain('add --replace');
  expect(readFileSync(file, 'utf8')).toBe('older');
  expect((await runCommand(['backup', file, '--replace'], { DATA_DIR })).code).toBe(0);
  expect(readFileSync(file, 'utf8')).not.toBe('older');
  expect(await runCommand(['backup', join(DATA_DIR, 'memory.db'), '--replace'], { DATA_DIR })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is not an archive'),
  });
});

it('rotates backups', async () => {
  const lab = await startLab({ only: [] });
  for (let count = 0; count < 4; count++) {
    lab.clock.advance(DAY);
    await lab.data('mutation { backupCreate { name } }');
  }
  expect((await lab.data('{ backups { name } }')).backups.map(({ name }) => /\d{8}/.exec(name)[0])).toEqual([
    '20270314',
    '20270313',
    '20270312',
  ]);
});

it('refuses a database from a newer release, and a damaged one, and leaves both as they are', async () => {
  const lab = await startLab({ only: [] });
  const path = join(lab.environment.DATA_DIR, 'changes.db');
  await lab.app.close();
  const database = new Sqlite(path);
  database.exec("insert into __drizzle_migrations (hash, created_at) values ('future', 9e15)");
  database.close();
  for (const [content, words] of [
    [readFileSync(path), 'newer Hearthgraph'],
    [Buffer.alloc(8192, 'x'), 'is damaged'],
  ]) {
    writeFileSync(path, content);
    await expect(lab.start()).rejects.toThrow(words);
    expect(readFileSync(path).equals(content)).toBe(true);
  }
});

it('sets a damaged cache aside, and starts', async () => {
  const DATA_DIR = join(temporaryFolder(), 'data');
  mkdirSync(DATA_DIR);
  writeFileSync(join(DATA_DIR, 'search.db'), Buffer.alloc(8192, 'x'));
  const lab = await startLab({ only: ['web'], settings: { DATA_DIR } });
  expect((await lab.ask('usb hubs', { source: 'web' })).success).toBe(true);
  expect(readdirSync(DATA_DIR).some((name) => name.startsWith('search.db.damaged-'))).toBe(true);
});

it('says that the disk is full, keeps answering, and loses nothing that it had', async () => {
  const lab = await startLab({ only: ['web'] });
  await remember(lab, 'The spare key is under the blue pot.');
  for (const name of ['memory', 'search']) lab.app.platform.storage.open(name).$client.pragma('max_page_count = 1');
  await expect(remember(lab, Array.from({ length: 4000 }, (_, index) => `w${index}`).join(' '))).rejects.toThrow(
    'The disk is full',
  );
  expect((await lab.ask('usb hubs', { source: 'web' })).success).toBe(true);
  expect(await recall(lab, 'spare key')).toContain('blue pot');
});
