import { allClear, type WholeHomeReading } from '../attention/all-clear.ts';
import type { Attention } from '../attention/attention.ts';
import type { Clock } from '../platform/clock.ts';
import type { Ruling } from './model.ts';
import { type AskContext, failedSection, toldSection } from './source-asker.ts';

/** Answers whole-home questions and conditions from every source's concerns at once. */
export class WholeHome {
  constructor(
    private readonly attention: Attention,
    private readonly clock: Clock,
  ) {}

  /** One section holds the answer, under the source of the worst concern. Each source that failed adds a section. */
  async rule(
    reading: WholeHomeReading,
    question: string,
    { deadline, moments }: AskContext,
    isCondition: boolean,
  ): Promise<Ruling> {
    const survey = await this.attention.survey(deadline.signal, moments);
    const { verdict, understood, evidence, source } = allClear(reading, survey, isCondition, this.attention.fold);
    const sources = survey.asked.map(({ name }) => name);
    const told = toldSection(
      source && sources.includes(source) ? source : (sources.at(-1) ?? 'attention'),
      question,
      evidence,
      this.clock.now(),
    );
    const failures = survey.unheard.map((each) => failedSection(each.source, question, each.problem));
    const sections = source ? [told, ...failures] : failures;
    return {
      verdict: verdict ?? 'UNKNOWN',
      understood: verdict ? understood : null,
      reason: told.speech,
      sources,
      sections,
    };
  }
}
