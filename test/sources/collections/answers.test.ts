import fc from 'fast-check';
import { expect, it } from 'vitest';
import { startLab } from '../../support/lab.ts';

/** Each question, and the start of its answer. The day is Wednesday 10 March 2027. */
const ANSWERS = {
  jellyfin: [
    ['do we have Dune?', 'Yes, Jellyfin has Dune (2021).'],
    ['do we have the film stand by me', 'Yes, Jellyfin has Stand by Me (1986).'],
    ['do we have toy story two', 'Yes, Jellyfin has Toy Story 2 (1999).'],
    ['do we have spiderman into the spiderverse', 'Yes, Jellyfin has Spider-Man: Into'],
    ['search Jellyfin for arrival', 'Jellyfin has Arrival (2016).'],
    ['do we have Toy Story', 'Jellyfin has Toy Story 2 (1999), but nothing called just "Toy Story".'],
    ['do we have Dune 1984', 'No, '],
    ['do we have It', 'No, '],
    ['do we have New Girl', 'No, '],
    ['do we have All About Arrival', 'Jellyfin has Arrival (2016), but nothing called just'],
    ['what sci-fi films do we have', 'Jellyfin has 2 science fiction films: Arrival (2016) and Dune (2021).'],
    ['any comedy films with tom hanks from the 90s', 'Yes, Jellyfin has 1 comedy film with Tom Hanks from the 1990s:'],
    ['do we have any films with Meryl Streep', 'No, Jellyfin has no films with "Meryl Streep".'],
    ['do we have season two of Bluey', 'Yes, Jellyfin has 1 episode of Bluey in season 2'],
    ['do we have Bluey S01E02', 'Yes, Jellyfin has 1 episode of Bluey in season 1 with the number 2'],
    ['do we have Bluey season 1 episode 5', 'No, '],
    ['do we have the last of us', 'No, '],
    [
      'do we have the sequel to Dune',
      'Can\'t tell: a search of Jellyfin cannot be narrowed by "the sequel to". Jellyfin has Dune',
    ],
    ['do we have the prequel to Heat', "Can't tell: "],
    [
      'do we have that Tom Hanks film',
      'Can\'t tell: a search of Jellyfin cannot be narrowed by "that". Jellyfin has 2 films with',
    ],
    ['any funny movies', "Can't tell: "],
    ['do we have the film old', 'No, '],
    ['do we have the sixth sense', 'No, '],
    ['is Robin watching something', 'On Jellyfin, Robin is watching'],
    ['do we have Big Fish', 'No, '],
    ['do we have Dune and Arrival', 'Yes, Jellyfin has Dune (2021) and Arrival (2016).'],
    ['do we have Dune or Heat', 'Jellyfin has Dune (2021), but nothing called just "Heat".'],
    ['do we have Dune in 4K', 'Jellyfin has Dune (2021), but nothing called just "Dune in 4K".'],
    ['have I watched Dune', "Can't tell: Jellyfin can only be searched for what it holds. Jellyfin has Dune (2021)."],
    ['any films before 1990', 'Yes, Jellyfin has 2 films from before 1990: Big (1988) and Stand by Me'],
    ['films from 1988 to 1999', 'Jellyfin has 2 films from 1988 to 1999: Big (1988) and Toy Story 2'],
    ['films that are not comedies', 'A search of Jellyfin cannot be narrowed by "not".'],
    [
      'any films with Tom Hanks and Joan Cusack',
      'Can\'t tell: a search of Jellyfin cannot be narrowed by "and Joan Cusack".',
    ],
    ['what should we watch tonight', 'Jellyfin has 7 films or series'],
    ['what was the last thing added', 'The newest films or series in Jellyfin: Arrival'],
    ['how many films do we have', 'Jellyfin has 6 films.'],
    [
      'what films were added this week',
      'Jellyfin has 2 films added in the last 7 days: Arrival (2016) and Stand by Me',
    ],
    ["what's playing", 'On Jellyfin, Robin is watching Arrival (2016) on Living Room TV.'],
  ],
  calibre: [
    ['do we have Dune', 'Yes, Calibre has Dune by Frank Herbert.'],
    ['do we have Dune by Tolstoy', 'No, '],
    ['is war and peace on my bookshelf', 'Yes, Calibre has War and Peace by Leo Tolstoy.'],
    ['any books by HG Wells', 'Yes, Calibre has 1 book by H. G. Wells: The Time Machine.'],
    ['which Earthsea books do we have', 'Calibre has 2 books in the Earthsea series: A Wizard of Earthsea'],
    ['do I have any fantasy books', 'Yes, Calibre has 2 books matching "fantasy"'],
    ['Do we have the second Earthsea book', 'Yes, Calibre has 1 book numbered 2 in Earthsea: The Tombs of Atuan'],
    ['do we have book two of the Earthsea series', 'Yes, Calibre has 1 book numbered 2'],
    ['do we have Earthsea book 3', 'No, Calibre has no books numbered 3 in Earthsea.'],
    ['do we have the next Earthsea book', "Can't tell: "],
    ['do we have all the Earthsea books', 'Calibre has 2 books'],
    ['books not by Frank Herbert', 'A search of Calibre cannot be narrowed by "not".'],
    ['any books from 1965', 'Can\'t tell: a search of Calibre cannot be narrowed by "from 1965".'],
    ['what books were added recently', 'The newest books in Calibre: The Tombs of Atuan'],
  ],
  navidrome: [
    ['do we have Dune', 'No, '],
    ['do we have kind of blue', 'Yes, Navidrome has the album Kind of Blue by Miles Davis.'],
    ['do we have the song so what', 'Yes, Navidrome has the track So What by Miles Davis.'],
    ['any music by miles davis', 'Yes, Navidrome has 2 albums by Miles Davis: Kind of Blue and Sketches of Spain.'],
    ['what tracks are on our copy of Abbey Road', 'Navidrome has 3 tracks on Abbey Road'],
    ['do we have any jazz albums', 'Yes, Navidrome has 3 jazz albums'],
    ['do we have Plan B and X', 'No, '],
    ['do we have the Beatles album with Come Together', "Can't tell: "],
    ['any albums by No Doubt', 'No, '],
    ['how many songs are in my library', 'Navidrome has 10 tracks.'],
    ['what song is playing', 'On Navidrome, Alex is listening to Sinnerman by Nina Simone'],
  ],
  paperless: [
    ['which documents mention windscreen: (', 'Paperless has 1 document matching "windscreen": Car insurance policy'],
    ['documents from sample energy', 'Paperless has 2 documents from Sample Energy'],
    ['documents tagged medical', 'Paperless has 1 document tagged medical: Dental check-up'],
    ['my bills from 2026', 'Paperless has 1 document of the type Bill dated in 2026'],
    ['how much was our last electricity bill', 'The newest document of the type Bill matching "electricity"'],
    ['what did I scan this week', 'Paperless has 1 document added in the last 7 days'],
    ['when does my car insurance expire', 'The closest matches in Paperless for "car insurance expire": Car insurance'],
    ['do I have a receipt for the laptop', 'No, '],
    ['bills not from sample energy', 'A search of Paperless cannot be narrowed by "not".'],
    [
      'did we pay the electricity bill',
      "Can't tell: Paperless can only be searched for what it holds. The closest matches in Paperless",
    ],
    ['is paperless up', 'Paperless is up: it answered just now.'],
  ],
  mealie: [
    [
      'do we have a recipe for pancakes',
      'Yes, Mealie has Pancakes.\n- Pancakes: 20 minutes · 4 servings\nIngredients: 100 g',
    ],
    ['what can I cook with eggs', 'Mealie has 1 recipe with eggs: Pancakes.'],
    ['what can we make with tomatoes and spinach', 'Mealie has 1 recipe with tomatoes and spinach: Chickpea Curry.'],
    ['vegetarian recipes without nuts', 'Mealie has 1 recipe under Vegetarian with no mention of "nuts": Chickpea'],
    ["recipes that don't need eggs", 'Mealie has 2 recipes with no mention of "eggs"'],
    ['do we have a quick pancake recipe', "Can't tell: "],
    ['any no bake recipes', 'Can\'t tell: a search of Mealie cannot be narrowed by "no".'],
    ['recipes with chicken or eggs', 'A search of Mealie cannot be narrowed by "or".'],
    ['when are we having roast chicken', 'Planned in the next 14 days: '],
    ["what's for dinner tonight", 'Dinner tonight: Chickpea Curry.'],
    ['what did we have for dinner yesterday', 'Dinner yesterday: Eggplant Bake.'],
    ["what's for lunch", 'Mealie has no lunch planned today.'],
    [
      "what's on the meal plan",
      'Planned this week: Pancakes today, Chickpea Curry today, Leftovers tomorrow and Roast',
    ],
  ],
  grocy: [
    ['do we have any milk', 'No. Milk is out of stock.'],
    ['do we have butter', 'Grocy has no product called "butter". It has Peanut butter (1 jar).'],
    ['do we have fresh spinach', 'Grocy has no product called "fresh spinach". It has Spinach (1 bag).'],
    ['are we out of eggs', 'No. Eggs are in stock (4, below the minimum of 6).'],
    ['do we have spinach', 'Yes. Spinach is in stock (1 bag), but past its best-before date of 8 March'],
    ['are there any peas in the fridge', 'No. Frozen peas are not in the fridge.'],
    ['when does the salt expire', 'Salt is without a date in Grocy'],
    [
      'what expires soon',
      '1 product is due in the next 5 days: Yoghurt tomorrow. 1 product is past its date: Spinach.',
    ],
    ['do we have six eggs', 'No. There are 4 Eggs in stock'],
    ['did we have milk yesterday', 'I cannot tell that for "yesterday". This is how it is now. Milk is out of stock.'],
    ['add eggs to the shopping list', 'Hearthgraph only reads, so nothing was changed'],
    ['what are we low on', 'Eggs are running low (4, below the minimum of 6); Milk is out of stock.'],
    ["what's on the shopping list", 'The shopping list has 2 items: Milk and Birthday candles.'],
    ['is salt on the shopping list', 'No. The shopping list has no salt.'],
  ],
  immich: [
    ['my photos from yesterday', 'Immich has 1 photo taken yesterday. It is a photo from Sampletown on 9 March 2027.'],
    ['any photos of robin and alex', 'Yes, Immich has 1 photo of Robin Sample and Alex Sample.'],
    ['photos of Robin from this spring', 'Immich has 1 photo of Robin Sample taken from March to May 2027.'],
    ['photos not in Portugal', 'A search of Immich cannot be narrowed by "not".'],
    ['our photos from Portugal', 'Immich has 2 photos taken in Portugal.'],
    ['show our birthday album', 'Immich has 2 photos and videos in the album Birthday.'],
    ['photos of a sunset', 'The closest matches in Immich for "sunset": a photo from Lagos'],
    ['do we have photos of a xylophone', 'The closest matches in Immich'],
  ],
};

it.each(Object.entries(ANSWERS))('%s answers in its first line', async (source, rows) => {
  const lab = await startLab({ only: [source] });
  for (const [question, start] of rows) {
    const { text, speech } = await lab.ask(question, { source });
    expect.soft(text.slice(0, start.length), question).toBe(start);
    expect.soft(speech, question).toMatch(/^[^\n]{10,300}$/);
  }
});

it('asks the libraries what we have, and nobody outside', async () => {
  const lab = await startLab();
  const sourcesFor = async (question) => (await lab.ask(question)).plan.steps.flatMap(({ sources }) => sources).sort();
  const { text } = await lab.ask('do we have Dune');
  expect(text).toContain('Yes, Jellyfin has Dune (2021).');
  expect(text).toContain('Yes, Calibre has Dune by Frank Herbert.');
  expect(await sourcesFor('do we have Zardoz')).toEqual(['calibre', 'jellyfin', 'navidrome']);
  expect(lab.web.calls.join()).not.toMatch(/zardoz/i);
  expect(await sourcesFor("what's playing")).toEqual(expect.arrayContaining(['jellyfin', 'navidrome']));
  expect(await sourcesFor('do we have coffee')).toContain('grocy');
  expect(await sourcesFor('who wrote Dune')).toEqual(['kiwix']);
  expect(await sourcesFor('is Jellyfin up')).toEqual(['uptime']);
});

it('caches titles, but nothing live or personal', async () => {
  const lab = await startLab();
  const isCached = async (source, question) => {
    await lab.ask(question, { source });
    return (await lab.ask(question, { source })).cached;
  };
  expect(await isCached('jellyfin', 'do we have Dune')).toBe(true);
  for (const [source, question] of Object.entries({
    jellyfin: "what's playing",
    navidrome: "what's playing",
    mealie: "what's for dinner",
    grocy: 'do we have eggs',
    paperless: 'car insurance',
    immich: 'photos of Robin',
  }))
    expect(await isCached(source, question), source).toBe(false);
  expect(lab.logs.join()).not.toContain('EM-40417');
});

it('reads older releases of Grocy and Mealie', async () => {
  const lab = await startLab({ only: ['grocy', 'mealie'] });
  lab.grocy.numbersAsText = true;
  lab.mealie.owner = 'groups';
  expect((await lab.ask('the shopping list', { source: 'grocy' })).speech).toContain('Milk');
  expect((await lab.ask('do we have eggs', { source: 'grocy' })).speech).toContain('Eggs are in stock (4,');
  expect((await lab.ask("what's for dinner", { source: 'mealie' })).speech).toBe('Dinner today: Chickpea Curry.');
});

it('says what Immich could not search', async () => {
  const lab = await startLab({ only: ['immich'] });
  lab.immich.withheld = ['person.read', 'asset.statistics'];
  const sectionFor = async (question) => (await lab.ask(question, { source: 'immich' })).sections[0];
  expect(await sectionFor('photos from Portugal')).toMatchObject({ status: 'OK', results: { length: 2 } });
  expect((await sectionFor('photos of Robin')).problem.message).toContain('person.read');
  lab.immich.smartSearch = false;
  expect(await sectionFor('photos of candles')).toMatchObject({ status: 'PARTIAL', results: { length: 1 } });
});

it('finds a title that reads like a description, or is inside hundreds of others', async () => {
  const lab = await startLab({ only: ['jellyfin'] });
  const names = [...Array.from({ length: 150 }, (_, n) => `Cup Final ${n}`), 'The Truman Show', 'Up'];
  lab.jellyfin.videos.push(...names.map((name) => ({ ...lab.jellyfin.videos[0], name })));
  const answer = async (question) => (await lab.ask(question, { source: 'jellyfin' })).speech;
  expect(await answer('do we have the truman show')).toMatch(/^Yes, Jellyfin has The Truman Show/);
  expect(await answer('do we have Up')).toMatch(/^Yes, Jellyfin has Up/);
  expect(await answer('do we have Final')).toContain('the part that was searched');
});

it('meets no internal error, whatever the words', async () => {
  const lab = await startLab({ only: Object.keys(ANSWERS) });
  const said = Object.values(ANSWERS).flatMap((rows) => rows.flatMap(([question]) => question.split(' ')));
  const word = fc.oneof(
    fc.constantFrom(...said),
    fc.constantFrom(...said),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const questions = fc.tuple(fc.constantFrom(...Object.keys(ANSWERS)), fc.array(word, { maxLength: 8 }));
  await fc.assert(
    fc.asyncProperty(questions, async ([source, words]) => {
      const { sections } = await lab.ask(`any ${words.join(' ')}`, { source });
      expect([undefined, 'BAD_INPUT']).toContain(sections[0].problem?.code);
    }),
    { seed: 7, numRuns: 70 },
  );
});
