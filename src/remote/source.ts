import { z } from 'zod';
import type { Clock } from '../platform/clock.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import { Problem } from '../platform/problem.ts';
import { webLink } from '../platform/text/html.ts';
import { sentences } from '../platform/text/phrasing.ts';
import type { Connection, Source, Telling, Term } from '../sources/contract.ts';
import type { Observation, Observer } from '../sources/observation.ts';
import { type Info, judgementSchema, type Reply, replySchema, type State, statesSchema } from './contract.ts';
import type { Endpoint } from './endpoint.ts';
import type { RemoteItems } from './items.ts';
import { followPushes } from './pushes.ts';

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
  const tell = ({ text, speech, empty, results }: Reply): Telling => ({
    text,
    speech: speech ?? sentences(text)[0] ?? '',
    empty: empty ?? false,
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
  const judge: Connection['judge'] = async ({ text, signal }) => {
    const query = `query ($text: String!) { sourceJudge(condition: $text) ${selections.sourceJudge} }`;
    const judgement = await endpoint.read(query, judgementSchema.nullable(), { text }, signal);
    const {
      verdict = 'UNKNOWN',
      understood = null,
      evidence = replySchema.parse({ text: 'It cannot judge that.' }),
    } = judgement ?? {};
    return { verdict, understood, evidence: tell(evidence) };
  };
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
      return { value, shortfall: value.incomplete ? new Problem('BACKEND_ERROR', value.incomplete, '') : undefined };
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
  // What a public source does with a question is its own affair, so it counts as outside the home.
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
