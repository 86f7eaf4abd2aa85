import { expect, it, onTestFinished } from 'vitest';
import { createApp } from '../../src/app.ts';
import { CONTRACT_SDL } from '../../src/remote/contract.ts';
import { clientOf, startLab, temporaryFolder, testClock } from '../support/lab.ts';
import { houseWithNas } from '../watches/house.ts';
import { addWatch, kindsOf } from '../watches/support.ts';
import { startSubgraph } from './support.ts';

const attentionOf = async (lab) =>
  (await lab.data('{ attention { source kind severity summary since subject { __typename } } }')).attention;
const allClear = async (lab) => (await lab.ask('if everything is ok, go to bed')).verdict;

/** One house, served directly by `local`, and through an outpost by `lab`. */
async function withOutpost() {
  const clock = testClock();
  const local = await startLab({ clock, only: ['ha', 'uptime'], backends: { ha: houseWithNas(clock) } });
  const environment = { ...local.environment, DATA_DIR: temporaryFolder() };
  const outpost = await createApp({ environment, clock, only: ['ha', 'uptime'], logStream: { write() {} } });
  onTestFinished(outpost.close);
  const url = await outpost.listen();
  const REMOTE_SUBGRAPHS = `${url}/subgraphs/ha,${url}/subgraphs/uptime`;
  return { local, url, lab: await startLab({ clock, only: [], serving: true, settings: { REMOTE_SUBGRAPHS } }) };
}

it("gives an outpost's concerns, and what it understood, as if its sources ran here", async () => {
  const { local, lab } = await withOutpost();
  const concerns = await attentionOf(local);
  expect(new Set(concerns.map(({ source }) => source))).toEqual(new Set(['ha', 'uptime']));
  expect(await attentionOf(lab)).toEqual(concerns);
  expect((await lab.ask('is everything ok')).text).toBe((await local.ask('is everything ok')).text);
  expect((await lab.ask('is the garage door open', { source: 'ha' })).understood).toBe('Garage Door is open');
  expect((await lab.ask('is the garage door open twice', { source: 'ha' })).unread).toEqual(['twice']);

  await local.ha.fail('refused');
  await expect.poll(() => attentionOf(lab)).toContainEqual(expect.objectContaining({ source: 'ha', kind: 'UNHEARD' }));
});

it('stores the reading that an outpost made of a watch, and has it judge that', async () => {
  const { local, lab, url } = await withOutpost();
  expect((await addWatch(lab, 'the NAS disk is above 95')).userErrors[0].message).toContain('or NAS Disk free');
  expect((await addWatch(lab, 'the garage door is wobbly')).userErrors[0].message).toContain('"wobbly"');
  // Read afresh as a condition, this has no verdict while the doors differ.
  expect((await addWatch(lab, 'the door is open')).watch).toMatchObject({ status: 'CLEAR', sources: ['ha'] });
  await lab.restart();
  local.ha.set('binary_sensor.back_door', 'on');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);

  const query = '{ sourceWatch(condition: "the door is open", reading: "{}") { verdict } }';
  const { errors } = await (await clientOf(url).post('/subgraphs/ha.source', { query })).json();
  expect(errors[0].message).toContain('not recognised');
});

async function startPump(without, info = {}) {
  const pump = { concerns: [], isRunning: false };
  const Query = {
    sourceInfo: () => ({ label: 'Pump', about: 'the sump pump', examples: ['is the sump pump running'], ...info }),
    sourceSearch: () => ({ text: 'It is idle.', understood: 'how Sump Pump is', unread: ['loudly'] }),
    sourceJudge: (_, { condition }) => ({
      verdict: pump.isRunning ? 'YES' : 'NO',
      understood: 'Sump Pump is running',
      evidence: { text: 'Sump Pump was looked at.', unread: condition.match(/loudly/) },
    }),
    sourceState: () => [{ key: 'pump', name: 'Sump Pump', state: String(pump.isRunning) }],
    sourceConcerns: () => pump,
  };
  let types = CONTRACT_SDL;
  for (const field of without) {
    types = types.replace(new RegExp(`".*"\\s+${field}\\b.*`), '');
    delete Query[field];
  }
  return Object.assign(pump, { server: await startSubgraph(types, { Query }) });
}

/** A home in which all else is well. */
function calmLab({ server }, options) {
  const before = ({ uptime }) => ['Jellyfin', 'Media'].map((name) => uptime.report(name, 'up'));
  return startLab({ only: ['uptime'], before, settings: { REMOTE_SUBGRAPHS: `pump=${server.url}` }, ...options });
}
const joined = (lab) => expect.poll(async () => (await lab.get('/sources')).sources).toContain('pump');

it("counts a remote source's concerns in the all-clear", async () => {
  const pump = await startPump([]);
  const lab = await calmLab(pump);
  await joined(lab);
  expect(await allClear(lab)).toBe('YES');
  pump.incomplete = 'The float switch is silent.';
  expect(await allClear(lab)).toBe('UNKNOWN');
  pump.concerns = [{ name: 'Sump Pump', state: 'jammed', id: 'pump', severity: 'dire' }];
  expect(await allClear(lab)).toBe('NO');
  expect(await attentionOf(lab)).toContainEqual({
    ...{ source: 'pump', kind: 'OTHER', severity: 'WARNING', summary: 'Sump Pump is jammed', since: null },
    subject: { __typename: 'RemoteItem' },
  });
});

it.each([
  ['keeps track of things', ['sourceConcerns'], {}, 'UNKNOWN', 'Pump does not report what needs attention'],
  ['only answers questions', ['sourceConcerns', 'sourceState', 'sourceJudge'], {}, 'YES', 'Yes'],
  ['is not about the home', ['sourceConcerns'], { private: false }, 'YES', 'Yes'],
])('weighs a source that supplies no concerns and %s', async (_, without, info, verdict, said) => {
  const lab = await calmLab(await startPump(without, info));
  await joined(lab);
  expect(await allClear(lab)).toBe(verdict);
  expect((await lab.ask('is everything ok')).text).toContain(said);
});

it('watches a remote source, and gives no all-clear while it has not joined', async () => {
  const pump = await startPump([]);
  const lab = await calmLab(pump, { serving: true });
  await joined(lab);
  expect(await lab.ask('is it running loudly', { source: 'pump' })).toMatchObject({
    understood: 'how Sump Pump is',
    unread: ['loudly'],
  });
  expect((await addWatch(lab, 'the sump pump is running loudly')).userErrors[0].message).toContain('"loudly"');
  expect((await addWatch(lab, 'the sump pump is running')).watch).toMatchObject({ status: 'CLEAR', sources: ['pump'] });

  await pump.server.fail('refused');
  await lab.restart();
  expect(await allClear(lab)).toBe('UNKNOWN');
  await expect
    .poll(async () => (await lab.data('{ watches { reason } }')).watches[0].reason)
    .toContain('has not joined');
  pump.isRunning = true;
  await pump.server.recover();
  await joined(lab);
  await lab.post('/snapshots/trigger');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});
