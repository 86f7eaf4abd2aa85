import { expect, it } from 'vitest';
import { WriteBehind } from '../../src/platform/storage/write-behind.ts';

it('writes a burst in order, in short transactions, and the rest on a flush', async () => {
  const batches = [];
  const writer = new WriteBehind({ transaction: (work) => work() }, console, (batch) => batches.push(batch));
  const items = Array.from({ length: 1050 }, (_, index) => index);
  for (const item of items) writer.add(item);
  await expect.poll(() => batches.flat()).toEqual(items);
  expect(Math.max(...batches.map(({ length }) => length))).toBe(400);
  writer.add('last');
  writer.flush();
  expect(batches.at(-1)).toEqual(['last']);
});
