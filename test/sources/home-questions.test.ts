import fc from 'fast-check';
import { expect, it } from 'vitest';
import { startSourceLab } from '../support/source-lab.ts';

const WORDS =
  `is are the not no any all and or except door doors locked open lights on off over between than 5 -3 1e9 % degrees
  in kitchen upstairs energy yesterday jellyfin up down cert rain tomorrow before after friday at 25:99 31 february until
  week how many when will it , ? ' ( [ \\ * 🎬 constructor __proto__`.split(/\s+/);
const jumble = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 9 }).map((words) => words.join(' '));

it.each(['ha', 'uptime', 'forecast'])('%s answers and judges any jumble of words in plain text', async (source) => {
  const { connection, clock } = await startSourceLab(source);
  const unknownPlace = (problem) => {
    expect(problem.message).toMatch(/^No place called/);
    return problem.message;
  };
  const property = fc.asyncProperty(jumble, async (text) => {
    const question = { text, now: clock.now(), signal: new AbortController().signal };
    const said = [
      await connection.ask(question).then(({ value }) => connection.tell(value, clock.now()).text, unknownPlace),
      await connection.judge(question).then(({ understood, evidence }) => understood ?? evidence.text, unknownPlace),
    ];
    for (const each of said) expect(each).not.toMatch(/^$|undefined|NaN|\[object|Invalid/);
  });
  await fc.assert(property, { seed: 11, numRuns: 150 });
});
