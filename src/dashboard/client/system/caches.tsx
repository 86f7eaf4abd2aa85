import {
  DashboardCacheClearDocument,
  DashboardCachedDocument,
  type DashboardHealthQuery,
  DashboardRoutingClearDocument,
} from '../../../generated/operations.ts';
import { count } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { useRights, useSources } from '../graph/session.ts';
import { ActionButton } from '../ui/action.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Meta } from '../ui/panel.tsx';
import { Ago } from '../ui/time.tsx';

const Fill = ({ name, entries, maxSize }: { name: string; entries: number; maxSize: number }) => (
  <div class="grow fill">
    <p class="row spread">
      <span class="title">{name}</span>
      <span class="meta">
        {count(entries)} of {count(maxSize)}
      </span>
    </p>
    <span class="range">
      <i style={{ width: `${(100 * entries) / (maxSize || 1)}%` }} />
    </span>
  </div>
);

function CachedAnswers() {
  const { labelOf } = useSources();
  const [shown, more] = useFirst(useQuery(DashboardCachedDocument, {}).data?.cachedAnswers ?? [], 8);
  if (shown.length === 0) return null;
  return (
    <details>
      <summary>Cached answers</summary>
      <ul class="rows">
        {shown.map(({ source, question, expiresAt }, index) => (
          <li key={index}>
            <p>{question}</p>
            <Meta>
              <span>{labelOf(source)}</span>
              <span>
                expires <Ago at={expiresAt} />
              </span>
            </Meta>
          </li>
        ))}
      </ul>
      {more}
    </details>
  );
}

export const Caches = ({ health: { cache, routingCache } }: DashboardHealthQuery) => (
  <>
    <div class="line">
      <Fill name="Answers" {...cache} />
      <ActionButton document={DashboardCacheClearDocument} variables={{}} label="Clear the answers">
        Clear
      </ActionButton>
    </div>
    <div class="line">
      <Fill name="Model’s decisions" {...routingCache} />
      <ActionButton document={DashboardRoutingClearDocument} variables={{}} label="Clear the model’s decisions">
        Clear
      </ActionButton>
    </div>
    {useRights().operates && <CachedAnswers />}
  </>
);
