import { expect, it } from 'vitest';
import { changes } from '../../src/changes/index.ts';
import { DAY } from '../../src/platform/clock.ts';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { changeOf } from '../../src/upkeep/mnemolis/history.ts';
import { startLab, testClock } from '../support/lab.ts';
import { SIMULATION_START, simulateHome } from '../support/simulated-home.ts';
import { panel, press, textOf, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

it('tells a pattern in words, with a plot of its delays', async () => {
  const clock = testClock(new Date(SIMULATION_START + 14 * DAY).toISOString());
  const lab = await startLab({ only: [], clock, settings: { TZ: 'UTC' } });
  const history = simulateHome(5, { planted: true }).map(({ type, at }) => changeOf('ha', type, at));
  lab.app.graph.services.use(changes).importHistory(history);
  const page = await open(`${lab.url}/#/insight`);
  await press(page, 'Look now');
  await textOf(panel(page, 'Patterns')).toMatch(/After door opened.*By chance.*Awaiting later data/s);
  expect(await page.getByRole('img', { name: /delay/ }).first().locator('i').count()).toBe(10);
});

it('dismisses a finding of the self-test, and restores it', async () => {
  function breakUptime({ use }) {
    const source = use(sourceSet).get('uptime');
    use(sourceSet).add({ ...source, connection: { ...source.connection, tell: () => null.text } });
  }
  const lab = await startLab({
    only: ['uptime'],
    modules: [...registry, defineModule({ name: 'fault', start: breakUptime })],
  });
  await lab.data('{ monitors { id } }');
  const page = await open(`${lab.url}/#/insight`);
  await press(page, 'Run now');
  await page.getByRole('button', { name: 'Dismiss' }).first().click();
  await page.getByText('1 dismissed').click();
  await press(page, 'Restore');
  await page.getByText('1 dismissed').waitFor({ state: 'detached' });
});
