import { describe, expect, it } from 'vitest';
import { startLab } from '../../support/lab.ts';

/** Where a server's own search or count would give a false yes or no. */
async function start(source) {
  const lab = await startLab({ only: [source] });
  const answers = async (rows) => {
    for (const [question, opening] of rows)
      expect.soft((await lab.ask(question, { source })).text.slice(0, opening.length), question).toBe(opening);
  };
  return { lab, server: lab[source], answers };
}

it.each(['2.20.15', '3.0.5'])('Paperless %s is searched for every word, in any form and field', async (version) => {
  const { server, answers } = await start('paperless');
  server.version = version;
  const add = (title, more) => server.documents.push({ ...server.documents[0], title, content: '', ...more });
  add('Letter', { content: 'From Dr Müller, with a receipt for batteries.' });
  add('Scan 17', { note: 'Aquarium warranty' });
  add('Scan 18', { customField: 'Dishwasher' });
  const one = (words, title) => `Yes, Paperless has 1 document matching "${words}": ${title}`;
  await answers([
    ['do I have a receipt for the windscreen', 'No, '],
    ['do we have any documents that mention Müller', one('muller', 'Letter')],
    ['do we have any battery receipts', one('battery receipts', 'Letter')],
    ['do we have the aquarium warranty', one('aquarium warranty', 'Scan 17')],
    ['any documents about the dishwasher', one('dishwasher', 'Scan 18')],
  ]);
});

it("sees Mealie's foods, included recipes and yields", async () => {
  const { server, answers } = await start('mealie');
  const recipe = (name, more) => ({ name, tags: [], totalTime: '', addedAt: 1, ingredients: [], steps: [], ...more });
  server.recipes = [
    recipe('Muffins', { foods: ['egg'], ingredients: ['flour'], makes: [12, 'muffins'] }),
    recipe('Moussaka', { foods: ['eggplant'] }),
    recipe('Pesto', { foods: ['pine nut'] }),
    recipe('Green pasta', { ingredients: ['pasta'], includes: ['Pesto'] }),
    recipe('Secret sauce'),
    recipe('Burger', { ingredients: ['bun'], includes: ['Secret sauce'] }),
  ];
  await answers([
    ['what can I cook with eggs and flour', 'Mealie has 1 recipe with eggs and flour: Muffins.\n- Muffins: 12 muffins'],
    ['what can I cook with eggs', 'Mealie has 1 recipe with eggs: Muffins.'],
    ['recipes without nuts', 'Mealie has 2 recipes with no mention of "nuts": Moussaka and Muffins.'],
    ['our green pasta recipe', 'Mealie has Green pasta.\n- Green pasta: 4 servings\nIngredients: pasta; 1 Pesto.'],
  ]);
});

it('finds music by a spoken number or without its edition, and sees a pause', async () => {
  const { server, answers } = await start('navidrome');
  const add = (name, artist, version) =>
    server.albums.push({ ...server.albums[0], name, artist, version, tracks: ['Intro'] });
  add('Led Zeppelin II', 'Led Zeppelin');
  add('Songs About Jane', 'Maroon 5');
  add('Rumours', 'Fleetwood Mac', 'Japanese pressing');
  add('Nevermind (Deluxe Edition)', 'Nirvana');
  add('Unplugged (Live)', 'Nirvana');
  server.state = 'paused';
  await answers([
    ['do we have Led Zeppelin 2', 'Yes, Navidrome has the album Led Zeppelin II'],
    ['do we have Led Zeppelin 3', 'No, '],
    ['any music by Maroon Five', 'Yes, Navidrome has 1 album by Maroon 5'],
    ['do we have Rumours', 'Yes, Navidrome has the album Rumours (Japanese pressing)'],
    ['do we have the album Nevermind', 'Yes, Navidrome has the album Nevermind (Deluxe Edition)'],
    ['do we have the album Unplugged', 'Navidrome has the album Unplugged (Live) by Nirvana, but'],
    ['what song is playing', 'On Navidrome, Alex has paused Sinnerman'],
  ]);
});

describe('Jellyfin', () => {
  const film = (name, more) => ({ name, year: 2000, genres: [], people: [], overview: '', addedAt: 1, ...more });

  it('is searched past accents, punctuation, translated titles and double episodes', async () => {
    const { server, answers } = await start('jellyfin');
    server.videos.push(
      ...['X-Men', 'WALL·E', 'M*A*S*H'].map((name) => film(name)),
      film('All About My Mother', { originalName: 'Todo sobre mi madre', people: ['Pedro Almodóvar'] }),
      film('Lost', { isSeries: true }),
      film('Pilot', { episode: { series: 'Lost', season: 1, number: 1, last: 2 } }),
    );
    await answers([
      ['do we have Xmen', 'Yes, Jellyfin has X-Men'],
      ['do we have Walle', 'Yes, Jellyfin has WALL·E'],
      ['do we have MASH', 'Yes, Jellyfin has M*A*S*H'],
      ['do we have Mask', 'No, '],
      ['do we have Todo sobre mi madre', 'Yes, Jellyfin has All About My Mother'],
      ['any films by Almodóvar', 'Yes, Jellyfin has 1 film with Pedro Almodóvar'],
      ['any films with pedro almodovar', 'Yes, Jellyfin has 1 film with Pedro Almodóvar'],
      [
        'do we have Lost S01E02',
        'Yes, Jellyfin has 1 episode of Lost in season 1 with the number 2: Lost S1E1-2: Pilot',
      ],
      ['do we have Lost S01E03', 'No, '],
    ]);
  });

  it('is read beyond the matches that version 12 keeps', async () => {
    const { lab, server, answers } = await start('jellyfin');
    server.videos.push(
      ...Array.from({ length: 400 }, (_, n) => film(`Night ${n}`)),
      film('Night Train', { year: 1959 }),
    );
    await answers([['do we have Night from 1959', 'Jellyfin has Night Train (1959), but']]);
    const query = `query ($after: String) { videos(title: "night", first: 50, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } } }`;
    let [count, page] = [0, { hasNextPage: true }];
    while (page.hasNextPage) {
      const { nodes, pageInfo } = (await lab.data(query, { after: page.endCursor })).videos;
      [count, page] = [count + nodes.length, pageInfo];
    }
    expect(count).toBe(401);
  });
});

it("counts other people's photos in a shared Immich album, and not the halves of Live Photos", async () => {
  const { server, answers } = await start('immich');
  const photo = { ...server.photos[0], isVideo: false, album: undefined };
  const shared = { ...photo, album: 'Wedding', foreign: true };
  server.photos = [shared, { ...shared }, photo, { ...photo, isVideo: true, hidden: true }];
  await answers([
    ['how many photos are in the Wedding album', 'Immich has 2 photos and videos in the album Wedding.'],
    [
      'any videos in the Wedding album',
      'Found no videos in the album Wedding in the part of Immich that was searched.',
    ],
    ['how many videos do we have', 'Immich has no videos.'],
  ]);
});

describe('Grocy', () => {
  it('gives a product the places and dates of its kinds', async () => {
    const { server, answers } = await start('grocy');
    const product = (name, amount, unit, more) => ({ name, amount, unit, location: 'Fridge', ...more });
    server.products = [
      product('Milk', 0, 'Litre'),
      product('Oatly', 1, 'Litre', { parent: 'Milk', due: '2027-03-11' }),
      product('Cravendale', 2, 'Jug', { parent: 'Milk', due: '2027-03-20' }),
      product('Long life', 6, 'Litre', { parent: 'Milk', location: 'Cellar' }),
    ];
    server.conversions = [{ from_qu_id: 2, to_qu_id: 1, factor: 2 }];
    await answers([
      ['is there any milk in the fridge', 'Yes. Milk is in the fridge (5 litres).'],
      ['when does the milk expire', 'Milk is best before tomorrow (9 litres, going by the earliest date).'],
    ]);
  });

  it('is found without URL rewriting', async () => {
    const { lab, server } = await start('grocy');
    server.prefix = '/index.php';
    const { speech, sections } = await lab.ask('do we have eggs', { source: 'grocy' });
    expect(speech).toContain('Eggs are in stock (4,');
    expect(sections[0].results[0].url).toBe(`${server.url}/index.php/stockoverview`);
  });
});
