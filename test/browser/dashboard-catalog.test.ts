import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';
import { panel, press, textOf, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

const DESCRIPTION = JSON.stringify({
  openapi: '3.0.0',
  info: { title: 'Pond', version: '1' },
  paths: { '/fish/feed': { post: { summary: 'Feed the goldfish', responses: { 204: { description: 'Fed' } } } } },
});

it('refuses a broken file, adds a UTF-16 one, finds its operation and shows the template', async () => {
  const lab = await startLab({ only: [] });
  const page = await open(`${lab.url}/#/catalog`);
  async function add(buffer, button = 'Add') {
    await page
      .getByLabel('Its OpenAPI description')
      .setInputFiles({ name: 'pond.json', mimeType: 'application/json', buffer });
    await press(page, button);
  }
  await page.getByLabel('Name', { exact: true }).fill('pond');
  await press(page, 'Add');
  await textOf(panel(page, 'Add an API')).toContain('Choose a file, or give an address.');
  await add(Buffer.from(DESCRIPTION.slice(0, 40)));
  await textOf(panel(page, 'Add an API').locator('.notice')).toContain('pond');
  await add(Buffer.from(`\uFEFF${DESCRIPTION}`, 'utf16le'));
  await textOf(panel(page, 'Indexed')).toMatch(/pond.*1 callable/s);

  await page.getByLabel('Name', { exact: true }).fill('pond');
  await add(Buffer.from('{'), 'Replace pond');
  await textOf(panel(page, 'Add an API')).toContain('The last good index stays');
  expect((await lab.data('{ catalogSources { error } }')).catalogSources.filter(({ error }) => error)).toEqual([]);

  await page.getByLabel('Search the catalog').fill('feeding goldfish');
  await page.getByRole('link', { name: 'POST /fish/feed' }).click();
  await textOf(panel(page, 'This callable')).toMatch(/Template.*\/fish\/feed.*Inputs and results.*goldfish/s);
});
