// Short dialogues in other people's homes, with no LLM. The folder holds homes/ and dialogues.jsonl, with rows of
// { home, turns: [{ q, expect?, room? }] }. One is right if every graded turn is, and wrong if any is.
// `--errors` lists those that were not right, and `--all` every one. `--history` keeps the context as a chat does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startHomelab } from '../../src/demo/homelab.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { clientOf } from '../support/client.ts';
import { referencePath } from '../support/reference.ts';
import { benchApp, percent, report, scratchFolder } from './measure.ts';
import { otherHomes } from './other-homes.ts';

const [folder, file = 'dialogues.jsonl'] = process.argv.slice(2).filter((each) => !each.startsWith('--'));
if (!folder) {
  report('Skipped', 'name a folder that holds homes/ and dialogues.jsonl');
  process.exit();
}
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
const QUERY = `query ($q: String!, $conversation: String, $history: [String!], $room: String) {
  search(query: $q, conversation: $conversation, history: $history, room: $room) { question verdict unread sections { source status text } }
}`;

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
    const [history, own, lines] = [[], [], []];
    for (const { q, expect, room = row.room } of row.turns) {
      const context = process.argv.includes('--history') ? { history } : { conversation: String(grades.length) };
      const { search } = await data(QUERY, { q, room, ...context });
      const [grade, why] = expect ? judge(expect, search, home, homes.now(), homes.zone) : ['', ''];
      const said = search.sections.map(({ source, text }) => `${source}: ${text.split('\n')[0].slice(0, 260)}`);
      history.push(q);
      if (expect) own.push(grade);
      lines.push(
        `  ${q}${search.question === q ? '' : ` => ${search.question}`} ${grade.toUpperCase()} ${why ?? ''} ${JSON.stringify(expect) ?? ''}`,
        `      ${said.join(' | ')}`,
      );
    }
    const grade = own.includes('wrong') ? 'wrong' : own.every((each) => each === 'right') ? 'right' : 'declined';
    grades.push(grade);
    if (process.argv.includes('--all') || (process.argv.includes('--errors') && grade !== 'right'))
      console.log([`${grade.toUpperCase()} [${row.home}]`, ...lines].join('\n'));
  }
  await app.close();
}
const share = (grade) => `${percent(grades.filter((each) => each === grade).length, grades.length)} ${grade}`;
report(`${grades.length} dialogues`, ['right', 'declined', 'wrong'].map(share).join(', '));
process.exit();
