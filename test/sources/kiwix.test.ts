import { describe, expect, it } from 'vitest';
import { article } from '../../src/demo/data/books.ts';
import { KiwixStandIn } from '../../src/demo/servers/kiwix.ts';
import { StandIn } from '../../src/demo/stand-in.ts';
import { fixture, startLab } from '../support/lab.ts';

const LAB_NOTES = 'lab_notesplusextra_en_2026-01';
const book = (id, pages, more) => ({ id, title: id, summary: '', pages, ...more });
const libraryOf = (books) => startLab({ only: ['kiwix'], backends: { kiwix: new KiwixStandIn(books) } });

function replay(version, search) {
  const kiwix = new StandIn(({ path }) => {
    if (path === '/catalog/v2/entries') return { body: fixture(`libkiwix-${version}/catalog-all.xml`) };
    return path === '/suggest' ? { body: fixture('libkiwix-11.0.0/suggest-escaped.json') } : search;
  });
  return startLab({ only: ['kiwix'], backends: { kiwix } });
}

describe.each([
  ['11.0.0', ''],
  ['14.2.1', '/content'],
])('recordings of libkiwix %s', (version, prefix) => {
  it('lists every book by the name in its link', async () => {
    const lab = await replay(version);
    const { books } = await lab.data('{ books { id languages } }');
    expect(books).toHaveLength(7);
    expect(books).toContainEqual({ id: LAB_NOTES, languages: ['eng'] });
    expect(books).toContainEqual({ id: 'multi_mul_all', languages: ['eng', 'fra'] });
  });

  it('reads awkward paths, and encodes their links once', async () => {
    const lab = await replay(version, { body: fixture(`libkiwix-${version}/search-odd-paths.xml`) });
    const { articles } = await lab.data(`{ articles(query: "telephone", book: "${LAB_NOTES}") { id title url } }`);
    const base = `${lab.kiwix.url}${prefix}/${LAB_NOTES}`;
    expect(articles).toEqual([
      { id: `${LAB_NOTES}/What?.html`, title: 'What?', url: `${base}/What%3F.html` },
      { id: `${LAB_NOTES}/AT&T.html`, title: 'AT&T', url: `${base}/AT%26T.html` },
    ]);
  });

  it('takes no match for an empty list', async () => {
    const lab = await replay(version, { body: fixture(`libkiwix-${version}/search-empty.xml`) });
    expect(await lab.data(`{ articles(query: "zzzz", book: "${LAB_NOTES}") { id } }`)).toEqual({ articles: [] });
  });
});

it.each([
  ['has no index', 404, 'libkiwix-11.0.0/search-no-index.xml'],
  ['is multilingual', 400, 'libkiwix-14.2.1/search-multilingual-book.xml'],
])('searches by title when a book %s', async (_, status, file) => {
  const lab = await replay('14.2.1', { status, body: fixture(file) });
  const { articles } = await lab.data('{ articles(query: "what", book: "multi_mul_all") { id } }');
  expect(articles).toEqual([{ id: "multi_mul_all/A/What'd_I_Say" }, { id: "multi_mul_all/A/What'd_I_Say?" }]);
});

it('finds an article in the last of twelve books, in any language', async () => {
  const languages = ['eng', 'fra', 'eng,fra'];
  const books = Array.from({ length: 12 }, (_, index) =>
    book(`book${index}`, [article(`Topic${index}`, [`All about topic${index}.`])], { language: languages[index % 3] }),
  );
  const lab = await libraryOf(books);
  expect((await lab.ask('topic11', { source: 'kiwix' })).text).toContain('All about topic11.');
  expect((await lab.data('{ books { id } }')).books).toHaveLength(12);
});

it('prefers the exact title to pages that the search ranks above it', async () => {
  const others = Array.from({ length: 20 }, (_, index) =>
    article(`Iris Vane album ${index}`, ['An album by Iris Vane.']),
  );
  const lab = await libraryOf([book('music', [...others, article('Iris Vane', ['Iris Vane was a cellist.'])])]);
  expect((await lab.ask('who was iris vane?', { source: 'kiwix' })).text).toContain('Iris Vane was a cellist.');
});

it.each(["What's up?", 'AC/DC live', '50% off'])('loads the page %s, and its link opens', async (path) => {
  const lab = await libraryOf([book('odd', [{ ...article('Oddity', ['An odd page.']), path }])]);
  const [result] = (await lab.ask('oddity', { source: 'kiwix' })).sections[0].results;
  expect(await (await fetch(result.url)).text()).toContain('An odd page.');
});

it('gives clean text and infobox facts, through a redirect', async () => {
  const html = `<script>track()</script><nav>Menu</nav><div id="toc">Contents</div>
    <table class="infobox"><tr><th>Uses</th><td><ul><li>tools</li><li>lamps</li></ul></td></tr></table>
    <p>A <a href="x">dense</a> metal.<sup class="reference">[1]</sup></p><!--htdig_noindex-->Licence<!--/htdig_noindex-->`;
  const lab = await libraryOf([
    book('metals', [
      { title: 'Tungsten', html },
      { title: 'Wolfram', html: '', redirect: 'Tungsten' },
    ]),
  ]);
  expect((await lab.data('{ article(id: "metals/Wolfram") { title text facts { label value } } }')).article).toEqual({
    title: 'Tungsten',
    text: 'A dense metal.',
    facts: [{ label: 'Uses', value: 'tools, lamps' }],
  });
});

it('keeps an article id inside its book', async () => {
  const lab = await libraryOf([book('metals', [])]);
  expect(await lab.data('{ article(id: "metals/../../../search") { title } }')).toEqual({ article: null });
  expect(lab.kiwix.calls.filter((call) => !call.startsWith('/catalog'))).toEqual([]);
});

it('asks again while the catalog is empty, and refreshes on request', async () => {
  const lab = await libraryOf([]);
  expect((await lab.ask('tungsten', { source: 'kiwix' })).text).toBe('No books available in Kiwix catalog.');
  lab.kiwix.books.push(book('metals', [article('Tungsten', ['Tungsten is dense.'])]));
  expect((await lab.ask('tungsten', { source: 'kiwix' })).text).toContain('Tungsten is dense.');
  lab.kiwix.books.push(book('more', []));
  expect((await lab.data('mutation { booksRefresh { id } }')).booksRefresh).toHaveLength(2);
});

it('never has two title look-ups open in one book, which can crash kiwix-serve', async () => {
  const lab = await libraryOf([book('metals', [article('Tungsten', ['Tungsten is dense.'])])]);
  const { serve } = lab.kiwix;
  let [open, mostOpen] = [0, 0];
  lab.kiwix.serve = async (asked) => {
    if (asked.path !== '/suggest') return serve(asked);
    mostOpen = Math.max(mostOpen, ++open);
    await new Promise((resolve) => setTimeout(resolve, 10));
    open--;
    return serve(asked);
  };
  await Promise.all(['tungsten', 'dense metal', 'lamp wire'].map((question) => lab.ask(question, { source: 'kiwix' })));
  expect(mostOpen).toBe(1);
});
