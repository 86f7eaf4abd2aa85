import { it } from 'vitest';
import { panel, press, startLiveLab, textOf, untilLive, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

it("follows a dependency that is set on a service's page to the cause on the Timeline", async () => {
  const lab = await startLiveLab({ only: ['uptime'] });
  const page = await open(`${lab.url}/#/service?id=3`);
  const needs = panel(page, 'Depends on');
  const add = async (name) => {
    await needs.getByLabel('It cannot work without').fill(name);
    await press(needs, 'Add');
  };
  await add('the toaster');
  await textOf(needs).toContain('No one other thing is called "the toaster"');
  await add('nas');
  await textOf(needs).toContain('You have set that Plex depends on NAS.');

  await page.evaluate("location.hash = '#/timeline'");
  await untilLive(page);
  for (const name of ['Plex', 'NAS']) lab.uptime.report(name, 'down');
  const incidents = panel(page, 'Incidents');
  await textOf(incidents).toContain('NAS is down, which likely took down Plex');
  await incidents.getByText('Evidence').first().click();
  await incidents.getByRole('link', { name: 'Plex' }).click();
  await press(needs, 'Remove: NAS');
  await textOf(needs).toContain('Nothing known yet.');
});
