import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Workspace } from '../../src/memory/workspace.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { temporaryFolder } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';
import { runCommand } from '../support/process.ts';
import { settingsOf } from '../upkeep/support.ts';
import { refusalOf, startMemory } from './support.ts';

describe('a repeat', () => {
  const text = 'Paid by direct debit on the 3rd';
  const fact = { kind: 'FACT', subject: 'gas', predicate: 'tariff', singleValued: true };
  const PAIRS = [
    [{ text: 'The guest wifi phrase is Sunflower7' }, { text: 'The guest wifi phrase is Sunflower7!' }],
    [{ text: 'The scans are in /srv/Scans' }, { text: 'The scans are in /srv/scans' }],
    [{ text: 'The fibre plan is 50 Mb a second' }, { text: 'The fibre plan is 50 MB a second' }],
    [{ text: 'The shed is 10²  feet' }, { text: 'The shed is 102 feet' }],
    [{ title: 'Gas bill' }, { title: 'Water bill' }],
    [{ subject: 'gas' }, { subject: 'water' }],
    [{ tags: ['gas'] }, { tags: ['water'] }],
    [{ speaker: 'Ann' }, { speaker: 'Bob' }],
    [{ occurredAt: '2026-03-01T10:00:00Z' }, {}],
    [{ occurredAt: '2026-03-01T10:00:00Z' }, { occurredAt: '2026-04-01T10:00:00Z' }],
    [{ expiresAt: '2027-03-11T10:00:00Z' }, {}],
    [{ pinned: true }, {}],
    [
      { ...fact, text: 'The tariff is eco' },
      { ...fact, text: 'The tariff is ECO' },
    ],
  ];

  it('is only a save that differs in nothing, whichever comes first', async () => {
    const { lab, trySave } = await startMemory();
    for (const [index, pair] of [...PAIRS, ...PAIRS.map((each) => each.toReversed())].entries()) {
      const created = [];
      for (const input of [pair[0], pair[1], pair[1]]) {
        lab.clock.advance(MINUTE);
        created.push((await trySave({ text, namespace: `pair${index}`, ...input })).results[0].created);
      }
      expect(created, JSON.stringify(pair)).toEqual([true, true, false]);
    }
  });

  it('is refused, and not dropped, where a name or a place is taken by something nearly the same', async () => {
    const { save, trySave, update } = await startMemory();
    const [skill, turn] = [
      { kind: 'SKILL', name: 'Scan', text: 'Put it in /srv/Scans' },
      { kind: 'EPISODE', thread: 'chat', position: 1, text: 'Put it in /srv/Scans' },
    ];
    const saved = await save(skill, turn);
    await update(saved[1].id, 'PIN');
    for (const [index, input] of [skill, turn].entries()) {
      expect(refusalOf(await trySave({ ...input, text: 'Put it in /srv/scans' }))).toContain(saved[index].id);
      expect((await save(input))[0].id).toBe(saved[index].id);
    }
  });
});

it('replaces a workspace file only for its version or with `replace`', async () => {
  const { lab } = await startMemory();
  new Workspace(lab.environment.DATA_DIR).enable('plans');
  const client = await connectMcp(`${lab.url}/mcp?tools=memory`);
  const call = async (action, rest) =>
    (await client.callTool({ name: 'workspace', arguments: { action, scope: 'plans', path: 'a.md', ...rest } }))
      .content[0].text;
  await call('write', { text: 'Mow' });
  expect(await call('write', { text: 'Rake' })).toContain('That file exists');
  const [, version] = /Version (\w+)/.exec(await call('read'));
  expect(await call('write', { text: 'Mow and rake', version })).toContain('Wrote');
  expect(await call('write', { text: 'Mow and weed', version })).toContain('changed since');
  expect(await call('read')).toContain('Mow and rake');
  expect(await call('write', { text: 'Rest', replace: true })).toContain('Wrote');
});

describe('an import', () => {
  async function importing(lab, lines) {
    const file = join(temporaryFolder(), 'chat.jsonl');
    writeFileSync(file, lines.join('\n'));
    return (await runCommand(['memory', 'import', file], settingsOf(lab))).stdout;
  }

  it('reads the turns that it can, and names each line that it leaves out', async () => {
    const { lab, texts } = await startMemory();
    const lines = [
      { role: 'user', content: 'Which grout?' },
      { name: 'Ann', text: 'Charcoal' },
      { speaker: 'Bob', body: 'Three bags' },
      { author: { role: 'assistant' }, content: { parts: ['Ordered'] } },
      { who: 'Ann', said: 'Thanks' },
      { role: 'system', content: 'Be brief' },
      { role: 'user', content: [{ type: 'text', text: 'Like this' }, { type: 'image' }] },
      'Goodbye',
    ];
    expect(
      (
        await importing(
          lab,
          lines.map((line) => JSON.stringify(line)),
        )
      )
        .trim()
        .split('\n'),
    ).toEqual([
      'Imported 5 turns; 0 were here already.',
      'Left out, for holding no speaker and text that could be read: lines 5, 8.',
      'Left out, for holding only system, tool or recalled text: line 6.',
      'Left out, for holding an image or another attachment: line 7.',
    ]);
    expect((await texts('')).sort()).toEqual(['Charcoal', 'Like this', 'Ordered', 'Three bags', 'Which grout?']);
  });

  it('names the memories of an export whose text it does not take', async () => {
    const { lab, save, exported, mutate } = await startMemory();
    const [changed, purged] = await save('Bins on Monday', 'The diary is in the attic', 'The hose is in the shed');
    const lines = (await exported()).map((line) => line.replace('Monday', 'Friday'));
    await mutate('memoryPurge', { ids: [purged.id] });
    expect((await importing(lab, lines)).trim().split('\n')).toEqual([
      'Imported 0 memories; 1 were here already.',
      `Left out ${changed.id}: it has another text here, which stays.`,
      `Left out ${purged.id}: it was erased here.`,
    ]);
  });
});

it('exports over no file but an export', async () => {
  const { lab } = await startMemory();
  const file = join(temporaryFolder(), 'diary.txt');
  writeFileSync(file, 'Dear diary');
  expect((await runCommand(['memory', 'export', file], settingsOf(lab))).stderr).toContain('is not an export');
  expect(readFileSync(file, 'utf8')).toBe('Dear diary');
});
