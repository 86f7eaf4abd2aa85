import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { startLab } from '../support/lab.ts';
import {
  followedLab,
  journal,
  pastChange,
  scriptedSource,
  seen,
  settled,
  snapshot,
  summaries,
  tapped,
} from './support.ts';

async function scriptedLab(states, observer) {
  const script = scriptedSource(observer);
  const tap = tapped(script.source);
  const lab = await startLab({
    only: [],
    serving: true,
    ...tap.options,
    before: () => Object.assign(script, { states }),
  });
  await snapshot(lab);
  return { lab, script, tap, now: lab.clock.now() };
}

it('records a pushed outage once, with its length and its monitor, whatever a snapshot sees after', async () => {
  const lab = await followedLab();
  await lab.after(1, () => lab.uptime.report('Plex', 'down', 'timeout'));
  expect(await snapshot(lab, ['uptime'])).toEqual([{ source: 'uptime', changes: 0, problem: null }]);
  await lab.after(12, () => lab.uptime.report('Plex', 'up'));
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  expect(await journal(lab)).toMatchObject([
    { source: 'uptime', kind: 'OUTAGE', importance: 'CRITICAL', name: 'Plex', before: 'up', after: 'down' },
    { kind: 'RECOVERY', durationSeconds: 720 },
    { source: 'ha', kind: 'DOOR', before: 'closed', after: 'open', at: new Date(lab.clock.now()).toISOString() },
  ]);
  const joined = await lab.data(`{
    changes(kinds: [OUTAGE]) { nodes { subject { ... on Monitor { name status } } } }
    monitors { name changes(first: 1) { nodes { kind } pageInfo { hasNextPage } } }
    homeEntity(id: "cover.garage_door") { changes { nodes { after } } }
  }`);
  expect(joined.changes.nodes).toEqual([{ subject: { name: 'Plex', status: 'UP' } }]);
  expect(joined.monitors.filter(({ changes }) => changes.nodes.length > 0)).toEqual([
    { name: 'Plex', changes: { nodes: [{ kind: 'RECOVERY' }], pageInfo: { hasNextPage: true } } },
  ]);
  expect(joined.homeEntity.changes.nodes).toEqual([{ after: 'open' }]);
});

it('finds what changed while it was stopped, once', async () => {
  const lab = await followedLab();
  await lab.app.close();
  lab.clock.advance(HOUR);
  lab.ha.set('lock.front_door_lock', 'unlocked');
  for (const _ of ['first start', 'second start']) {
    await lab.restart();
    await settled(lab);
    expect(await summaries(lab)).toEqual(['Front Door Lock was unlocked']);
  }
});

it('takes neither a first sight nor a failed fetch for a change, and reports each job', async () => {
  const lab = await startLab({ only: ['news', 'forecast'] });
  const jobs = async () => {
    const { health } = await lab.data('{ health { jobs { name status lastError } } }');
    return Object.fromEntries(health.jobs.map(({ name, ...job }) => [name, job]));
  };
  await snapshot(lab);
  await lab.news.fail(500);
  expect(await snapshot(lab, ['news'])).toEqual([{ source: 'news', changes: 0, problem: { code: 'BACKEND_ERROR' } }]);
  lab.clock.advance(91 * MINUTE);
  expect(await jobs()).toMatchObject({
    'snapshot:news': { status: 'FAILING', lastError: expect.stringContaining('HTTP 500') },
    'snapshot:forecast': { status: 'STALE' },
    'snapshot:ha': { status: 'DISABLED' },
  });
  await lab.news.recover();
  for (let number = 1; number <= 7; number++)
    lab.news.stories.push({
      title: `Story ${number}`,
      feed: 'Wire',
      html: '',
      publishedAt: lab.clock.now() - (9 - number) * MINUTE,
    });
  await snapshot(lab, ['news']);
  await snapshot(lab, ['news']);
  expect(await summaries(lab)).toEqual([3, 4, 5, 6, 7].map((number) => `Story ${number} (Wire)`));
});

it('lets no older observation override a newer one, unless a snapshot still says so much later', async () => {
  const { lab, script, now } = await scriptedLab([seen('door', 'shut', 0)]);
  script.push([seen('door', 'open', now)]);
  script.push([seen('door', 'shut', now - 1)]);
  await snapshot(lab);
  expect(await summaries(lab)).toEqual(['door open']);
  lab.clock.advance(11 * MINUTE);
  await snapshot(lab);
  expect(await summaries(lab)).toEqual(['door open', 'door shut']);
});

it('prefers a push to a snapshot that was under way, even at the same instant', async () => {
  const { lab, script, now } = await scriptedLab([seen('door', 'shut', 0)]);
  script.source.connection.observer.snapshot = async () => {
    const [stale] = script.states;
    await Promise.resolve();
    script.states = [seen('door', 'open', now)];
    script.push(script.states);
    return [{ ...stale, at: now }];
  };
  await snapshot(lab);
  expect(await summaries(lab)).toEqual(['door open']);
});

it('keeps the order of pushes when one is too large to record at once', async () => {
  const { lab, script, now } = await scriptedLab([]);
  script.push(Array.from({ length: 600 }, (_, number) => seen(`thing ${number}`, 'on', now)));
  script.push([seen('thing 599', 'off', now)]);
  await expect.poll(async () => (await summaries(lab)).slice(599)).toEqual(['thing 599 on', 'thing 599 off']);
});

it('is not shut out by a backend whose clock ran ahead, nor by one observation that cannot be compared', async () => {
  const { compare } = scriptedSource().source.connection.observer;
  const picky = (before, after) => (after.name === 'bad' ? before.no.such.fact : compare(before, after));
  const { lab, script, now } = await scriptedLab([], { compare: picky });
  script.push([seen('bad', 'x', now), seen('door', 'open', now + DAY)]);
  script.push([seen('door', 'shut', now)]);
  expect(await summaries(lab)).toEqual(['door open', 'door shut']);
});

it('prunes changes by age, and forgets things that are long gone', async () => {
  const { lab, script, tap, now } = await scriptedLab([seen('kept', 'on', 0), seen('gone', 'on', 0)]);
  tap.changes.importHistory(Array.from({ length: 1200 }, (_, number) => pastChange(number, now - number)));
  script.states = [seen('kept', 'on', 0)];
  lab.clock.advance(89 * DAY);
  script.push([seen('recent', 'on', lab.clock.now())]);
  lab.clock.advance(2 * DAY);
  await snapshot(lab);
  script.push([seen('kept', 'on', 0), seen('gone', 'on', lab.clock.now())]);
  await expect.poll(() => summaries(lab)).toEqual(['recent on', 'gone on']);
});

it('imports history once, and pages through it without a repeat where times are equal', async () => {
  const tap = tapped();
  const lab = await startLab({ only: [], ...tap.options });
  const now = lab.clock.now();
  const past = Array.from({ length: 25 }, (_, number) => pastChange(number, now - Math.floor(number / 10) * HOUR));
  expect([tap.changes.importHistory(past), tap.changes.importHistory(past)]).toEqual([25, 0]);
  const names = [];
  for (let after = null, more = true; more; ) {
    const query =
      'query ($after: String) { changes(hours: 1.5, first: 7, after: $after) { nodes { name } pageInfo { hasNextPage endCursor } } }';
    const { nodes, pageInfo } = (await lab.data(query, { after })).changes;
    names.push(...nodes.map(({ name }) => name));
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  expect(names.toSorted()).toEqual(
    past
      .slice(0, 20)
      .map(({ name }) => name)
      .sort(),
  );
  expect((await lab.data('{ changes(kinds: [], sources: []) { nodes { name } } }')).changes.nodes).toEqual([]);
  const mistyped = await lab.graphql('{ changes(sources: ["hass"]) { nodes { name } } }');
  expect(mistyped.errors[0].message).toBe("Unknown source 'hass'.");
});

it('serves the REST routes in their old shape, and keeps triggers for operators', async () => {
  const lab = await followedLab();
  await lab.after(180, () => lab.ha.set('binary_sensor.office_window', 'off'));
  await lab.after(1, () => lab.uptime.report('NAS', 'down', 'timeout'));
  expect(await lab.get('/changes?hours=2')).toEqual({
    since_hours: 2,
    changes_detected: 2,
    sources_with_changes: ['uptime', 'ha'],
    result: '**Services:**\n- NAS went down (timeout; 1:01 pm)\n\n**Home:**\n- Office Window closed (1:00 pm)',
  });
  expect((await lab.get('/changes')).since_hours).toBe(24);
  expect((await lab.get('/changes?hours=-1')).result).toBe('No significant changes detected in the last -1.0 hours.');
  for (const hours of ['1.5', 'soon', ''])
    expect((await lab.get(`/changes?hours=${hours}`)).detail).toMatchObject([
      { type: 'int_parsing', loc: ['query', 'hours'], input: hours },
    ]);
  await lab.ha.fail('refused');
  expect(await (await lab.post('/snapshots/trigger')).json()).toEqual({
    status: 'ok',
    snapshots_triggered: ['uptime', 'forecast', 'news', 'ha'],
  });
  await lab.restart({ AGENT_API_KEYS: 'agent' });
  expect((await lab.request('/snapshots/trigger', { method: 'POST', headers: { 'x-api-key': 'agent' } })).status).toBe(
    403,
  );
});

it('keeps the time of a change that is pushed in a later part on connecting', async () => {
  const { lab, script, now } = await scriptedLab([seen('Gate', 'closed', 0)], { live: () => true });
  script.states = [seen('Door', 'closed', 0), seen('Gate', 'open', now - HOUR)];
  for (const state of script.states) script.push([state]);
  await expect
    .poll(() => journal(lab))
    .toContainEqual(expect.objectContaining({ summary: 'Gate open', at: new Date(now - HOUR).toISOString() }));
});

it('dates a push by our clock when that of the backend is slow', async () => {
  const script = scriptedSource({ live: () => true });
  const lab = await startLab({ only: [], serving: true, ...tapped(script.source).options });
  script.states = [seen('Gate', 'closed', lab.clock.now() - 2 * HOUR)];
  await snapshot(lab, ['scripted']);
  script.push([]);
  await snapshot(lab, ['scripted']);
  script.states = [seen('Gate', 'open', lab.clock.now() - HOUR)];
  script.push(script.states);
  expect((await journal(lab)).at(-1)).toMatchObject({
    summary: 'Gate open',
    at: new Date(lab.clock.now()).toISOString(),
  });
});

it.each([0, HOUR])(
  'records once what came and went unseen, if the backend kept it (its clock %i ms ahead)',
  async (skew) => {
    const script = scriptedSource();
    const lab = await startLab({ only: [], ...tapped(script.source).options });
    const earlier = [];
    for (const states of [['down', 'up'], ['down', 'up'], [], ['down']]) {
      for (const state of states) {
        lab.clock.advance(60_000);
        earlier.push(seen('NAS', state, lab.clock.now() + skew));
      }
      script.states = [{ ...earlier.at(-1), earlier }];
      await snapshot(lab, ['scripted']);
    }
    expect(await summaries(lab)).toEqual(['NAS down', 'NAS up', 'NAS down']);
  },
);

it("records an outage that began and ended while we were stopped, from Uptime Kuma's checks", async () => {
  const lab = await followedLab({ only: ['uptime'] });
  await lab.app.close();
  for (const status of ['down', 'up']) {
    lab.clock.advance(HOUR / 6);
    lab.uptime.report('Plex', status, 'timeout');
  }
  lab.clock.advance(HOUR);
  for (const start of [lab.start, lab.restart]) {
    await start();
    await settled(lab);
    expect(await journal(lab)).toMatchObject([
      { summary: 'Plex went down (timeout)', at: '2027-03-10T10:10:00.100Z' },
      { summary: 'Plex came back up after 10 minutes' },
    ]);
  }
});

it('takes nothing for new that is pushed while the first snapshot is being recorded', async () => {
  const things = Array.from({ length: 400 }, (_, index) => seen(`Thing ${index}`, 'on', 0));
  let hasPushed = false;
  const script = scriptedSource();
  const { observer } = script.source.connection;
  const { compare } = observer;
  observer.compare = (before, after) => {
    if (!hasPushed) setImmediate(() => script.push(things));
    hasPushed = true;
    return compare(before, after);
  };
  script.states = things;
  const lab = await startLab({ only: [], serving: true, ...tapped(script.source).options });
  await snapshot(lab, ['scripted']);
  expect([hasPushed, await summaries(lab)]).toEqual([true, []]);
});
