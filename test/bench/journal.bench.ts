// Reads and writes on a journal of a million changes, in a house of 3,000 entities.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { parse } from 'graphql';
import { changes } from '../../src/changes/index.ts';
import { binary } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { OPERATOR } from '../../src/platform/caller.ts';
import { DAY, systemClock } from '../../src/platform/clock.ts';
import { registry } from '../../src/registry.ts';
import { benchApp, report, timed } from './measure.ts';

const ROWS = Number(process.argv[2] ?? 1_000_000);
const isDoor = (number) => number % 10 === 0;
const entities = Array.from({ length: 3000 }, (_, number) =>
  binary(isDoor(number) ? 'door' : 'motion', `Unit${number} ${isDoor(number) ? 'Door' : 'Motion'}`, 'off'),
);
const house = await new HomeAssistantStandIn(systemClock, { rooms: [], entities }).start();
let service;
const tap = { name: 'tap', start: ({ use }) => (service = use(changes)) };
const app = await benchApp({ HA_URL: house.url, HA_TOKEN: house.token }, { modules: [...registry, tap] });
const run = (query) => app.graph.runAs({ caller: OPERATOR, face: 'bench' })(parse(query), {});

function pastChange(row) {
  const { id, name } = entities[row % entities.length];
  const [kind, after, verb] = isDoor(row) ? ['DOOR', 'open', 'opened'] : ['MOTION', 'detected', 'detected motion'];
  const at = Math.round(Date.now() - 89 * DAY * (1 - row / ROWS));
  const words = { summary: `${name} ${verb}`, before: null, after, event: `${id}:${after}` };
  return {
    source: 'ha',
    key: id,
    name,
    subject: { type: 'HomeEntity', id },
    kind,
    importance: 'ROUTINE',
    at,
    ...words,
  };
}

for (let row = 0; row < ROWS; row += 10_000)
  service.importHistory(Array.from({ length: 10_000 }, (_, offset) => pastChange(row + offset)));
await run('{ homeEntity(id: "x") { id } changeCursor search(query: "what changed in the last minute") { text } }');

const ask = (question) => `{ search(query: "${question}", source: "changes") { sections { problem { message } } } }`;
const WORK = {
  'The first snapshot': 'mutation { snapshotsTrigger { problem { message } } }',
  'A later snapshot': 'mutation { snapshotsTrigger { problem { message } } }',
  'The latest 100 changes': '{ changes { nodes { summary } } }',
  'The critical changes, of which there are none': '{ changes(importances: [CRITICAL]) { nodes { summary } } }',
  'Two kinds from one source': '{ changes(kinds: [DOOR, MOTION], sources: ["ha"]) { nodes { summary } } }',
  'A common kind that is never critical': '{ changes(kinds: [MOTION], importances: [CRITICAL]) { nodes { summary } } }',
  "One entity's changes": `{ homeEntity(id: "${entities[10].id}") { changes { nodes { summary } } } }`,
  ...Object.fromEntries(
    [
      'did the unit10 door open today',
      'when was there last any motion',
      'what changed today',
      'what changed in the last 7 days',
      'what changed in the last 90 days',
    ].map((question) => [`"${question}"`, ask(question)]),
  ),
};
for (const [name, query] of Object.entries(WORK)) {
  const pauses = monitorEventLoopDelay({ resolution: 1 });
  pauses.enable();
  await delay(5);
  let problem;
  const ms = await timed(async () => {
    problem = /"message":"(.*?)"/.exec(JSON.stringify(await run(query)))?.[1];
  });
  await delay(5);
  report(name, `${ms.toFixed(0)} ms, longest pause ${(pauses.max / 1e6).toFixed(0)} ms ${problem ?? ''}`);
  pauses.disable();
}
await app.close();
await house.close();
