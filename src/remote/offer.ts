import { PassThrough } from 'node:stream';
import { makeExecutableSchema } from '@graphql-tools/schema';
import type { GraphQLSchema } from 'graphql';
import { type Clock, SECOND } from '../platform/clock.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import { tooSlow } from '../platform/problem.ts';
import { within } from '../platform/waiting.ts';
import type { Condition, Connection, Question, Source, Telling } from '../sources/contract.ts';
import type { Observation } from '../sources/observation.ts';
import { notConfigured } from '../sources/source-set.ts';
import { CONTRACT_SDL, readingIn } from './contract.ts';
import { missedAsJson, receivedMoment, TRAIL_SDL } from './trail.ts';

/** Under the asking server's default deadline, so that it hears the real reason for a failure. */
const ALLOWED_MS = 7 * SECOND;
/** Worded answers hold ages such as "5 minutes ago", so they are not reused for long. */
const LONGEST_CACHE_SECONDS = 60;
const MOST_UNSENT_PUSHES = 10_000;

/** What passes only between two Hearthgraph servers. */
const OWN_ADDITIONS = `
  extend type Query { sourceRehearse(question: String!): SourceReply!  sourceProbe: Boolean! }
  extend type Query { "With no reading, it gives the one to store." sourceWatch(condition: String!, reading: String, moment: String): SourceJudgement }
  extend type SourceJudgement { reading: String  refusal: String }
  extend type SourceState { earlier: [SourceState!] }
  type Subscription { "Null while the backend is not being heard." sourcePushed: [SourceState!] }`;

const toReply = ({ results, ...telling }: Telling) => ({
  ...telling,
  results: results.map(({ subject, ...hit }) => ({ ...hit, ...subject })),
});
const toState = ({ subject, facts, earlier, ...rest }: Observation): object => ({
  ...rest,
  ...subject,
  facts: facts && JSON.stringify(facts),
  earlier: earlier?.map(toState),
});

/** Offers one of our own sources to a main server, through the same contract as any remote source. */
export function offerSource(source: Source, clock: Clock): GraphQLSchema {
  function using<T>(work: (connection: Connection, signal: AbortSignal) => Promise<T>): Promise<T> {
    const { connection, label } = source;
    if (!connection) throw notConfigured(source);
    return within(
      ALLOWED_MS,
      () => tooSlow(label),
      (signal) => work(connection, signal),
    );
  }
  const questionOf = (text: string, { caller }: GraphContext, signal: AbortSignal, rehearsal = false): Question => {
    const now = clock.now();
    return { text, caller, signal, rehearsal, now, deadline: now + ALLOWED_MS };
  };
  const search =
    (rehearsal: boolean) =>
    (_: unknown, { question }: { question: string }, context: GraphContext) =>
      using(async (connection, signal) => {
        const { value, shortfall } = await connection.ask(questionOf(question, context, signal, rehearsal));
        return { ...toReply(connection.tell(value, clock.now())), incomplete: shortfall?.text };
      });
  const judge = (
    text: string,
    context: GraphContext,
    watched?: Pick<Condition, 'toWatch' | 'reading'>,
    at?: string | null,
  ) =>
    using(async (connection, signal) => {
      const { moment, seenAt } = receivedMoment(at);
      const now = moment?.missedAt ?? clock.now();
      const judgement = await connection.judge?.({ ...questionOf(text, context, signal), ...watched, moment, now });
      if (!judgement) return undefined;
      const { evidence, reading } = judgement;
      return { ...judgement, evidence: toReply(evidence), reading: JSON.stringify(reading), seenAt: seenAt() };
    });
  const concerns = (at?: string | null) =>
    using(async (connection, signal) => {
      const { moment, seenAt } = receivedMoment(at);
      const { value = [], shortfall } = (await connection.concerns?.(signal, moment)) ?? {};
      return {
        concerns: value.map(({ subject, ...each }) => ({ ...each, ...subject })),
        incomplete: shortfall?.text,
        seenAt: seenAt(),
      };
    });

  const Query = {
    sourceInfo: () => ({
      ...source,
      examples: [],
      cacheSeconds: source.connection?.cacheSeconds && Math.min(source.connection.cacheSeconds, LONGEST_CACHE_SECONDS),
      names: source.connection?.vocabulary?.().map(({ subject, ...term }) => ({ ...term, ...subject })),
    }),
    sourceSearch: search(false),
    sourceRehearse: search(true),
    sourceProbe: () => using((connection, signal) => connection.probe(signal).then(() => true)),
    sourceJudge: (_: unknown, { condition }: { condition: string }, context: GraphContext) => judge(condition, context),
    sourceWatch: (
      _: unknown,
      { condition, reading, moment }: { condition: string; reading?: string | null; moment?: string | null },
      context: GraphContext,
    ) => judge(condition, context, reading ? { reading: readingIn(reading) } : { toWatch: true }, moment),
    sourceConcerns: () => concerns(),
    sourceConcernsAt: (_: unknown, { moment }: { moment?: string | null }) => concerns(moment),
    sourceMissed: (_: unknown, { seenAt }: { seenAt: string }) =>
      using((connection, signal) => missedAsJson(connection, seenAt, signal)),
    sourceState: () => using(async ({ observer }, signal) => (await observer?.snapshot(signal))?.map(toState)),
  };

  function subscription(field: string, follow: (send: (value: unknown) => void) => (() => void) | undefined) {
    const pushes = new PassThrough({ objectMode: true, highWaterMark: MOST_UNSENT_PUSHES });
    const stop = follow((value) => pushes.write({ [field]: value }) || pushes.destroy());
    pushes.on('error', () => {}).on('close', () => stop?.());
    const events = pushes[Symbol.asyncIterator]();
    // A stream's own iterator would wait for the next push before it let go.
    const finish = async () => {
      pushes.destroy();
      return { done: true, value: undefined };
    };
    return { [Symbol.asyncIterator]: () => ({ next: () => events.next().catch(finish), return: finish }) };
  }

  const pushed = () =>
    subscription('sourcePushed', (write) => {
      const observer = source.connection?.observer;
      const send = (observations: Observation[]) =>
        write(observer?.live?.() === false ? null : observations.map(toState));
      const stop = observer?.follow?.(send);
      send([]);
      return stop;
    });
  const turned = () =>
    subscription('sourceTurned', (write) => {
      write(null);
      return source.connection?.trail?.follow((turn) => write(turn ? JSON.stringify(turn) : null));
    });

  return makeExecutableSchema({
    typeDefs: [CONTRACT_SDL, OWN_ADDITIONS, TRAIL_SDL],
    resolvers: { Query, Subscription: { sourcePushed: { subscribe: pushed }, sourceTurned: { subscribe: turned } } },
  });
}
