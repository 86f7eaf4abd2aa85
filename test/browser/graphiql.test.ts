import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { startLab } from '../support/lab.ts';

it('runs a query in GraphiQL with nothing loaded from outside, and stores no key', async () => {
  const lab = await startLab();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const outside = [];
  await page.route(
    (url) => url.protocol.startsWith('http') && url.origin !== lab.url,
    (route) => outside.push(route.request().url()) && route.abort(),
  );
  await page.goto(`${lab.url}/graphql`);
  await page.locator('.graphiql-execute-button').click();
  await expect.poll(() => page.locator('.result-window').innerText()).toContain('Jellyfin');
  expect(outside).toEqual([]);

  await page.getByRole('button', { name: 'Headers', exact: true }).click();
  await page.locator('.graphiql-editor-tool .monaco-editor:visible').click();
  await page.keyboard.insertText('{"x-api-key": "hunter2"}');
  await expect.poll(() => page.locator('.graphiql-editor-tool').innerText()).toContain('hunter2');
  // Editors are stored after a pause, so a later edit shows when that has happened.
  await page.locator('.graphiql-query-editor .monaco-editor').click();
  await page.keyboard.insertText('# later');
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  await expect.poll(stored).toContain('# later');
  expect(await stored()).not.toContain('hunter2');
});
