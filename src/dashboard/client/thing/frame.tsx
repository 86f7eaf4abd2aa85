import { SearchX } from 'lucide';
import type { ComponentChildren } from 'preact';
import type { DashboardChangeFragment, DashboardMemoryLinkFragment } from '../../../generated/operations.ts';
import { linkTo } from '../route.ts';
import { Meta } from '../ui/panel.tsx';
import { Empty } from '../ui/status.tsx';
import { DependsOn } from './dependencies.tsx';
import type { Subject } from './link.tsx';
import { Changes, HistoryPanel, Notes, WatchesOn } from './parts.tsx';

interface FrameProps {
  type: string;
  id: string;
  thing: { name: string; changes: { nodes: DashboardChangeFragment[] }; memories: DashboardMemoryLinkFragment[] };
  status?: ComponentChildren;
  facts: ComponentChildren;
  /** Panels on how it is now. On a phone they stand before the charts. */
  present?: ComponentChildren;
  charts: ComponentChildren;
  /** What is in it, if it is a place. A place shows its contents' watches, and has no dependencies. */
  contents?: Subject[];
}

/** The page of one thing. */
export const Frame = ({ type, id, thing, status, facts, present, charts, contents }: FrameProps) => (
  <>
    <header class="thing-heading">
      <h2>{thing.name}</h2>
      {status}
      <Meta>{facts}</Meta>
    </header>
    <div class="split thing">
      <div class="column present">{present}</div>
      <div class="column past">
        {charts && <HistoryPanel>{charts}</HistoryPanel>}
        <Changes changes={thing.changes.nodes} />
      </div>
      <div class="column">
        <Notes memories={thing.memories} />
        {!contents && <DependsOn type={type} id={id} />}
        <WatchesOn things={[{ __typename: type, id }, ...(contents ?? [])]} />
      </div>
    </div>
  </>
);

export const Missing = ({ what }: { what: string }) => (
  <Empty icon={SearchX} title={`There is no such ${what}`}>
    It may have been removed. <a href={linkTo('now')}>Go to Now</a>
  </Empty>
);
