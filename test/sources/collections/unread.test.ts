import { expect, test } from 'vitest';
import { startLab } from '../../support/lab.ts';

test.each([
  ['calibre', ['any Russian novels', 'how many books have I read', 'is Emma a good book']],
  [
    'jellyfin',
    ['any French films', 'why do we have films', 'what was playing last night', 'who added the latest film'],
  ],
  ['navidrome', ['is the music too loud', 'what was I listening to yesterday', 'do we have any live albums']],
  ['paperless', ['is my car insured', 'do I owe any tax', 'are any bills unpaid', 'who sent the documents']],
  ['mealie', ['any vegan recipes', 'is dal spicy', 'how long does it take']],
  ['immich', ['are my photos backed up', 'delete my photos', 'who took the photos']],
])('%s gives no Yes, No or whole list for what a search cannot settle', async (source, questions) => {
  const lab = await startLab({ only: [source] });
  for (const question of questions) {
    const { text, sections } = await lab.ask(question, { source });
    expect(text, question).toMatch(/^Can't tell: /);
    expect(text, question).not.toMatch(/\b(?:Yes|No),|including/);
    expect(sections[0].status, question).toBe('EMPTY');
  }
});

test('a question about what is held still gets its Yes or No', async () => {
  const lab = await startLab({ only: ['jellyfin'] });
  const ask = async (question) => (await lab.ask(question, { source: 'jellyfin' })).text;
  for (const question of ['is Dune available', 'is Dune on Jellyfin', 'can we watch Dune'])
    expect(await ask(question), question).toMatch(/^Yes, Jellyfin has Dune/);
  expect(await ask('do we have Alien')).toMatch(/^No, /);
  expect(await ask('what films are not new')).toContain('cannot be narrowed by "not"');
});

test('the meal plan heeds a dish that is named, or says that it has no word of it', async () => {
  const lab = await startLab({ only: ['mealie'] });
  const ask = async (question) => (await lab.ask(question, { source: 'mealie' })).speech;
  expect(await ask('when are we having chicken')).toBe(
    'Planned in the next 14 days: Roast Chicken with Lemon on Sunday.',
  );
  expect(await ask('are we having pizza tonight')).toBe(
    'The meal plan says nothing of "pizza". Dinner tonight: Chickpea Curry.',
  );
});

test('the headlines are given only when they are asked for', async () => {
  const lab = await startLab({ only: ['news'] });
  for (const question of ['why', 'what do I need', 'is the feed up'])
    expect((await lab.ask(question, { source: 'news' })).text, question).toMatch(/^That was not understood/);
  expect((await lab.ask('what is going on', { source: 'news' })).sections[0].status).toBe('OK');
});
