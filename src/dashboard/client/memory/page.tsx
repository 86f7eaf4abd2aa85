import { BookMarked } from 'lucide';
import {
  DashboardMemoriesDocument,
  type DashboardMemoriesQuery,
  type MemoryState,
} from '../../../generated/operations.ts';
import { plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { amend, route } from '../route.ts';
import { useStore } from '../store.ts';
import { Button, Choices } from '../ui/controls.tsx';
import { Show } from '../ui/panel.tsx';
import { Pick } from '../ui/pick.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Empty, Notice } from '../ui/status.tsx';
import { MemoryDetail } from './detail.tsx';
import { ImportFiles } from './import.tsx';
import { NewMemory } from './new-memory.tsx';
import { Reviews } from './reviews.tsx';
import { MemoryFacts, QUARANTINE } from './summary.tsx';

const SHELVES: Record<string, MemoryState[]> = {
  past: ['SUPERSEDED', 'ARCHIVED'],
  trash: ['TRASHED'],
  quarantine: ['QUARANTINED'],
};
const WEAK = { message: 'These hold little of what you searched for, and may not answer it.' };

function Hits({ memoryRecall: { nodes, pageInfo, support, notice } }: DashboardMemoriesQuery) {
  const { params } = useStore(route);
  if (nodes.length === 0)
    return params.get('q') || params.get('shelf') ? (
      <Empty icon={BookMarked} title="Nothing found" />
    ) : (
      <Empty icon={BookMarked} title="Nothing remembered yet">
        Save what no sensor knows: when the disks were replaced, where the spare key is, how an outage was fixed.
        Answers and alerts then bring it along.
      </Empty>
    );
  return (
    <>
      <Notice
        tone="idle"
        trouble={notice ? { message: notice } : params.get('q') && support === 'WEAK' ? WEAK : null}
      />
      <ul class="rows">
        {nodes.map(({ memory, excerpt }) => (
          <Pick key={memory.id} id={memory.id} title={memory.title ?? excerpt}>
            {memory.title && <p class="muted">{excerpt}</p>}
            <MemoryFacts {...memory} />
          </Pick>
        ))}
      </ul>
      {params.get('after') && (
        <Button kind="quiet" onClick={() => amend({ after: null })}>
          Back to the first
        </Button>
      )}
      {pageInfo.hasNextPage && (
        <Button kind="quiet" onClick={() => amend({ after: pageInfo.endCursor })}>
          Next
        </Button>
      )}
    </>
  );
}

export function MemoryPage() {
  const { params } = useStore(route);
  const [text, shelf, id] = [params.get('q') ?? '', params.get('shelf') ?? '', params.get('id')];
  const variables = { query: text || null, states: SHELVES[shelf], after: params.get('after') };
  const query = useQuery(DashboardMemoriesDocument, variables, { keepPrevious: true });
  const { writes, operates } = useRights();
  return (
    <div class="split">
      <div class="stack">
        <SearchBox
          label="Search memory"
          placeholder="Search what the house remembers"
          value={text}
          asTyped
          onSearch={(q) => amend({ q, after: null })}
        />
        <div class="row spread">
          <Choices
            label="Shelf"
            value={shelf}
            options={[
              ['', 'Current'],
              ['past', 'Past'],
              ['trash', 'Trash'],
              ...(operates ? [['quarantine', 'Quarantine'] as const] : []),
            ]}
            onChange={(shelf) => amend({ shelf, after: null })}
          />
          {query.data && (
            <p class="meta">{plural(query.data.memoryBrief.count, 'current memory', 'current memories')}</p>
          )}
        </div>
        <section class="card stack" aria-label="Memories">
          {shelf === 'quarantine' && <Notice tone="idle" trouble={{ message: QUARANTINE.message }} />}
          <Show query={query} rows={6}>
            {(data) => <Hits {...data} />}
          </Show>
        </section>
      </div>
      <div class={id ? 'column picked' : 'column'}>
        {id ? <MemoryDetail id={id} /> : writes && <NewMemory />}
        <Reviews />
        {operates && <ImportFiles />}
      </div>
    </div>
  );
}
