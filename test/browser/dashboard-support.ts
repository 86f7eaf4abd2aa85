import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { systemClock } from '../../src/platform/clock.ts';
import { launchBrowser } from '../support/browser.ts';
import { startLab } from '../support/lab.ts';

/** A lab on the browser's clock that follows its backends' pushes. */
export async function startLiveLab(options = {}) {
  const lab = await startLab({
    clock: systemClock,
    serving: true,
    only: ['ha', 'uptime', 'forecast', 'news'],
    ...options,
  });
  await lab.data('mutation { snapshotsTrigger { source } }');
  return lab;
}

export const textOf = (locator) => expect.poll(async () => (await locator.allInnerTexts()).join('\n'));
export const panel = (page, name) => page.getByRole('region', { name, exact: true });
export const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
export const untilLive = (page) => page.getByText('Live', { exact: true }).waitFor();

/** One browser for the file. A test fails if its page throws, breaks the security policy or calls another origin. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  return async function open(url, options = {}) {
    const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on(
      'request',
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
