import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fixture, startLab, temporaryFolder } from '../support/lab.ts';
import { panel, press, textOf, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

const save = async (lab, ...texts) =>
  (
    await lab.data('mutation ($all: [MemoryInput!]!) { memorySave(memories: $all) { memories { id } } }', {
      all: texts.map((text) => ({ text })),
    })
  ).memorySave.memories.map(({ id }) => id);

it('saves, finds, edits and reverts a memory', async () => {
  const lab = await startLab({ only: [] });
  await save(lab, 'The boiler was serviced in May.');
  const page = await open(`${lab.url}/#/memory`);
  await page.getByLabel('What to remember').fill('The spare key is under the <pot>.');
  await press(page, 'Save');
  await textOf(panel(page, 'Memories')).toMatch(/<pot>.*boiler|boiler.*<pot>/s);
  await page.getByLabel('Search memory').fill('spare keys');
  await textOf(panel(page, 'Memories')).toMatch(/^(?!.*boiler).*spare key/s);

  await press(page, 'Edit');
  await page.getByRole('textbox', { name: 'Text', exact: true }).fill('The spare key is with the neighbours.');
  await press(page, 'Save changes');
  await textOf(panel(page, 'This memory')).toMatch(/neighbours.*Version 2.*Version 1.*<pot>/s);
  await press(page, 'Revert to version 1');
  await textOf(panel(page, 'Memories')).toContain('<pot>');
});

it('keeps the draft, and shows the other text, when someone else edited first', async () => {
  const lab = await startLab({ only: [] });
  const [id] = await save(lab, 'The stopcock is in the cellar.');
  const page = await open(`${lab.url}/#/memory?id=${id}`);
  await press(page, 'Edit');
  await page.getByRole('textbox', { name: 'Text', exact: true }).fill('The stopcock is under the sink.');
  await lab.data(
    `mutation { memoryUpdate(id: "${id}", action: EDIT, version: 1, text: "It is in the shed.") { memory { id } } }`,
  );
  await press(page, 'Save changes');
  await textOf(panel(page, 'This memory')).toContain('It is in the shed.');
  await press(page, 'Save over it');
  await textOf(panel(page, 'This memory')).toMatch(/under the sink.*Version 3/s);
});

it('settles a contradiction', async () => {
  const lab = await startLab({ only: [] });
  const [older, newer] = await save(lab, 'Bins go out on Tuesday.', 'Bins go out on Friday.');
  await lab.data(`mutation { memoryUpdate(id: "${older}", action: CHALLENGE, rival: "${newer}") { memory { id } } }`);
  const page = await open(`${lab.url}/#/memory`);
  await press(page, 'Keep this: Bins go out on Friday.');
  await panel(page, 'To settle').waitFor({ state: 'detached' });
  expect(await lab.data(`{ older: memory(id: "${older}") { state } newer: memory(id: "${newer}") { state } }`)).toEqual(
    {
      older: { state: 'SUPERSEDED' },
      newer: { state: 'CURRENT' },
    },
  );
});

it('keeps the keyboard’s place in opening, changing and closing a memory', async () => {
  const lab = await startLab({ only: [] });
  await save(lab, 'The boiler was serviced in May.', 'The stopcock is in the cellar.');
  const page = await open(`${lab.url}/#/memory`);
  const focused = () => textOf(page.locator(':focus'));
  await page.getByRole('link', { name: /stopcock/ }).press('Enter');
  await focused().toMatch(/^This memory.*Version 1/is);
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await focused().toBe('Unpin');
  await page.getByRole('button', { name: 'Close' }).press('Enter');
  await focused().toBe('The stopcock is in the cellar.');
});

it('imports a folder and an export, and says which shapes it reads', async () => {
  const lab = await startLab({ only: [] });
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'media.md'), '# Media\nJellyfin needs the GPU.');
  const page = await open(`${lab.url}/#/memory`);
  await page.getByLabel('Folder to import').setInputFiles(folder);
  await textOf(panel(page, 'Import')).toContain('Imported 1 note');
  const upload = (name, text) =>
    page.getByLabel('Files to import').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await upload('conversations.json', fixture('chats/chatgpt.json'));
  await textOf(panel(page, 'Import')).toContain('Imported 2 turns');
  await upload('list.csv', 'a,b');
  await textOf(panel(page, 'Import')).toMatch(/list.csv was not imported.*These are read/s);
  await page.getByLabel('Search memory').fill('jelly');
  await textOf(panel(page, 'Memories')).toMatch(/^(?!.*starter).*Jellyfin needs/s);
});

it('lets one note replace another, reverts a title, and shelves what is quarantined', async () => {
  const lab = await startLab({ only: [] });
  const [, id] = await save(lab, 'The vet is open on Saturday.', 'The vet is not open on Saturday.');
  const page = await open(`${lab.url}/#/memory?id=${id}`);
  await press(page, 'This replaces it: The vet is open on Saturday.');
  await panel(page, 'To settle').waitFor({ state: 'detached' });
  await textOf(panel(page, 'This memory')).not.toContain('Contested by');
  await press(page, 'Edit');
  await page.getByRole('textbox', { name: 'Title', exact: true }).fill('Vet');
  await press(page, 'Save changes');
  await textOf(panel(page, 'This memory')).toContain('No title');
  await press(page, 'Revert to version 1');
  await textOf(panel(page, 'This memory')).toContain('Title: Vet');

  await lab.data(`mutation { memoryQuarantine(id: "${id}") { memory { id } } }`);
  await page.goto(`${lab.url}/#/memory?shelf=quarantine`);
  await textOf(panel(page, 'Memories')).toContain('not open on Saturday');
});
