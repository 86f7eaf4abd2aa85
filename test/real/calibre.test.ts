import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startLab } from '../support/lab.ts';
import { startProgram } from '../support/reference.ts';

const BOOKS = [
  ['The Time Machine', 'H. G. Wells'],
  ['War and Peace', 'Leo Tolstoy'],
  ['Les Misérables', 'Victor Hugo'],
  ['The Tombs of Atuan', 'Ursula K. Le Guin', '--series=Earthsea', '--series-index=2'],
  ['A Wizard of Earthsea', 'Ursula K. Le Guin', '--series=Earthsea', '--series-index=1'],
];
const LOGIN = { CALIBRE_USERNAME: 'reader', CALIBRE_PASSWORD: 'pass: "word"' };

const folder = mkdtempSync(join(tmpdir(), 'hearthgraph-calibre-'));
const [library, users] = [join(folder, 'Home Books'), join(folder, 'users.sqlite')];
const env = { ...process.env, CALIBRE_CONFIG_DIRECTORY: join(folder, 'config') };
const run = (program, ...args) => promisify(execFile)(program, args, { env });

beforeAll(async () => {
  for (const [title, author, ...more] of BOOKS)
    await run('calibredb', 'add', '--empty', `--library-path=${library}`, '-t', title, '-a', author, ...more);
  await run('calibre-server', '--userdb', users, '--manage-users', '--', 'add', ...Object.values(LOGIN));
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

async function serve(...flags) {
  const fixed = ['--listen-on=127.0.0.1', '--disable-use-bonjour', `--userdb=${users}`];
  const server = await startProgram('calibre-server', (port) => [...fixed, `--port=${port}`, ...flags, library], {
    env,
  });
  // Calibre allows one server at a time, so the next test waits until this one has gone.
  onTestFinished(async () => {
    server.stop();
    await expect.poll(() => fetch(server.url).catch(() => 'gone'), { timeout: 20_000 }).toBe('gone');
  });
  return server.url;
}

const firstLine = async (lab, question) => (await lab.ask(question, { source: 'calibre' })).text.split('\n')[0];

it('finds books by title, author and series, and pages', async () => {
  const lab = await startLab({ only: [], settings: { CALIBRE_URL: await serve(), CALIBRE_LIBRARY: 'home books' } });
  for (const [question, answer] of [
    ['do we have war and peace', 'Yes, Calibre has War and Peace by Leo Tolstoy.'],
    ['do we have les miserables', 'Yes, Calibre has Les Misérables by Victor Hugo.'],
    ['any books by HG Wells', 'Yes, Calibre has 1 book by H. G. Wells: The Time Machine.'],
    ['do we have (war and', 'Calibre has War and Peace by Leo Tolstoy, but nothing called just "(war and".'],
    ['do we have \\ :', 'No, Calibre has no books matching "\\ :".'],
    ['how many books do we have', 'Calibre has 5 books.'],
  ])
    expect(await firstLine(lab, question)).toBe(answer);

  const query = `query ($after: String) {
    ebooks(series: "earthsea", first: 1, after: $after) { nodes { title year } pageInfo { hasNextPage endCursor } }
  }`;
  const { ebooks: first } = await lab.data(query);
  const { ebooks: second } = await lab.data(query, { after: first.pageInfo.endCursor });
  expect([...first.nodes, ...second.nodes]).toEqual([
    { title: 'A Wizard of Earthsea', year: null },
    { title: 'The Tombs of Atuan', year: null },
  ]);
  expect(second.pageInfo.hasNextPage).toBe(false);
});

it.each(['digest', 'basic'])('logs in with %s under a path prefix, and names a wrong password', async (mode) => {
  const url = await serve('--enable-auth', `--auth-mode=${mode}`, '--url-prefix=/books');
  const lab = await startLab({ only: [], settings: { CALIBRE_URL: `${url}/books`, ...LOGIN } });
  expect(await firstLine(lab, 'do we have The Time Machine')).toBe('Yes, Calibre has The Time Machine by H. G. Wells.');
  await lab.restart({ CALIBRE_PASSWORD: 'wrong' });
  expect(await firstLine(lab, 'do we have Emma')).toMatch(/refused access.*CALIBRE_PASSWORD/);
});
