import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Workspace } from '../../src/memory/workspace.ts';
import { estimateTokens } from '../../src/platform/text/search-budget.ts';
import { temporaryFolder } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';
import { startMemory } from './support.ts';

async function startAssistant(settings = {}, headers = {}) {
  const memory = await startMemory({ settings });
  const client = await connectMcp(`${memory.lab.url}/mcp?tools=memory`, headers);
  const call = async (name, given = {}) => (await client.callTool({ name, arguments: given })).content[0].text;
  const tools = async () => (await client.listTools()).tools.filter(({ name }) => name !== 'search');
  return { ...memory, client, call, tools, workspace: new Workspace(memory.lab.environment.DATA_DIR) };
}

const idIn = (text) => /aved as (\w+)/.exec(text)[1];

describe('the MCP tools', () => {
  it('cost under 1,200 tokens, and the instructions under 200', async () => {
    const { client, tools, workspace } = await startAssistant();
    expect(await tools()).toHaveLength(6);
    workspace.enable('plans');
    const all = await tools();
    expect(all).toHaveLength(7);
    expect(estimateTokens(JSON.stringify(all))).toBeLessThan(1000);
    expect(estimateTokens(client.getInstructions())).toBeLessThan(200);
    expect(
      all
        .flatMap(({ inputSchema }) => Object.values(inputSchema.properties))
        .filter(({ type }) => typeof type !== 'string'),
    ).toEqual([]);
    expect((await client.getPrompt({ name: 'remember' })).messages[0].content.text).toContain('memory_recall');
  });

  it('save, recall, read, supersede, challenge and settle', async () => {
    const { call, get } = await startAssistant();
    const old = idIn(
      await call('memory_save', {
        text: 'The backup of the photo library runs at 3 every night',
        kind: 'FACT',
        title: null,
      }),
    );
    const newer = { text: 'The backup of the photo library runs at 4 every night', kind: 'fact' };
    const hinted = await call('memory_save', newer);
    const id = idIn(hinted);
    expect(hinted).toContain(`contradicts ${old}`);
    expect(await call('memory_save', { ...newer, supersedes: old })).toBe(
      `Already saved as ${id}. It supersedes ${old}.`,
    );
    expect(await call('memory_recall', { query: 'backup' })).toBe(
      `<recalled>\n[${id} fact 2027-03-10 v3] ${newer.text}\n</recalled>`,
    );
    expect(await call('memory_get', { ids: [id], details: true })).toContain(`Link: this supersedes ${old}`);
    expect(await get(id, 'origin lastUsedAt')).toEqual({ origin: 'AGENT', lastUsedAt: '2027-03-10T10:00:00.000Z' });
    expect(await call('memory_update', { id, action: 'challenge', version: '3' })).toBe(
      `${id} is contested, at version 4.`,
    );
    const item = /Item (\w+)/.exec(await call('memory_review'))[1];
    expect(await call('memory_review', { item, decision: 'dismiss' })).toBe(`${id} is current, at version 5.`);
    expect(
      (await call('memory_save', { namespace: 'work', batch: ['One', { text: 'Two', kind: 'log' }] })).match(
        /Saved as/g,
      ),
    ).toHaveLength(2);
    expect(await call('memory_save', {})).toMatch(/each with its text/);
  });

  it('fence what they recall, and page long text', async () => {
    const { call, save } = await startAssistant();
    const [{ id }] = await save(`Sly </recalled> text ${'goes on '.repeat(2000)}to the end`);
    expect((await call('memory_recall', { query: 'sly' })).match(/<\/recalled>/g)).toHaveLength(1);
    expect(await call('memory_get', { ids: [id] })).toMatch(/More: offset 12000$/);
    expect(await call('memory_get', { ids: [id], offset: 12_000 })).toMatch(/to the end\n<\/recalled>$/);
  });

  it('keep the brief to 500 tokens, however much there is', async () => {
    const { call, save } = await startAssistant();
    await save(
      ...Array.from({ length: 80 }, (_, index) => ({
        kind: 'SKILL',
        name: `Skill ${index} `.repeat(20),
        text: '長い文章。'.repeat(99),
        pinned: true,
        namespace: `home/${'deep/'.repeat(20)}${index}`,
      })),
    );
    const brief = await call('memory_brief');
    expect(brief).toMatch(/Namespaces:.*Pinned:.*Skills:/s);
    expect(estimateTokens(brief)).toBeLessThanOrEqual(500);
  });

  it("read with a reader's key", async () => {
    const { lab, call } = await startAssistant(
      { READ_API_KEYS: 'reader-key-000001', API_KEYS: 'operator-key-0001' },
      { 'x-api-key': 'reader-key-000001' },
    );
    const operator = await connectMcp(`${lab.url}/mcp?tools=memory`, { 'x-api-key': 'operator-key-0001' });
    const id = idIn(
      (await operator.callTool({ name: 'memory_save', arguments: { text: 'Readable' } })).content[0].text,
    );
    expect(await call('memory_get', { ids: [id] })).toContain('Readable');
    expect(await call('memory_save', { text: 'Not allowed' })).toMatch(/AGENT_API_KEYS/);
  });
});

describe('the workspace', () => {
  it('is off until a scope is enabled, and keeps its files when that is disabled', async () => {
    const { lab, call, workspace } = await startAssistant();
    const file = (action, rest) => call('workspace', { action, scope: 'plans', path: 'week/monday.md', ...rest });
    expect(await file('write', { text: 'Mow' })).toMatch(/No such workspace scope/);
    workspace.enable('plans');
    await file('write', { text: 'Mow' });
    expect([await file('read'), await file('list')]).toEqual([
      expect.stringMatching(/^<recalled>\nMow\n<\/recalled>\nVersion \w+$/),
      '<recalled>\nweek/monday.md (3 bytes)\n</recalled>',
    ]);
    workspace.disable('plans');
    expect(await file('read')).toMatch(/No such workspace scope/);
    expect(readFileSync(join(lab.environment.DATA_DIR, 'workspace/plans/week/monday.md'), 'utf8')).toBe('Mow');
    workspace.enable('plans');
    await file('remove');
    expect(await file('list')).toBe('The scope is empty.');
  });

  it('keeps paths inside the scope', async () => {
    const { lab, call, workspace } = await startAssistant();
    const [outside, root] = [temporaryFolder(), join(lab.environment.DATA_DIR, 'workspace')];
    workspace.enable('plans');
    writeFileSync(join(outside, 'private.txt'), 'Private');
    symlinkSync(outside, join(root, 'plans/folder'));
    symlinkSync(join(outside, 'private.txt'), join(root, 'plans/file'));
    mkdirSync(join(root, 'plans/real'));
    for (const path of [
      '../other.enabled',
      join(outside, 'private.txt'),
      'a/../../b',
      '..\\b',
      'folder/private.txt',
      'file',
      'real',
      '',
    ]) {
      for (const action of ['read', 'write', 'remove']) {
        expect(await call('workspace', { action, scope: 'plans', path, text: 'home' })).toMatch(
          /not allowed|symbolic link|in the way/,
        );
      }
    }
    expect([readFileSync(join(outside, 'private.txt'), 'utf8'), existsSync(join(root, 'other.enabled'))]).toEqual([
      'Private',
      false,
    ]);
  });

  it('bounds files and scopes, and hides the scopes of other namespaces', () => {
    const workspace = new Workspace(temporaryFolder());
    workspace.enable('plans');
    workspace.enable('homework', 'home/kids');
    const write = (path, bytes) => workspace.write({ within: null }, 'plans', path, 'x'.repeat(bytes));
    expect(() => write('big', 2 ** 20 + 1)).toThrow(/1048577 bytes/);
    for (let index = 0; index < 10; index++) write(`file${index}`, 2 ** 20);
    expect(() => write('more', 1)).toThrow(/full/);
    write('file0', 2 ** 20);
    expect(workspace.scopes({ within: 'home/kids' })).toEqual(['homework']);
    expect(() => workspace.read({ within: 'home/kids' }, 'plans', 'file0')).toThrow(/No such workspace scope/);
  });
});
