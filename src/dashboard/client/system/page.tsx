import { DashboardHealthDocument } from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Backup } from './backup.tsx';
import { Caches } from './caches.tsx';
import { Clients } from './clients.tsx';
import { Jobs, Sources } from './health.tsx';

export function SystemPage() {
  const query = useQuery(DashboardHealthDocument, {}, { live: true });
  const { version, timeZone } = query.data?.health ?? {};
  return (
    <div class="split even">
      <Sources query={query} />
      <div class="column">
        <Clients />
        <Jobs query={query} />
        <Panel title="Caches">
          <Show query={query}>{(data) => <Caches {...data} />}</Show>
        </Panel>
        {useRights().operates && <Backup />}
        <Meta>
          {version && <span>Hearthgraph {version}</span>}
          {timeZone && <span>{timeZone}</span>}
          <span>
            <a href="graphql">GraphiQL</a>
          </span>
          <span>
            <a href="docs">REST reference</a>
          </span>
        </Meta>
      </div>
    </div>
  );
}
