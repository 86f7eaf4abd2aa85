import fc from 'fast-check';
import { expect, it } from 'vitest';
import { changes } from '../../src/changes/index.ts';
import { findPeriod } from '../../src/language/past/periods.ts';
import { DAY } from '../../src/platform/clock.ts';
import { Problem } from '../../src/platform/problem.ts';
import { readCondition } from '../../src/watches/editing/wording.ts';
import { startLab } from '../support/lab.ts';

const mixesOf = (words) =>
  fc.array(fc.constantFrom(...words.split(' ')), { size: 'medium', maxLength: 12 }).map((mix) => mix.join(' '));

function holdsOrIsRefused(inputs, check) {
  const attempt = (input) => {
    try {
      check(input);
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'BAD_INPUT')) throw error;
    }
  };
  fc.assert(fc.property(inputs, attempt), { seed: 1, numRuns: 500 });
}

it('reads any mix of words as a question about an ordered period', () => {
  const options = { now: Date.parse('2027-03-28T09:00:00Z'), zone: 'Europe/London' };
  const words =
    'did was open down between from to and or before after by at half past 0 8 24 1:30 pm midnight monday today tomorrow last night 99999 years ago just';
  holdsOrIsRefused(mixesOf(words), (text) => {
    const { from, to } = findPeriod(text, options) ?? { from: 0, to: 0 };
    expect(from).toBeLessThanOrEqual(to);
  });
});

it('reads any mix of words as a condition with a sound hold, or refuses it', () => {
  const words =
    'when open down for after a an and half of quarter 0 1.5 1,000 ten thousand h m days weeks or more , tell me';
  holdsOrIsRefused(fc.oneof(mixesOf(words), fc.string({ unit: 'binary' })), (text) => {
    const { statement, holdMs } = readCondition(text);
    expect(statement).not.toBe('');
    expect(Number.isInteger(holdMs) && holdMs >= 0 && holdMs <= 30 * DAY).toBe(true);
  });
});

it('takes no cursor but one that it gave out', async () => {
  const { feed } = (await startLab({ only: [] })).app.graph.services.use(changes);
  const given = feed.cursorOf();
  const altered = fc
    .tuple(fc.nat(given.length), fc.string({ unit: 'binary', maxLength: 3 }))
    .map(([at, text]) => given.slice(0, at) + text);
  holdsOrIsRefused(
    fc.oneof(
      altered,
      fc.integer().map((id) => feed.cursorOf(id)),
    ),
    (cursor) => expect(feed.idOf(cursor)).toBe(0),
  );
});
