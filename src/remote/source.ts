import * as z from 'zod';
import type { Clock } from '../platform/clock.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import { Problem } from '../platform/problem.ts';
import { webLink } from '../platform/text/html.ts';
import { sentences } from '../platform/text/phrasing.ts';
import type { Connection, Source, Telling, Term } from '../sources/contract.ts';
import type { Observation, Observer } from '../sources/observation.ts';
import {
  concernsSchema,
  type Info,
  judgementSchema,
  type Reply,
  readingIn,
  replySchema,
  type State,
  statesSchema,
} from './contract.ts';
import type { Endpoint } from './endpoint.ts';
import type { RemoteItems } from './items.ts';
import { followPushes } from './pushes.ts';
import { RemoteTrail } from './remote-trail.ts';

export interface Link {
  endpoint: Endpoint;
  selections: Partial<Record<string, string>>;
  items: RemoteItems;
  clock: Clock;
  /** Its latest description, absent until it has been reached. */
  info(): Info | undefined;
  /** For one of our own sources that runs elsewhere: the same source as this release knows it. */
  own?: Source & { entities: string[] };
}

const plainChange: Observer['compare'] = (before, { name, state }) => ({
  change: before && {
    kind: 'OTHER',
    importance: 'NOTABLE',
    summary: `${name} is now ${state}`,
    before: before.state,
    after: state,
  },
});

const shortfallOf = ({ incomplete }: { incomplete: string | null }) =>
  incomplete ? new Problem('BACKEND_ERROR', incomplete, '') : undefined;

function connectionOver({ endpoint, selections, items, clock, info, own }: Link): Connection<Reply> {
  const subjectOf = (
    { id, type }: { id: string | null; type: string | null },
    name: string,
    link?: string | null,
  ): SubjectRef | null => {
    if (!id) return null;
    if (own) return type && own.entities.includes(type) ? { type, id } : null;
    return items.note(endpoint.name, id, name, link);
  };
  const tell = ({ text, speech, empty, results, understood, unread }: Reply): Telling => ({
    text,
    speech: speech ?? sentences(text)[0] ?? '',
    empty: empty ?? false,
    understood: understood ?? undefined,
    unread: unread ?? undefined,
    results: (results ?? []).map((hit) => ({
      title: hit.title,
      snippet: hit.snippet ?? '',
      url: webLink(hit.url),
      subject: subjectOf(hit, hit.title, webLink(hit.url)),
      troubled: hit.troubled ?? false,
    })),
  });
  const toObservation = ({ key, name, state, at, facts, earlier, id, type }: State): Observation => ({
    key,
    name,
    state,
    at: at ?? clock.now(),
    subject: subjectOf({ id: own ? id : (id ?? key), type }, name),
    facts: own && facts ? JSON.parse(facts) : undefined,
    earlier: earlier?.map(toObservation),
  });
  const snapshot = async (signal: AbortSignal) =>
    (await endpoint.read(`{ sourceState ${selections.sourceState} }`, statesSchema, {}, signal)).map(toObservation);
  let isLive = false;
  const follow: Observer['follow'] = (push) =>
    followPushes(endpoint, selections.sourceState ?? '', (states) => {
      isLive = states !== undefined;
      push(states?.map(toObservation) ?? []);
    });
  const trail = new RemoteTrail(endpoint);
  const judge: Connection['judge'] = async ({ text, signal, toWatch, reading, moment }) => {
    const isWatched = own && (toWatch || reading !== undefined);
    const query = isWatched
      ? `query ($text: String!, $reading: String, $at: String) { sourceWatch(condition: $text, reading: $reading, moment: $at) ${selections.sourceWatch} }`
      : `query ($text: String!) { sourceJudge(condition: $text) ${selections.sourceJudge} }`;
    const variables = { text, reading: isWatched ? JSON.stringify(reading) : undefined };
    const judged = await trail.at(isWatched ? moment : undefined, (at) =>
      endpoint.read(query, judgementSchema.nullable(), { ...variables, at }, signal),
    );
    const evidence = tell(judged?.evidence ?? replySchema.parse({ text: 'It cannot judge that.' }));
    if (!judged || evidence.unread?.length) return { verdict: 'UNKNOWN', understood: null, evidence };
    const { verdict, understood, refusal } = judged;
    const kept = toWatch && judged.reading ? readingIn(judged.reading) : undefined;
    return { verdict, understood, evidence, reading: kept, refusal: refusal ?? undefined };
  };
  const concerns: Connection['concerns'] = async (signal, moment) => {
    if (!selections.sourceConcerns)
      throw new Problem(
        'MISCONFIGURED',
        `${info()?.label ?? endpoint.name} does not report what needs attention.`,
        'Give its subgraph the field sourceConcerns, even if the list is always empty.',
      );
    const query = own
      ? `query ($at: String) { sourceConcernsAt(moment: $at) ${selections.sourceConcernsAt} }`
      : `{ sourceConcerns ${selections.sourceConcerns} }`;
    const found = await trail.at(own && moment, (at) => endpoint.read(query, concernsSchema, { at }, signal));
    const value = found.concerns.map(({ id, type, kind, summary, url, ...concern }) => ({
      ...concern,
      kind: kind ?? 'OTHER',
      summary: summary ?? `${concern.name} is ${concern.state}`,
      url: webLink(url),
      subject: subjectOf({ id, type }, concern.name, webLink(url)),
    }));
    return { value, shortfall: shortfallOf(found) };
  };
  // A source that tracks things in the home may know of trouble, even if it does not report concerns.
  const keepsTrack = info()?.private !== false && (selections.sourceState || selections.sourceJudge);
  const mayHaveConcerns = own ? own.connection?.concerns : selections.sourceConcerns || keepsTrack;
  const rules = own?.connection?.observer;
  const plainObserver = {
    heading: info()?.label ?? endpoint.name,
    everyMinutes: info()?.everyMinutes ?? 5,
    snapshot,
    compare: plainChange,
  };
  const terms = new WeakMap<object, Term[]>();
  const noNames: NonNullable<Info['names']> = [];

  return {
    tell,
    judge: (own ? own.connection?.judge : selections.sourceJudge) ? judge : undefined,
    concerns: mayHaveConcerns ? concerns : undefined,
    trail: own?.connection?.trail && trail,
    observer: own
      ? rules && { ...rules, snapshot, follow: rules.follow && follow, live: () => isLive }
      : selections.sourceState
        ? plainObserver
        : undefined,
    get cacheSeconds() {
      return info()?.cacheSeconds ?? undefined;
    },
    probe: (signal) =>
      endpoint
        .read(own ? '{ sourceProbe }' : '{ sourceInfo { label } }', z.unknown(), {}, signal)
        .then(() => ({ runs: 'remotely' })),
    async ask({ text, signal, rehearsal }) {
      const query = `query ($text: String!) { ${own && rehearsal ? 'sourceRehearse' : 'sourceSearch'}(question: $text) ${selections.sourceSearch} }`;
      const value = await endpoint.read(query, replySchema, { text }, signal);
      return { value, shortfall: shortfallOf(value) };
    },
    vocabulary() {
      const names = info()?.names ?? noNames;
      const toTerm = (term: (typeof names)[number]) => ({
        phrase: term.phrase,
        kind: term.kind ?? 'name',
        subject: subjectOf(term, term.phrase) ?? undefined,
      });
      const known = terms.get(names) ?? names.map(toTerm);
      terms.set(names, known);
      return known;
    },
  };
}

/** A remote subgraph as a source like any other. */
export function remoteSource(link: Link): Source {
  const { endpoint, own } = link;
  const connection = connectionOver(link);
  if (own) return { ...own, connection, fingerprint: 'remote' };
  const { label = endpoint.name, about = '', examples = [], private: isPrivate } = link.info() ?? {};
  const setup = 'Name it in REMOTE_SUBGRAPHS.';
  // We cannot know what a public source does with a question, so it counts as outside the home.
  return {
    name: endpoint.name,
    label,
    about,
    heading: label.toUpperCase(),
    setup,
    examples,
    private: isPrivate ?? true,
    outside: isPrivate === false,
    connection,
  };
}
