import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { asCurl, asGraphql } from '../../src/dashboard/client/ask/snippets.ts';
import { percent, webAddress } from '../../src/dashboard/client/format.ts';
import { startLab } from '../support/lab.ts';

const AWKWARD = `is "Bob's" $HOME \`box\` up \\ or\nnot ☃`;

it('copies a question as GraphQL that asks exactly that question', async () => {
  const lab = await startLab();
  await lab.data(asGraphql(AWKWARD, 'uptime'));
  expect((await lab.data('{ queryLog { query sourceRequested } }')).queryLog).toEqual([
    { query: AWKWARD, sourceRequested: 'uptime' },
  ]);
});

it('copies a question as a command that holds no key, and whose words a shell leaves intact', async () => {
  const command = asCurl('http://lab/k/a-secret/graphql', AWKWARD, null, true);
  const { stdout } = await promisify(execFile)('sh', [
    '-c',
    `curl() { printf '%s\\0' "$@"; }; HEARTHGRAPH_KEY=k; ${command}`,
  ]);
  const [address, ...words] = stdout.split('\0').slice(0, -1);
  expect(address).toBe('http://lab/graphql');
  expect(words).toContain('x-api-key: k');
  expect(JSON.parse(words.at(-1)).query).toContain(JSON.stringify(AWKWARD));
});

it('takes only web addresses for links', () => {
  expect(webAddress('HTTPS://example.org/a b')).toBe('https://example.org/a%20b');
  for (const other of ['javascript:void 0', ' java\tscript:void 0', 'data:text/html,x', '//example.org', '', null])
    expect(webAddress(other)).toBeUndefined();
});

it('never rounds an imperfect record up to 100%', () => {
  expect([1, 0.99999, 0.5, 0].map(percent)).toEqual(['100%', '99.9%', '50%', '0%']);
});
