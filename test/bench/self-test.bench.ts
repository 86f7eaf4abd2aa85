// The self-test's checks against state, on the sample homelab and on other people's homes, with no LLM.
// Name homes to try only those; `--errors` lists the findings.
import { readdirSync, readFileSync } from 'node:fs';
import { runCheck } from '../../src/adversarial/readings/examination.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { search } from '../../src/search/index.ts';
import { referencePath } from '../support/reference.ts';
import { benchApp, report, scratchFolder } from './measure.ts';
import { otherHomes } from './other-homes.ts';

const CHECKS = 400;
const named = process.argv.slice(2).filter((each) => !each.startsWith('--'));
const all = ['demo', ...readdirSync(referencePath('homes/homes')).map((file) => file.replace('.json', ''))];
const { settings } = await startHomelab(systemClock);
const homes = await otherHomes();

process.setMaxListeners(0);
for (const name of named.length > 0 ? named : all) {
  if (name !== 'demo') homes.load(JSON.parse(readFileSync(referencePath(`homes/homes/${name}.json`), 'utf8')));
  const house = name === 'demo' ? {} : { HA_URL: homes.url, HA_TOKEN: 'any' };
  const app = await benchApp({ ...Object.assign({}, ...Object.values(settings)), ...house, DATA_DIR: scratchFolder() });
  await app.listen();
  const reasons = new Map();
  for (let turn = 0; turn < CHECKS; turn++) {
    const { verdict } = await runCheck(app.graph.services.use(search), systemClock, { turn });
    if (verdict) reasons.set(verdict.trial.fingerprint, verdict.reason);
  }
  const found = [...reasons.values()].filter(Boolean).sort();
  if (process.argv.includes('--errors')) console.log(found.join('\n'));
  const codes = found.map((reason) => reason.split(':')[0]);
  const counts = [...new Set(codes)].map((code) => `${codes.filter((each) => each === code).length} ${code}`);
  report(`${name}, ${reasons.size} different checks`, counts.join(', ') || 'no findings');
  await app.close();
}
process.exit();
