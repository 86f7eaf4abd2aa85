import * as z from 'zod';
import type { Llm } from '../../platform/llm/index.ts';
import type { Source } from '../../sources/contract.ts';
import type { AskContext } from '../source-asker.ts';

const promptFor = (task: string, question: string, sources: Source[]) =>
  [task, ...sources.map(({ name, about }) => `- ${name}: ${about}`), `Question: ${JSON.stringify(question)}`].join(
    '\n',
  );

const nameAmong = (sources: Source[]) => z.enum(sources.map(({ name }) => name));

/**
 * Asks the LLM to choose a route. It can pick only among the sources offered, and gives undefined when it cannot say.
 */
export class LlmRouter {
  constructor(
    private readonly llm: Llm,
    private readonly mostFused: number,
  ) {}

  get available(): boolean {
    return this.llm.chat !== undefined;
  }

  async source(question: string, offered: Source[], askContext: AskContext): Promise<string | undefined> {
    const prompt = promptFor(
      'Choose the one source that best answers the question. Reply as {"source": NAME}.',
      question,
      offered,
    );
    const schema = z.object({ source: nameAmong(offered) });
    return (await this.decide('source', question, prompt, schema, offered, askContext))?.source;
  }

  async fusion(question: string, offered: Source[], askContext: AskContext): Promise<string[] | undefined> {
    const task =
      'Choose the two or three sources that together best answer the question. Reply as {"sources": [NAME]}.';
    const schema = z.object({ sources: z.array(nameAmong(offered)).min(1) });
    const chosen = await this.decide(
      'fusion_sources',
      question,
      promptFor(task, question, offered),
      schema,
      offered,
      askContext,
    );
    return chosen && [...new Set(chosen.sources)].slice(0, this.mostFused);
  }

  /** The question in plainer words, for our own reader to check against the live names. The model is told no state. */
  async reword(question: string, names: string[], { deadline, rehearsal }: AskContext): Promise<string | undefined> {
    const prompt = [
      'Reword the question as one short, plain question about things in a home, with exactly the same meaning.',
      'Use forms such as "is X open", "are all the Xs off", "which Xs are on", "what is the temperature of X", "is X above 20".',
      'Do not answer it, and leave out nothing that it asks. If that cannot be done, give an empty question. Reply as {"question": TEXT}.',
      `Names in this home: ${names.join(', ')}`,
      `Question: ${JSON.stringify(question)}`,
    ].join('\n');
    const schema = z.object({ question: z.string().max(200) });
    const asking = { signal: deadline.signal, deadline: deadline.at, rehearsal };
    return (await this.llm.decide({ kind: 'reading', subject: question, prompt, schema, question: asking }))?.question;
  }

  private decide<T>(
    kind: 'source' | 'fusion_sources',
    subject: string,
    prompt: string,
    schema: z.ZodType<T>,
    offered: Source[],
    { deadline, rehearsal }: AskContext,
  ): Promise<T | undefined> | undefined {
    if (offered.length < 2) return undefined;
    return this.llm.decide({
      kind,
      subject,
      prompt,
      schema,
      question: { signal: deadline.signal, deadline: deadline.at, rehearsal },
    });
  }
}
