import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';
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
