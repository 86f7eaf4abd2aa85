import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memory } from '../../src/memory/index.ts';
import { DAY } from '../../src/platform/clock.ts';
import { clientOf, temporaryFolder } from '../support/lab.ts';
import { startProcess } from '../support/process.ts';
import { filesHolding, memoryOf, refusalOf, startMemory, startModel } from './support.ts';

const IMPORT = 'mutation ($lines: [String!]!) { memoryImport(lines: $lines) { added userErrors { message } } }';

describe('the nightly tidy', () => {
  it('expires, archives, empties old trash, and lists duplicates and stale memories', async () => {
    const { lab, save, update, runJob, get, texts, reviews, mutate } = await startMemory({
      settings: { MEMORY_ARCHIVE_AFTER_DAYS: '100' },
    });
    const [expiring, old, trashed, stale, , twin, pinned, lately] = await save(
      { text: 'The skip is here', expiresAt: '2027-04-01T00:00:00Z' },
      { text: 'Good morning', kind: 'EPISODE' },
      'quokka7x',
      { text: 'The dentist is on Mill Lane', kind: 'FACT' },
      'The backup of the photo library runs at 3 every night',
      'The backup of the photo library runs at 3 every single night',
      { text: 'Good night', kind: 'EPISODE', pinned: true },
      'Thrown out lately',
    );
    await update(trashed.id, 'FORGET');
    lab.clock.advance(200 * DAY);
    await update(lately.id, 'FORGET');
    expect(await texts('skip')).toEqual([]);
    const states = () =>
      Promise.all([expiring, old, trashed, pinned, lately].map(async ({ id }) => (await get(id)).state));

    const preview = await runJob('TIDY', true);
    expect([await states(), await reviews()]).toEqual([['CURRENT', 'CURRENT', 'TRASHED', 'CURRENT', 'TRASHED'], []]);
    const run = await runJob('TIDY');
    expect(run.effects).toEqual(preview.effects);
    expect(await states()).toEqual(['ARCHIVED', 'ARCHIVED', 'ERASED', 'CURRENT', 'TRASHED']);
    expect(await reviews()).toMatchObject([
      { kind: 'DUPLICATE', memory: { id: twin.id } },
      { kind: 'STALE', memory: { id: stale.id } },
    ]);
    expect(filesHolding(lab.environment.DATA_DIR, 'okka')).toEqual([]);
    expect((await runJob('TIDY')).effects).toEqual([]);

    await mutate('memoryUndoRun', { id: run.id });
    expect([await states(), await reviews(), await texts('skip')]).toEqual([
      ['CURRENT', 'CURRENT', 'ERASED', 'CURRENT', 'TRASHED'],
      [],
      ['The skip is here'],
    ]);
  }, 60_000);
});

describe('snapshots', () => {
  const take = (lab) => lab.data('mutation { memorySnapshotTake { name } }');

  it('restores the store, apart from what was purged, and can restore what it replaced', async () => {
    const { lab, save, mutate, texts, update } = await startMemory();
    const [kept, purged] = await save('Kept note', 'Purged note');
    await take(lab);
    await update(kept.id, 'EDIT', { version: 1, text: 'Spoilt note' });
    await mutate('memoryPurge', { ids: [purged.id] });
    await save('Later note');
    await mutate('memorySnapshotRestore', { name: '2027-03-10' });
    expect(await texts('note')).toEqual(['Kept note']);
    await mutate('memorySnapshotRestore', { name: '2027-03-10-before-restore' });
    expect((await texts('note')).sort()).toEqual(['Later note', 'Spoilt note']);
  }, 30_000);

  it('keeps the first of a day through any number of later ones', async () => {
    const { lab, save, mutate, texts, query } = await startMemory();
    await save('Morning note');
    await take(lab);
    await save('Evening note');
    for (let count = 0; count < 8; count++) await take(lab);
    const names = (await query('memorySnapshots', {}, 'name')).map(({ name }) => name.slice(8));
    expect(names).toEqual([...[9, 8, 7, 6, 5, 4, 3].map((number) => `10-${number}`), '10']);
    await mutate('memorySnapshotRestore', { name: '2027-03-10' });
    expect(await texts('note')).toEqual(['Morning note']);
  });

  it('keeps what each restore of a day replaced', async () => {
    const { lab, save, mutate, texts } = await startMemory();
    await take(lab);
    await save('Only in the present');
    for (const name of ['2027-03-10', '2027-03-10', '2027-03-10-before-restore'])
      expect(refusalOf(await mutate('memorySnapshotRestore', { name }))).toBeUndefined();
    expect(await texts(null)).toEqual(['Only in the present']);
  });

  it('holds a save back until a restore has ended, and embeds what it brought', async () => {
    const model = await startModel();
    const { lab, save, texts, runJob } = await startMemory({ settings: { EMBEDDING_URL: model.url } });
    await save('Old note');
    await runJob('EMBED');
    await take(lab);
    const restored = lab.app.graph.services.use(memory).storeFile.restore('2027-03-10');
    await Promise.all([restored, save('New note')]);
    expect((await texts('note')).sort()).toEqual(['New note', 'Old note']);
    expect((await runJob('EMBED')).effects).toHaveLength(2);
  });

  it('says that a restore was cut short by a stop, and keeps the store whole', async () => {
    const { lab, save, texts } = await startMemory();
    await take(lab);
    await save('Still here');
    const { storeFile, store } = lab.app.graph.services.use(memory);
    const stopped = store.inTurn(() => void lab.app.graph.services.stop());
    await expect(storeFile.restore('2027-03-10')).rejects.toMatchObject({ code: 'UNREACHABLE' });
    await stopped;
    await lab.app.close();
    await lab.start();
    expect(await texts(null)).toEqual(['Still here']);
  });

  it('keeps seven, and changes nothing for a damaged or unknown one', async () => {
    const { lab, save, query, mutate, texts } = await startMemory();
    await save('Still here');
    mkdirSync(join(lab.environment.DATA_DIR, 'memory-snapshots'));
    for (let day = 1; day <= 8; day++)
      writeFileSync(
        join(lab.environment.DATA_DIR, `memory-snapshots/2027-03-0${day}.db`),
        'Not a database. '.repeat(50),
      );
    await take(lab);
    expect((await query('memorySnapshots', {}, 'name')).map(({ name }) => name.slice(-2))).toEqual([
      '10',
      '08',
      '07',
      '06',
      '05',
      '04',
      '03',
    ]);
    expect(refusalOf(await mutate('memorySnapshotRestore', { name: '2027-03-08' }))).toMatch(/nothing was changed/);
    expect(refusalOf(await mutate('memorySnapshotRestore', { name: '../memory' }))).toMatch(/no such snapshot/);
    expect(await texts('here')).toEqual(['Still here']);
  }, 30_000);
});

describe('export and import', () => {
  const rowsOf = (lab) => {
    const db = lab.app.platform.storage.open('memory').$client;
    const all = (table) => db.prepare(`select * from ${table}`).all();
    return [
      all('memories'),
      all('versions').map((row) => ({ ...row, snapshot: JSON.parse(row.snapshot) })),
      all('links'),
      all('reviews'),
    ];
  };

  it('loses nothing, and adds nothing the second time', async () => {
    const [from, to] = [await startMemory(), await startMemory()];
    const [note, rival, turn, flagged, trashed] = await from.save(
      {
        text: ' Line\r\n\u2028"two" 🔥\0 ',
        title: 'Odd',
        tags: ['a', 'b'],
        pinned: true,
        expiresAt: '2030-01-01',
        about: [{ type: 'Monitor', id: '3' }],
      },
      { text: 'A fact', kind: 'FACT', subject: 's', predicate: 'p', object: 'o', singleValued: true, sourceRef: 'ref' },
      { text: 'A turn', kind: 'EPISODE', speaker: 'Ann', thread: 't', position: 0 },
      'password=swordfish',
      { text: 'x is y', kind: 'TERM', context: 'maths', namespace: 'school' },
      ...Array.from({ length: 600 }, (_, index) => `Filler ${index}`),
    );
    from.lab.clock.advance(DAY);
    await from.update(note.id, 'APPEND', { version: 1, text: 'More', reason: 'Why not' });
    await from.update(note.id, 'CONFIRM');
    await from.update(note.id, 'CHALLENGE', { rival: rival.id });
    await from.update(trashed.id, 'FORGET');
    await from.mutate('memoryQuarantine', { id: flagged.id });
    await from.mutate('memoryPurge', { ids: [turn.id] });
    const lines = await from.exported();
    for (const added of [605, 0])
      expect((await to.lab.data(IMPORT, { lines })).memoryImport).toEqual({ added, userErrors: [] });
    expect(rowsOf(to.lab)).toEqual(rowsOf(from.lab));
    expect(await to.recall('more odd')).toEqual({
      ...(await from.recall('more odd')),
      nodes: [expect.objectContaining({ memory: await from.get(note.id) })],
    });
  }, 30_000);

  it('reads times as other tools rewrite them', async () => {
    const [from, to] = [await startMemory(), await startMemory()];
    await from.save('One');
    const [line] = await from.exported();
    await to.lab.data(IMPORT, { lines: [line.replaceAll('T10:00:00.000Z', ' 11:00:00+0100')] });
    expect(await to.exported()).toEqual([line]);
  });

  it('names a bad line, and imports none', async () => {
    const [from, to] = [await startMemory(), await startMemory()];
    await from.save('One');
    const [line] = await from.exported();
    const { memoryImport } = await to.lab.data(IMPORT, { lines: [line, line.replace('NOTE', 'POEM')] });
    expect([refusalOf(memoryImport), await to.texts(null)]).toEqual([expect.stringMatching(/^Line 2: `kind`/), []]);
  });
});

it('keeps every acknowledged save through kill -9', async () => {
  const folder = temporaryFolder();
  const server = await startProcess(['serve'], {}, folder);
  const { save } = memoryOf(clientOf(server.url));
  const acknowledged = [];
  const write = async (writer) => {
    for (let count = 0; ; count++) {
      acknowledged.push(...(await save(`Writer ${writer} says ${count}`)));
      if (acknowledged.length >= 30) server.child.kill('SIGKILL');
    }
  };
  await Promise.allSettled([1, 2, 3].map(write));
  await server.exited;
  const { texts } = memoryOf(clientOf((await startProcess(['serve'], {}, folder)).url));
  expect(acknowledged.length).toBeGreaterThanOrEqual(30);
  expect(await texts('writer', { first: 100 })).toEqual(expect.arrayContaining(acknowledged.map(({ text }) => text)));
}, 60_000);

it('keeps none of a batch that kill -9 cuts short', async () => {
  const folder = temporaryFolder();
  const settings = { DATA_DIR: folder };
  const server = await startProcess(['serve'], settings);
  const { save } = memoryOf(clientOf(server.url));
  await save('Before');
  const logSize = () => statSync(join(folder, 'memory.db-wal')).size;
  const before = logSize();
  const saving = save(...Array.from({ length: 10_000 }, (_, index) => `Note ${index} ${'goes on '.repeat(200)}`));
  // Its first pages reach the log long before its last.
  await expect.poll(logSize, { interval: 5 }).toBeGreaterThan(before);
  server.child.kill('SIGKILL');
  await expect(saving).rejects.toThrow();
  await server.exited;
  expect(await memoryOf(clientOf((await startProcess(['serve'], settings)).url)).texts(null)).toEqual(['Before']);
});
