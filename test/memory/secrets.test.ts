import { expect, it } from 'vitest';
import { holdsCredential } from '../../src/memory/guard/secrets.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { connectMcp } from '../support/mcp.ts';
import { addWatch, alertsOf, notifyingLab } from '../watches/support.ts';
import { memoryOf, startMemory, startModel } from './support.ts';

it.each([
  'Plex admin login: bob / Xk39!aa9',
  'wifi password: sunflowermeadow',
  'The wifi password is sunflowermeadow.',
  'Guest password - purple elephant, for visitors',
  'Sign in to the router with admin and t0psecret',
  'NAS login is admin/marmalade',
  'The debit card PIN is 4821',
  'PIN for the tablet that the children use is 5566',
  'Card 4111 1111 1111 1111, expires 04/29',
  'IBAN GB29 NWBK 6016 1331 9268 19',
  'Backup codes for the mail account: 83920174 11928374',
  'Seed phrase: witch collapse practice feed shame open despair creek road again ice least',
  'Security answer for the bank is Rover',
])('takes "%s" for a credential', (text) => expect(holdsCredential(text)).toBe(true));

it.each([
  'Side Gate Lock keypad code is 7734',
  'The garage door PIN is 2580',
  'The bike lock combination is 4821',
  'The wifi password is in the blue folder',
  'Password: see the sticker under the router',
  'The home insurance policy number is 83920174',
  'Rolled back to commit 3f786850e387550fdab836ed7e6dc881de23001b',
  'The backup disk is UUID 1b4e28ba-2fa1-11d2-883f-0016d3cca427',
  'The manual is at https://example.org/d/1a2B3c4D5e6F7g8H9i0J1k2L/view',
  'The NAS is at 192.168.1.20, and its login page is on port 5001',
  'The user is Ann, 2nd floor',
])('does not take "%s" for one', (text) => expect(holdsCredential(text)).toBe(false));

it('volunteers a note only if it is about mending the thing and can hold no secret', async () => {
  const { lab, save, update } = await startMemory({ only: ['uptime'] });
  await lab.data('{ monitors { id } }');
  async function isVolunteered(note) {
    const [{ id }] = await save(note);
    const { text } = await lab.ask('is jellyfin up');
    await update(id, 'FORGET');
    return text.includes('From your notes');
  }
  const volunteered = [
    'Jellyfin was fixed by restarting the GPU driver',
    'If Jellyfin is down, check the mount on port 2049',
    'Jellyfin hangs after an update to 10.9.1. Clearing its cache helps.',
    'Jellyfin died on 2026-03-01 with error code 502 because the disk was full',
    'When Jellyfin answers 502, its transcode folder is full. Empty it, and restart the container.',
    'If Jellyfin stops working, reseat the network cable',
    { title: 'Jellyfin outage', text: 'Power cycle the little black box' },
  ];
  const kept = [
    'Jellyfin buffers a lot. Restarting it helps.',
    'Jellyfin subtitles were fixed by installing the fonts',
    'If Jellyfin shows the wrong poster, clear its cache',
    'Restart Jellyfin to fix the missing artwork',
    'Jellyfin transcoding fails when the GPU driver is old, so check that',
    'Jellyfin admin login: bob / Xk39!aa9',
    { text: 'Jellyfin is where the birthday video is hidden', pinned: true },
    'Jellyfin has a fixed IP, and its disks were replaced in March',
    'We watched Jellyfin. The tap was fixed by the plumber.',
    'The NAS was fixed by restarting Jellyfin',
    'When the NAS is down, restart Jellyfin afterwards',
    'To restart Jellyfin, open the cupboard with 7734',
    'To restart Jellyfin, open the cupboard with 7-7-3-4',
    'To restart Jellyfin, dial seven seven three four',
    'Restart Jellyfin as bob with hunter22',
    'Fix Jellyfin by logging in with marmalade',
    { title: 'Cupboard code 773', text: 'Restart Jellyfin there' },
  ];
  const told = [];
  for (const note of [...volunteered, ...kept]) if (await isVolunteered(note)) told.push(note);
  expect(told).toEqual(volunteered);
});

it('volunteers the note on the trouble that a thing has, and not on another', async () => {
  const { lab, save } = await startMemory({ only: ['ha'] });
  await lab.ask('is the front door locked');
  await save(
    'When the Front Door Lock is offline, unplug the hub',
    'If the Front Door Lock jams, try lifting the handle',
    'If the Front Door Lock battery is low, replace it with lithium cells',
  );
  const noted = async () => (await lab.ask('is the front door locked')).text.split('From your notes')[1];
  for (const [state, note] of [
    ['jammed', 'handle'],
    ['unavailable', 'hub'],
  ]) {
    lab.ha.set('lock.front_door_lock', state);
    await expect.poll(noted).toContain(note);
  }
});

it('gives a door code to a caller who asks for it, and to no brief or model', async () => {
  const model = await startModel();
  const { lab, save, query, runJob } = await startMemory({
    only: ['ha'],
    settings: { EMBEDDING_URL: model.url, LLM_URL: model.url, LLM_MODEL: 'any' },
  });
  const text = 'If the Front Door lock is stuck, restart it with keypad code 7734';
  await save({ text, pinned: true }, 'The Front Door lock takes keypad presses slowly', 'The Front Door lock is brass');
  for (const job of ['EMBED', 'JUDGE']) await runJob(job);
  expect(JSON.stringify(model.requests)).toContain('brass');
  expect(JSON.stringify([model.requests, await query('memoryBrief', {}, 'text')])).not.toContain('7734');
  expect((await lab.ask('what is the keypad code of the front door')).text).toContain('7734');
});

it('sends the fix with a notification, and not the newer note with the code', async () => {
  const lab = await notifyingLab();
  await memoryOf(lab).save(
    'When the NAS is down, reseat its cable',
    'When the NAS is down, its cupboard opens with 7734',
  );
  await addWatch(lab, 'the NAS is down');
  await lab.after(1, () => lab.uptime.report('NAS', 'down'));
  await expect.poll(() => alertsOf(lab)).toHaveLength(1);
  lab.clock.advance(2 * MINUTE);
  await expect.poll(() => JSON.stringify(lab.ntfy.messages)).toContain('reseat');
  expect(JSON.stringify(lab.ntfy.messages)).not.toContain('7734');
});

it('withholds a flagged credential from all but operators until it is reviewed, in its history too', async () => {
  const { lab, save, update, reviews, settle, texts } = await startMemory();
  const client = await connectMcp(`${lab.url}/mcp?tools=memory`);
  const call = async (name, given) => (await client.callTool({ name, arguments: given })).content[0].text;
  const [{ id }] = await save({ title: 'Wifi password', text: 'sunflowermeadow' });
  const seen = async () =>
    [
      await call('memory_recall', { query: 'wifi' }),
      await call('memory_get', { ids: [id] }),
      (await lab.ask('wifi password', { source: 'memory' })).text,
    ].map((text) => text.includes('sunflowermeadow'));
  expect([await seen(), await texts('wifi')]).toEqual([[false, false, false], ['sunflowermeadow']]);
  await settle((await reviews())[0].id, 'DISMISS');
  expect(await seen()).toEqual([true, true, true]);

  await update(id, 'EDIT', { version: 1, text: 'It is on the fridge' });
  await lab.restart({ READ_API_KEYS: 'reader-key-000001' });
  const reply = await lab.request('/graphql', {
    method: 'POST',
    headers: { 'x-api-key': 'reader-key-000001', 'content-type': 'application/json' },
    body: JSON.stringify({ query: `{ memory(id: "${id}") { history { text } } }` }),
  });
  expect((await reply.json()).data.memory.history.map(({ text }) => text)).toEqual([
    'It is on the fridge',
    expect.stringContaining('Withheld'),
  ]);
});

it('flags what an earlier guard let through, at the start and in an import, unless an operator passed it', async () => {
  const { lab, save, get, reviews, settle, exported } = await startMemory();
  const [missed, passed] = await save('wifi password: sunflowermeadow', 'guest password: welcomehome');
  await settle((await reviews())[1].id, 'DISMISS');
  lab.app.platform.storage
    .open('memory')
    .$client.exec('update memories set warning = null; delete from reviews where settledAt is null; delete from done');
  const lines = await exported();
  await lab.restart();
  const other = await startMemory();
  await other.mutate('memoryImport', { lines });
  for (const store of [{ get, reviews }, other]) {
    expect([(await store.get(missed.id)).warning, (await store.get(passed.id)).warning]).toEqual([
      'It holds a credential.',
      null,
    ]);
    expect(await store.reviews()).toMatchObject([{ kind: 'GUARD', memory: { id: missed.id } }]);
  }
});

it('gives no code to a question that only names the lock', async () => {
  const { lab, save } = await startMemory();
  await save('Side Gate Lock keypad code is 7734');
  const tellsCode = async (question) => (await lab.ask(question)).text.includes('7734');
  for (const question of ['side gate', 'tell me about the side gate lock'])
    expect(await tellsCode(question), question).toBe(false);
  await save('The side gate lock was oiled in May');
  expect([
    await tellsCode('what do we know about the side gate lock'),
    await tellsCode('what is the side gate code'),
  ]).toEqual([false, true]);
});
