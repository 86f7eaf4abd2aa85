import { Newspaper } from 'lucide';
import { DashboardHeadlinesDocument, type DashboardHeadlinesQuery } from '../../../generated/operations.ts';
import { MINUTE } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { useFirst } from '../ui/controls.tsx';
import { OutLink } from '../ui/link.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Notice } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { useWithHealth } from './source-health.ts';

function Stories({ headlines }: DashboardHeadlinesQuery) {
  const [shown, more] = useFirst(headlines?.nodes ?? [], 4);
  if (shown.length === 0) return <Empty icon={Newspaper} title="Your feeds have nothing recent" />;
  return (
    <>
      <ul class="rows">
        {shown.map(({ id, title, url, feed, publishedAt, undated }) => (
          <li key={id}>
            <p class="title">
              <OutLink url={url}>{title}</OutLink>
            </p>
            <Meta>
              <span>{feed}</span>
              {undated ? <span>undated</span> : <Ago at={publishedAt} />}
            </Meta>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

export function Headlines() {
  const query = useWithHealth('news', useQuery(DashboardHeadlinesDocument, {}, { everyMs: 5 * MINUTE }));
  return (
    <Panel title="Headlines">
      <Notice tone="warn" trouble={query.shortfall} />
      <Show query={query} rows={8}>
        {(data) => <Stories {...data} />}
      </Show>
    </Panel>
  );
}
