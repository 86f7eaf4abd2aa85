// Free wording in other people's homes, with no LLM. The folder holds homes/ and questions.jsonl; the reference data
// brings the grader and the server of homes. `--errors` lists what was not right, and `--all` everything.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startHomelab } from '../../src/demo/homelab.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { clientOf } from '../support/client.ts';
import { referencePath } from '../support/reference.ts';
import { benchApp, percent, report, scratchFolder } from './measure.ts';
import { otherHomes } from './other-homes.ts';

const [folder = referencePath('homes'), file = 'questions.jsonl'] = process.argv
  .slice(2)
  .filter((each) => !each.startsWith('--'));
const { judge } = await import(referencePath('homes/judge.mjs'));

const rows = readFileSync(join(folder, file), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const homelab = await startHomelab(systemClock);
const others = Object.assign(
  {},
  ...['kiwix', 'web', 'forecast', 'news', 'uptime'].map((name) => homelab.settings[name]),
);
for (const { name } of homelab.backends.uptime.monitors) homelab.backends.uptime.report(name, 'up');
const homes = await otherHomes();
const QUERY = 'query ($q: String!) { search(query: $q) { verdict unread sections { source status text } } }';

process.setMaxListeners(0);
const grades = [];
for (const name of new Set(rows.map(({ home, put }) => JSON.stringify([home, put])))) {
  const [id, put] = JSON.parse(name);
  const home = JSON.parse(readFileSync(join(folder, 'homes', `${id}.json`), 'utf8'));
  home.entities = home.entities.map((entity) => put?.find((each) => each.id === entity.id) ?? entity);
  homes.load(home);
  const app = await benchApp({
    ...others,
    HA_URL: homes.url,
    FORECAST_USE_HA_LOCATION: 'false',
    HA_TOKEN: 'any',
    TZ: homes.zone,
    DATA_DIR: scratchFolder(),
  });
  const { data, ask } = clientOf(await app.listen());
  await Promise.all(['ha', 'uptime'].map((source) => ask('status', { source })));
  for (const row of rows.filter((each) => JSON.stringify([each.home, each.put]) === name)) {
    const { search } = await data(QUERY, { q: row.q });
    const [grade, why] = judge(row.expect, search, home, homes.now(), homes.zone);
    grades.push({ ...row, grade });
    if (process.argv.includes('--all') || (process.argv.includes('--errors') && grade !== 'right'))
      console.log(
        `${grade.toUpperCase()} ${why} [${row.home}] ${row.q} ${JSON.stringify(row.expect)}\n    ${search.verdict ?? ''} ${search.sections.map(({ source, text }) => `${source}: ${text.split('\n')[0].slice(0, 260)}`).join(' | ')}`,
      );
  }
  await app.close();
}
for (const source of new Set(grades.map((row) => row.source))) {
  const own = grades.filter((row) => row.source === source);
  const share = (grade) => `${percent(own.filter((row) => row.grade === grade).length, own.length)} ${grade}`;
  report(`${source}, ${own.length} questions`, ['right', 'declined', 'wrong'].map(share).join(', '));
}
process.exit();
