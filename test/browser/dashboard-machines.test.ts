import { it } from 'vitest';
import { panel, press, startLiveLab, textOf, untilLive, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

it('shows machines and containers on the Now page, and a crash as it happens', async () => {
  const lab = await startLiveLab({ only: ['docker', 'prometheus'] });
  const page = await open(lab.url);
  await textOf(panel(page, 'Machines')).toMatch(/3 of 3 up.*nas\s+Up.*\/mnt\/tank\s+86%.*ZFS healthy/s);
  await textOf(panel(page, 'Containers')).toMatch(/7 of 9 running\s+jellyfin\s+Unhealthy/);
  // It is under 90%, but filling.
  await textOf(page.locator('.gauge:has(.warn)')).toContain('/mnt/tank');
  await untilLive(page);
  lab.docker.exit('caddy', 1);
  await textOf(panel(page, 'Containers')).toMatch(/6 of 9 running\s+caddy\s+Crashed/);
  await panel(page, 'Containers').getByRole('link', { name: 'jellyfin' }).click();
  await textOf(panel(page, 'Linked')).toMatch(/nas\s+Its host/);
  await panel(page, 'Linked').getByRole('link', { name: 'nas' }).click();
  await textOf(panel(page, 'Storage')).toContain('full in about 6 days');
  await press(page, 'Disks');
  await textOf(panel(page, 'History')).toContain('/mnt/tank on nas');
});
