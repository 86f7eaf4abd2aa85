import { expect, test } from 'vitest';
import { startLab } from '../../support/lab.ts';

const unsure = (word, found) => new RegExp(`^Can't tell: .* narrowed by "${word}"\\. \\w+ has .*${found}`);

const ANSWERS = {
  jellyfin: [
    ['have we got the 2nd season of Bluey', /^Yes, .* 1 episode of Bluey in season 2/],
    ["do we own Bluey's first series", /^Yes, .* 2 episodes of Bluey in season 1/],
    ['have we got the second episode of season one of Bluey', /^Yes, .*: Hospital/],
    ['have we got Bluey season 1 2', /^Yes, .*: Hospital/],
    ['have we got the fourth season of Bluey', /^No, Jellyfin has no episodes of Bluey in season 4/],
    ['have we got the newest season of Bluey', /^Jellyfin has 3 episodes of Bluey in seasons 1 and 2/],
    ['have we got seasons 1 to 3 of Bluey', /^Jellyfin has 3 episodes of Bluey in seasons 1 and 2/],
    ['have we got the first and third seasons of Bluey', /^Jellyfin has 3 episodes of Bluey in seasons 1 and 2/],
    ['have we got the Dance Mode episode of Bluey', /^Yes, .*S2E1/],
    ['have we got the Bluey Christmas special', unsure('Christmas special', 'Bluey')],
    ['have we got the newer arrival', unsure('the newer', 'Arrival')],
    ['have we got the latest Dune film', /^Jellyfin has Dune/],
    ['have we got the Amy Adams one', unsure('one', 'Arrival')],
    ['have we got the one starring Zendaya', unsure('the one', 'Dune')],
    ['have we got the widescreen Arrival', unsure('the widescreen', 'Arrival')],
    ["have we got Villeneuve's Arrival", /^Jellyfin has Arrival/],
    ['have we got either Heat or Stand by Me', /^Jellyfin has Stand by Me \(1986\), but nothing called just "Heat"/],
    ['have we got both Big and Arrival', /^Yes, Jellyfin has Big \(1988\) and Arrival/],
    ['have we got both Toy Story films', /^Jellyfin has 1 film/],
    ['do we really have Big', /^Yes, /],
    ...['the new Batman', 'Big fish', 'the New Dune', 'either Heat or Alien', 'the neverending Story'].map((title) => [
      `have we got ${title}`,
      /^No, /,
    ]),
    ['have we got the second season of Severance', /^No, /],
  ],
  calibre: [
    ['have we got War and Peace or Emma', /^Calibre has War and Peace/],
    ['have we got the rest of Earthsea', unsure('the rest of', '2 books')],
  ],
  navidrome: [
    ['have we got less rock than jazz', /^Can't tell: /],
    ['have we got the mono Abbey Road', unsure('the mono', 'Abbey Road')],
    ['have we got more than a feeling', /^No, /],
  ],
  paperless: [
    ['have I got a valid boiler warranty', unsure('valid', 'Boiler warranty')],
    ['have I got a notarised boiler warranty', /^The closest matches .*: Boiler warranty/],
    ['have I got a valid fishing licence', /^No, /],
    ['have I got a pet insurance policy', /^No, /],
  ],
  mealie: [
    ['which recipe is the fastest', /^The quickest recipe with a known time in Mealie: Pancakes\./],
    ['the quickest recipe with tomatoes', /^The quickest recipe with tomatoes .*: Chickpea Curry\./],
    ['which vegetarian recipe takes the longest', /^The slowest recipe under Vegetarian .*: Eggplant Bake\./],
    ['what is our simplest recipe', /^A search of Mealie cannot be narrowed by "simplest"\. Mealie has 4/],
    ['have we got a recipe for waffles or pancakes', /^Can't tell: /],
  ],
  immich: [
    ['are there any photos of only Robin', unsure('only', '2 photos of Robin')],
    ['how many pictures of Robin on her own', /^A search of Immich cannot be narrowed by "on her own"/],
    ['how many pictures of both Robin and Alex', /^Immich has 1 photo of/],
  ],
};

test.each(Object.entries(ANSWERS))('%s tells words that describe from words that name', async (source, rows) => {
  const lab = await startLab({ only: [source] });
  for (const [question, answer] of rows)
    expect.soft((await lab.ask(question, { source })).text, question).toMatch(answer);
});

test('a number that opens a title is no season', async () => {
  const lab = await startLab({ only: ['jellyfin'] });
  lab.jellyfin.videos.push({ ...lab.jellyfin.videos.find(({ isSeries }) => isSeries), name: 'One Piece' });
  const { text } = await lab.ask('have we got the series One Piece', { source: 'jellyfin' });
  expect(text).toMatch(/^Yes, Jellyfin has One Piece/);
});

test('a series is sought among the books too', async () => {
  const lab = await startLab();
  const { text } = await lab.ask('have we got the entire Earthsea series');
  expect(text).toContain('Calibre has 2 books in the Earthsea series');
  expect(text).not.toContain('No, ');
});

test("a paper's standing is known from a tag, and not from its text", async () => {
  const lab = await startLab({
    only: ['paperless'],
    before({ paperless: { documents } }) {
      documents[1].tags.push('unpaid');
      documents[2].content += ' Valid until May 2020.';
    },
  });
  const ask = async (question) => (await lab.ask(question, { source: 'paperless' })).text;
  expect(await ask('have I got any unpaid bills')).toMatch(/^Yes, Paperless has 1 document/);
  expect(await ask('have I got valid car insurance')).toMatch(unsure('valid', 'Car insurance policy'));
});
