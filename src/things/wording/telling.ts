import { asksIfAllIsWell } from '../../language/reading.ts';
import { listOf, speakable } from '../../platform/text/phrasing.ts';
import type { Concern } from '../../sources/concern.ts';
import type { Hit, Telling, Verdict } from '../../sources/contract.ts';
import type { Evaluation } from '../answer.ts';
import { type Finding, isAnswered } from '../finding.ts';
import { TROUBLES, troubleOf } from '../trouble.ts';
import type { WordingContext } from './context.ts';
import { asksOfExpiry, namesOf, stateInWords } from './phrases.ts';
import { say } from './sentences.ts';

const MOST_ITEMS = 40;
export const READ_ONLY = 'Hearthgraph only reads, so nothing was changed.';

export const VERDICT_WORDS: Record<Verdict, string> = { YES: 'Yes.', NO: 'No.', UNKNOWN: "Can't tell." };

/** One line of the evidence. */
interface Line extends Hit {
  heading?: string;
}

/** Past the limit, a line is only counted. */
const UNSHOWN: Line = { title: '', snippet: '', url: null, subject: null };

export const notUnderstood = (unread: string[]) =>
  `I can't tell: I did not understand ${listOf(
    unread.map((words) => `"${words}"`),
    3,
  )}.`;

export const concernLine = ({ name, state, url, subject, severity, failure, kind }: Concern): Line => ({
  title: name,
  snippet: state,
  url,
  subject,
  troubled: severity === 'CRITICAL' || failure !== undefined || severity === 'NOTICE',
  trouble: TROUBLES[kind] ?? (failure === 'lost' ? 'lost' : undefined),
  heading: 'Needs attention',
});

/** The answer, then the evidence under its headings. In speech, the sentences are merged into two. */
export function worded(opening: string | undefined, all: string[], lines: Line[], footer?: string): Telling {
  const sentences = [...new Set(all)];
  const first = [opening, ...sentences].filter(Boolean).join(' ');
  const shown = lines.slice(0, MOST_ITEMS);
  const groups = [...new Set(shown.map(({ heading }) => heading))].map((heading) =>
    [
      ...(heading ? [`**${heading}:**`] : []),
      ...shown.filter((line) => line.heading === heading).map(({ title, snippet }) => `- ${title}: ${snippet}`),
    ].join('\n'),
  );
  const isAllSaid = lines.length === 1 && first.includes(lines[0]?.title ?? '');
  const evidence = isAllSaid
    ? []
    : [...groups, ...(lines.length > MOST_ITEMS ? [`And ${lines.length - MOST_ITEMS} more.`] : [])];
  const [lead, ...rest] = sentences.map((sentence) => sentence.replace(/\.$/, ''));
  const spoken = `${opening?.replace(/\.$/, ': ') ?? ''}${lead}.${rest.length > 0 ? ` ${rest.slice(0, 3).join('; ')}.` : ''}`;
  return {
    text: [first, ...evidence, ...(footer && !first.includes(footer) ? [footer] : [])].join('\n\n'),
    speech: speakable(spoken),
    results: shown.map(({ title, snippet, url, subject, troubled, trouble }) => ({
      title,
      snippet,
      url,
      subject,
      troubled,
      trouble,
    })),
  };
}

function openingOf(evaluations: Evaluation[]): string | undefined {
  const [{ reading, verdict, findings }] = evaluations as [Evaluation];
  if (reading.form === 'command') return READ_ONLY;
  // One Yes for two questions is given only when it is true of both.
  if (
    evaluations.some((each) => each.reading.factsOnly || (each.verdict !== verdict && each.reading.form === 'whether'))
  )
    return undefined;
  // Good news from one source, combined with another claim, is not an all-clear.
  if (verdict === 'YES' && findings.length > 1 && findings.some(({ clause }) => asksIfAllIsWell(clause)))
    return undefined;
  const isMixed = findings.some(
    (each) => each.type === 'test' && each.quantifier === 'unsaid' && each.yes.length > 0 && each.no.length > 0,
  );
  return verdict && (verdict === 'UNKNOWN' && isMixed ? 'Partly.' : VERDICT_WORDS[verdict]);
}

const isOfAll = (finding: Finding) => isAnswered(finding) && !finding.named?.some(Boolean) && !finding.clause.measure;

/** `isEvidence` leaves out the Yes or No, for a condition whose verdict is told elsewhere. */
export function tellEvaluations(evaluations: Evaluation[], context: WordingContext, isEvidence = false): Telling {
  const { inventory, now } = context;
  const [sentences, lines]: [string[], Map<string, Line>] = [[], new Map()];
  let footer: string | undefined;
  for (const { reading, findings, verdict } of evaluations) {
    if (reading.unread.length > 0) sentences.push(notUnderstood(reading.unread));
    if (reading.guess && verdict !== 'NO') sentences.push(`I can't tell whether that is ${reading.guess}.`);
    // The clause that decided the verdict comes first.
    for (const finding of new Set([...findings.filter((each) => each.verdict === verdict), ...findings])) {
      const said = say(finding, context);
      const { clause, items, excepted = [] } = finding;
      footer =
        isOfAll(finding) && reading.unread.length === 0 ? inventory.tally?.(items.map(({ thing }) => thing)) : footer;
      const isCalm =
        footer &&
        finding.form !== 'count' &&
        finding.form !== 'which' &&
        typeof clause.quantifier === 'string' &&
        !asksOfExpiry(clause) &&
        items.every(({ status }) => status.facts.up);
      if (reading.unread.length > 0) sentences.push(`What I can say is that ${said.sentences.join(' ')}`);
      else sentences.push(...(isCalm ? [footer ?? ''] : said.sentences));
      if (
        excepted.length > 0 &&
        finding.type !== 'facts' &&
        finding.verdict &&
        (finding.verdict === 'YES') === (finding.type === 'test' && finding.quantifier !== 'any')
      )
        sentences.push(`That leaves out ${namesOf(excepted, clause)}.`);
      const own =
        finding.type === 'concerns' ? finding.concerns.map(concernLine) : finding.type === 'report' ? finding.hits : [];
      for (const line of own) lines.set(`${line.subject?.id} ${line.snippet}`, line);
      const shown = footer ? said.items.filter(({ status }) => !status.facts.up) : said.items;
      for (const [at, item] of shown.entries()) {
        const { thing, status } = item;
        if (own.some(({ subject }) => subject?.id === thing.id)) continue;
        if (at >= MOST_ITEMS) {
          if (!lines.has(thing.id)) lines.set(thing.id, UNSHOWN);
          continue;
        }
        lines.set(thing.id, {
          title: thing.name,
          snippet: stateInWords(item, clause, now),
          url: status.url,
          subject: { type: thing.type, id: thing.id },
          troubled: status.troubled,
          trouble: troubleOf(status),
          heading: thing.heading,
        });
      }
    }
  }
  if (evaluations.some(({ reading }) => reading.asksWho)) sentences.push("I can't tell who did that.");
  const all = evaluations.flatMap(({ findings }) => findings);
  const unread = evaluations.flatMap(({ reading }) => reading.unread);
  const understood = evaluations.map((each) => each.understood);
  return {
    ...worded(isEvidence ? undefined : openingOf(evaluations), sentences, [...lines.values()], footer),
    empty: evaluations[0]?.reading.form !== 'command' && all.every(({ type }) => type === 'missing'),
    understood: understood.includes(null) || !all.every(isAnswered) ? undefined : understood.join('; '),
    unread,
    series: all.flatMap((finding) => (finding.type === 'report' && finding.series) || []),
  };
}
