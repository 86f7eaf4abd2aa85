import type { GraphContext } from '../platform/graph/context.ts';
import { toProblem } from '../platform/problem.ts';
import type { SearchService } from '../search/service.ts';
import type { Source } from '../sources/contract.ts';
import { VERDICT_WORDS } from '../things/wording/telling.ts';
import type { Outcome } from './checks.ts';
import type { Intent, TrialInputs } from './recipes.ts';

const MOST_INTENTS = 200;
/** A namespace of its own, so that no household's memory ends up in a finding. */
export const CONTEXT: GraphContext = { caller: { role: 'reader', namespace: 'self-test' }, face: 'self-test' };

const isSimple = (text: string) =>
  /^(what|which|is|are|how|when|who|did|do|will|any)\b/i.test(text) && !/,|\b(and|or|if|also|plus)\b/i.test(text);
const spreadOver = <T>(items: T[]) => items.filter((_, index) => index % Math.ceil(items.length / MOST_INTENTS) === 0);

const namesOf = ({ connection }: Source) =>
  (connection?.vocabulary?.() ?? []).flatMap(({ phrase, subject }) => (subject ? phrase : []));

/** This home's own names where the source has some, and otherwise the questions that it declares. */
function intentsOf(own: Source, all: Source[]): Intent[] {
  const { name: source, label, examples } = own;
  // A monitor, a container and a host may share a name, and any of them may answer for it.
  const shared = new Set(
    all.flatMap((other) => (other === own ? [] : namesOf(other).map((name) => name.toLowerCase()))),
  );
  const names = namesOf(own).filter((name) => !shared.has(name.toLowerCase()));
  const texts = names.length > 0 ? names.map((name) => `what is the status of ${name}`) : examples;
  return spreadOver(texts.filter(isSimple)).map((text) => ({ text, source, label, mustFind: names.length > 0 }));
}

export function trialInputsOf({ sources }: SearchService): TrialInputs {
  // The library and the web fall back on each other, so reaching the other one is not an anomaly.
  const specific = sources.list().filter(({ connection, outside, name }) => connection && !outside && name !== 'kiwix');
  return {
    intents: specific.map((source) => intentsOf(source, specific)).filter((list) => list.length > 0),
    hasLibrary: !!sources.get('kiwix')?.connection,
  };
}

/** Puts a question through the real pipeline, leaving nothing behind and asking nothing outside. */
export async function dryRun({ searcher, sources }: SearchService, query: string): Promise<Outcome> {
  const started = performance.now();
  const latencyMs = () => Math.round(performance.now() - started);
  try {
    const answer = await searcher.search({ query, rehearsal: true }, CONTEXT);
    const { text, verdict, sourceUsed, plan, sections } = answer;
    const broken = sections.find(({ problem }) => problem?.code === 'INTERNAL')?.source;
    const foundNothing = (name: string) =>
      sections.every(({ source, status }) => source !== name || status === 'EMPTY');
    const asked = [...new Set(plan.steps.flatMap((step) => step.sources))];
    return {
      crash:
        broken &&
        `Hearthgraph broke on the answer from ${sources.get(broken)?.label ?? broken}. Its log has the error.`,
      text,
      lead: `${verdict ? `${VERDICT_WORDS[verdict]} ` : ''}${sections[0]?.text.split('\n')[0] ?? ''}`,
      understood: answer.unread.length === 0 && (answer.understood !== null || verdict !== null),
      listed: sections
        .filter(({ understood }) => understood)
        .flatMap(({ results }) => results.flatMap(({ subject }) => (subject ? `${subject.type} ${subject.id}` : []))),
      sourceUsed,
      latencyMs: latencyMs(),
      asked,
      empty: asked.filter(foundNothing),
      steps: plan.steps.length,
      hasCondition: plan.condition !== null,
      headers: sources.list().filter(({ name }) => text.includes(`[${name.toUpperCase()} — `)).length,
    };
  } catch (error) {
    const nothing = { text: '', sourceUsed: null, asked: [], empty: [], steps: 0, hasCondition: false, headers: 0 };
    const crash = `No answer came. ${toProblem(error).message}`;
    return { ...nothing, lead: '', understood: false, listed: [], crash, latencyMs: latencyMs() };
  }
}
