import { readWholeHome, type WholeHomeReading } from '../attention/all-clear.ts';
import { Problem } from '../platform/problem.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { allOf, anyOf, not } from '../things/verdicts.ts';
import type { Ruling, Section, Settled, Settlement, Step } from './model.ts';
import {
  type AskContext,
  failedSection,
  type SourceAsker,
  type SourceJudgement,
  type Watched,
} from './source-asker.ts';
import type { WholeHome } from './whole-home.ts';

export interface Statement extends Step {
  /** It follows "unless", so the condition holds when its statements, taken together, do not. */
  denied?: boolean;
}

export interface Terms {
  /** The only sources to ask, in place of each statement's own. */
  pinned?: string[];
  /** Fetches evidence in words for a statement that no source can judge. */
  lookUp?(step: Step): Promise<Section[]>;
  toWatch?: boolean;
}

/** The ruling on one statement, with what a watch would store, and any failures that its sections leave out. */
type Outcome = Ruling & { settled?: Settled; failures?: Section[] };

const isUnderstood = ({ understood }: SourceJudgement) => understood !== null;
const isFailure = ({ section }: SourceJudgement) => section.status === 'FAILED';
const isRefusal = ({ section }: SourceJudgement) => section.refusal !== undefined;

function joined(rulings: Ruling[], word: 'and' | 'or'): Ruling {
  const [only] = rulings;
  if (only && rulings.length === 1) return only;
  const verdict = (word === 'and' ? allOf : anyOf)(rulings.map((each) => each.verdict));
  const understood = rulings.map((each) => each.understood);
  const deciding = rulings.filter((each) => each.verdict === verdict).map(({ reason }) => reason);
  return {
    verdict,
    understood: understood.includes(null) ? null : understood.join(` ${word} `),
    reason: [...new Set(deciding)].join(' '),
    sources: [...new Set(rulings.flatMap(({ sources }) => sources))],
    sections: rulings.flatMap(({ sections }) => sections),
  };
}

const ruledOnEach = <Each>(alternatives: Each[][], ruleOn: (statement: Each) => Promise<Outcome>) =>
  Promise.all(alternatives.map((all) => Promise.all(all.map(ruleOn))));

const combined = (alternatives: Ruling[][]) =>
  joined(
    alternatives.map((all) => joined(all, 'and')),
    'or',
  );

function absent(source: string, statement: string): SourceJudgement {
  const problem = new Problem('UNREACHABLE', `The source ${source} has not joined.`, 'Check REMOTE_SUBGRAPHS.');
  return { verdict: 'UNKNOWN', understood: null, section: failedSection(source, statement, problem) };
}

/** Sources that understood the statement decide it, unless they disagree. */
function rulingOf(statement: string, judgements: SourceJudgement[]): Ruling {
  const heard =
    [judgements.filter(isUnderstood), judgements.filter(isFailure)].find((some) => some.length > 0) ?? judgements;
  const [first] = heard;
  const agreed = first && heard.every(({ verdict }) => verdict === first.verdict);
  const reasons = heard.map(({ section }) => section.speech);
  return {
    verdict: agreed ? first.verdict : 'UNKNOWN',
    understood: heard.find(({ understood }) => understood !== null)?.understood ?? null,
    reason: reasons.join(' ') || `No source can tell whether ${statement}.`,
    sources: heard.map(({ section }) => section.source),
    sections: heard.map(({ section }) => section),
  };
}

/** Decides conditions by asking the sources that hold typed values. Nothing here is cached. */
export class ConditionJudge {
  constructor(
    private readonly sources: SourceSet,
    private readonly asker: SourceAsker,
    private readonly wholeHome: WholeHome,
  ) {}

  async rule(alternatives: Statement[][], askContext: AskContext, terms: Terms): Promise<Ruling> {
    const ruling = combined(await ruledOnEach(alternatives, (step) => this.ruleOn(step, askContext, terms)));
    return alternatives[0]?.[0]?.denied ? { ...ruling, verdict: not(ruling.verdict) } : ruling;
  }

  async settle(steps: Step[][], askContext: AskContext, pinned?: string[]): Promise<Settlement> {
    const outcomes = await ruledOnEach(steps, (step) => this.ruleOn(step, askContext, { pinned, toWatch: true }));
    const unsettled = outcomes.flat().filter(({ understood }) => understood === null);
    const { verdict, understood, reason, sources, sections } = combined(outcomes);
    // Of a condition that is refused, only the parts that were not understood say why.
    const telling = unsettled.length > 0 ? unsettled.flatMap((each) => each.sections) : sections;
    const failures = outcomes.flat().flatMap((each) => each.failures ?? []);
    return {
      ...{ verdict, understood, reason, sources },
      sections: [...new Set([...telling, ...failures])],
      alternatives:
        understood === null ? undefined : outcomes.map((all) => all.flatMap(({ settled }) => settled ?? [])),
    };
  }

  async ruleOnSettled(alternatives: Settled[][], askContext: AskContext): Promise<Ruling> {
    const ruleOn = async (settled: Settled) => {
      const { text } = settled;
      if ('wholeHome' in settled) return this.watchWholeHome(settled.wholeHome as WholeHomeReading, text, askContext);
      const judgements = settled.judges.map(({ source, reading }) => this.hear(source, text, askContext, { reading }));
      return rulingOf(text, await Promise.all(judgements));
    };
    return combined(await ruledOnEach(alternatives, ruleOn));
  }

  private async hear(name: string, text: string, askContext: AskContext, watched: Watched): Promise<SourceJudgement> {
    const source = this.sources.get(name);
    return source ? this.asker.hear(source, text, askContext, watched) : absent(name, text);
  }

  /** Any concern makes it hold, however mild, so that a new one is reported even beside a worse one. */
  private async watchWholeHome(reading: WholeHomeReading, text: string, askContext: AskContext): Promise<Outcome> {
    const ruling = await this.wholeHome.rule(reading, text, askContext, true);
    const sections = ruling.sections.map((section) => ({
      ...section,
      results: section.results.map((hit) => ({ ...hit, troubled: true })),
    }));
    return { ...ruling, sections, settled: { text, wholeHome: reading } };
  }

  private async ruleOn(step: Step, askContext: AskContext, { pinned, lookUp, toWatch }: Terms): Promise<Outcome> {
    const { question } = step;
    const whole = step.wholeHome && readWholeHome(question, true);
    if (whole && toWatch) return this.watchWholeHome(whole, question, askContext);
    if (whole) return this.wholeHome.rule(whole, question, askContext, true);
    const hear = (names: string[]) =>
      Promise.all(names.map((name) => this.hear(name, question, askContext, { toWatch })));
    const chosen = (pinned ?? step.sources).flatMap((name) => this.sources.get(name) ?? []);
    const unjoined = (pinned ?? []).filter((name) => !this.sources.get(name));
    const able = chosen.filter(({ name, connection, private: own }) =>
      connection ? connection.judge : !toWatch || own || pinned?.includes(name),
    );
    const judgements = await hear([...able.map(({ name }) => name), ...unjoined]);
    const outcomeOf = (deciding: SourceJudgement[], second: SourceJudgement[] = []): Outcome => {
      const judges = deciding.filter(isUnderstood).map(({ section, reading }) => ({ source: section.source, reading }));
      const failures = [...judgements, ...second].filter(isFailure).map(({ section }) => section);
      return { ...rulingOf(question, deciding), settled: { text: question, judges }, failures };
    };
    if (pinned || judgements.some((each) => isUnderstood(each) || isFailure(each) || isRefusal(each)))
      return outcomeOf(judgements);
    // "The printer is offline" may be a device in one home and a monitor in another. But a question about the past,
    // or about a note, must not get a verdict on how things stand now.
    const isOwnMatter = lookUp && chosen.some(({ connection, private: own }) => own && connection && !connection.judge);
    const others = this.sources
      .list()
      .filter((each) => each.private && each.connection?.judge && !chosen.includes(each));
    const second = isOwnMatter ? [] : await hear(others.map(({ name }) => name));
    const taken = second.filter((each) => isUnderstood(each) || isRefusal(each));
    if (taken.length > 0) return outcomeOf(taken, second);
    if (judgements.length === 0 && lookUp) return { ...rulingOf(question, judgements), sections: await lookUp(step) };
    // A watch that reached no judging source is still told which word was not understood.
    const unread = toWatch && judgements.length === 0 ? second.filter(({ section }) => section.unread?.length) : [];
    return outcomeOf([...judgements, ...unread.slice(0, 1)], second);
  }
}
