import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSchema, parse, validate } from 'graphql';
import { expect, it } from 'vitest';
import { packagePath } from '../src/platform/package.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(packagePath('docs')).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));
const FENCED = /^```(\w*)\n(.*?)^```$/gms;

const read = (page) => readFileSync(packagePath(page), 'utf8');
const proseOf = (page) => read(page).replace(FENCED, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

it('has only GraphQL examples that the schema accepts', () => {
  const schema = buildSchema(read('schema/api.graphql'));
  const examples = PAGES.flatMap((page) =>
    [...read(page).matchAll(FENCED)]
      .filter(([, language]) => language === 'graphql')
      .map(([, , text]) => ({ page, document: parse(text) })),
  );
  expect(examples.length).toBeGreaterThan(0);
  const mistakes = examples.flatMap(({ page, document }) => {
    // A block may show several operations, each to be sent alone.
    const isOperation = ({ kind }) => kind === 'OperationDefinition';
    const others = document.definitions.filter((each) => !isOperation(each));
    return document.definitions
      .filter(isOperation)
      .flatMap((operation) => validate(schema, { ...document, definitions: [operation, ...others] }))
      .map(({ message }) => `${page}: ${message}`);
  });
  expect(mistakes).toEqual([]);
});

it('has no link to a missing page or heading, and no page that the README leaves out', () => {
  const links = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const resolves = ({ target, anchor }) =>
    existsSync(packagePath(target)) && (!anchor || anchorsOf(target).includes(anchor));
  expect(links.filter((link) => !resolves(link))).toEqual([]);
  const listed = links.filter(({ page }) => page === 'README.md').map(({ target }) => target);
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual(['README.md']);
});
