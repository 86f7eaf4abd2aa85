import { describe, expect, it } from 'vitest';
import { startMemory } from './support.ts';

const FIX = 'Jellyfin was fixed by restarting the GPU driver';

async function startHome() {
  const memory = await startMemory({ only: undefined });
  await memory.lab.data('{ monitors { id } rooms { id } }');
  const route = async (query) =>
    (await memory.lab.data('query ($query: String!) { plan(query: $query) { steps { sources } } }', { query })).plan
      .steps[0].sources;
  return { ...memory, route };
}

describe('memory as a source', () => {
  it('answers from a note, with no setting', async () => {
    const { lab, save } = await startMemory();
    await save(
      { text: 'The spare key is with the neighbours', occurredAt: '2026-03-03T12:00:00Z' },
      'The key to the shed is rusty',
    );
    expect(await lab.ask('where do we keep the spare key?')).toMatchObject({
      sourceUsed: 'memory',
      speech: 'Noted on 3 March 2026: The spare key is with the neighbours.',
    });
  });

  it('takes a one-word question only when a note says where or when that thing is', async () => {
    const { save, route } = await startHome();
    const others = ['where is Lisbon', 'where is Peru', 'what is swimming'];
    const before = await Promise.all(others.map(route));
    await save('The stopcock is under the sink', 'Swimming is on Thursday', 'Lisbon was lovely', 'Ann is in Peru');
    for (const question of ["where's the stopcock?", 'when is swimming'])
      expect(await route(question), question).toEqual(['memory']);
    expect(await Promise.all(others.map(route))).toEqual(before);
  });

  it('takes over a question that went elsewhere before the note was saved', async () => {
    const { save, route } = await startHome();
    const question = 'who was Hedy Lamarr';
    expect(await route(question)).not.toContain('memory');
    await save('Hedy Lamarr was the name of our first cat');
    expect(await route(question)).toContain('memory');
  });

  it('never sends a recall question on to the web', async () => {
    const { lab, save } = await startHome();
    expect((await lab.ask('what did I note about the gutters')).text).toMatch(/^Nothing has been noted yet/);
    await save('The fence is cedar');
    expect(await lab.ask('what did we decide about the gutters')).toMatchObject({
      sourceUsed: 'memory',
      text: 'Nothing has been noted about that.',
    });
    expect(lab.web.calls.filter((call) => call.includes('gutters'))).toEqual([]);
    expect((await lab.ask('what did I note?')).text).toBe('Noted today: The fence is cedar.');
  });

  it('says what the closest note lacks, and leaves out notes on something else', async () => {
    const { lab, save } = await startMemory();
    await save('The garage code is 4471', 'Bo is allergic to nuts', 'Al is allergic to cats', 'The hall is teal');
    const answer = async (question) => (await lab.ask(question, { source: 'memory' })).text;
    expect((await lab.ask('garage alarm code', { source: 'memory' })).speech).toBe(
      'The closest note does not mention "alarm": Noted today: The garage code is 4471.',
    );
    expect(await answer('what is Bo allergic to')).toBe('Noted today: Bo is allergic to nuts.');
    expect(await answer('what size is the garage code')).toBe('Noted today: The garage code is 4471.');
  });

  it('does not answer with a note on another thing, nor count the closest note as an answer', async () => {
    const { lab, save } = await startHome();
    await save(FIX, 'When Plex stutters, restart its container', 'The garage code is 4471');
    const ask = (question) => lab.ask(question, { source: 'memory' });
    for (const question of ['how do I fix the NAS', 'how did we fix my bike', 'how do I restart Pi-hole'])
      expect((await ask(question)).text, question).toBe('Nothing has been noted about that.');
    expect((await lab.ask('how do I fix the NAS')).text).not.toContain('GPU');
    expect((await ask('how do I fix Plex')).text).toBe('Noted today: When Plex stutters, restart its container.');
    expect((await ask('what is the alarm code')).sections[0].status).toBe('EMPTY');
  });

  it('lists only the time that is asked about, and says when there is more', async () => {
    const { lab, save } = await startMemory();
    await save({ text: 'Oiled the gate', occurredAt: '2027-03-09T12:00:00Z' }, ...'ABCDE'.split(''));
    expect((await lab.ask('what did I note yesterday?')).text).toBe('Noted yesterday: Oiled the gate.');
    expect((await lab.ask('what did I note on Monday')).text).toBe('Nothing was noted on Monday.');
    expect((await lab.ask('what did I note today')).text).toMatch(/^Noted today: E\..*only the newest\.$/s);
  });

  it('tells a date that is still to come as one', async () => {
    const { lab, save } = await startMemory();
    await save({ text: 'Rent is 900', validFrom: '2028-01-01' }, { text: 'Dentist', occurredAt: '2027-04-02' });
    expect((await lab.ask('what did I note?')).text.split('\n')).toEqual([
      'Noted today, for 2 April 2027: Dentist.',
      'Noted today, to hold from 1 January 2028: Rent is 900.',
    ]);
  });

  it('says that telling it to remember saved nothing', async () => {
    const { lab } = await startHome();
    expect((await lab.ask('remember that the milk is in the fridge')).text).toContain('That was not saved');
  });

  it('shares in a yes or no that a note holds whole, unless it names a thing of the house', async () => {
    const { save, route } = await startHome();
    await save('Bo is allergic to nuts', 'The living room is draughty');
    expect(await route('is Bo allergic to nuts')).toContain('memory');
    for (const question of ['is Bo allergic to cats and dogs', 'is the living room draughty'])
      expect(await route(question), question).not.toContain('memory');
  });

  it('leaves live and general questions where they were, whatever is noted', async () => {
    const { save, route } = await startHome();
    const questions = [
      'is the front door locked',
      "what's the temperature in the office",
      'is jellyfin up',
      'how is Jellyfin',
      'will it rain tomorrow',
      'what is photosynthesis',
      'which lights are on',
      'what is the capital of France',
      'which batteries are low',
    ];
    const before = await Promise.all(questions.map(route));
    await save(
      ...[
        'The front door locked itself last week',
        'The office temperature sensor reads high',
        FIX,
        'It will rain tomorrow, Sam says',
        'Homework: photosynthesis',
        'The lights are on a timer',
        'Low batteries go in the tin',
      ],
      { kind: 'EPISODE', thread: 'chat', speaker: 'user', text: 'What is the capital of France?' },
    );
    expect(await Promise.all(questions.map(route))).toEqual(before);
    expect(before.flat()).not.toContain('memory');
    expect(await route('how did I fix Jellyfin')).toEqual(['memory']);
  });

  it.each(['the big box is the NAS', 'We call the NAS the big box', 'The NAS is the big box.', '"big box" means NAS'])(
    'understands the nickname in: %s',
    async (text) => {
      const { lab, save, update } = await startHome();
      const [{ id }] = await save({ kind: 'TERM', text });
      const answer = await lab.ask('is the big box up?');
      expect([answer.sourceUsed, answer.plan.steps[0].question]).toEqual([
        'uptime',
        expect.stringMatching(/is the NAS up/),
      ]);
      expect((await lab.ask('what is the big box?')).sourceUsed).toBe('memory');
      await update(id, 'FORGET');
      expect((await lab.ask('is the big box up?')).plan.steps[0].question).toMatch(/big box/);
    },
  );

  it('does not put a definition in the place of a word', async () => {
    const { lab, save } = await startHome();
    await save(
      { kind: 'TERM', text: 'RAID is a way to spread data over disks' },
      { kind: 'TERM', text: 'Friday is bin day' },
    );
    expect((await lab.ask('will it rain on Friday')).plan.steps[0].question).toMatch(/Friday/);
    expect((await lab.ask('history of RAID')).plan.steps[0].question).toMatch(/history of RAID/i);
  });

  it('brings the fix along when a service is down, and only then', async () => {
    const { lab, save } = await startHome();
    await save(
      FIX,
      'Jellyfin has the holiday films',
      'Plex was fixed by a reboot',
      'Fix Jellyfin with password=swordfish',
    );
    const { text } = await lab.ask('is jellyfin up');
    expect(text).toContain(`Noted today: ${FIX}.`);
    expect(text).not.toMatch(/swordfish|holiday/);
    expect((await lab.ask('is plex up')).text).not.toContain('reboot');
  });

  it('names a flagged memory without quoting it', async () => {
    const { lab, save } = await startMemory();
    const [{ id }] = await save('The alarm password is 4471xyz');
    expect((await lab.ask('alarm password', { source: 'memory' })).text).toMatch(
      new RegExp(`^Noted today: Memory ${id} is not quoted until it is reviewed`),
    );
  });

  it('joins memories to monitors, devices and rooms, by name or by link', async () => {
    const { lab, save, get } = await startHome();
    const { homeEntities } = await lab.data('{ homeEntities(domain: "lock", first: 1) { nodes { id name } } }');
    const [lock] = homeEntities.nodes;
    const [linked] = await save(
      { text: 'Takes four AA cells', about: [{ type: 'HomeEntity', id: lock.id }] },
      FIX,
      'pihole blocks the TV guide',
      'The kitchen tap drips',
      'Na is sodium',
    );
    const data = await lab.data(
      `{ monitors { name memories { text } } rooms { name memories { text } } homeEntity(id: "${lock.id}") { memories { text } } }`,
    );
    const noted = (things) =>
      Object.fromEntries(things.flatMap(({ name, memories }) => memories.map(({ text }) => [name, text])));
    expect(noted(data.monitors)).toEqual({ Jellyfin: FIX, 'Pi-hole': 'pihole blocks the TV guide' });
    expect(noted(data.rooms)).toEqual({ Kitchen: 'The kitchen tap drips' });
    expect(data.homeEntity.memories).toEqual([{ text: 'Takes four AA cells' }]);
    expect((await get(linked.id, 'about { ... on HomeEntity { name } }')).about).toEqual([{ name: lock.name }]);
  });
});
