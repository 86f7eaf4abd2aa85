import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { ComponentChildren } from 'preact';
import {
  type DashboardChangeFragment,
  type DashboardMemoryLinkFragment,
  DashboardWatchesDocument,
} from '../../../generated/operations.ts';
import { Chart } from '../chart/chart.tsx';
import type { Series } from '../chart/scales.ts';
import { MINUTE } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { amend, linkTo, route } from '../route.ts';
import { useStore } from '../store.ts';
import { ChangeRow } from '../timeline/change-row.tsx';
import { Watch } from '../timeline/watches.tsx';
import { Choices, useFirst } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Ago } from '../ui/time.tsx';
import { type NamedThing, pageOf, type Subject, ThingLink, useNames } from './link.tsx';

const HOURS = { day: 24, week: 7 * 24, month: 30 * 24, year: 365 * 24 };
const SPANS = [
  ['day', 'Day'],
  ['week', 'Week'],
  ['month', 'Month'],
  ['year', 'Year'],
] as const;

export const useParameter = (name: string) => useStore(route).params.get(name) ?? '';

function useSpan() {
  const asked = useParameter('span');
  return SPANS.find(([span]) => span === asked)?.[0] ?? 'day';
}

export const HistoryPanel = ({ children }: { children: ComponentChildren }) => (
  <Panel
    title="History"
    aside={<Choices label="Period" options={SPANS} value={useSpan()} onChange={(span) => amend({ span })} />}
  >
    {children}
  </Panel>
);

type HistoryVariables = { id: string; hours: number; measure?: string | null };
type Found = { history: Series | null } | null;

interface HistoryProps {
  document: TypedDocumentNode<Record<string, Found>, HistoryVariables>;
  source: string;
  id: string;
  measure?: string;
  name: string;
}

/** A query of its own, so that the rest of the page does not wait for it or fail with it. */
export function History({ document, source, id, measure, name }: HistoryProps) {
  const span = useSpan();
  const options = { live: span === 'day' && source, everyMs: span === 'day' ? MINUTE : 10 * MINUTE };
  const query = useQuery(document, { id, measure, hours: HOURS[span] }, options);
  const found = Object.values(query.data ?? {})[0];
  // A failure must not read as "nothing is kept".
  const shown = query.trouble && !found?.history ? { trouble: query.trouble } : query;
  return (
    <Show query={shown} rows={4}>
      {() =>
        found?.history ? <Chart series={found.history} name={name} /> : <p class="muted">{name}: no history is kept.</p>
      }
    </Show>
  );
}

/** A row that leads to another thing. */
export const Linked = ({ thing, children }: { thing: NamedThing; children: ComponentChildren }) => (
  <li class="line spread">
    <ThingLink to={thing}>{thing.name}</ThingLink>
    <span class="muted">{children}</span>
  </li>
);

export function Changes({ changes }: { changes: DashboardChangeFragment[] }) {
  const [shown, more] = useFirst(changes, 8);
  return (
    <Panel title="Changes">
      {shown.length === 0 && <p class="muted">No change is recorded.</p>}
      <ol class="rows">
        {shown.map((change) => (
          <ChangeRow key={change.cursor} change={change}>
            <span class="meta">
              <Ago at={change.at} />
            </span>
          </ChangeRow>
        ))}
      </ol>
      {more}
    </Panel>
  );
}

export const Notes = ({ memories }: { memories: DashboardMemoryLinkFragment[] }) => (
  <Panel title="Notes" aside={<a href={linkTo('memory')}>Memory</a>}>
    {memories.length === 0 && <p class="muted">No note mentions it.</p>}
    <ul class="rows">
      {memories.map(({ id, summary, occurredAt }) => (
        <li key={id}>
          <a href={linkTo('memory', { id })}>{summary}</a>
          <Meta>
            <Ago at={occurredAt} />
          </Meta>
        </li>
      ))}
    </ul>
  </Panel>
);

/** The watches on any of these things. */
export function WatchesOn({ things }: { things: Subject[] }) {
  const [names, pages] = [useNames(), things.map(pageOf)];
  return (
    <Panel title="Watches" aside={<a href={linkTo('timeline')}>All watches</a>}>
      <Show query={useQuery(DashboardWatchesDocument, {}, { live: true })} rows={1}>
        {({ watches }) => {
          const own = watches.filter(({ about }) => about.some((subject) => pages.includes(pageOf(subject))));
          return own.length === 0 ? (
            <p class="muted">No watch mentions it.</p>
          ) : (
            <ul class="rows">
              {own.map((watch) => (
                <Watch key={watch.id} watch={watch} names={names} />
              ))}
            </ul>
          );
        }}
      </Show>
    </Panel>
  );
}
