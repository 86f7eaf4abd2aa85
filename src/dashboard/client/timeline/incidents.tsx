import { DashboardIncidentsDocument, type DashboardIncidentsQuery } from '../../../generated/operations.ts';
import { dateAndTime, duration, epoch, lasted } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { useSources } from '../graph/session.ts';
import { ThingLink } from '../thing/link.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { TONE_ICONS } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

function Incident({ incident }: { incident: DashboardIncidentsQuery['incidents']['nodes'][number] }) {
  const { summary, startedAt, endedAt, members, evidence, atTheSameTime } = incident;
  const { labelOf } = useSources();
  const tone = endedAt ? 'good' : 'bad';
  return (
    <li class="change arrives">
      <span class={`mark ${tone}`}>
        <Icon of={TONE_ICONS[tone]} label={endedAt ? 'Over' : 'Under way'} />
      </span>
      <div class="grow">
        <p class="title">{summary}</p>
        <Meta>
          <span>{dateAndTime(startedAt)}</span>
          <span>
            {endedAt ? (
              `Over after ${duration(epoch(endedAt) - epoch(startedAt))}`
            ) : (
              <Ago at={startedAt} worded={lasted} />
            )}
          </span>
        </Meta>
        <details>
          <summary>Evidence</summary>
          <div class="stack">
            <ul>
              {members.map(({ name, source, state, endedAt, subject }) => (
                <li key={source + name}>
                  <ThingLink to={subject}>{name}</ThingLink> {endedAt ? 'was' : 'is'} {state}{' '}
                  <span class="muted">({labelOf(source)})</span>
                </li>
              ))}
            </ul>
            <ul class="muted">
              {[...evidence, ...atTheSameTime.map((other) => `At the same time, with no known link: ${other}.`)].map(
                (line) => (
                  <li key={line}>{line}</li>
                ),
              )}
            </ul>
          </div>
        </details>
      </div>
    </li>
  );
}

function IncidentList({ incidents: { nodes } }: DashboardIncidentsQuery) {
  const [shown, more] = useFirst(
    [...nodes].sort((one, other) => Number(!!one.endedAt) - Number(!!other.endedAt)),
    3,
  );
  if (shown.length === 0) return <p class="muted">None is on record for the last week.</p>;
  return (
    <>
      <ol class="rows">
        {shown.map((incident) => (
          <Incident key={incident.id} incident={incident} />
        ))}
      </ol>
      {more}
    </>
  );
}

export const Incidents = () => (
  <Panel title="Incidents">
    <Show query={useQuery(DashboardIncidentsDocument, {}, { live: true })} rows={1}>
      {(data) => <IncidentList {...data} />}
    </Show>
  </Panel>
);
