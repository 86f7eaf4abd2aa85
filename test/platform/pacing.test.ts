import { expect, it, onTestFinished, vi } from 'vitest';
import { pacer } from '../../src/platform/pacing.ts';

it('resumes paused loops in different turns of the event loop', async () => {
  const pauses = Array.from({ length: 20 }, () => pacer());
  const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 1000);
  const resumed = pauses.map((pause) => pause().then(() => turn));
  later.mockRestore();
  let turn = 0;
  let ticker;
  const tick = () => {
    turn++;
    ticker = setImmediate(tick);
  };
  tick();
  onTestFinished(() => clearImmediate(ticker));
  expect(new Set(await Promise.all(resumed)).size).toBe(20);
});
