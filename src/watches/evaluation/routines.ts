import { holdsCode, mayHoldSecret } from '../../memory/guard/secrets.ts';
import { toProblem } from '../../platform/problem.ts';
import type { Answer } from '../../search/model.ts';
import type { RoutinePlan } from '../plan.ts';
import type { Memo } from '../state.ts';
import { occasionsDue } from './calendar.ts';
import { found, type Judged } from './judged.ts';

/** Enough that setting the clock back by weeks repeats no occasion. */
const MOST_REMEMBERED = 100;
const LEFT_OUT = 'Something that may be a code or a password is left out. Ask for it yourself.';

/** A note may hold its code on another line than its name, so an answer from such a note is not sent at all. */
function withoutCodes({ text, sections }: Pick<Answer, 'text' | 'sections'>): string {
  const notes = sections.flatMap(({ results }) => results.filter(({ subject }) => subject?.type === 'Memory'));
  if (!notes.some(({ title, snippet }) => mayHoldSecret(`${title} ${snippet}`)))
    return text.replace(/^.+$/gm, (line) => (holdsCode(line) ? LEFT_OUT : line));
  const others = sections.filter(({ results }) => !results.some((hit) => notes.includes(hit)));
  return [...others.map((section) => section.text).filter((each) => !holdsCode(each)), LEFT_OUT].join('\n\n');
}

/** Phones show a notification's Markdown as it is written. */
const withoutBold = (text: string) => text.replace(/^\*\*(.+?)\*\*/gm, '$1');

/** Asks the question if its time has come. With no memo the watch is new, and what is past is not made up for. */
export async function asked(
  { routine }: RoutinePlan,
  memo: Memo | undefined,
  { now, zone, ask }: { now: number; zone: string; ask(): Promise<Pick<Answer, 'text' | 'sections'>> },
): Promise<Judged> {
  const due = occasionsDue(routine, now, zone).filter((occasion) => !memo?.told?.includes(occasion));
  const told = [...(memo?.told ?? []), ...due].slice(-MOST_REMEMBERED);
  const waiting = { ...found('NO', 'It is waiting for its time.'), memo: { told } };
  if (!memo || due.length === 0) return waiting;
  const message = await ask().then(withoutCodes, (error) => toProblem(error).text);
  return { ...waiting, once: 'ANSWERED', message: withoutBold(message) };
}
