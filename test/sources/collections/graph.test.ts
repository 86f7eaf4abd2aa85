import { expect, it } from 'vitest';
import { startLab } from '../../support/lab.ts';

const SEVEN = ['jellyfin', 'paperless', 'mealie', 'grocy', 'calibre', 'navidrome', 'immich'];
const DAY = 86_400_000;

it('pages through every list, whatever the sizes of the pages', async () => {
  const lab = await startLab({ only: SEVEN });
  for (const field of 'videos documents recipes pantry shoppingList ebooks artists albums tracks photos photoAlbums'.split(
    ' ',
  )) {
    const page = async (first, after) => {
      const query = `query ($first: Int, $after: String) {
        ${field}(first: $first, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } }
      }`;
      return (await lab.data(query, { first, after }))[field];
    };
    const { nodes: all } = await page(100);
    const walked = [];
    for (let size = 1, info = { hasNextPage: true }; info.hasNextPage; size++) {
      const { nodes, pageInfo } = await page(size, info.endCursor);
      walked.push(...nodes);
      info = pageInfo;
    }
    expect(all.length, field).toBeGreaterThan(1);
    expect(walked, field).toEqual(all);
  }
});

it('joins results to their entities, and links to the public address', async () => {
  const settings = Object.fromEntries(
    SEVEN.map((name) => [`${name.toUpperCase()}_PUBLIC_URL`, `https://${name}.example/`]),
  );
  const lab = await startLab({ only: SEVEN, settings });
  for (const [source, query, fragment, subject, link] of [
    ['jellyfin', 'Big', 'Video { cast }', { cast: ['Tom Hanks'] }, 'web/#/details?id='],
    ['paperless', 'boiler', 'Document { correspondent content }', { correspondent: 'Warm & Sons' }, 'documents/4'],
    ['mealie', 'pancakes', 'Recipe { steps }', { steps: { length: 2 } }, 'g/home/r/pancakes'],
    ['grocy', 'salt', 'PantryItem { amount dueOn }', { amount: 1, dueOn: null }, 'stockoverview'],
    ['calibre', 'Dune', 'Ebook { seriesIndex }', { seriesIndex: 1 }, '#book_id=1&library_id=Home_Books'],
    ['navidrome', 'Sinnerman', 'Track { album { year } }', { album: { year: 1965 } }, 'app/#/album/'],
    ['immich', 'photos from Lisbon', 'Photo { placeName }', { placeName: 'Lisbon, Portugal' }, 'photos/'],
  ]) {
    const { search } = await lab.data(
      `{ search(query: "${query}", source: "${source}") { sections { results { url subject { ... on ${fragment} } } } } }`,
    );
    const [result] = search.sections[0].results;
    expect(result.subject).toMatchObject(subject);
    expect(result.url).toContain(`https://${source}.example/${link}`);
  }
});

it('loads the casts of a page of videos in one call', async () => {
  const lab = await startLab({ only: ['jellyfin'] });
  const { videos } = await lab.data('{ videos(type: FILM) { nodes { cast } } }');
  expect(videos.nodes).toHaveLength(6);
  expect(lab.jellyfin.calls.filter((call) => call.includes('ids='))).toHaveLength(1);
});

it('finds nothing for an unknown name, and refuses a bad date or cursor', async () => {
  const lab = await startLab({ only: SEVEN });
  const unknown = [
    'videos(person: "Zed")',
    'documents(tag: "Zed")',
    'recipes(tag: "Zed")',
    'photos(place: "Zed")',
    'ebooks(title: "((")',
  ];
  for (const field of unknown)
    expect(await lab.data(`{ list: ${field} { nodes { id } } }`)).toEqual({ list: { nodes: [] } });
  for (const field of ['documents(from: "2027-02-30")', 'videos(after: "-1")'])
    expect((await lab.graphql(`{ ${field} { nodes { id } } }`)).errors[0].extensions.code).toBe('BAD_INPUT');
});

it('reports additions and food that is coming due, once', async () => {
  const lab = await startLab({ only: SEVEN });
  const snapshot = () => lab.data('mutation { snapshotsTrigger { source } }');
  await snapshot();
  lab.clock.advance(DAY);
  const addedAt = lab.clock.now();
  const copy = (list, changed) => list.push({ ...list[0], addedAt, ...changed });
  copy(lab.jellyfin.videos, { name: 'Heat', year: 1995 });
  copy(lab.jellyfin.videos, { name: 'Long held', addedAt: addedAt - 99 * DAY });
  copy(lab.calibre.books, { title: 'Emma', authors: ['Jane Austen'] });
  copy(lab.navidrome.albums, { name: 'Milestones' });
  copy(lab.mealie.recipes, { name: 'Soup' });
  copy(lab.paperless.documents, { title: 'Gas bill' });
  copy(lab.immich.photos, { album: 'Spring', takenAt: addedAt });
  copy(lab.grocy.products, { name: 'Ham', amount: 1, due: '2027-03-12', expires: true });
  await snapshot();
  await snapshot();
  const { changes } = await lab.data('{ changes(hours: 9999) { nodes { summary } } }');
  expect(changes.nodes.map(({ summary }) => summary).sort()).toEqual([
    'Emma by Jane Austen was added to Calibre',
    'Gas bill was added to Paperless',
    'Ham expires on 12 March',
    'Heat (1995) was added to Jellyfin',
    'Milestones by Miles Davis was added to Navidrome',
    'Soup was added to Mealie',
    'The album Spring was added to Immich',
  ]);
});
