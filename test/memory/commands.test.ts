import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { mirror } from '../../src/formats/notes/mirror-folder.ts';
import { readLines, readTranscript } from '../../src/formats/notes/transcript.ts';
import { readRecord } from '../../src/memory/writing/records.ts';
import { temporaryFolder } from '../support/lab.ts';
import { BIN, runCommand } from '../support/process.ts';
import { startMemory } from './support.ts';

const jsonLines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const said = (role, content) => ({
  type: role,
  sessionId: 's1',
  timestamp: '2027-03-01T09:00:00Z',
  message: { role, content },
});

describe('commands', { timeout: 60_000 }, () => {
  it('remember, ask, export and import with no server and no setting', async () => {
    const [here, there] = [temporaryFolder(), temporaryFolder()];
    // Nothing can listen on port 0. One that is merely free may go to another test's server, which would be taken for ours.
    const run = async (folder, ...words) => {
      const { code, stdout, stderr } = await runCommand(words, { PORT: '0' }, folder);
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
      return stdout;
    };
    expect(await run(here, 'remember', 'The spare key is with the neighbours')).toMatch(/^Saved as \w{10}\.\n$/);
    expect(await run(here, 'memory', 'export', join(there, 'all.jsonl'))).toMatch(/^Wrote 1 memory/);
    // As Windows PowerShell's > saves it.
    writeFileSync(
      join(there, 'all.jsonl'),
      `\ufeff${readFileSync(join(there, 'all.jsonl'), 'utf8').replace(/\n/g, '\r\n')}`,
      'utf16le',
    );
    expect(await run(there, 'memory', 'import', 'all.jsonl')).toBe('Imported 1 memory; 0 were here already.\n');
    expect(await run(there, 'ask', 'where is the spare key?')).toBe(
      'Noted today: The spare key is with the neighbours.\n',
    );
  });

  it('imports none of a long export with a fault near its end, and mirrors all of it once mended', async () => {
    const { save, exported } = await startMemory();
    await save('The spare key is with the neighbours');
    const first = JSON.parse((await exported())[0]);
    const records = Array.from({ length: 520 }, (_, n) => ({
      ...first,
      id: `note${n}`,
      text: `Box ${n} is in the loft`,
    }));
    const folder = temporaryFolder();
    const run = (...words) => runCommand(['memory', ...words], { PORT: '0' }, folder);
    writeFileSync(join(folder, 'all.jsonl'), jsonLines(...records.with(510, { ...first, kind: 'POEM' })));
    expect((await run('import', 'all.jsonl')).stderr).toContain('Line 511: `kind` is wrong');
    writeFileSync(join(folder, 'all.jsonl'), jsonLines(...records));
    expect((await run('import', 'all.jsonl')).stdout).toBe('Imported 520 memories; 0 were here already.\n');
    expect((await run('mirror', 'notes')).stdout).toBe('Wrote 520 files and removed 0.\n');
  });

  it('imports a transcript, and through the hook only what was added since', async () => {
    const { lab, texts } = await startMemory();
    const file = join(temporaryFolder(), 'chat.jsonl');
    const env = { PORT: new URL(lab.url).port };
    writeFileSync(file, `${jsonLines(said('user', 'Yes'), said('user', 'Yes'))}{"type":"us`);
    expect((await runCommand(['memory', 'import', file], env)).stdout).toMatch(
      /^Imported 2 turns.*\nThe last line is unfinished/,
    );
    writeFileSync(file, jsonLines(said('user', 'Yes'), said('user', 'Yes'), said('assistant', 'Done')));
    const hook = (input) =>
      execFileSync(process.execPath, [BIN, 'memory', 'hook'], { input, env, cwd: temporaryFolder(), stdio: 'pipe' });
    // This process is the server, and is held up until the hook returns: a hook that waited for the import never would.
    expect(String(hook(JSON.stringify({ transcript_path: file })))).toBe('');
    await expect.poll(() => texts(null), { timeout: 30_000 }).toEqual(['Done', 'Yes', 'Yes']);
    expect(String(hook('nonsense'))).toBe('');
  });

  it('gives another program on the port neither the key nor the transcript of a hook', async () => {
    const heard = [];
    const stranger = createServer((request, reply) => {
      request.socket.once('close', () => heard.push([request.method, request.url, request.headers['x-api-key']]));
      reply.end('{}');
    }).listen(0, '127.0.0.1');
    onTestFinished(() => stranger.close());
    await once(stranger, 'listening');
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, 'chat.jsonl'), jsonLines(said('user', 'Private')));
    const env = { PORT: String(stranger.address().port), HEARTHGRAPH_KEY: 'hunter2' };
    execFileSync(process.execPath, [BIN, 'memory', 'hook'], { input: '{"transcript_path":"chat.jsonl"}', env, cwd });
    // The connection is the command's until it ends.
    await expect.poll(() => heard, { timeout: 30_000 }).toEqual([['GET', '/', undefined]]);
    expect(readdirSync(cwd)).toEqual(['chat.jsonl']);
  });
});

describe('transcripts', () => {
  const read = (text) => readTranscript(readLines(text).lines, 'chat', 'Europe/London').turns;

  it('keeps what was said, and neither tool output nor what was recalled', () => {
    const turns = read(
      jsonLines(
        { type: 'summary', summary: 'Boilers' },
        { role: 'system', content: 'Be brief.' },
        said('user', [{ type: 'tool_result', content: 'Output' }]),
        said('assistant', [
          { type: 'thinking', thinking: 'Hm' },
          { type: 'text', text: 'It says <recalled>\nOld\n</recalled>this.' },
        ]),
        { type: 'response_item', payload: { role: 'user', content: [{ type: 'input_text', text: 'Thanks' }] } },
        { Speaker: 'Ann', Text: 'Bye', Date: '2026-07-01 12:00' },
        { messages: [{ role: 'user', content: 'é'.repeat(20_000), timestamp: 1_800_000_000 }] },
      ),
    );
    expect(turns.slice(0, 3)).toMatchObject([
      { speaker: 'assistant', text: 'It says this.', thread: 's1' },
      { speaker: 'user', text: 'Thanks', thread: 'chat' },
      { speaker: 'Ann', text: 'Bye', occurredAt: '2026-07-01T11:00:00.000Z' },
    ]);
    expect(
      turns
        .slice(3)
        .map(({ text }) => text)
        .join(''),
    ).toBe('é'.repeat(20_000));
    expect(turns[3].occurredAt).toBe('2027-01-15T08:00:00.000Z');
  });

  it('reads other line ends, blank lines and a JSON array as it reads a clean file', () => {
    const values = [said('user', 'One'), said('assistant', 'Two')];
    const clean = jsonLines(...values);
    for (const text of [
      clean.replace(/\n/g, '\r\n\r\n'),
      clean.replace(/\n/g, '\r'),
      clean.trim(),
      JSON.stringify(values, null, 2),
    ])
      expect(read(text)).toEqual(read(clean));
  });

  it('knows a turn again when its accents or spaces are encoded another way', () => {
    const referenceOf = (text) => read(jsonLines(said('user', text)))[0].sourceRef;
    expect(referenceOf('The\u00a0cafe\u0301')).toBe(referenceOf('The café'));
  });

  it('reads or refuses any JSON, as a transcript and as an export', () => {
    const key = fc.constantFrom(...'role text content type message messages thread time record id tags'.split(' '));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.jsonValue({ maxDepth: 1 }),
        fc.constantFrom('user', 'memory', { toString: 1 }),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value')),
      ),
    }));
    const deep = `{"role":"user","text":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
    const property = fc.property(fc.dictionary(key, value).map(jsonLines), (line) => {
      for (const attempt of [() => read(line), () => readRecord(line, 1)]) {
        try {
          attempt();
        } catch (error) {
          expect(error).toMatchObject({ code: 'BAD_INPUT' });
        }
      }
    });
    fc.assert(property, { seed: 7, numRuns: 300, examples: [[deep]] });
  });

  it('names the line that it cannot read, and guesses no date', () => {
    expect(() => read(`${jsonLines(said('user', 'One'))}oops\n`)).toThrow(/Line 2 is not JSON/);
    expect(() => read(jsonLines({ role: 'user', text: 'One', date: '01/02/2026' }))).toThrow(
      /Line 1: the time "01\/02\/2026" is unclear/,
    );
  });
});

it('mirrors memories as linked Markdown, and touches only the files that it wrote', async () => {
  const { save, update, query } = await startMemory();
  const folder = temporaryFolder();
  const pages = async () =>
    new Map(
      (await query('memoryMirror', { after: '' }, 'files { path text }')).files.map(({ path, text }) => [path, text]),
    );
  expect(() => mirror(new Map([['../beside.md', 'Text']]), join(folder, 'inner'))).toThrow(
    'a path that no mirror uses',
  );
  const [old, edited] = await save({ text: 'Oil', title: '../Heating: "fuel"' }, 'Edited by hand');
  const [newer] = await save({ text: 'Heat pump', supersedes: [old.id] });
  const path = (name) => join(folder, 'home', `${name}.md`);
  expect(mirror(await pages(), folder)).toEqual({ written: 3, removed: 0, leftAlone: [] });
  expect(readFileSync(path(`heat-pump-${newer.id}`), 'utf8')).toContain(
    `Heat pump\n\n- supersedes [[heating-fuel-${old.id}]]`,
  );
  writeFileSync(path('mine'), 'Mine');
  appendFileSync(path(`edited-by-hand-${edited.id}`), 'My line');
  for (const { id } of [newer, edited]) await update(id, 'FORGET');
  expect(mirror(await pages(), folder)).toEqual({
    written: 0,
    removed: 1,
    leftAlone: [`home/edited-by-hand-${edited.id}.md`],
  });
  expect(readdirSync(join(folder, 'home')).sort()).toEqual([
    `edited-by-hand-${edited.id}.md`,
    `heating-fuel-${old.id}.md`,
    'mine.md',
  ]);
});
