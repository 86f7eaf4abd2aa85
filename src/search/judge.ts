import type { Source, Verdict } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Consultant, Consultation, Hearing } from './consultant.ts';
import { hasFailed, type Ruling, type Step } from './model.ts';

const settledBy = (decisive: Verdict, otherwise: Verdict) => (verdicts: Verdict[]) =>
  verdicts.includes(decisive) ? decisive : verdicts.includes('UNKNOWN') ? 'UNKNOWN' : otherwise;
const allOf = settledBy('NO', 'YES');
const anyOf = settledBy('YES', 'NO');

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

/** Sources that disagree, or one that failed, leave the matter open. */
function rulingOf(statement: string, hearings: Hearing[]): Ruling {
  const telling = hearings.filter(({ understood, section }) => understood !== null || section.status === 'FAILED');
  const heard = telling.length > 0 ? telling : hearings;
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
  ) {}

  /** `pinned` keeps each statement to its step's sources. */
  async rule(alternatives: Step[][], consultation: Consultation, pinned = false): Promise<Ruling> {
    const ruleOnAll = async (steps: Step[]) =>
      joined(await Promise.all(steps.map((step) => this.ruleOn(step, consultation, pinned))), 'and');
    return joined(await Promise.all(alternatives.map(ruleOnAll)), 'or');
  }

  private async ruleOn({ question, sources: names }: Step, consultation: Consultation, pinned: boolean) {
    const hear = (sources: Source[]) =>
      Promise.all(sources.map((source) => this.consultant.hear(source, question, consultation)));
    const chosen = names.flatMap((name) => this.sources.get(name) ?? []);
    const hearings = await hear(chosen.filter(({ connection }) => !connection || connection.judge));
    const settled = hearings.some(({ understood, section }) => understood !== null || section.status === 'FAILED');
    if (settled || pinned) return rulingOf(question, hearings);
    // "The printer is offline" may be a device in one home and a monitor in another.
    const others = this.sources
      .list()
      .filter((each) => each.private && each.connection?.judge && !chosen.includes(each));
    const second = (await hear(others)).filter(({ understood, section }) => understood !== null && !hasFailed(section));
    return rulingOf(question, second.length > 0 ? second : hearings);
  }
}
