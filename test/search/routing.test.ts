import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { entity, sampleHouse } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { trainingPath } from '../../src/search/planning/training.ts';
import { testClock } from '../support/lab.ts';
import { outcomes, sampleSource, startPlanningLab } from './support.ts';

const expectRoutes = async (lab, table) => expect(await outcomes(table, lab.route)).toEqual(table);

it('is not misled by a word of the house or the weather in a general question', async () => {
  await expectRoutes(await startPlanningLab(), [
    ['what is garage rock', 'kiwix'],
    ['what is weathering', 'kiwix'],
    ['who directed The Day After Tomorrow', 'kiwix'],
    ['who were The Doors', 'kiwix'],
    ['how do I install Jellyfin on Debian', 'kiwix'],
    ['what is Proxmox', 'kiwix'],
    ['what is molybdenum?', 'kiwix'],
    ['what is C used for', 'kiwix'],
    ['what is HTTP 404', 'kiwix'],
    ['ray charles', 'kiwix'],
    ['who is Sam Altman', 'kiwix'],
    ['search the web for Jellyfin transcoding', 'web'],
  ]);
});

it('knows questions about the home that hold no keyword', async () => {
  await expectRoutes(await startPlanningLab(), [
    ['is the kitchen light on', 'ha'],
    ['are any windows open', 'ha'],
    ['where is Sam', 'ha'],
    ['who is home', 'ha'],
    ['is there a fire', 'ha'],
    ['whats paused', 'uptime'],
    ['what temperature is the office', 'ha'],
    ['in the lounge, what is the temperature', 'ha'],
    ['how much power am I using', 'ha'],
    ['outdoor conditions', 'ha'],
    ['is Jellyfin up', 'uptime'],
    ['vaultwarden', 'uptime'],
    ['is it up', 'uptime'],
    ['do I need an umbrella today', 'forecast'],
    ['rss', 'news'],
    ['news about Docker', 'news'],
    ['was the office window opened yesterday', 'changes'],
    ['did the garage open while I was at work', 'changes'],
  ]);
});

it('reads through slips of spelling, and mends the names', async () => {
  const lab = await startPlanningLab();
  await expectRoutes(lab, [
    ['whats the wether tomorow', 'forecast'],
    ['forcast', 'forecast'],
    ['latest hedlines', 'news'],
    ['is jelyfin runing', 'uptime'],
    ['is pihole ok', 'uptime'],
    ['what is leather', 'kiwix'],
  ]);
  expect((await lab.ask('is the kitchn light on')).speech).toMatch(/^(?:Yes|No)\b.*Kitchen/);
});

it("learns another house's names, and gives them as its reason", async () => {
  const house = sampleHouse();
  house.rooms.push({ name: 'Snug' });
  house.entities.push(entity('vacuum', 'Gerald', 'docked', 'Snug'));
  const lab = await startPlanningLab({ backends: { ha: new HomeAssistantStandIn(testClock(), house) } });
  await expectRoutes(lab, [
    ['where is Gerald', 'ha'],
    ['how warm is the snug', 'ha'],
    ['who was Gerald Ford', 'kiwix'],
  ]);
  expect((await lab.plan('where is Gerald')).steps[0].reason).toContain('It names Gerald');
});

it('plans afresh when the names change', async () => {
  let terms = [];
  const lab = await startPlanningLab({
    added: [sampleSource('hives', ['how is the hive'], { vocabulary: () => terms })],
  });
  expect(await lab.route('Bramblewick')).toBe('kiwix');
  terms = [{ phrase: 'Bramblewick', kind: 'hive' }];
  expect(await lab.route('Bramblewick')).toBe('hives');
});

it('is fair to a source with five examples, and asks sources that fit equally together', async () => {
  const shared = ['have we shelved Quillon', 'is Marrowgate shelved', 'have we shelved Tarn yet'];
  const added = [
    sampleSource('games', [...shared, 'which board games take four players', 'list our board games']),
    sampleSource('comics', [...shared, 'which comics are unread', 'list our comics']),
  ];
  const lab = await startPlanningLab({ added });
  expect(await lab.route('what board games are there for two players')).toBe('games');
  expect((await lab.route('have we shelved Zelphar')).split('+')).toEqual(expect.arrayContaining(['comics', 'games']));
  expect(await lab.route('board games')).toBe('games');
  expect(await lab.route('who wrote Zelphar')).toBe('kiwix');
});

it("follows each caller's nicknames and claims, though the text is the same", async () => {
  const notes = sampleSource('jottings', ['read my jottings'], {
    clarify: (text, { namespace }) => (namespace === 'a' ? text.replace('the beast', 'Proxmox') : text),
    claim: (text, { namespace }) =>
      namespace === 'a' && /quokka/.test(text) ? { strength: 0.9, reason: 'Noted.' } : undefined,
  });
  const { searcher } = await startPlanningLab({ added: [notes] });
  const stepFor = async (query, namespace) =>
    (await searcher.plan(query, { caller: { role: 'reader', namespace } })).steps[0];
  expect(await stepFor('is the beast up', 'a')).toMatchObject({ question: 'is Proxmox up', sources: ['uptime'] });
  expect(await stepFor('is the beast up', 'b')).toMatchObject({ question: 'is the beast up' });
  expect(await stepFor('what is a quokka', 'a')).toMatchObject({ sources: ['jottings'], reason: 'Noted.' });
  expect(await stepFor('what is a quokka', 'b')).toMatchObject({ sources: ['kiwix'] });
});

it('passes over sources that are not configured, unless the question is private', async () => {
  await expectRoutes(await startPlanningLab({ only: ['web'] }), [
    ['will it rain tomorrow', 'web'],
    ['latest headlines', 'web'],
    ['who wrote Dune', 'web'],
    ['is the kitchen light on', 'ha'],
    ['how warm is the bedroom', 'ha'],
    ['is Jellyfin up', 'uptime'],
  ]);
});

it('lets no absent collection take a general question, or one about a service of its name', async () => {
  await expectRoutes(await startPlanningLab(), [
    ['a good recipe for mushroom soup', 'kiwix'],
    ['who directed Arrival', 'kiwix'],
    ['is paperless up', 'uptime'],
    ['do we have the film Arrival', 'jellyfin'],
  ]);
});

it('keeps a private question from the web, by fallback and by fusion', async () => {
  const lab = await startPlanningLab();
  for (const source of ['kiwix', 'news', 'fusion']) await lab.ask('is the zzyzx deadbolt unlocked', { source });
  await lab.ask('what is my zzyzx number');
  await lab.ask('what did I note about zzyzx', { source: 'kiwix' });
  expect(lab.web.queries).toEqual([]);
  expect((await lab.ask('zzyzx', { source: 'fusion' })).plan.steps[0].sources).toEqual(['kiwix', 'web']);
});

it('keeps a question about the household from the web, though it has no word of the home', async () => {
  const lab = await startPlanningLab();
  const table = [
    ['could you tell me when my hearing is', true],
    ['what time is my train', true],
    ['have I paid Quillon', true],
    ['where does granny bank', true],
    ["when is Sam's audition", true],
    ['when is sams audition', true],
    ["what's the cabin passcode", true],
    ['who uses 192.168.4.20', true],
    ['what is tungsten and is the garage open', true],
    ['thanks', true],
    ['is Alex alone', true],
    ['is Sam at the dentist', true],
    ['is Sam Altman married', false],
    ['how do I renew my passport', false],
    ['is there traffic on my usual route', false],
    ['who sang My Generation', false],
    ['who is Sam Altman', false],
    ['1066', false],
  ];
  const staysHome = async (question) =>
    !(await lab.ask(question, { source: 'fusion' })).plan.steps[0].sources.includes('web');
  expect(await outcomes(table, staysHome)).toEqual(table);
});

it('takes a lone noun for a topic, unless it is a word of the home', async () => {
  const lab = await startPlanningLab();
  await expectRoutes(lab, [
    ['cats', 'kiwix'],
    ['music', 'kiwix'],
    ['recipes', 'kiwix'],
    ['doors', 'ha'],
    ['garage', 'ha'],
    ['dishwasher', 'ha'],
    ['rain', 'forecast'],
  ]);
  expect((await lab.ask('cats', { source: 'fusion' })).plan.steps[0].sources).toEqual(['kiwix', 'web']);
});

it('reads a word that no example has by its kind', async () => {
  await expectRoutes(await startPlanningLab(), [
    ['is anything laggy', 'uptime'],
    ['do I need a poncho', 'forecast'],
    ['zloty to forint', 'web'],
  ]);
});

it('leaves a run of keywords whole when a source claims it', async () => {
  const claim = (text) => (/plex.*quokka/.test(text) ? { strength: 0.9, reason: 'Noted.' } : undefined);
  const lab = await startPlanningLab({ added: [sampleSource('jottings', ['read my jottings'], { claim })] });
  await expectRoutes(lab, [
    ['plex doors locked', 'uptime, ha'],
    ['plex doors locked quokka', 'jottings'],
  ]);
});

it('is built with the training for its own sources, so that no start waits for it', async () => {
  const { sources } = await startPlanningLab();
  expect(existsSync(trainingPath(sources.list().map(({ examples }) => examples)))).toBe(true);
});

it('brings in the library for a talked-of topic, and takes the framing out', async () => {
  const lab = await startPlanningLab();
  expect((await lab.plan('everyone keeps talking about kombucha')).steps).toMatchObject([
    { question: 'kombucha', sources: ['kiwix'] },
  ]);
  await expectRoutes(lab, [
    ["everyone's obsessed with the election news", 'news+kiwix'],
    ['why is everybody talking about Jellyfin', 'kiwix'],
    ['is everyone home', 'ha'],
  ]);
});

it('tells like wordings apart when every source is set up', async () => {
  await expectRoutes(await startPlanningLab({ only: null }), [
    ['Which company released ZFS', 'kiwix'],
    ['which company serviced our boiler', 'memory'],
    ['remember that the key is in the garage', 'memory'],
    ['jellyfin api refresh library', 'apis'],
    ['do we have 6 eggs', 'grocy'],
    ['how much energy did we use yesterday', 'ha'],
    ['are exactly 3 lights on', 'ha'],
    ['is there a flood warning', 'forecast'],
  ]);
});
