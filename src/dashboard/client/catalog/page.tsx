import { Braces } from 'lucide';
import {
  DashboardCallableDocument,
  DashboardCallablesDocument,
  type DashboardCallablesQuery,
  DashboardCatalogSourcesDocument,
} from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { amend, linkTo, route } from '../route.ts';
import { useStore } from '../store.ts';
import { Choices, Code } from '../ui/controls.tsx';
import { Meta, Show } from '../ui/panel.tsx';
import { Pick, Picked } from '../ui/pick.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Empty, Notice } from '../ui/status.tsx';
import { NewSource, Sources } from './sources.tsx';

const GONE = { message: 'There is no such callable.', fix: 'Its source may have changed. Search again.' };

function Hits({ catalogSearch: { nodes, notice } }: DashboardCallablesQuery) {
  if (nodes.length === 0)
    return (
      <Empty icon={Braces} title="Nothing found">
        {notice}
      </Empty>
    );
  return (
    <ul class="rows">
      {nodes.map(({ prerequisiteOf, callable: { id, signature, summary, source, deprecated } }) => (
        <Pick key={id} id={id} title={<code>{signature}</code>}>
          <p>{summary}</p>
          <Meta>
            <span>{source}</span>
            {prerequisiteOf && <span>gives an input that another result needs</span>}
            {deprecated && <span>deprecated</span>}
          </Meta>
        </Pick>
      ))}
    </ul>
  );
}

const Callable = ({ id }: { id: string }) => (
  <Picked id={id} title="This callable">
    <Show query={useQuery(DashboardCallableDocument, { id }, { everyMs: 0 })}>
      {({ callable }) =>
        callable ? (
          <>
            <Code title="Template" text={callable.template} />
            {callable.kind === 'HTTP' && <Code title="As curl" text={callable.curl} />}
            <Code title="Inputs and results" text={callable.slice} />
          </>
        ) : (
          <Notice trouble={GONE} />
        )
      }
    </Show>
  </Picked>
);

export function CatalogPage() {
  const { params } = useStore(route);
  const [text, source, id] = [params.get('q') ?? '', params.get('source'), params.get('id')];
  const sources = useQuery(DashboardCatalogSourcesDocument, {});
  const hits = useQuery(
    DashboardCallablesDocument,
    { query: text, source },
    { skip: !text, keepPrevious: true, everyMs: 0 },
  );
  const names = sources.data?.catalogSources.map(({ name }) => [name, name] as const) ?? [];
  const { writes } = useRights();
  return (
    <div class={id ? 'split even' : 'split'}>
      <div class="stack">
        <SearchBox
          label="Search the catalog"
          placeholder="What do you want an API to do?"
          value={text}
          asTyped
          onSearch={(q) => amend({ q })}
        />
        {(source || names.length > 1) && (
          <Choices
            label="Source"
            value={source ?? ''}
            options={[['', 'All'], ...names]}
            onChange={(source) => amend({ source })}
          />
        )}
        <section class="card stack" aria-label="Callables">
          {text ? (
            <Show query={hits} rows={6}>
              {(data) => <Hits {...data} />}
            </Show>
          ) : (
            <Empty icon={Braces} title="Find the call that does it">
              Search every indexed API in plain words. Hearthgraph’s own is here already: try{' '}
              <a href={linkTo('catalog', { q: 'subscribe to changes' })}>subscribe to changes</a>.
            </Empty>
          )}
        </section>
      </div>
      <div class={id ? 'column picked' : 'column'}>
        {id ? <Callable id={id} /> : <Sources query={sources} />}
        {!id && writes && <NewSource />}
      </div>
    </div>
  );
}
