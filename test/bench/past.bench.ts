// Questions about the past and the plans of a home. The folder holds home.json, with each entity's history, its calendars
// and its lists, and questions.jsonl; the reference data brings the grader. `--errors` lists what was not right.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { calendar, todoList } from '../../src/demo/data/plans.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { clientOf } from '../support/client.ts';
import { referencePath } from '../support/reference.ts';
import { benchApp, percent, report } from './measure.ts';
import { settingsOf } from './server-process.ts';

const folder = process.argv.slice(2).find((each) => !each.startsWith('--')) ?? '';
if (!existsSync(join(folder, 'home.json'))) {
  console.log('Skipped: name a folder with home.json and questions.jsonl.');
  process.exit();
}
const { judge } = await import(referencePath('homes/judge.mjs'));
const home = JSON.parse(readFileSync(join(folder, 'home.json'), 'utf8'));
const rows = readFileSync(join(folder, 'questions.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const now = Date.parse(home.now);
const clock = { now: () => now, elapsed: () => 0 };
const entities = home.entities.map(({ history, ...entity }) => {
  const states = history.map(([time, state]) => [Date.parse(time), state]);
  const [since, state] = states.pop();
  return { ...entity, room: entity.room ?? undefined, state, past: states, minutesAgo: (now - since) / MINUTE };
});
const plans = [
  ...home.calendars.map(({ name, events }) => calendar(name, events)),
  ...home.lists.map(({ name, items }) => todoList(name, items)),
];
const ha = new HomeAssistantStandIn(clock, {
  rooms: home.rooms.map((name) => ({ name })),
  entities: [...entities, ...plans],
  temperatureUnit: home.unit,
  config: { time_zone: home.zone },
});
const homelab = await startHomelab(clock, { ha });
const app = await benchApp({ ...settingsOf(homelab), TZ: home.zone }, { clock });
const { data, ask } = clientOf(await app.listen());
await Promise.all(['ha', 'uptime'].map((source) => ask('status', { source })));

const QUERY = 'query ($q: String!) { search(query: $q) { verdict sections { source status text } } }';
const grades = [];
for (const { q, expect } of rows) {
  const { search } = await data(QUERY, { q });
  const [grade, why] = judge(expect, search, home, now, home.zone);
  grades.push(grade);
  const said = search.sections.map(({ source, text }) => `${source}: ${text.split('\n')[0]}`).join(' | ');
  if (process.argv.includes('--errors') && grade !== 'right')
    console.log(`${grade.toUpperCase()} ${why} ${q} ${JSON.stringify(expect)}\n    ${said}`);
}
const share = (grade) => `${percent(grades.filter((each) => each === grade).length, grades.length)} ${grade}`;
report(`${grades.length} questions`, ['right', 'declined', 'wrong'].map(share).join(', '));
await app.close();
await homelab.close();
