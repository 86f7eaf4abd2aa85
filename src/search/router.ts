import { countShared, hasPhrase, keyStems } from '../platform/text/words.ts';
import type { Source } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Plan } from './model.ts';

/** Chooses the source that shares most with the question: this home's names first, then its example questions. */
export class Router {
  constructor(private readonly sources: SourceSet) {}

  async plan(question: string): Promise<Plan> {
    const asked = keyStems(question);
    const evidence = (source: Source) => {
      const name = source.connection?.vocabulary?.().find(({ phrase }) => hasPhrase(question, phrase))?.phrase;
      const shared = countShared(asked, keyStems(source.examples.join(' ')));
      return {
        source,
        score: (name ? 2 : 0) + shared,
        reason: name ? `It names ${name}.` : `It resembles questions for ${source.label}.`,
      };
    };
    const usable = this.sources.list().filter((source) => source.connection || source.private);
    const best = usable.map(evidence).sort((a, b) => b.score - a.score)[0];
    const general = ['kiwix', 'web'].find((name) => this.sources.get(name)?.connection) ?? 'kiwix';
    const step = best?.score
      ? { sources: [best.source.name], reason: best.reason }
      : { sources: [general], reason: 'It is a general question.' };
    return { steps: [{ question, ...step }], condition: null };
  }
}
