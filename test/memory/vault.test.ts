import { mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readPage } from '../../src/formats/notes/markdown.ts';
import { plainText } from '../../src/memory/writing/sections.ts';
import { DAY } from '../../src/platform/clock.ts';
import { temporaryFolder } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';
import { settingsOf } from '../upkeep/support.ts';
import { startMemory } from './support.ts';

const CHIMNEY = '---\ntags:\n  - house\n---\n\n# Chimney\n\nSwept by [[Ash and Sons]]. The brushes are in the loft.\n';
const RUNBOOK = `---
title: NAS runbook
date: 2026-03-01
ip: 10.0.0.5
---
The NAS holds the photos. #storage

## Replacing a disk
1. Take the disk **offline**
2. Swap it, in bay ~~two~~ three

\`\`\`sh
# not a heading
zpool replace tank sda
\`\`\`

## Backups
%% Perhaps weekly? %%
Backups go to the [[Shed Pi|Pi in the shed]] every night.
`;

async function startVault(files, options) {
  const memory = await startMemory(options);
  const folder = join(temporaryFolder(), 'Vault');
  function write(changes, root = folder) {
    for (const [path, text] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  }
  write(files);
  async function importing(path = folder, ...rest) {
    const { stdout, stderr } = await runCommand(['memory', 'import', path, ...rest], settingsOf(memory.lab));
    return (stdout + stderr).trim().split('\n');
  }
  const note = async (words) => (await memory.recall(words)).nodes[0]?.memory;
  const ask = async (query) =>
    (await memory.lab.data('query ($query: String!) { search(query: $query) { speech } }', { query })).search.speech;
  return { ...memory, folder, write, importing, note, ask };
}

describe('a folder of Markdown', { timeout: 120_000 }, () => {
  it('is imported with titles, tags and dates, and answers quote the section that fits', async () => {
    const files = {
      'chimney.md': CHIMNEY,
      'lab/nas.md': RUNBOOK,
      'blank.md': '',
      'plan.png': 'x',
      '.obsidian/app.json': '{}',
    };
    const { folder, importing, note, get, ask } = await startVault(files);
    utimesSync(join(folder, 'chimney.md'), new Date('2026-10-20T12:00Z'), new Date('2026-10-20T12:00Z'));
    expect(await importing()).toEqual([
      'Imported 2 notes; 0 were here already.',
      'Left out .obsidian. It is hidden, or belongs to a program.',
      'Left out blank.md. It is empty.',
      'Left out plan.png. It is not Markdown.',
    ]);
    expect(await get((await note('brushes')).id, 'title tags occurredAt')).toEqual({
      title: 'Chimney',
      tags: ['house'],
      occurredAt: '2026-10-20T12:00:00.000Z',
    });
    expect(await get((await note('photos')).id, 'title tags')).toEqual({ title: 'NAS runbook', tags: ['storage'] });
    expect(await ask('where are the chimney brushes')).toBe(
      'Noted on 20 October 2026: Chimney: Swept by Ash and Sons. The brushes are in the loft.',
    );
    expect(await ask('where do the NAS backups go')).toMatch(
      /^Noted on .* 2026: NAS runbook, Backups: Backups go to the Pi in the shed every night\.$/,
    );
    expect(await ask('how do I replace a disk in the NAS')).toMatch(
      /Replacing a disk: 1\. Take the disk offline; 2\. Swap it, in bay three.*zpool replace tank sda\.$/,
    );
    expect(await ask('what do my notes say about swapping backups')).toMatch(/does not mention/);
  });

  it('follows edits, renames and deletions, and never overwrites what was done here', async () => {
    const files = {
      'a.md': 'Apples keep a month',
      'b.md': 'Beans need poles',
      'c.md': 'Chard bolts',
      'd.md': 'Dill seeds itself',
      'e.md': 'Endive is bitter',
    };
    const { folder, write, importing, note, get, update, texts } = await startVault(files);
    await importing();
    const [apples, beans, chard, dill, endive] = await Promise.all(
      ['apples', 'beans', 'chard', 'dill', 'endive'].map(note),
    );
    await update(beans.id, 'EDIT', { version: 1, text: 'Beans need canes' });
    await update(endive.id, 'FORGET');
    write({ 'a.md': 'Apples keep all winter', 'b.md': 'Beans need string', 'e.md': 'Endive is sweet' });
    rmSync(join(folder, 'c.md'));
    renameSync(join(folder, 'd.md'), join(folder, 'herbs.md'));
    expect(await importing()).toEqual([
      'Imported 0 notes, updated 1, followed 1 to a new name; 0 were here already.',
      `Left out b.md: it has changed, but its note ${beans.id} was edited here, and stays. To follow the file again, revert the note to version 1.`,
      'Left out e.md: its note is trashed here. Restore it to follow the file again.',
      `c.md was deleted or emptied. Its note stays until you forget it: ${chard.id}`,
    ]);
    expect((await get(apples.id, 'history { text }')).history).toEqual([
      { text: 'Apples keep all winter' },
      { text: 'Apples keep a month' },
    ]);
    expect(await get(dill.id, 'title sourceRef')).toEqual({ title: 'herbs', sourceRef: 'markdown:Vault/herbs.md' });
    expect((await texts('')).sort()).toEqual([
      'Apples keep all winter',
      'Beans need canes',
      'Chard bolts',
      'Dill seeds itself',
    ]);
    await update(beans.id, 'REVERT', { toVersion: 1 });
    expect(await importing(join(folder, 'b.md'))).toEqual(['Imported 0 notes, updated 1; 0 were here already.']);
    expect((await get(beans.id)).text).toBe('Beans need string');
  });

  it('brings back what was purged only when asked to, and is not confused with another of its name', async () => {
    const { folder, write, importing, note, mutate, texts } = await startVault({
      'diary.md': 'I lost the ring',
      'README.md': 'Ours',
    });
    await importing();
    await mutate('memoryPurge', { ids: [(await note('ring')).id] });
    write({ 'copy.md': 'I lost the ring', 'diary.md': 'I lost the ring, twice' });
    expect((await importing())[1]).toMatch(/^Left out copy.md and diary.md: it was erased here/);
    const other = join(temporaryFolder(), 'Vault');
    write({ 'README.md': 'Theirs' }, other);
    await importing(other);
    expect((await texts('')).sort()).toEqual(['Ours', 'Theirs']);
    expect((await importing(folder, '--with-erased'))[0]).toBe('Imported 2 notes; 1 were here already.');
  });

  it('may hold a file that is too long for one note', async () => {
    const long = (count) =>
      Array.from({ length: count }, (_, at) => `## Shelf s${at}\n${'Jars and tins. '.repeat(200)}\n`).join('');
    const { write, importing, texts } = await startVault({ 'stores.md': long(25) });
    await importing();
    expect((await texts('')).reverse().join('').replace(/\s+/g, ' ').trim()).toBe(long(25).replace(/\s+/g, ' ').trim());
    write({ 'stores.md': long(2) });
    await importing();
    expect(await texts('')).toEqual([long(2).trim()]);
    write({ 'stores.md': long(25) });
    await importing();
    expect((await texts('')).filter((text) => text.includes('Shelf s24'))).toHaveLength(1);
  });
});

describe('a page', () => {
  it('has its tables read by the row, with the names of the columns', () => {
    expect(plainText('| Host | VLAN |\n|:--|--:|\n| [[nas\\|NAS]] | 10 |\n| `a|b` | |\n\nAsk first.')).toBe(
      'Host: NAS, VLAN: 10;\nHost: a|b\nAsk first.',
    );
  });

  const read = (text, name = 'note') => readPage(text, name, 'UTC');

  it('has its tags however they are written, and none from code or colours', () => {
    for (const tags of [
      'tags: [house, Roof]',
      'Tags: house, roof',
      'tags: #house #roof',
      'tags:\n  - house\n  - "#roof"',
    ])
      expect(read(`---\n${tags}\n---\nPaint it #33aa55, see #12 and \`#this\``).tags).toEqual(['house', 'roof']);
  });

  it('is dated by its properties or its name, and never by a guess', () => {
    for (const page of [
      read('---\ncreated: March 2nd, 2026\n---\nA'),
      read('---\r\ndate: "2026-03-02"\r\n---\r\nA'),
      read('A', '2026-03-02 Monday'),
    ])
      expect(page).toMatchObject({ date: '2026-03-02T00:00:00.000Z', parts: ['A'] });
    expect(read('---\ndate: 01/02/2026\n---\nA')).toMatchObject({
      date: undefined,
      parts: ['date: 01/02/2026\n\nA'],
      remarks: [expect.stringContaining('unclear')],
    });
  });

  it('loses no property, even of front matter that is not YAML', () => {
    expect(read('---\nfirmware: 1.10\naliases: [Big box, Tank]\n---\nA').parts).toEqual([
      'firmware: 1.10\naliases: Big box, Tank\n\nA',
    ]);
    expect(read('---\ntitle: a: b: [\n---\nA')).toMatchObject({
      parts: ['---\ntitle: a: b: [\n---\nA'],
      remarks: [expect.stringContaining('not YAML')],
    });
  });
});

it('keeps apart two vaults that are known only by one name, and follows the edits of each', async () => {
  const { importing, write, folder, recall } = await startVault({});
  const zip = join(temporaryFolder(), 'Vault.zip');
  const upload = (files) => {
    writeFileSync(zip, zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))));
    return importing(zip);
  };
  const shared = { 'Welcome.md': 'This is your new vault.', 'Template.md': 'Date, place and outcome.' };
  const house = { ...shared, 'index.md': 'The stopcock is under the sink.', 'Chimney.md': CHIMNEY, 'NAS.md': RUNBOOK };
  const club = {
    ...shared,
    'index.md': 'Rehearsals start at seven.',
    'Fees.md': 'Members pay 40 a term.',
    'Hall.md': 'Ann has a key.',
  };
  const apart = 'They are filed under Vault (2), apart from the other folder of that name.';
  await upload(house);
  expect(await upload(club)).toEqual(['Imported 5 notes; 0 were here already.', apart]);
  expect(await upload({ ...club, 'index.md': 'Rehearsals start at eight.' })).toEqual([
    'Imported 0 notes, updated 1; 4 were here already.',
    apart,
    expect.stringContaining('Taken for edits: index.md.'),
  ]);
  const { 'NAS.md': _, ...smaller } = house;
  expect(await upload({ ...smaller, 'index.md': 'The stopcock is under the stairs.' })).toEqual([
    'Imported 0 notes, updated 1; 3 were here already.',
    expect.stringContaining('Taken for edits: index.md.'),
    expect.stringContaining('NAS.md was deleted'),
  ]);
  write({ 'index.md': 'Tomatoes go out in May.' });
  expect(await importing(folder)).toEqual(['Imported 1 note; 0 were here already.']);
  const { nodes } = await recall('stopcock rehearsals tomatoes');
  expect(nodes.map(({ memory }) => memory.text).sort()).toEqual([
    'Rehearsals start at eight.',
    'The stopcock is under the stairs.',
    'Tomatoes go out in May.',
  ]);
});

it('overwrites no note when a near-copy of a vault has its name', async () => {
  const shared = { 'Chimney.md': CHIMNEY, 'NAS.md': RUNBOOK, 'Template.md': 'Date, place and outcome.' };
  const flat = { ...shared, 'Water.md': 'The stopcock is under the sink.', 'index.md': 'Rehearsals start at seven.' };
  const cottage = { ...shared, 'Water.md': 'The stopcock is under the stairs.', 'index.md': 'Tomatoes go out in May.' };
  const { importing, write, recall } = await startVault({});
  async function importAndUnplug(files, savedAt) {
    const root = join(temporaryFolder(), 'Vault');
    write(files, root);
    for (const path of Object.keys(files)) utimesSync(join(root, path), 0, (savedAt[path] ?? lastWeek) / 1000);
    const report = await importing(root);
    rmSync(root, { recursive: true });
    return report;
  }
  // Commands go by the real clock.
  const [lastWeek, tomorrow] = [Date.now() - 7 * DAY, Date.now() + DAY];
  const texts = async () =>
    (await recall('stopcock rehearsals tomatoes')).nodes.map(({ memory }) => memory.text).sort();
  const all = [flat, cottage].flatMap((files) => [files['Water.md'], files['index.md']]).sort();

  await importAndUnplug(flat, {});
  expect((await importAndUnplug(cottage, { 'index.md': tomorrow })).join('\n')).toMatch(
    /^Imported 2 notes;.*stays too/s,
  );
  expect(await texts()).toEqual(all);
  await importAndUnplug(flat, {});
  expect(await texts()).toEqual(all);
});
