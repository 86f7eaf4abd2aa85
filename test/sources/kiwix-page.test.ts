import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readPage } from '../../src/sources/kiwix/page.ts';

const read = (html) => readPage(Buffer.from(html));

const tagSoup = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        ...['p', 'div', 'li', 'tr', 'td', 'th', 'table', 'h1', 'h2', 'pre', 'sup', 'a', 'nav', 'title'].flatMap(
          (tag) => [`<${tag}>`, `</${tag}>`],
        ),
        ...[
          '<table class="infobox">',
          '<div class="answer" data-score="x">',
          '<div class="js-post-body">',
          '<div id="question">',
        ],
        ...['<a href="%">', '<br>', '<!--', '-->', '<', '&#0;', '&amp', ' may refer to:', '\ud800'],
      ),
      fc.string({ maxLength: 8 }),
    ),
    { maxLength: 60 },
  )
  .map((pieces) => pieces.join(''));

it('reads any tag soup into trimmed text, and keeps what came before it', async () => {
  await fc.assert(
    fc.asyncProperty(tagSoup, async (soup) => {
      const page = await read(`<script>secret()</script><p>Kept.</p>${soup}`);
      const texts = [
        ...page.paragraphs.map(({ text }) => text),
        ...page.facts.flatMap(({ label, value }) => [label, value]),
      ];
      for (const text of texts) expect(text).toMatch(/^\S(.*\S)?$/s);
      expect(JSON.stringify(page)).not.toMatch(/secret|\\u0000/);
      if (page.question === undefined) expect(texts[0]).toBe('Kept.');
    }),
    { seed: 7, numRuns: 500 },
  );
});

it('lets other work run while it reads a long page', async () => {
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  const { paragraphs } = await read('<p>One <a href="x">more</a> line.</p>'.repeat(40_000));
  clearInterval(timer);
  expect(paragraphs).toHaveLength(40_000);
  expect(turns).toBeGreaterThan(0);
});

it('keeps powers apart from ordinals', async () => {
  const { paragraphs } = await read('<p>10<sup>6</sup> m<sup>2</sup> on the 4<sup>th</sup>.</p>');
  expect(paragraphs[0].text).toBe('10^6 m² on the 4th.');
});

it('caps a title, a label and an infobox, however large they are', async () => {
  const row = (label) => `<tr><th>${label}</th><td>x</td></tr>`;
  const long = '(a '.repeat(9000);
  const { title, facts } = await read(`<h1>${long}</h1><table class="infobox">${row(long)}${row('b').repeat(900)}`);
  expect([title.length, facts[0].label.length, facts.length]).toEqual([299, 299, 200]);
});

it.each([
  ['<img class="tex" alt="\\frac{a}{b+1}">', '(a/(b+1))'],
  ['<math><mi>x</mi><annotation>x^{2}</annotation></math>', 'x^2'],
  ['<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>', '[formula]'],
  ['<script type="math/tex">e^{10}</script>', 'e^{10}'],
  ['<del>9</del><strike>8</strike><b style="text-decoration: line-through">7</b> 6', '6'],
])('reads %s', async (html, text) =>
  expect((await read(`<p>It is ${html} now.</p>`)).paragraphs[0].text).toBe(`It is ${text} now.`),
);

it('gives a row the heading or the row that it stands under', async () => {
  const row = (label, value) => `<tr><th>${label}</th>${value ? `<td>${value}</td>` : ''}</tr>`;
  const rows = [
    ['Vandria'],
    ['Capital', 'A'],
    ['GDP (PPP)', '2020'],
    ['• Total', '1'],
    ['Currency', 'B'],
    ['Climate'],
    ['Rain', '2'],
  ];
  const { facts } = await read(
    `<h1>Vandria</h1><table class="infobox">${rows.map((each) => row(...each)).join('')}</table>`,
  );
  expect(facts.map(({ group }) => group)).toEqual([undefined, undefined, 'GDP (PPP)', undefined, 'Climate']);
});
