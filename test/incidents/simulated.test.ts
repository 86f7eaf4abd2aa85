import { expect, it } from 'vitest';
import { product } from './method.ts';
import { score, timingAlone } from './scoring.ts';

it('names causes in simulated outages, where timing alone does not', () => {
  const [ours, baseline] = [score(product(), 1), score(timingAlone, 1)];
  expect(ours.counts).toMatchObject({ outages: 500, seenFirst: 250 });
  expect(ours.named).toBeGreaterThan(0.9);
  expect(ours.wrong).toBeLessThan(0.03);
  expect(ours.merged).toBeLessThan(0.05);
  expect(baseline.named).toBeLessThan(0.5);
});
