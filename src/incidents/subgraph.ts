import { HOUR } from '../platform/clock.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import { connectionOf, pageArguments, pageSize } from '../platform/graph/paging.ts';
import { Problem } from '../platform/problem.ts';
import type { Incidents } from './incidents.ts';
import { causeOf, type Incident, subjectAt, type Trouble } from './model.ts';
import type { IncidentsService } from './service.ts';
import { evidenceOf, membersOf, summaryOf } from './wording.ts';

type Shown = Incident & { replaces?: number[] };

function placeOf(cursor: string): Pick<Incident, 'startedAt' | 'id'> {
  const [, startedAt, id] = /^(\d{1,15})-(\d{1,15})$/.exec(cursor) ?? [];
  if (id) return { startedAt: Number(startedAt), id: Number(id) };
  throw new Problem(
    'BAD_INPUT',
    'That is not a cursor.',
    'Pass the `endCursor` of the page before, or leave `after` out.',
  );
}

/** A subscriber that is behind gets only the latest of each incident, so nothing queues up for it. */
function follow(incidents: Incidents): AsyncIterableIterator<Shown> {
  const waiting = new Map<number, Shown>();
  let [isClosed, wake] = [false, () => {}];
  const stop = incidents.changed.add((incident) => {
    const replaces = [...(waiting.get(incident.id)?.replaces ?? []), ...incident.replaces];
    for (const id of replaces) waiting.delete(id);
    waiting.set(incident.id, { ...incident, replaces });
    wake();
  });
  const iterator: AsyncIterableIterator<Shown> = {
    async next() {
      while (!isClosed) {
        const [value] = waiting.values();
        if (value && waiting.delete(value.id)) return { done: false, value };
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      return { done: true, value: undefined };
    },
    async return() {
      isClosed = true;
      stop();
      wake();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]: () => iterator,
  };
  return iterator;
}

export function incidentsSubgraph(kit: SubgraphKit, service: () => IncidentsService): void {
  const { builder } = kit;
  const Member = builder.objectRef<Trouble>('IncidentMember').implement({
    description: 'A thing that was in trouble in an incident.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'What it was called at the time.' }),
      source: t.exposeString('source', { description: 'The source that reported it.' }),
      state: t.exposeString('state', { description: 'What was the matter, in a few words.' }),
      startedAt: t.expose('from', { type: 'DateTime', description: 'When it was first seen to fail.' }),
      endedAt: t.expose('to', { type: 'DateTime', nullable: true, description: 'When it was seen to be well again.' }),
      url: t.exposeString('url', { nullable: true, description: 'Where a person can see it.' }),
      subject: t.field({
        type: kit.subject,
        nullable: true,
        description: 'The thing itself, as it is now.',
        resolve: ({ key }) => (kit.entityTypes.includes(subjectAt(key).type) ? subjectAt(key) : null),
      }),
    }),
  });

  const IncidentRef = builder.objectRef<Shown>('Incident').implement({
    description: 'Troubles that belong together, or one that stands alone.',
    fields: (t) => ({
      id: t.id({ description: 'Stays the same while it grows.', resolve: ({ id }) => String(id) }),
      summary: t.string({ description: 'One line, which leads with the likely cause.', resolve: summaryOf }),
      startedAt: t.expose('startedAt', { type: 'DateTime', description: 'When its first trouble was seen.' }),
      endedAt: t.expose('endedAt', { type: 'DateTime', nullable: true, description: 'When its last one was over.' }),
      likelyCause: t.field({
        type: Member,
        nullable: true,
        description: 'The member that explains the others. Null when none stands out.',
        resolve: causeOf,
      }),
      members: t.field({
        type: [Member],
        description: 'The likely cause first, then in the order seen.',
        resolve: membersOf,
      }),
      evidence: t.stringList({
        description: 'Why they belong together. What a note says is told only to those who may read it.',
        resolve: (incident, _, { caller }) =>
          evidenceOf(incident, (id) => service().incidents.notes.mayRead(caller, id)),
      }),
      atTheSameTime: t.stringList({
        description: 'The summaries of incidents that began at about the same time, with no known link.',
        resolve: (incident) => service().incidents.beside(incident).map(summaryOf),
      }),
      replaces: t.idList({
        description: 'In `incidentChanged`: the incidents that turned out to be part of this one, and are gone.',
        resolve: ({ replaces = [] }) => replaces.map(String),
      }),
    }),
  });

  const Connection = connectionOf(kit, IncidentRef);
  builder.queryField('incidents', (t) =>
    t.field({
      type: Connection,
      description: 'Incidents, newest first.',
      args: {
        hours: t.arg.float({ description: 'Only those under way at some time in this many hours back.' }),
        ...pageArguments(kit, 20),
      },
      resolve(_, { hours, first, after }) {
        const { incidents, clock } = service();
        if (typeof hours === 'number' && hours < 0)
          throw new Problem('BAD_INPUT', `\`hours\` is ${hours}.`, 'Give 0 or more, or leave it out.');
        const from = typeof hours === 'number' ? clock.now() - hours * HOUR : undefined;
        const size = pageSize(first);
        const found = incidents.store.list({ from, before: after ? placeOf(after) : undefined }, size + 1);
        const nodes = found.slice(0, size);
        const last = nodes.at(-1);
        return {
          nodes,
          pageInfo: { hasNextPage: found.length > size, endCursor: last ? `${last.startedAt}-${last.id}` : null },
        };
      },
    }),
  );

  kit.subscriptions.subscriptionField('incidentChanged', (t) =>
    t.field({
      type: IncidentRef,
      description: 'An incident as it stands, each time that it begins, changes or ends.',
      subscribe: () => follow(service().incidents),
      resolve: (incident) => incident,
    }),
  );
}
