import { readWholeHome } from '../attention/all-clear.ts';
import type { Source } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { allOf, anyOf, not } from '../things/verdicts.ts';
import type { Consultant, Consultation, Hearing } from './consultant.ts';
import type { Ruling, Section, Step } from './model.ts';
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
}

const isUnderstood = ({ understood }: Hearing) => understood !== null;
const isFailure = ({ section }: Hearing) => section.status === 'FAILED';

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

/** Sources that understood the statement decide it, unless they disagree. */
function rulingOf(statement: string, hearings: Hearing[]): Ruling {
  const heard = [hearings.filter(isUnderstood), hearings.filter(isFailure)].find((some) => some.length > 0) ?? hearings;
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
export class Judge {
  constructor(
    private readonly sources: SourceSet,
    private readonly consultant: Consultant,
    private readonly wholeHome: WholeHome,
  ) {}

  async rule(alternatives: Statement[][], consultation: Consultation, terms: Terms): Promise<Ruling> {
    const ruleOnAll = async (steps: Step[]) =>
      joined(await Promise.all(steps.map((step) => this.ruleOn(step, consultation, terms))), 'and');
    const ruling = joined(await Promise.all(alternatives.map(ruleOnAll)), 'or');
    return alternatives[0]?.[0]?.denied ? { ...ruling, verdict: not(ruling.verdict) } : ruling;
  }

  private async ruleOn(step: Step, consultation: Consultation, { pinned, lookUp }: Terms): Promise<Ruling> {
    const { question } = step;
    const whole = step.wholeHome && readWholeHome(question, true);
    if (whole) return this.wholeHome.rule(whole, question, consultation, true);
    const hear = (sources: Source[]) =>
      Promise.all(sources.map((source) => this.consultant.hear(source, question, consultation)));
    const chosen = (pinned ?? step.sources).flatMap((name) => this.sources.get(name) ?? []);
    const hearings = await hear(chosen.filter(({ connection }) => !connection || connection.judge));
    if (pinned || hearings.some(isUnderstood) || hearings.some(isFailure)) return rulingOf(question, hearings);
    // "The printer is offline" may be a device in one home and a monitor in another. But a question about the past,
    // or about a note, must not get a verdict on how things stand now.
    const isOwnMatter = lookUp && chosen.some(({ connection, private: own }) => own && connection && !connection.judge);
    const others = this.sources
      .list()
      .filter((each) => each.private && each.connection?.judge && !chosen.includes(each));
    const second = isOwnMatter ? [] : (await hear(others)).filter(isUnderstood);
    if (second.length > 0) return rulingOf(question, second);
    const ruling = rulingOf(question, hearings);
    return hearings.length === 0 && lookUp ? { ...ruling, sections: await lookUp(step) } : ruling;
  }
}
