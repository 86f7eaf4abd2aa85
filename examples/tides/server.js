// A remote source for Hearthgraph. It models an ideal tide, so do not sail by it.
import { createServer } from 'node:http';
import { makeExecutableSchema } from '@graphql-tools/schema';
import { createYoga } from 'graphql-yoga';

const sdl = `
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"])
  type Query {
    "Minutes until high water." minutesToHighTide: Int
    sourceInfo: SourceInfo!
    sourceSearch(question: String!): SourceReply!
    sourceJudge(condition: String!): SourceJudgement
    sourceState: [SourceState!]
    sourceConcerns: SourceConcerns
  }
  type SourceInfo { label: String!, about: String!, examples: [String!]! }
  type SourceReply { text: String!, results: [SourceHit!] }
  type SourceHit { id: ID, title: String! }
  type SourceJudgement { verdict: String!, understood: String, evidence: SourceReply! }
  type SourceState { key: ID!, name: String!, state: String! }
  type SourceConcerns { concerns: [SourceConcern!]! }
  type SourceConcern { name: String!, state: String! }`;

const federation = `
  directive @link(url: String!, import: [String]) repeatable on SCHEMA
  type _Service { sdl: String! }
  extend type Query { _service: _Service! }`;

const PERIOD_MINUTES = 745;
const minutesToHighTide = () => PERIOD_MINUTES - (Math.floor(Date.now() / 60_000) % PERIOD_MINUTES);
const direction = () => (minutesToHighTide() < PERIOD_MINUTES / 2 ? 'rising' : 'falling');
const reply = () => ({
  text: `The tide is ${direction()}. High water is in ${minutesToHighTide()} minutes.`,
  results: [{ id: 'harbour', title: 'Harbour gauge' }],
});
const examples = ['when is high tide', 'is the tide coming in', 'tide times', 'the tide is rising', 'next low tide'];

const Query = {
  _service: () => ({ sdl }),
  minutesToHighTide,
  sourceInfo: () => ({ label: 'Tides', about: 'the tide in the harbour', examples }),
  sourceSearch: reply,
  sourceState: () => [{ key: 'harbour', name: 'The tide', state: direction() }],
  // An ideal tide never floods. Saying so lets "is everything OK" be answered.
  sourceConcerns: () => ({ concerns: [] }),
  sourceJudge(_, { condition }) {
    const asked = /^the tide is (rising|falling)$/i.exec(condition)?.[1].toLowerCase();
    const verdict = asked ? (asked === direction() ? 'YES' : 'NO') : 'UNKNOWN';
    return { verdict, understood: asked && `The tide is ${asked}`, evidence: reply() };
  },
};

const schema = makeExecutableSchema({ typeDefs: [sdl, federation], resolvers: { Query } });
createServer(createYoga({ schema, cors: false })).listen(process.env.PORT ?? 4001, '127.0.0.1');
