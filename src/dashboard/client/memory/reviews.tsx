import {
  DashboardMemoryReviewsDocument,
  type DashboardMemoryReviewsQuery,
  DashboardMemorySettleDocument,
  type MemoryReviewKind,
} from '../../../generated/operations.ts';
import { inWords } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { linkTo } from '../route.ts';
import { ActionButton } from '../ui/action.tsx';
import { Meta, Panel } from '../ui/panel.tsx';
import { Notice, Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { QUARANTINE } from './summary.tsx';

/** What accepting an item about one memory does. */
const ACCEPTING: Partial<Record<MemoryReviewKind, string>> = {
  GUARD: 'Quarantine it',
  STALE: 'Archive it',
  PROPOSED_FACT: 'Save the fact',
  NAMESPACE: 'Move it',
};

function Review({
  id,
  kind,
  reason,
  proposal,
  memory,
  other,
}: DashboardMemoryReviewsQuery['memoryReviews']['nodes'][number]) {
  const settling = {
    document: DashboardMemorySettleDocument,
    needs: kind === 'GUARD' ? 'operates' : 'writes',
  } as const;
  return (
    <li>
      <div class="row">
        <Status tone="warn">{inWords(kind)}</Status>
        <Meta>{reason}</Meta>
      </div>
      {(other ? [memory, other] : [memory]).map((side) => (
        <div key={side.id} class="line side">
          <div class="grow">
            <p class="title">
              <a href={linkTo('memory', { id: side.id })}>{side.summary}</a>
            </p>
            <Meta>
              <Ago at={side.occurredAt} />
            </Meta>
          </div>
          {other && (
            <ActionButton
              {...settling}
              variables={{ id, decision: 'ACCEPT', winner: side.id }}
              label={`Keep this: ${side.summary}`}
            >
              Keep this
            </ActionButton>
          )}
        </div>
      ))}
      {kind === 'GUARD' && <p class="muted">{`${QUARANTINE.message} ${QUARANTINE.fix}`}</p>}
      {proposal && <blockquote>{proposal}</blockquote>}
      <div class="row">
        {!other && (
          <ActionButton {...settling} variables={{ id, decision: 'ACCEPT' }}>
            {ACCEPTING[kind] ?? 'It no longer holds'}
          </ActionButton>
        )}
        <ActionButton {...settling} variables={{ id, decision: 'DISMISS' }}>
          {other ? 'Both hold' : kind === 'GUARD' ? 'Let answers quote it' : 'Leave it as it is'}
        </ActionButton>
      </div>
    </li>
  );
}

export function Reviews() {
  const { data, trouble } = useQuery(DashboardMemoryReviewsDocument, {});
  if (!data?.memoryReviews.nodes.length) return <Notice trouble={trouble} />;
  const { nodes, pageInfo } = data.memoryReviews;
  return (
    <Panel title="To settle" aside={pageInfo.hasNextPage && 'More follow these'}>
      <Notice trouble={trouble} tone="warn" />
      <ul class="rows roomy">
        {nodes.map((review) => (
          <Review key={review.id} {...review} />
        ))}
      </ul>
    </Panel>
  );
}
