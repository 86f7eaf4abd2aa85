import { Waypoints } from 'lucide';
import {
  DashboardPatternsDocument,
  DashboardPatternsMineDocument,
  type DashboardPatternsQuery,
} from '../../../generated/operations.ts';
import { count, plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { ActionButton } from '../ui/action.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { Bars } from './bars.tsx';

const STANDINGS = {
  CONFIRMED: ['good', 'Confirmed on later data'],
  CANDIDATE: ['info', 'Awaiting later data'],
  UNCONFIRMED: ['idle', 'Not borne out'],
} as const;

function Pattern({
  summary,
  status,
  count: seen,
  expectedCount,
  delays,
  lagMinutes,
  foundAt,
}: DashboardPatternsQuery['patterns'][number]) {
  const [tone, standing] = STANDINGS[status];
  const minutesAt = (tenth: number) => Number(((tenth * lagMinutes) / delays.length).toFixed(1));
  return (
    <li class="pattern">
      <div class="stack">
        <p class="title">{summary}</p>
        <dl class="versus">
          {(
            [
              ['Seen', seen],
              ['By chance', expectedCount],
            ] as const
          ).map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <span class="range grow">
                  <i style={{ width: `${Math.min(100, (100 * value) / seen)}%` }} />
                </span>
                <span>{count(Math.round(value))}</span>
              </dd>
            </div>
          ))}
        </dl>
        <div class="row">
          <Status tone={tone}>{standing}</Status>
          <Meta>
            <span>
              Found <Ago at={foundAt} />
            </span>
          </Meta>
        </div>
      </div>
      {delays.length > 0 && (
        <Bars
          label={`How often the delay fell in each tenth of ${plural(lagMinutes, 'minute')}: ${delays.join(', ')}`}
          bars={delays.map((value, tenth) => ({
            value,
            title: `${minutesAt(tenth)}–${minutesAt(tenth + 1)} min: ${plural(value, 'time')}`,
          }))}
          axis={['0', 'delay', `${lagMinutes} min`]}
        />
      )}
    </li>
  );
}

function Found({ patterns, patternMining: { enabled, lastRun } }: DashboardPatternsQuery) {
  if (!enabled)
    return (
      <Empty icon={Waypoints} title="The search for patterns is off">
        Set <code>TEMPORAL_PATTERN_DETECTION_ENABLED=true</code> to look for events that keep following one another.
      </Empty>
    );
  return (
    <>
      {patterns.length === 0 && (
        <Empty icon={Waypoints} title="No patterns yet">
          When one event follows another far more often than chance, it shows here. That takes some weeks of history.
        </Empty>
      )}
      <ul class="rows">
        {patterns.map((pattern) => (
          <Pattern key={pattern.id} {...pattern} />
        ))}
      </ul>
      <Meta>{patterns[0]?.note}</Meta>
      <Meta>
        {lastRun && (
          <span>
            Read {plural(lastRun.eventsConsidered, 'event')} <Ago at={lastRun.at} />
          </span>
        )}
      </Meta>
      <ActionButton document={DashboardPatternsMineDocument} variables={{}}>
        Look now
      </ActionButton>
    </>
  );
}

export const Patterns = () => (
  <Panel title="Patterns">
    <Show query={useQuery(DashboardPatternsDocument, {})}>{(data) => <Found {...data} />}</Show>
  </Panel>
);
