import { expect, it } from 'vitest';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { startLab, testClock } from '../support/lab.ts';

const ASKS_IF_WELL = ['is everything ok', 'all good?', 'can I go to bed', 'everything alright at the ranch?'];
const ASKS_IF_WRONG = ['is anything wrong', 'any problems', 'anything I need to worry about'];
const ASKS_WHAT = ['what needs attention', "how's the house doing"];
const ATTENTION = '{ attention { source summary } }';

/** A home where nothing is amiss, but for these entities. */
function startCalmHome(...more) {
  const clock = testClock();
  const entities = [
    entity('lock', 'Front Door', 'locked'),
    entity('alarm_control_panel', 'Ranch Alarm', 'disarmed'),
    binary('smoke', 'Hall Smoke', 'off'),
    ...more,
  ];
  return startLab({
    clock,
    backends: { ha: new HomeAssistantStandIn(clock, { rooms: [], entities }) },
    before({ uptime }) {
      for (const { name } of uptime.monitors) uptime.report(name, 'up');
    },
  });
}

async function expectAll(lab, well, wrong, named) {
  for (const [questions, opening] of [
    [ASKS_IF_WELL, well],
    [ASKS_IF_WRONG, wrong],
    [ASKS_WHAT, ''],
  ])
    for (const question of questions) {
      const [line] = (await lab.ask(question)).text.split('\n');
      expect(line, question).toMatch(new RegExp(`^${opening}.*${named}`));
    }
}

const verdictOf = async (lab) => (await lab.ask('if everything is ok, go to bed')).verdict;

it('says that all is well, and what it checked', async () => {
  const lab = await startCalmHome();
  await expectAll(lab, 'Yes\\.', 'No\\.', 'Uptime Kuma and Home Assistant');
  expect([await verdictOf(lab), await lab.data(ATTENTION)]).toEqual(['YES', { attention: [] }]);
});

it('tells of every source in one answer, the worst first', async () => {
  const lab = await startCalmHome(binary('smoke', 'Kitchen Smoke', 'on'));
  lab.uptime.report('Plex', 'down');
  await expect
    .poll(async () => (await lab.data(ATTENTION)).attention.map(({ source }) => source))
    .toEqual(['ha', 'uptime']);
  await expectAll(lab, 'No\\.', 'Yes\\.', 'Kitchen Smoke.*Plex');
  expect(await verdictOf(lab)).toBe('NO');
  expect((await lab.ask('is everything ok')).speech).not.toContain('Yes');
});

it.each([
  ['NAS Disk usage', sensor('', 'NAS Disk usage', '99 %')],
  ['UPS Status', entity('sensor', 'UPS Status', 'On Battery')],
  ['Printer Problem', binary('problem', 'Printer Problem', 'on')],
])('counts %s as a concern', async (name, troubled) => {
  await expectAll(await startCalmHome(troubled), 'No\\.', 'Yes\\.', name);
});

it('counts a certificate that is about to expire', async () => {
  const lab = await startCalmHome();
  lab.uptime.monitors.find(({ name }) => name === 'Plex').certificateDays = 4;
  await lab.restart();
  await expectAll(lab, 'No\\.', 'Yes\\.', 'Plex');
});

it.each(['ha', 'uptime'])('never says that all is well while %s is unheard', async (source) => {
  const lab = await startCalmHome();
  await lab[source].close();
  await lab.restart();
  for (const question of [...ASKS_IF_WELL, ...ASKS_IF_WRONG])
    expect((await lab.ask(question)).text, question).toMatch(/Can't tell\. I cannot tell what .* would say/);
  expect(await verdictOf(lab)).toBe('UNKNOWN');
});

it('does not answer for containers with services', async () => {
  const { text } = await (await startCalmHome()).ask('which docker containers are stopped');
  expect(text).not.toMatch(/^(?:All|No\.)/);
  expect(text).toContain('Set DOCKER_URLS');
});

it.each([
  ['a service', (lab) => lab.uptime.report('Plex', 'down'), 'Plex'],
  ['the house', (lab) => lab.ha.set('binary_sensor.hall_smoke', 'on'), 'Hall Smoke'],
])('tells of trouble in %s, however the question is joined to another', async (_, spoil, name) => {
  const lab = await startCalmHome();
  await lab.ask('is everything ok');
  spoil(lab);
  await expect.poll(async () => (await lab.data(ATTENTION)).attention.length).toBe(1);
  for (const question of [
    'all okay at home, or is something wrong',
    'is everything fine or is there a problem',
    'is everything ok and is the front door locked',
    'is the front door locked, and is everything alright',
    'everything good and nothing wrong?',
    'everything alright? everything in order?',
    'any unresolved or outstanding problems at the house',
    'is something up with the house',
    'is anything odd going on',
    'is everything ok for the evening',
    'can we call it a night',
    'is the house safe and sound',
    'is anything wrong that I must deal with first',
  ])
    expect.soft((await lab.ask(question)).text, question).toContain(name);
  expect((await lab.ask('is everything fine and locked')).text).not.toMatch(/^Yes/);
});

it('takes a question on a topic, or on the weather beside it, for no part of the all-clear', async () => {
  const lab = await startCalmHome();
  const sourcesOf = async (question) => (await lab.ask(question)).sections.map(({ source }) => source).join();
  for (const question of [
    'is there anything wrong with eating raw eggs',
    'good home remedies for a cough',
    'any good podcasts about chess',
  ])
    expect(await sourcesOf(question), question).not.toMatch(/ha|uptime/);
  expect(await sourcesOf('is everything ok and will it rain tomorrow')).toContain('forecast');
});
