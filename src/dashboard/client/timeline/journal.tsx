import { Activity } from 'lucide';
import { useEffect, useState } from 'preact/hooks';
import {
  type ChangeImportance,
  type DashboardChangeFragment,
  DashboardChangesDocument,
  DashboardGapsDocument,
  type DashboardGapsQuery,
} from '../../../generated/operations.ts';
import { clockTime, dayName, duration, epoch, groupBy, plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { useSources } from '../graph/session.ts';
import { amend, linkTo, route } from '../route.ts';
import { remembered, useStore } from '../store.ts';
import { Choices } from '../ui/controls.tsx';
import { Panel, Show } from '../ui/panel.tsx';
import { Empty, Notice } from '../ui/status.tsx';
import { useNow } from '../ui/time.tsx';
import { ChangeRow } from './change-row.tsx';
import { WithMotionFolded } from './motion.tsx';

const PAGE_SIZE = 100;
const LEVELS: Record<string, ChangeImportance[]> = { notable: ['CRITICAL', 'NOTABLE'], critical: ['CRITICAL'] };

/** The time of the newest change that this browser has shown. */
const seenUntil = remembered('seen');

/** A quiet timeline means little if nothing was watching. */
function Gaps({ gaps }: { gaps: DashboardGapsQuery['changeSummary']['gaps'] }) {
  const { has, labelOf } = useSources();
  const ofSourcesOn = gaps.filter(({ source }) => has(source));
  const unwatched = groupBy(ofSourcesOn, ({ source }) => source).map(([source, own]) => ({
    name: labelOf(source),
    span: duration(own.reduce((sum, { from, to }) => sum + epoch(to) - epoch(from), 0)),
  }));
  if (unwatched.length === 0) return null;
  const message = 'Some of the last day’s changes may be missing.';
  const spans = groupBy(unwatched, ({ span }) => span).map(
    ([span, all]) => `Not watched for ${span}: ${all.map(({ name }) => name).join(', ')}.`,
  );
  return <Notice tone="idle" trouble={{ message, fix: spans.join(' ') }} />;
}

export function Journal() {
  const { params } = useStore(route);
  const [source, level, after] = [params.get('source') ?? '', params.get('level') ?? '', params.get('after')];
  const { observed, labelOf } = useSources();
  const now = useNow();
  const lastDay = useQuery(DashboardGapsDocument, {}).data?.changeSummary;
  const offered = [...new Set([...observed, ...(lastDay?.sources ?? []), source])].filter(Boolean);
  const query = useQuery(
    DashboardChangesDocument,
    { first: PAGE_SIZE, sources: source ? [source] : null, importances: LEVELS[level], after },
    { live: true },
  );

  const [lastLooked] = useState(seenUntil.value);
  const isNew = ({ at }: { at: string }) => lastLooked !== '' && at > lastLooked;
  const row = (change: DashboardChangeFragment) => (
    <ChangeRow key={change.cursor} change={change}>
      {isNew(change) && <span class="tag new">New</span>}
      <time class="meta" dateTime={change.at}>
        {clockTime(change.at)}
      </time>
    </ChangeRow>
  );
  const filtered = source || level || after;
  const newest = query.data && !filtered ? (query.data.changes.nodes[0]?.at ?? new Date(0).toISOString()) : '';
  useEffect(() => {
    if (newest > seenUntil.value) seenUntil.set(newest);
  }, [newest]);

  return (
    <div class="stack">
      <div class="row spread">
        <Choices
          label="Source"
          value={source}
          options={[['', 'All'], ...offered.map((name) => [name, labelOf(name)] as const)]}
          onChange={(source) => amend({ source, after: null })}
        />
        <Choices
          label="Importance"
          value={level}
          options={[
            ['', 'Everything'],
            ['notable', 'Notable'],
            ['critical', 'Critical'],
          ]}
          onChange={(level) => amend({ level, after: null })}
        />
      </div>
      <Show query={query} rows={8}>
        {({ changes: { nodes, pageInfo } }) => (
          <>
            {nodes.some(isNew) && (
              <p class="fresh">
                {plural(nodes.filter(isNew).length, 'change')}
                {nodes.every(isNew) && pageInfo.hasNextPage && ' and more'} new since you last looked
              </p>
            )}
            {nodes.length === 0 && (
              <div class="card">
                <Empty icon={Activity} title={filtered ? 'No change fits these filters' : 'No changes recorded yet'}>
                  Outages, doors, locks, forecast shifts and new headlines appear here as they happen.
                </Empty>
              </div>
            )}
            {groupBy(nodes, ({ at }) => dayName(at, now)).map(([day, changes]) => (
              <Panel key={day} title={day}>
                <ol class="rows">
                  <WithMotionFolded changes={changes} row={row} />
                </ol>
              </Panel>
            ))}
            {(after || pageInfo.hasNextPage) && (
              <div class="row">
                {after && (
                  <a class="button" href={linkTo('timeline', { source, level })}>
                    Latest
                  </a>
                )}
                {pageInfo.hasNextPage && (
                  <a
                    class="button"
                    href={linkTo('timeline', { source, level, after: pageInfo.endCursor })}
                    onClick={() => scrollTo(0, 0)}
                  >
                    Older
                  </a>
                )}
              </div>
            )}
          </>
        )}
      </Show>
      <Gaps gaps={lastDay?.gaps ?? []} />
    </div>
  );
}
