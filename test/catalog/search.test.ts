import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../src/platform/text/search-budget.ts';
import { startLab } from '../support/lab.ts';
import { lending, startCatalog, startServer } from './support.ts';

async function startLending(options) {
  const lab = await startCatalog(options);
  await lab.add('lending', lending());
  return lab;
}

describe('searching the catalog', () => {
  it('tells methods apart by verb, and follows a hit with what yields its ids', async () => {
    const lab = await startLending();
    expect((await lab.search('erase a book from a shelf'))[0]).toBe('DELETE /shelves/{id}/books');
    expect(await lab.search('make a shelf', 'first: 2, source: "lending"')).toEqual([
      'POST /members/{member_id}/shelves',
      'GET /me',
    ]);
    expect(await lab.search('put "Emma" on my shelf of books', 'first: 3, source: "lending"')).toEqual([
      'POST /shelves/{id}/books',
      'GET /me/shelves',
      'GET /search',
    ]);
    const { catalogSearch } = await lab.data(
      '{ catalogSearch(query: "awards of Ursula Le Guin") { nodes { prerequisiteOf card } } }',
    );
    expect(catalogSearch.nodes[1].prerequisiteOf).toBe('lending:GET /authors/{id}/awards');
    expect(catalogSearch.nodes[0].card).toContain('Deprecated');
  });

  it('takes "the shed server" as where to look, and not as words to find', async () => {
    const lab = await startCatalog();
    const post = (summary) => ({ post: { summary, responses: { 204: { description: 'Done' } } } });
    const paths = {
      '/restart': post('Restarts the application'),
      '/restore': post('Loads a backup by restarting the server'),
    };
    await lab.add('shed', { openapi: '3.0.0', info: { title: 'Shed', version: '1' }, paths });
    expect(await lab.search('restart the shed server', 'first: 1')).toEqual(['POST /restart']);
  });

  it('covers each clause of a task', async () => {
    const found = await (await startLending()).search(
      'create a shelf, add books to the shelf and show awards',
      'first: 6, source: "lending"',
    );
    expect(found).toEqual(
      expect.arrayContaining([
        'POST /members/{member_id}/shelves',
        'POST /shelves/{id}/books',
        'GET /authors/{id}/awards',
      ]),
    );
  });

  it('filters, keeps to a budget and pages without loss', async () => {
    const lab = await startLending();
    expect(await lab.search('books', 'method: "delete"')).toEqual(['DELETE /shelves/{id}/books']);
    expect(await lab.search('', 'source: "lending", auth: "none"')).toEqual(['GET /authors/{id}/awards']);
    const paged = [];
    for (let after = '0'; after; ) {
      const { nodes, pageInfo } = (
        await lab.data(`{ catalogSearch(query: "shelf books", source: "lending", tokenBudget: 80, after: "${after}") {
          nodes { card callable { signature } } pageInfo { hasNextPage endCursor } } }`)
      ).catalogSearch;
      expect(estimateTokens(nodes.map(({ card }) => card).join('\n'))).toBeLessThanOrEqual(80);
      paged.push(...nodes.map(({ callable }) => callable.signature));
      after = pageInfo.hasNextPage && pageInfo.endCursor;
    }
    expect(paged).toEqual(await lab.search('shelf books'));
  });

  it('takes any string', async () => {
    const lab = await startLending();
    const anything = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('" OR (', '*', 'the', 'book '.repeat(1500)),
    );
    await fc.assert(
      fc.asyncProperty(anything, async (query) => Array.isArray(await lab.search(query))),
      { seed: 9, numRuns: 40 },
    );
  });

  it('gives a slice that ends circles and drops examples, a template and its memories', async () => {
    const lab = await startLending();
    await lab.data(
      'mutation { memorySave(memories: [{ text: "Ids are ISBNs", about: [{ type: "Callable", id: "lending:GET /books/{id}" }] }]) { userErrors { message } } }',
    );
    const { book, shelf } =
      await lab.data(`{ book: callable(id: "lending:GET /books/{id}") { slice memories { text } provenance { version } }
      shelf: callable(id: "lending:POST /members/{member_id}/shelves") { template } }`);
    expect(book.slice).toContain('200: { id?: string, title?: string, sequel?: Book }');
    expect(book).toMatchObject({ memories: [{ text: 'Ids are ISBNs' }], provenance: { version: '1.2' } });
    expect(shelf.template).toBe(
      'POST /members/string/shelves\nx-lending: API_KEY\nContent-Type: application/json\n\n{"name":"string"}',
    );
  });

  it('does not let an embedder outvote an exact match', async () => {
    // It finds everything near the query, but for the right answer.
    const model = await startServer(({ body }) => ({
      body: { embeddings: JSON.parse(body).input.map((text) => (text.includes('/awards') ? [1, 0] : [0, 1])) },
    }));
    const lab = await startLending({ serving: true, settings: { EMBEDDING_URL: model.url } });
    await expect.poll(() => lab.search('laurels')).not.toEqual([]);
    expect((await lab.search('awards of an author'))[0]).toBe('GET /authors/{id}/awards');
  });

  it('fuses in an embedder, and goes on by words without it', async () => {
    const model = await startServer(({ body }) => ({
      body: { embeddings: JSON.parse(body).input.map((text) => (/award|laurel/.test(text) ? [1, 0] : [0, 1])) },
    }));
    const lab = await startLending({ serving: true, settings: { EMBEDDING_URL: model.url } });
    await expect
      .poll(async () => (await lab.search('laurels'))[0], { timeout: 10_000 })
      .toBe('GET /authors/{id}/awards');
    await model.fail(500);
    const { catalogSearch } = await lab.data(
      '{ catalogSearch(query: "awards", source: "lending") { notice nodes { card } } }',
    );
    expect(catalogSearch.notice).toContain('Only words');
    expect(catalogSearch.nodes[0].card).toContain('awards');
  });
});

describe('the apis source', () => {
  it('is routed only what is plainly about an API, and answers anything when it is named', async () => {
    const lab = await startLab({ only: ['kiwix', 'ha'] });
    for (const question of [
      'add milk to the shopping list',
      'what watches do I have',
      'create a playlist',
      'what subscriptions do I have',
      'what is the function of the liver',
      'call mum',
    ])
      expect((await lab.ask(question)).plan.steps[0].sources, question).not.toContain('apis');
    for (const question of ['which mutation adds a watch', 'what arguments does the search field take'])
      expect((await lab.ask(question)).sourceUsed, question).toBe('apis');
    expect((await lab.ask('add a watch', { source: 'apis' })).text).toContain('Mutation.watchAdd');
  });

  it('answers from our own schema with no set-up, and leaves other how-to questions alone', async () => {
    const lab = await startLab();
    const answer = await lab.ask('how do I subscribe to changes');
    expect(answer.sourceUsed).toBe('apis');
    expect(answer.text).toMatch(/^The closest match is Subscription.changed .*\n```\nsubscription \{ changed/s);
    for (const question of ['how do I sharpen a chisel', 'how do I subscribe to a magazine', 'how do I change a tyre'])
      expect((await lab.ask(question)).plan.steps[0].sources, question).not.toContain('apis');
    for (const question of ['what is an API', 'what is a mutation'])
      expect((await lab.ask(question)).text).not.toContain('closest match is');
  });

  it("answers from the API that is named, and never from another's", async () => {
    const lab = await startLending();
    const answer = await lab.ask('which endpoint creates a shelf in lending');
    expect(answer.text).toContain('The closest match is POST /members/{member_id}/shelves in lending');
    expect((await lab.ask('how do I remove books from a shelf in lending')).text).toContain('match is DELETE');
    for (const question of [
      'which endpoint creates a shelf in immich',
      'which endpoint in immich creates a shelf',
      'what is the immich endpoint for creating a shelf',
      'immich api create shelf',
    ])
      expect((await lab.ask(question, { source: 'apis' })).text, question).toContain('No API named immich is indexed.');
  });

  it('says which words the closest API lacks, and leaves its health to a monitor', async () => {
    const lab = await startLending();
    expect((await lab.ask('which endpoint adds a book to goodreads')).speech).toMatch(/does not mention "goodreads"/);
    expect((await lab.ask('which endpoint erases a book in lending')).text).not.toContain('does not mention');
    expect((await lab.ask('is the lending api up')).plan.steps[0].reason).not.toContain('which is indexed');
  });
});
