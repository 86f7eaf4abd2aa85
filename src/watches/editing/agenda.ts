import { mentions, stemsOf } from '../../language/plans/matching.ts';
import { READING_VERSION } from '../../language/stored.ts';
import type { AgendaCue, AgendaReading } from '../../language/watches/agenda.ts';
import { SECOND } from '../../platform/clock.ts';
import { refusal, toProblem } from '../../platform/problem.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { holderKindOf } from '../evaluation/agenda.ts';
import { markInWords } from '../evaluation/calendar.ts';
import type { Core } from './draft.ts';
import { lengthInWords, NOT_NOW } from './wording.ts';

function cueInWords(cue: AgendaCue): string {
  if (cue.type === 'starts') return cue.leadMs > 0 ? `starts in ${lengthInWords(cue.leadMs)}` : 'starts';
  if (cue.type === 'eve')
    return `is the next day${cue.startsBefore ? ` before ${markInWords(cue.startsBefore)}` : ''}, told at ${markInWords(cue.at)}`;
  return cue.type === 'clash' ? 'overlaps another' : cue.type === 'added' ? 'is added or moved' : `is ${cue.type}`;
}

/** Words that name a calendar or a list choose it, and the rest must be in an entry's title. */
export async function ofAgenda({ cue, words }: AgendaReading, sources: SourceSet): Promise<Core> {
  const kind = holderKindOf(cue);
  const source = sources.list().find(({ connection }) => connection?.agenda);
  const known = await source?.connection?.agenda?.holders(AbortSignal.timeout(10 * SECOND)).catch((error) => {
    const { message, fix } = toProblem(error);
    throw refusal(`${NOT_NOW} ${message}`, fix);
  });
  const all = known?.filter((holder) => holder.kind === kind) ?? [];
  if (!source || all.length === 0) throw refusal(`No ${kind} is connected.`, 'Add one to Home Assistant.');
  const holdersFor = (word: string) => all.filter(({ names }) => mentions(stemsOf(...names), word));
  const named = [...new Set(words.flatMap(({ word }) => holdersFor(word)))];
  const others = words.filter(({ word }) => holdersFor(word).length === 0);
  const lacking = others.find(({ isOfHolder }) => isOfHolder);
  if (lacking)
    throw refusal(
      `No ${kind} is called "${lacking.word}".`,
      `Name one of these: ${listOf(
        all.map(({ name }) => name),
        6,
      )}.`,
    );
  const topic = others.map(({ word }) => word);
  const entry = `${kind === 'list' ? 'an item' : 'an event'}${topic.length > 0 ? ` that mentions "${topic.join(' ')}"` : ''}`;
  const where = named.length > 0 ? named.map(({ name }) => name).join(' or ') : `any ${kind}`;
  return {
    plan: { version: READING_VERSION, cue, source: source.name, holders: named.map(({ id }) => id), topic },
    understood: `${entry} in ${where} ${cueInWords(cue)}`,
    sources: [source.name],
  };
}
