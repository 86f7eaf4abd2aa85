import { DAY } from '../../platform/clock.ts';
import { type Memory, RULES } from '../model.ts';

/** A later note that scores at least this share of the best is assumed to be about the same thing. */
const NEARLY_AS_GOOD = 0.8;
const CORRECTS =
  /\b(?:now(?:adays)?|no longer|any ?more|instead|moved|changed|switched|swapped|replaced|correction|updated?|new|these days)\b/i;

export const isNewer = (one: Memory, other: Memory) => (one.validFrom - other.validFrom || one.seq - other.seq) > 0;

/** Among hits that all answer a question, moves to the front the latest one that may correct the best. */
export function correctionFirst<Hit extends { memory: Memory; score: number }>(hits: Hit[], now: number): Hit[] {
  const [best] = hits;
  if (!best || !RULES[best.memory.kind].statement) return hits;
  const mayCorrect = ({ memory, score }: Hit) =>
    RULES[memory.kind].statement &&
    memory.validFrom <= now &&
    (CORRECTS.test(memory.text) ||
      (score >= NEARLY_AS_GOOD * best.score && memory.validFrom - best.memory.validFrom > DAY));
  const lead = hits
    .filter(mayCorrect)
    .reduce((latest, hit) => (isNewer(hit.memory, latest.memory) ? hit : latest), best);
  return [lead, ...hits.filter((hit) => hit !== lead)];
}
