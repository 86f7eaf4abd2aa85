import { describe, expect, it } from 'vitest';
import { binary, entity, sampleHouse } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { clientOf } from '../support/lab.ts';
import { connectSocket } from '../support/subscriptions.ts';
import { fillableDisk } from '../watches/support.ts';
import { incidentsOf, outageLab, saveNote, summariesOf } from './support.ts';

const CASCADE = 'NAS is down, which likely took down Plex and Photos';

describe('an incident', () => {
  it('names a cause that was seen last, leaves out what only coincides, and outlives a restart', async () => {
    const lab = await outageLab();
    await lab.fail('Plex', 'Mail', 'Photos', 'NAS');
    const [mail, cascade] = await incidentsOf(lab);
    expect(mail).toMatchObject({ summary: 'Mail is down', likelyCause: null, atTheSameTime: [CASCADE] });
    expect(cascade).toMatchObject({ summary: CASCADE, likelyCause: { name: 'NAS' }, endedAt: null });
    expect(cascade.members.map(({ name }) => name)).toEqual(['NAS', 'Plex', 'Photos']);
    expect(cascade.evidence).toContain('Plex runs on NAS, or is checked there.');

    await lab.restart();
    await lab.mend('NAS', 'Plex');
    expect((await incidentsOf(lab))[1]).toMatchObject({ id: cascade.id, endedAt: null });
    await lab.mend('Photos');
    expect((await incidentsOf(lab))[1]).toMatchObject({
      ...{ id: cascade.id, startedAt: cascade.startedAt, likelyCause: { name: 'NAS' } },
      endedAt: new Date(lab.clock.now()).toISOString(),
    });
  });

  it('is not made by a shared host that is well', async () => {
    const lab = await outageLab();
    await lab.fail('Plex', 'Photos');
    expect(await summariesOf(lab)).toEqual(['Photos is down', 'Plex is down']);
  });

  it('does not blame a host for what was down long before it', async () => {
    const lab = await outageLab();
    await lab.fail('Plex');
    lab.clock.advance(HOUR);
    await lab.fail('NAS');
    expect(await summariesOf(lab)).toEqual(['NAS is down', 'Plex is down']);
  });

  it('lets go of what worked again long before its host was back', async () => {
    const lab = await outageLab();
    await lab.fail('NAS', 'Plex', 'Photos');
    await lab.mend('Plex');
    lab.clock.advance(HOUR);
    await lab.mend('NAS', 'Photos');
    expect(await summariesOf(lab)).toEqual(['Plex was down', 'NAS was down, which likely took down Photos']);
  });

  it('joins what has failed together twice before, and names no cause for it', async () => {
    const lab = await outageLab();
    for (let day = 0; day < 2; day++) {
      await lab.fail('Wiki', 'Mail');
      expect((await summariesOf(lab)).slice(0, 2)).toEqual(['Mail is down', 'Wiki is down']);
      await lab.mend('Wiki', 'Mail');
      lab.clock.advance(24 * HOUR);
    }
    await lab.fail('Wiki', 'Mail');
    const [latest] = await incidentsOf(lab);
    expect(latest).toMatchObject({ summary: 'Wiki and Mail failed together', likelyCause: null });
    expect(latest.evidence[0]).toBe('Mail and Wiki have failed together 2 times before.');
  });

  it('blames the power while a UPS is on battery, and never takes in smoke or a leak', async () => {
    const house = sampleHouse();
    house.entities.push(entity('sensor', 'UPS Status', 'Online'), binary('moisture', 'Rack Leak', 'off'));
    const backends = (clock) => ({ ha: new HomeAssistantStandIn(clock, house) });
    const lab = await outageLab({ only: ['ha', 'uptime'], backends });
    lab.ha.set('sensor.ups_status', 'On Battery');
    lab.ha.set('binary_sensor.rack_leak', 'on');
    lab.ha.set('binary_sensor.hallway_smoke_alarm', 'on');
    await lab.fail('Wiki', 'NAS');
    await expect
      .poll(() => summariesOf(lab))
      .toEqual(['UPS Status is on battery, which likely took down Wiki and NAS']);
    const { attention } = await lab.data('{ attention { kind } }');
    expect(attention.slice(0, 3).map(({ kind }) => kind)).toEqual(['SMOKE', 'WET', 'ON_BATTERY']);
  });

  it("keeps the house's own count in /summary when its devices are listed under a service", async () => {
    const lab = await outageLab({ only: ['ha', 'uptime'] });
    const before = (await lab.get('/summary')).home.attention;
    await saveNote(lab, 'The coffee machine depends on the NAS');
    lab.ha.set('switch.coffee_machine', 'unavailable');
    await lab.fail('NAS');
    await expect
      .poll(async () => (await lab.get('/summary')).headline)
      .toMatch(/^NAS is down \(and likely took down Coffee/);
    expect((await lab.get('/summary')).home.attention).toBe(before + 1);
  });

  it('does not end because its source has fallen silent', async () => {
    const lab = await outageLab();
    await lab.fail('NAS', 'Plex');
    await lab.uptime.fail('refused');
    await lab.restart();
    await expect
      .poll(async () => (await lab.ask('what caused the outage')).text)
      .toContain('is not answering, so this may have changed');
    expect(await incidentsOf(lab)).toMatchObject([{ endedAt: null, likelyCause: { name: 'NAS' } }]);
  });

  it('is served while the disk is full', async () => {
    const disk = fillableDisk(['incidents']);
    const lab = await outageLab(disk.options);
    disk.fill(true);
    await lab.fail('Plex', 'Photos', 'NAS');
    expect(await summariesOf(lab)).toEqual([CASCADE]);
  });

  it('is listed once by attention, though each member still counts', async () => {
    const lab = await outageLab();
    await lab.fail('Plex', 'Photos', 'NAS', 'Mail');
    expect((await lab.data('{ attention { summary } }')).attention).toEqual([
      { summary: 'NAS is down (and likely took down Plex and Photos)' },
      { summary: 'Mail is down' },
    ]);
    expect((await lab.ask('what needs attention')).speech).toMatch(/^2 things need attention: NAS is down \(and/);
    expect((await lab.ask('how many things are offline')).text).toMatch(/^4 /);
    expect((await lab.ask('is everything ok except the NAS and Mail')).text).toMatch(/^No\. .*Plex.*Photos/);
  });

  it('is pushed as it grows, with the ids of those that it took in', async () => {
    const lab = await outageLab();
    const socket = connectSocket(`${lab.url}/graphql`);
    const { results } = socket.follow('subscription { incidentChanged { id summary replaces } }');
    await socket.follow('{ __typename }').ended;
    await lab.fail('Plex', 'Photos');
    const [photos, plex] = await incidentsOf(lab);
    await lab.fail('NAS');
    await expect
      .poll(() => results.at(-1)?.data.incidentChanged)
      .toEqual({ id: plex.id, summary: CASCADE, replaces: [photos.id] });
  });

  it('is paged, and found by hours', async () => {
    const lab = await outageLab();
    await lab.fail('Mail');
    await lab.mend('Mail');
    lab.clock.advance(90 * MINUTE);
    await lab.fail('Wiki');
    const page = async (args) =>
      (await lab.data(`{ incidents(${args}) { nodes { summary } pageInfo { hasNextPage endCursor } } }`)).incidents;
    const { pageInfo } = await page('first: 1');
    expect(pageInfo.hasNextPage).toBe(true);
    expect((await page(`after: "${pageInfo.endCursor}"`)).nodes).toEqual([{ summary: 'Mail was down' }]);
    expect((await page('hours: 1')).nodes).toEqual([{ summary: 'Wiki is down' }]);
    await expect(page('after: "nonsense"')).rejects.toThrow('not a cursor');
  });
});

describe('what the owner says', () => {
  const [JOINED, APART] = [['NAS is down, which likely took down Jellyfin'], ['NAS is down', 'Jellyfin is down']];

  it.each([
    ['Jellyfin depends on the NAS', JOINED],
    ['Wiki and Jellyfin both need the NAS for their files.', JOINED],
    ['The NAS hosts Jellyfin', JOINED],
    ["Jellyfin doesn't depend on the NAS", APART],
    ['Jellyfin no longer depends on the NAS', APART],
    ['Jellyfin depends on the wiki, not the NAS', APART],
    ['Maybe Jellyfin depends on the NAS', APART],
  ])('in the note "%s"', async (text, expected) => {
    const lab = await outageLab();
    await saveNote(lab, text);
    await lab.fail('Jellyfin', 'NAS');
    expect(await summariesOf(lab)).toEqual(expected);
  });

  it('holds until the note is superseded, challenged or denied', async () => {
    const lab = await outageLab();
    await lab.fail('Jellyfin', 'NAS');
    const undoings = [
      (id) =>
        lab.data(
          `mutation { memorySave(memories: [{ text: "Its films moved", supersedes: ["${id}"] }]) { __typename } }`,
        ),
      (id) => lab.data(`mutation { memoryUpdate(id: "${id}", action: CHALLENGE) { __typename } }`),
      () => saveNote(lab, 'Jellyfin does not need the NAS any more'),
    ];
    for (const [at, undo] of undoings.entries()) {
      const id = await saveNote(lab, `Jellyfin ${['depends on', 'relies on', 'requires'][at]} the NAS`);
      await expect.poll(() => summariesOf(lab)).toEqual(JOINED);
      await undo(id);
      await expect.poll(() => summariesOf(lab)).toEqual(APART);
    }
  });

  it('is shown as evidence only to keys that may read the note', async () => {
    const settings = { ANONYMOUS_ROLE: 'operator', AGENT_API_KEYS: 'kids-key-00000001:home/kids' };
    const lab = await outageLab({ settings });
    await saveNote(lab, 'Jellyfin depends on the NAS');
    await lab.fail('NAS', 'Jellyfin');
    const kid = clientOf(lab.url, { authorization: 'Bearer kids-key-00000001' });
    expect((await incidentsOf(lab))[0].evidence).toEqual(['A note says that Jellyfin depends on NAS.']);
    expect((await incidentsOf(kid))[0].evidence).toEqual([expect.stringContaining('this key may not read')]);
    expect((await kid.ask('why is Jellyfin down')).text).not.toContain('A note says');
    expect(await kid.data('{ dependencies(type: "Monitor", id: "4") { name } }')).toEqual({ dependencies: [] });
  });

  it('can be set and removed on a thing', async () => {
    const lab = await outageLab();
    await lab.fail('Jellyfin', 'NAS');
    const change = async (call) =>
      (await lab.data(`mutation { it: ${call} { userErrors { message } } }`)).it.userErrors;
    const thing = 'type: "Monitor", id: "4"';
    expect(await change(`dependencyAdd(${thing}, on: "the toaster")`)).toMatchObject([{ message: /toaster/ }]);
    expect(await change(`dependencyAdd(${thing}, on: "nas")`)).toEqual([]);
    await lab.restart();
    expect(await summariesOf(lab)).toEqual(JOINED);
    await expect
      .poll(async () => (await lab.data(`{ dependencies(${thing}) { key name basis } }`)).dependencies)
      .toEqual([{ key: 'Monitor:1', name: 'NAS', basis: 'OWNER' }]);
    expect(await change(`dependencyRemove(${thing}, key: "Monitor:1")`)).toEqual([]);
    expect(await summariesOf(lab)).toEqual(APART);
  });
});

it('names no cause when another machine fell with the suspect, even once that is long over', async () => {
  const monitors = [
    ...['NAS', 'Router'].map((name, at) => ({ name, ping: `192.0.2.${10 + at}` })),
    { name: 'Plex', url: 'http://192.0.2.10:32400' },
  ].map((monitor) => ({ status: 'up', forMinutes: 600, ...monitor }));
  const lab = await outageLab({ monitors });
  await lab.fail('Plex', 'NAS', 'Router');
  expect((await lab.ask('why is Plex down')).text).toMatch(/^No cause stands out.*Router is down.*Plex runs on NAS/s);
  await lab.mend('Router');
  lab.clock.advance(20 * MINUTE);
  await lab.mend('NAS', 'Plex');
  expect((await incidentsOf(lab)).map(({ likelyCause }) => likelyCause)).toEqual([null, null]);
});
