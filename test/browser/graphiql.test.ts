import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { startLab } from '../support/lab.ts';

it('runs a query in GraphiQL with nothing loaded from outside', async () => {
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
});
