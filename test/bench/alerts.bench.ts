// Adds each {"alert": "…"} line of a file as a watch in the demo's homelab, and prints how it was understood.
import { readFileSync } from 'node:fs';
import { startLivedHomelab } from '../../src/demo/homelab.ts';
import { clientOf } from '../support/client.ts';
import { benchApp, percent, report } from './measure.ts';

const [file] = process.argv.slice(2);
if (!file) {
  console.log('Give it a file of {"alert": "…"} lines: npm run bench -- alerts FILE');
  process.exit();
}
const lines = readFileSync(file, 'utf8').split('\n');
const alerts = lines.filter((line) => line.trim()).map((line) => JSON.parse(line).alert);

const homelab = await startLivedHomelab('Europe/London');
const app = await benchApp(Object.assign({ TZ: 'Europe/London' }, ...Object.values(homelab.settings)));
const { data } = clientOf(await app.listen());
// Each source has then told its names.
await data('mutation { snapshotsTrigger { changes } }');

let accepted = 0;
for (const alert of alerts) {
  const { watch, userErrors } = (
    await data(
      'mutation ($alert: String!) { watchAdd(condition: $alert) { watch { id understood status } userErrors { message } } }',
      { alert },
    )
  ).watchAdd;
  const { id, ...outcome } = watch ?? { refusal: userErrors[0].message };
  console.log(JSON.stringify({ alert, accepted: Boolean(watch), ...outcome }));
  if (!watch) continue;
  accepted++;
  await data(`mutation { watchRemove(id: "${id}") { userErrors { message } } }`);
}
report('Accepted', `${accepted} of ${alerts.length}, ${percent(accepted, alerts.length)}`);
await app.close();
await homelab.close();
process.exit();
