import { readCheckIn } from '../language/check-in/read.ts';
import { read } from '../language/read.ts';
import { asksIfAllIsWell, type Clause, clausesOf, isOfNow, type Reading, statesOf } from '../language/reading.ts';
import { speaksOfAll } from '../language/tagging/asides.ts';
import { Names } from '../language/tagging/names.ts';
import { nameWords } from '../language/tagging/tokens.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Judgement, Telling } from '../sources/contract.ts';
import { asksIfFine, bearingOn, concernState, concernVerdict } from '../things/concerns.ts';
import { concernSentence } from '../things/wording/sentences.ts';
import { concernLine, notUnderstood, VERDICT_WORDS, worded } from '../things/wording/telling.ts';
import { concernsUnderstood } from '../things/wording/understood.ts';
import type { Attention, AttentionReport } from './attention.ts';

const NO_NAMES = new Names();
const TAKEN_AS = 'I took that as asking what needs attention.';

/** A question or a condition about the whole home. */
export type WholeHomeReading = Reading & {
  claim: Clause;
  /** It plainly asks after the home, whatever its other words. If that was only guessed, a source that reads it comes first. */
  drift?: 'read' | 'guessed';
  /** No source could read it as anything else. */
  isCertain?: boolean;
};

/** Reads a question about the whole home, or a condition such as "anything is offline". */
export function readWholeHome(text: string, condition = false): WholeHomeReading | undefined {
  const readings = read(text, NO_NAMES, { condition });
  const plain = plainly(readings);
  // The aside in "been out all day, anything wrong" is no question of its own.
  if (plain?.hadAside && readCheckIn(text)?.isCertain) return { ...plain, hadAside: false, isCertain: true };
  return plain ?? (condition ? undefined : loosely(text, readings));
}

/**
 * Reads a question that asks, among other things, whether all is well. It goes to every source, since no single one may
 * give an all-clear.
 */
function loosely(text: string, readings: Reading[]): WholeHomeReading | undefined {
  const clauses = readings.flatMap(({ claim }) => clausesOf(claim));
  const claim = clauses.find(
    (clause) =>
      asksIfAllIsWell(clause) &&
      isOfNow(clause) &&
      // "Anything good" is a request, and "all good" a question.
      (clause.quantifier !== 'any' || statesOf(clause).includes('in trouble')),
  );
  const namesThings = clauses.some(({ subjects }) => subjects.some(({ head }) => head && head !== 'person'));
  const isGeneral = readings.some(({ general }) => general) && !claim?.indoors;
  const isRead = claim && !namesThings && !isGeneral && speaksOfAll(text);
  const checkIn = readCheckIn(text);
  if (!isRead && !checkIn) return undefined;
  const tests = [{ state: 'in trouble' as const, negated: false }];
  return {
    form: 'which',
    claim: {
      subjects: [],
      except: clauses.flatMap(({ except }) => except),
      quantifier: 'any',
      tests,
      tense: 'present',
    },
    unread: readings.flatMap(({ unread }) => unread),
    // The remaining words may be a separate question.
    hadAside: checkIn?.hasMore ?? true,
    isCertain: checkIn?.isCertain,
    drift: checkIn && (isRead ? 'read' : 'guessed'),
  };
}

/** Reads a question that names no thing and has no unread words. */
function plainly([reading, another]: Reading[]): WholeHomeReading | undefined {
  if (!reading || another || reading.unread.length > 0 || !('tests' in reading.claim)) return undefined;
  const { claim, form } = reading;
  const isWhole = claim.subjects.length === 0 && !claim.vague && !claim.byRoom && concernState(claim);
  // "Is everything online" means the services, whose answer says that it covers only them.
  if (isWhole === 'online' && !claim.tests[0]?.negated) return undefined;
  return isWhole && /^(?:whether|which|count|value)$/.test(form) ? { ...reading, claim } : undefined;
}

/** Answers a whole-home question, and gives the source of the worst concern. */
export function allClear(
  { claim: clause, form, factsOnly, unread, drift }: WholeHomeReading,
  survey: AttentionReport,
  isCondition: boolean,
  fold: Attention['fold'],
): Omit<Judgement, 'verdict'> & { verdict?: Judgement['verdict']; source?: string } {
  const isExcepted = (name: string) =>
    clause.except.some(({ words }) => words.length > 0 && words.every((word) => nameWords(name).includes(word)));
  const concerns = bearingOn(clause, survey.concerns).filter(({ name }) => !isExcepted(name));
  const isBlind = survey.unheard.length > 0 || survey.asked.length === 0;
  const verdict = concernVerdict(clause, form, concerns, isBlind);
  const heard = survey.asked.filter(({ name }) => !survey.unheard.some(({ source }) => source === name));
  const checked = listOf(heard.map(({ label }) => label));
  const leftOut = listOf(clause.except.map(({ written }) => written));
  // Conditions and counts need each concern separately, so only lists are folded by incident.
  const listed = !isCondition && asksIfFine(clause) ? fold(concerns) : concerns;
  const sentences = [
    ...(unread.length > 0 || drift === 'guessed' ? [drift ? TAKEN_AS : notUnderstood(unread)] : []),
    ...(concerns.length > 0 ? [concernSentence(listed, { clause }, '')] : []),
    ...survey.unheard.map(({ label, problem }) =>
      problem.code === 'MISCONFIGURED'
        ? `I cannot tell what ${label} would say. ${problem.message}`
        : `I cannot tell what ${label} would say, since it is not answering.`,
    ),
    ...(concerns.length === 0 && heard.length > 0 ? [concernSentence([], { clause }, `in ${checked}`)] : []),
    ...(survey.asked.length === 0 ? ['Nothing that watches over the home is set up.'] : []),
    ...(leftOut ? [`That leaves out ${leftOut}.`] : []),
  ];
  const understood = concernsUnderstood({ clause, form }, '') + (leftOut && `, leaving out ${leftOut}`);
  const opening = verdict && !isCondition && !factsOnly ? VERDICT_WORDS[verdict] : undefined;
  const evidence: Telling = {
    ...worded(opening, sentences, listed.map(concernLine)),
    understood: unread.length > 0 ? undefined : understood,
    unread,
  };
  return { verdict, understood, evidence, source: concerns[0]?.source ?? heard.at(-1)?.name };
}
