import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { migrationsOf, recordedLines, storedFeatures } from '../../scripts/migration-checksums.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { packagePath } from '../../src/platform/package.ts';
import { unpackVerified } from '../../src/upkeep/archive.ts';
import { upkeep } from '../../src/upkeep/index.ts';
import { snapshot, summaries } from '../changes/support.ts';
import { startLab, temporaryFolder, testClock } from '../support/lab.ts';
import { kindsOf } from '../watches/support.ts';
import { EVERY_STORE, fillEveryStore } from './every-store.ts';
import { mnemolisFolder } from './mnemolis-folder.ts';

const FOLDER = packagePath('test/fixtures/stored-data');
const releases = readdirSync(FOLDER).flatMap((file) => /^(.*)\.tar\.gz$/.exec(file)?.[1] ?? []);

it('has every migration as it was first recorded', () => {
  const present = storedFeatures()
    .flatMap(migrationsOf)
    .map(({ line }) => line);
  const advice = 'Put an edited or removed migration back, and add a new one. `npm run generate` records it.';
  expect(present.sort(), advice).toEqual(recordedLines().sort());
});

it.each(storedFeatures())('dates the migrations of %s in order, or an upgrade would skip one', (feature) => {
  const times = migrationsOf(feature).map(({ when }) => when);
  expect(times).toEqual([...new Set(times)].sort((one, other) => one - other));
});

it.each(releases)('opens the data that %s wrote, reads all of it back, and goes on from it', async (release) => {
  const { at, query, data } = JSON.parse(readFileSync(`${FOLDER}/${release}.json`, 'utf8'));
  const DATA_DIR = temporaryFolder();
  await unpackVerified(`${FOLDER}/${release}.tar.gz`, DATA_DIR);
  const lab = await startLab({ only: ['ha', 'uptime'], clock: testClock(at), settings: { DATA_DIR } });
  // Our own schema is indexed afresh by each release.
  data.catalogSources.find(({ name }) => name === 'hearthgraph').callableCount = expect.any(Number);
  const read = await lab.data(query);
  for (const { catalogSearch } of [read, data])
    catalogSearch.nodes = catalogSearch.nodes.filter(({ callable }) => !callable.id.startsWith('hearthgraph:'));
  expect(read).toEqual(data);
  // It was observed from when the test clock starts until the backup.
  const { gaps } = (await lab.data('{ changeSummary(hours: 1, sources: ["ha"]) { gaps { to } } }')).changeSummary;
  expect(gaps[0].to).toMatch(/^2027-03-10T10:00:00/);
  expect((await lab.data('{ health { jobs { name lastSuccessAt } } }')).health.jobs).toContainEqual({
    name: 'snapshot:ha',
    lastSuccessAt: expect.any(String),
  });
  expect(await lab.app.graph.services.use(upkeep).importFrom(mnemolisFolder())).toContain(
    '0 logged questions, 0 changes, 0 patterns, 0 findings',
  );

  lab.clock.advance(HOUR);
  lab.ha.set('cover.garage_door', 'open');
  lab.ha.set('cover.garage_door', 'closed');
  await expect.poll(async () => (await snapshot(lab, ['ha'])) && summaries(lab)).toContain('Garage Door closed');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED', 'CLEARED']);
});

const { NEW_STORED_DATA: newRelease } = process.env;

it.runIf(newRelease)('writes the data of a new release', async () => {
  const lab = await fillEveryStore();
  const data = await lab.data(EVERY_STORE);
  expect(JSON.stringify(data)).not.toContain('[]');
  const { backupCreate } = await lab.data('mutation { backupCreate { path } }');
  copyFileSync(backupCreate.path, `${FOLDER}/${newRelease}.tar.gz`);
  const record = { at: new Date(lab.clock.now()), query: EVERY_STORE.replace(/\s+/g, ' '), data };
  writeFileSync(`${FOLDER}/${newRelease}.json`, `${JSON.stringify(record, null, 2)}\n`);
});
