import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readFiles } from '../../src/formats/notes/read-files.ts';
import { temporaryFolder } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';
import { settingsOf } from '../upkeep/support.ts';
import { startMemory } from './support.ts';

const sample = (name) => join(import.meta.dirname, '../fixtures/chats', name);
const readBytes = (path, bytes) => readFiles({ files: [{ path, bytes: bytes.length, read: () => bytes }] }, 'UTC');
const read = (value) => readBytes('chat.json', strToU8(JSON.stringify(value)));
const said = ({ turns }) => turns.map(({ speaker, text }) => `${speaker}: ${text}`);

it.each([
  ['telegram.json', 'Mara: Never water plot 14b from the café’s tap'],
  [
    'nested-replies.json',
    'User: How hard should the tandem’s tyres be?',
    'Helper: About 5 bar.',
    'User: Pumped to 4.5.',
  ],
  ['thinking.jsonl', 'user: Which VLAN has the cameras?', 'assistant: They are on VLAN 30.'],
  ['chatgpt.json', 'user: How warm should a rye starter be?', 'assistant: Keep it near 26 °C.'],
  ['claude.json', 'user: How often should the pool be scrubbed?', 'assistant: Once a month.'],
  ['open-webui.json', 'user: Which filter fits the cooker hood?', 'assistant: The round carbon one, 190 mm.'],
  ['slack.json', 'Mara: The rack’s keys hang by the kettle'],
  ['discord.json', 'Joss: The UPS lasts 25 minutes'],
])('reads %s', async (name, ...turns) => {
  const contents = await readBytes(name, readFileSync(sample(name)));
  expect(said(contents)).toEqual(turns);
  expect(contents.turns[0].occurredAt).toMatch(/^2026-05-06T07:15:00/);
});

describe('an export', () => {
  it('of ChatGPT gives the branch that was on screen, and says what else there was', async () => {
    const node = (parent, role, content, rest) => ({ parent, message: { author: { role }, content, ...rest } });
    const text = (...parts) => ({ content_type: 'text', parts });
    const mapping = {
      e: node(
        'd',
        'assistant',
        text('Try \ue200entity\ue202["company","Mapei",0]\ue201. \ue200cite\ue202turn0search1\ue201'),
      ),
      a: node(null, 'user', { content_type: 'user_editable_context', user_profile: 'I am a tiler' }),
      b: node('a', 'user', {
        content_type: 'multimodal_text',
        parts: [{ content_type: 'image_asset_pointer' }, 'Which grout?'],
      }),
      c: node('b', 'assistant', { content_type: 'thoughts', thoughts: [{ content: 'Hm' }] }),
      d: node('c', 'assistant', { content_type: 'code', text: 'search("grout")' }, { recipient: 'web' }),
      z: node('b', 'assistant', text('Any white one.')),
    };
    const contents = await read([{ title: 'Grout', id: 'c1', current_node: 'e', mapping }]);
    expect(said(contents)).toEqual(['user: Which grout?', 'assistant: Try Mapei.']);
    expect(contents.turns[0]).toMatchObject({ thread: 'c1', title: 'Grout' });
    expect(contents.remarks.join()).toMatch(/regenerated: item 1.*system, tool.*attachment/);
  });

  it('of Claude or Open WebUI gives no thinking', async () => {
    const content = [
      { type: 'thinking', thinking: 'May?' },
      { type: 'text', text: 'August.' },
    ];
    const claude = {
      uuid: 'c',
      chat_messages: [{ sender: 'assistant', text: 'May? August.', content, files: [{ file_name: 'a.png' }] }],
    };
    const messages = {
      a: { parentId: null, role: 'user', content: 'Pressure?' },
      b: {
        parentId: 'a',
        role: 'assistant',
        content: '<details type="reasoning" done="true">\n<summary>Thought</summary>\n> 3?\n</details>\n1.2 bar.',
      },
      c: { parentId: 'a', role: 'assistant', content: '9 bar.' },
    };
    const contents = await read([claude, { id: 'w', chat: { history: { currentId: 'b', messages } } }]);
    expect(said(contents)).toEqual(['assistant: August.', 'user: Pressure?', 'assistant: 1.2 bar.']);
    expect(contents.remarks.join()).toMatch(/attachment: item 1.*thinking.*items 1, 2.*regenerated: item 2/);
  });

  it('keeps every word of styled text, and talk about thinking', async () => {
    const contents = await read([
      {
        from: 'Tom',
        text: [
          { type: 'italic', text: 'Never' },
          ' ',
          { type: 'text_link', text: 'this', href: 'http://a.example' },
          { type: 'strikethrough', text: '!' },
        ],
      },
      { type: 'message', user: 'U1', ts: '1772355600.1', text: 'Load &lt; 3 &amp; see <http://a.example|the wiki>' },
      { role: 'user', content: 'Why <think>this</think>?' },
      { role: 'assistant', content: 'It wraps it in `<think>` and `</think>`.' },
      { role: 'assistant', content: 'The attic? No.</think>\n\nThe stairs.' },
      { role: 'assistant', content: '<thinking>The attic, or' },
    ]);
    expect(contents.turns.map(({ text }) => text)).toEqual([
      'Never this (http://a.example)~~!~~',
      'Load < 3 & see the wiki (http://a.example)',
      'Why <think>this</think>?',
      'It wraps it in `<think>` and `</think>`.',
      'The stairs.',
    ]);
  });

  it('is read however deep its replies are nested', async () => {
    let messages = [];
    for (let turn = 300; turn > 0; turn--) messages = [{ sender: 'Ann', text: `Turn ${turn}`, children: messages }];
    expect((await read({ messages })).turns.map(({ text }) => text).at(-1)).toBe('Turn 300');
  });

  it.each([
    ['list.csv', 'who,what\nAnn,Hello'],
    ['settings.json', '{"theme":"dark"}'],
    ['photos.zip', zipSync({ 'a.png': strToU8('x') })],
  ])('of another shape is refused with those that are read: %s', async (name, content) => {
    const refused = readBytes(name, typeof content === 'string' ? strToU8(content) : content);
    await expect(refused).rejects.toMatchObject({
      code: 'BAD_INPUT',
      fix: expect.stringMatching(/Markdown.*ChatGPT, Claude, Open WebUI/),
    });
  });
});

it('imports a zip once, whatever it is titled later, and a purged turn under no name', {
  timeout: 90_000,
}, async () => {
  const { lab, recall, mutate, texts } = await startMemory();
  const folder = temporaryFolder();
  const importing = async (name, ...rest) =>
    (await runCommand(['memory', 'import', join(folder, name), ...rest], settingsOf(lab))).stdout;
  const chat = readFileSync(sample('chatgpt.json'), 'utf8');
  writeFileSync(
    join(folder, 'export.zip'),
    zipSync({ 'conversations.json': strToU8(chat), 'user.json': strToU8('{"id":1}'), 'a.png': strToU8('x') }),
  );
  expect((await importing('export.zip')).trim().split('\n')).toEqual([
    'Imported 2 turns; 0 were here already.',
    'Left out a.png. It is neither Markdown nor JSON.',
    'Left out user.json. It holds no turn of a conversation.',
  ]);
  writeFileSync(join(folder, 'later.json'), chat.replace('"Sourdough"', '"Baking"'));
  expect(await importing('later.json')).toBe('Imported 0 turns; 2 were here already.\n');

  for (const name of ['slack.json', 'slack (1).json']) copyFileSync(sample('slack.json'), join(folder, name));
  await importing('slack.json');
  await mutate('memoryPurge', { ids: [(await recall('kettle')).nodes[0].memory.id] });
  expect(await importing('slack (1).json', '--namespace', 'work')).toContain(
    'Left out 1 turn that had been erased here.',
  );
  expect(await texts('kettle')).toEqual([]);
});

it('names the line on which an edited export is damaged', async () => {
  const text = '[\n  { "role": "user", "content": "Hello" },\n  { "role": "user", "content": "Again", }\n]\n';
  await expect(readBytes('chat.json', strToU8(text))).rejects.toThrow('damaged or cut short at line 3.');
});
