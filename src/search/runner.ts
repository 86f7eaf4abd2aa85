import { readWholeHome } from '../attention/all-clear.ts';
import { joined } from '../links/joining.ts';
import type { Links } from '../links/links.ts';
import { type Clock, SECOND } from '../platform/clock.ts';
import type { Locale } from '../platform/locale.ts';
import { Problem } from '../platform/problem.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { BRIEFING, type BriefingPart, briefingSection } from './briefing.ts';
import { BUILTIN, builtinSection } from './builtin/index.ts';
import type { ConditionJudge } from './condition-judge.ts';
import {
  type Conditional,
  type Decision,
  hasFailed,
  type Plan,
  type Progress,
  type Section,
  type Step,
} from './model.ts';
import type { Planner } from './planning/planner.ts';
import { withKeptHomeNotice } from './privacy/kept-home-notice.ts';
import { withRemarks } from './remarks.ts';
import type { SearchSettings } from './settings.ts';
import { HELP, helpSection } from './small-talk.ts';
import { type AskContext, failedSection, type SourceAsker } from './source-asker.ts';
import type { WholeHome } from './whole-home.ts';

export interface PlanRunnerParts {
  sources: SourceSet;
  planner: Planner;
  asker: SourceAsker;
  judge: ConditionJudge;
  wholeHome: WholeHome;
  links: Links;
  settings: SearchSettings;
  clock: Clock;
  locale: Locale;
}

/** Carries out a plan: every step at once, with the sections in the order asked. */
export class PlanRunner {
  constructor(private readonly parts: PlanRunnerParts) {}

  async run(plan: Plan, fused: boolean, askContext: AskContext, report?: (progress: Progress) => void) {
    const { judge, sources, wholeHome } = this.parts;
    const arrived = (found: Section) => {
      const section = withRemarks(found, sources, askContext.caller);
      report?.({ section });
      return section;
    };
    const decide = async (conditional: Conditional): Promise<Decision> => {
      const lookUp = (step: Step) => Promise.all(this.ask(step, false, askContext));
      const ruling = await judge.rule(conditional.alternatives, askContext, { lookUp });
      return { ...conditional, ruling: { ...ruling, sections: ruling.sections.map(arrived) } };
    };
    const running: Array<Promise<Section | Section[] | Decision>> = [];
    for (const step of plan.steps) {
      const conditional = plan.conditionals.find(({ alternatives }) => alternatives.flat().includes(step));
      const whole = !conditional && step.wholeHome && readWholeHome(step.question);
      if (whole)
        running.push(
          wholeHome.rule(whole, step.question, askContext, false).then(({ sections }) => sections.map(arrived)),
        );
      else if (!conditional) running.push(...this.ask(step, fused, askContext).map((asking) => asking.then(arrived)));
      else if (conditional.alternatives[0]?.[0] === step) running.push(decide(conditional));
    }
    const sections: Section[] = [];
    const decisions: Decision[] = [];
    for (const outcome of await Promise.all(running)) {
      if ('ruling' in outcome) {
        decisions.push(outcome);
        sections.push(...outcome.ruling.sections);
      } else if (Array.isArray(outcome)) sections.push(...outcome);
      else sections.push(outcome);
    }
    return { sections, decisions };
  }

  private ask(step: Step, fused: boolean, askContext: AskContext): Promise<Section>[] {
    const { question, sources: names, withheld } = step;
    const [first] = names;
    if (first === undefined)
      return [Promise.resolve(this.refusal('fusion', question, 'No valid sources specified for fusion query.'))];
    if (names.length === 1 && !fused) return [this.consultWithFallback(first, step, askContext)];
    const maxAgeMs = this.parts.settings.CACHE_TTL_FUSION_SECONDS * SECOND;
    return names.map(async (name) => {
      const section = await this.consult(name, question, { ...askContext, maxAgeMs });
      return withheld && name === names.at(-1) ? withKeptHomeNotice(section) : section;
    });
  }

  private consult(name: string, question: string, askContext: AskContext): Promise<Section> {
    const source = this.parts.sources.get(name);
    if (!source && name === HELP) return Promise.resolve(helpSection(question, this.parts.sources.list()));
    if (!source && name === BUILTIN) return builtinSection(question, this.parts.clock.now(), this.parts.locale.zone);
    if (!source && name === BRIEFING)
      return briefingSection(question, this.parts.clock.now(), this.parts.locale.zone, (part) =>
        this.briefed(part, askContext),
      );
    if (!source) return Promise.resolve(this.refusal(name, question, `Unknown source '${name}'.`));
    return this.parts.asker.consult(source, question, askContext);
  }

  private async briefed({ question, source }: BriefingPart, askContext: AskContext): Promise<Section[]> {
    const { sources, wholeHome } = this.parts;
    if (source) return sources.get(source)?.connection ? [await this.consult(source, question, askContext)] : [];
    const whole = readWholeHome(question);
    return whole ? (await wholeHome.rule(whole, question, askContext, false)).sections : [];
  }

  private async consultWithFallback(name: string, step: Step, askContext: AskContext): Promise<Section> {
    const { question, withheld } = step;
    const { planner, sources } = this.parts;
    const own = await this.consult(name, question, askContext);
    const first = step.requested || !own.checkup ? own : await this.withLinked(own);
    if (step.reworded)
      return {
        ...first,
        text: `I took that as "${question}". ${first.text}`,
        speech: `Taking that as "${question}": ${first.speech}`,
      };
    const fallback = first.status === 'EMPTY' ? sources.get(sources.get(name)?.fallback ?? '') : undefined;
    if (!fallback?.connection) return withheld ? withKeptHomeNotice(first) : first;
    if (
      fallback.outside &&
      (withheld || askContext.staysHome || (await planner.isPrivate(question, askContext.caller)))
    )
      return withKeptHomeNotice(first);
    const second = await this.consult(fallback.name, question, askContext);
    if (hasFailed(second)) return { ...first, cached: false, problem: second.problem };
    return second.status === 'EMPTY' ? first : { ...second, fallbackFrom: name };
  }

  /** "Is Jellyfin ok" is answered by its monitor, its container and its host together. */
  private async withLinked(section: Section): Promise<Section> {
    const { links, clock } = this.parts;
    const all =
      section.checkup &&
      links.covers(section.checkup.subject) &&
      joined(section.checkup, await links.current(), clock.now());
    if (!all) return section;
    const problem = section.problem ?? all.problem ?? null;
    return { ...section, ...all, problem, status: problem ? 'PARTIAL' : 'OK' };
  }

  private refusal(source: string, question: string, message: string): Section {
    const options = [...this.parts.sources.list().map(({ name }) => name), 'fusion'];
    return failedSection(source, question, new Problem('BAD_INPUT', message, `Valid options: ${options.join(', ')}.`));
  }
}
