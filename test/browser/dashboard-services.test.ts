import { it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { panel, startLiveLab, textOf, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

it('shows the built-in checks while Uptime Kuma is out, and shows that too', async () => {
  const printer = await new StandIn(() => ({})).start();
  onTestFinished(() => printer.close());
  const lab = await startLiveLab({
    only: ['uptime'],
    settings: { MONITOR_URLS: `Printer=${printer.url}` },
    before: ({ uptime }) => uptime.fail('refused'),
  });
  const page = await open(lab.url);
  await textOf(panel(page, 'Services')).toMatch(/Uptime Kuma\s+No data.*Printer\s+Up/is);
});
