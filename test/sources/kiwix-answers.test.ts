import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { article, sampleBooks, thread } from '../../src/demo/data/books.ts';
import { KiwixStandIn } from '../../src/demo/servers/kiwix.ts';
import { LlmStandIn } from '../../src/demo/servers/llm.ts';
import { MOST_LOADS, MOST_SEARCHES } from '../../src/sources/kiwix/budgeted-client.ts';
import { startLab } from '../support/lab.ts';

const book = (id, pages, more) => ({ id, title: id, summary: '', pages, ...more });
const FROM_LIBRARY = { source: 'kiwix' };

async function libraryOf(books, settings) {
  const lab = await startLab({ only: ['kiwix'], backends: { kiwix: new KiwixStandIn(books) }, settings });
  return Object.assign(lab, { read: (question, options) => lab.ask(question, { ...FROM_LIBRARY, ...options }) });
}

async function modelSaying(reply) {
  const model = await Object.assign(new LlmStandIn(), { reply }).start();
  onTestFinished(() => model.close());
  return model;
}

function encyclopedia() {
  const [sample] = sampleBooks();
  sample.pages.unshift(
    article('Tungsten carbide', ['Tungsten carbide is a compound of tungsten and carbon.']),
    article('C', ['C is a programming language.', 'C is used for operating systems and drivers.']),
    article('Weather', ['Weather is the state of the air.']),
    article('HTTP 404', ['HTTP 404 is the status behind "Error: not found".']),
  );
  return [
    sample,
    book('wikipedia_fr_all', [article('Cuivre', ['Le cuivre est un métal rouge.', 'Il fond à 1085 °C.'])], {
      language: 'fra',
    }),
    book('wikipedia_ru_all', [article('Медь', ['Медь — пластичный металл.'])], { language: 'rus' }),
  ];
}

it('opens with the sentence that answers', async () => {
  const lab = await libraryOf(encyclopedia());
  const cases = [
    ['what is tungsten?', 'Tungsten', 'Tungsten is a dense grey metal'],
    ['What is wolfram', 'Tungsten', 'Tungsten is a dense grey metal'],
    ['melting point of tungsten', 'Tungsten', 'Melting point: 3422 °C'],
    ['what is the boiling point of mercury', 'Mercury (element)', 'Boiling point: 356.73 °C'],
    ['what is the planet mercury', 'Mercury (planet)', 'Mercury is the smallest planet'],
    ['when was ada lovelace born', 'Ada Lovelace', 'Born: 10 December 1815'],
    ['how long does a batch of kombucha normally need', 'Kombucha', 'A batch usually ferments'],
    ['which company originally released ZFS?', 'ZFS', 'It was first released by Sun'],
    ['who wrote dune', 'Dune (novel)', 'Dune is a science fiction novel'],
    ['pride and prejudice', 'Pride and Prejudice', 'Pride and Prejudice is a novel'],
    ['everyone keeps talking about kombucha, what is it?', 'Kombucha', 'Kombucha is a lightly fizzy'],
    ['what is C used for', 'C', 'C is used for operating systems'],
    ['what is HTTP 404', 'HTTP 404', 'HTTP 404 is the status'],
    ["qu'est-ce que le cuivre ?", 'Cuivre', 'Le cuivre est un métal'],
    ['что такое медь', 'Медь', 'Медь — пластичный'],
  ];
  for (const [question, title, opening] of cases) {
    const { text, success } = await lab.read(question);
    const [heading, source, , first] = text.split('\n');
    expect([question, success, heading, source?.slice(0, 8), first?.slice(0, opening.length)]).toEqual([
      question,
      true,
      `# ${title}`,
      'Source: ',
      opening,
    ]);
  }
  expect((await lab.read('melting point of tungsten')).speech).toBe('Tungsten. Melting point: 3422 degrees Celsius.');
});

it('finds nothing rather than an unrelated article', async () => {
  const lab = await libraryOf(encyclopedia());
  for (const question of [
    'what is weathering',
    'what is oxygen',
    'who repairs garage doors in Leeds',
    'what is it',
    '???',
  ])
    expect([question, (await lab.read(question)).sections[0].status]).toEqual([question, 'EMPTY']);
});

it('follows a disambiguation page to its first sense, and names the others', async () => {
  const { text } = await (await libraryOf(sampleBooks())).read('what is mercury');
  expect(text).toMatch(/^# Mercury \(planet\)\n.*Other meanings: Mercury \(element\), a liquid metal$/s);
});

it('lets a model choose the sense, and asks it nothing when sure', async () => {
  const model = await modelSaying(() => ({ sense: 2 }));
  const lab = await libraryOf(sampleBooks(), { LLM_URL: model.url });
  expect((await lab.read('what is mercury')).text).toMatch(/^# Mercury \(element\)/);
  await lab.read('what is tungsten');
  expect(model.requests).toHaveLength(1);
});

const scrubbing = (answers) => thread(7, 'How do I scrub a ZFS pool?', 'My pool has never been checked.', answers);

it.each([
  [true, 'Run this:\nzpool scrub tank\nzpool status'],
  [false, 'Use a monthly timer.'],
])("gives a thread's best answer and skips listings (one accepted: %s)", async (accepted, best) => {
  const listing = {
    ...article('How do I scrub a ZFS pool', ['Questions tagged scrub ZFS pool.']),
    path: 'questions/tagged/zfs',
  };
  const answers = [
    { html: '<p>Reboot.</p>', score: -2 },
    { html: '<p>Use a monthly timer.</p>', score: 40 },
    { html: '<p>Run this:</p><pre><code>zpool scrub tank\nzpool status</code></pre>', score: 9, accepted },
  ];
  const lab = await libraryOf([book('unix.stackexchange.com_en_all', [listing, scrubbing(answers)])]);
  expect((await lab.read('how can i scrub my zfs pool')).text).toBe(
    `# How do I scrub a ZFS pool?\nSource: unix.stackexchange.com_en_all\n\n${best}`,
  );
});

it('fuses two books that both answer, but not two editions of one', async () => {
  const lead = 'A scrub reads a whole ZFS pool and repairs it.';
  const lab = await libraryOf([
    book('wikipedia_en_all_mini_2026-02', [article('ZFS', [lead])]),
    book('wikipedia_en_all_maxi_2026-01', [article('ZFS', [lead, 'It came from Sun.'])]),
    book('superuser.com_en_all', [scrubbing([{ html: '<p>Run zpool scrub.</p>', score: 1 }])]),
  ]);
  expect((await lab.read('zfs pool scrub')).text.match(/^\[.*\]$/gm).sort()).toEqual([
    '[SUPERUSER.COM_EN_ALL]',
    '[WIKIPEDIA_EN_ALL_MAXI_2026-01]',
  ]);
});

const fiftyBooks = (last) => [
  ...Array.from({ length: 49 }, (_, n) =>
    book(`notes${n}`, [article(`Note ${n}`, ['Dough and ovens and little else.'])]),
  ),
  book('zz', [article('Starter', ['Feed a sourdough starter with rye flour twice a day.'])], last),
];

it('picks one of fifty books by its summary, and keeps to a budget when it finds nothing', async () => {
  const lab = await libraryOf(fiftyBooks({ summary: 'Baking sourdough' }));
  expect((await lab.read('how often should I feed my sourdough starter')).text).toContain('twice a day');
  lab.kiwix.calls.length = 0;
  await lab.read('why do Venetian glass ovens crack under frozen dough');
  expect(lab.kiwix.calls.length).toBeLessThanOrEqual(MOST_SEARCHES + MOST_LOADS);
});

it('lets a model choose among books whose entries say nothing', async () => {
  const model = await modelSaying(() => ({ books: ['zz'] }));
  const lab = await libraryOf(fiftyBooks(), { LLM_URL: model.url });
  expect((await lab.read('how often should I feed my sourdough starter')).text).toContain('twice a day');
});

it('answers from the other books when one hangs, and says so', async () => {
  const lab = await libraryOf([...sampleBooks(), book('stuck', [])]);
  const { serve } = lab.kiwix;
  lab.kiwix.serve = (asked) => (asked.query.toString().includes('stuck') ? new Promise(() => {}) : serve(asked));
  const { text, sections } = await lab.read('what is tungsten', { deadlineMs: 3000 });
  expect(text).toContain('Tungsten is a dense grey metal');
  expect(sections[0]).toMatchObject({ status: 'PARTIAL', problem: { code: 'TIMEOUT' } });
});

it('reports a failing search as a failure, and not as nothing found', async () => {
  const lab = await libraryOf(sampleBooks());
  await lab.read('what is tungsten');
  await lab.kiwix.fail(500);
  expect((await lab.read('what is kombucha')).sections[0].status).toBe('FAILED');
});

it('tries the web after a loose match, and without the web says that it is one', async () => {
  expect((await (await libraryOf(sampleBooks())).read('does yeast spoil tea in winter')).text).toMatch(
    /^The library has no clear answer.*# Kombucha/s,
  );
  const lab = await startLab({ only: ['kiwix', 'web'] });
  expect((await lab.ask('does yeast spoil tea in winter', FROM_LIBRARY)).sourceUsed).toBe('web');
});

it('does not pass off a page’s first sentence as a fact that the page lacks', async () => {
  const lab = await libraryOf(sampleBooks());
  for (const question of ['what is the etymology of tungsten', 'how do I scrub a ZFS pool'])
    expect((await lab.read(question)).speech).toMatch(/^The library has no clear answer/);
});

it('calls a match loose when the question’s words are only scattered over a page', async () => {
  const lab = await libraryOf([
    book('towns', [
      article('Millbrook', ['The harbour was dredged in spring. A ferry calls daily. Tolls are paid at the gate.']),
    ]),
  ]);
  expect((await lab.read('who sank the harbour ferry that dodged the tolls')).text).toContain('no clear answer');
  expect((await lab.read('when was the harbour dredged')).sections[0].status).toBe('OK');
});

it('quotes nothing when only common words of the question are in a page', async () => {
  const lab = await libraryOf([
    book('songs', [article('Evening Song', ['The band was late, for the party had run on.', 'It sold well.'])]),
  ]);
  expect(await lab.read('when is the party')).toMatchObject({
    text: 'The library has no clear answer. The closest article is Evening Song.',
    sections: [{ status: 'EMPTY', results: [] }],
  });
});

it('gives no article for a question about the household, though it has one on every word', async () => {
  const lab = await libraryOf([
    book('everything', [
      article('Jane', ['Jane is a feminine given name.']),
      article('Lisbon', ['Lisbon is the capital city of Portugal.']),
      article('Movie', ['People watch movies in cinemas.']),
      article('Proxmox', ['Proxmox is a hypervisor.', 'Proxmox can run using 2 GB of RAM.']),
      article('Broken', ['Broken is a 2012 drama film about a quiet street.']),
      article('Titanic', ['The bow went down first.']),
      article('Georgia on My Mind', ['Georgia on My Mind is a song.', 'It was written by Hoagy Carmichael.']),
    ]),
  ]);
  for (const question of [
    'where is jane',
    "why can't I watch movies",
    'how much RAM is proxmox using',
    'what went down first',
    'what is broken',
    'how much RAM does my proxmox have',
  ])
    expect((await lab.read(question)).text, question).toBe('No results found in the Kiwix library.');
  for (const question of ['where is lisbon', 'how much RAM does proxmox need', 'who wrote georgia on my mind'])
    expect((await lab.read(question)).sections[0].status, question).toBe('OK');
});

it("answers from a row's group, with a formula, and without what is struck out", async () => {
  const pages = ['Marlowick', 'Tessel ring'].map((title) => ({
    title,
    html: readFileSync(new URL(`../fixtures/library/${title.replace(' ', '_')}.html`, import.meta.url), 'utf8').split(
      '</h1>',
    )[1],
  }));
  const lab = await libraryOf([book('wikipedia_en_towns', pages)]);
  const answers = {
    'total population of Marlowick': 'Population (2021), Total: 186,400',
    'what is the population of Marlowick': 'Population (2021), Total: 186,400',
    'metro population of Marlowick': 'Population (2021), Metro: 655,000',
    'what is the area of Marlowick': 'Area, Total: 412 km²',
    'area code of Marlowick': 'Area code: 0377',
    'GDP of Marlowick': 'GDP, Total: €9.1 billion',
    'area of a Tessel ring': 'The area of a Tessel ring is 3π r^2 plus 4 square millimetres.',
    'safe load of a Tessel ring': 'The safe load of a Tessel ring is 250 kilograms.',
  };
  for (const [question, answer] of Object.entries(answers))
    expect.soft((await lab.read(question)).text.split('\n').filter(Boolean).slice(0, 3), question).toContain(answer);
});
