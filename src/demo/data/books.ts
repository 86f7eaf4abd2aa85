import type { SampleBook, SamplePage } from '../servers/kiwix.ts';

/** An encyclopedia page, with an infobox if it has facts. */
export function article(title: string, paragraphs: string[], facts: Record<string, string> = {}): SamplePage {
  const rows = Object.entries(facts).map(([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`);
  const infobox = rows.length > 0 ? `<table class="infobox">${rows.join('')}</table>` : '';
  return { title, html: infobox + paragraphs.map((text) => `<p>${text}</p>`).join('') };
}

/** A page that lists the meanings of a word, each as a title and a few words on it. */
function disambiguation(word: string, senses: Record<string, string>): SamplePage {
  const items = Object.entries(senses).map(
    ([title, gloss]) => `<li><a href="${encodeURIComponent(title.replaceAll(' ', '_'))}">${title}</a>, ${gloss}</li>`,
  );
  return { title: word, html: `<p>${word} may refer to:</p><ul>${items.join('')}</ul>` };
}

/** A Stack Exchange question with its answers. */
export function thread(
  id: number,
  title: string,
  asked: string,
  answers: Array<{ html: string; score: number; accepted?: boolean }>,
): SamplePage {
  const post = (html: string) => `<div class="js-post-body">${html}</div><div class="comments">Thanks!</div>`;
  const replies = answers.map(
    ({ html, score, accepted }) =>
      `<div class="answer${accepted ? ' accepted-answer' : ''}" data-score="${score}">${post(html)}</div>`,
  );
  const path = `questions/${id}/${title.toLowerCase().replace(/\W+/g, '-')}`;
  return { title, path, html: `<div id="question">${post(`<p>${asked}</p>`)}</div>${replies.join('')}` };
}

export const sampleBooks = (): SampleBook[] => [
  {
    id: 'wikipedia_en_sample_2026-01',
    title: 'Sample Encyclopedia',
    summary: 'A few short articles, written for the demo',
    pages: [
      article(
        'Ada Lovelace',
        [
          "Ada Lovelace was an English mathematician who wrote the first published program, for Charles Babbage's Analytical Engine.",
          'Her notes of 1843 argued that such a machine could work on symbols and music as well as on numbers.',
        ],
        { Born: '10 December 1815, London', Died: '27 November 1852, London' },
      ),
      article(
        'Tungsten',
        [
          'Tungsten is a dense grey metal with the symbol W and atomic number 74.',
          'It is used in cutting tools and was long used for lamp filaments.',
        ],
        { 'Melting point': '3422 °C', Density: '19.25 g/cm³' },
      ),
      { title: 'Wolfram', html: '', redirect: 'Tungsten' },
      article('Kombucha', [
        'Kombucha is a lightly fizzy drink made by fermenting sweet tea with a culture of yeast and bacteria.',
        'A batch usually ferments for one to two weeks at room temperature.',
      ]),
      article('Photosynthesis', [
        'Photosynthesis is the process by which plants use light to turn water and carbon dioxide into sugar and oxygen.',
        'It takes place in chloroplasts, where the green pigment chlorophyll absorbs the light.',
      ]),
      article('ZFS', [
        'ZFS is a file system and volume manager that checksums every block, so that it can find and repair silent damage.',
        'It was first released by Sun Microsystems in 2005, and offers snapshots, compression and pooled storage.',
      ]),
      article('Garage rock', [
        'Garage rock is a raw, energetic style of rock and roll that flourished in North America in the 1960s.',
      ]),
      article('Pride and Prejudice', [
        'Pride and Prejudice is a novel written by Jane Austen and published in 1813.',
        'It follows Elizabeth Bennet as she learns to distrust her first impression of Mr Darcy.',
      ]),
      article('Dune (novel)', [
        'Dune is a science fiction novel written by Frank Herbert and published in 1965. It is set on the desert planet Arrakis.',
      ]),
      disambiguation('Mercury', {
        'Mercury (planet)': 'the planet nearest the Sun',
        'Mercury (element)': 'a liquid metal',
      }),
      article('Mercury (planet)', [
        'Mercury is the smallest planet and the nearest to the Sun.',
        'It circles the Sun once in 88 days, and has no moons.',
      ]),
      article(
        'Mercury (element)',
        ['Mercury is a silvery metal with the symbol Hg, and is liquid at room temperature.'],
        { 'Melting point': '−38.83 °C', 'Boiling point': '356.73 °C' },
      ),
    ],
  },
];
