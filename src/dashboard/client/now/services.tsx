import { CirclePause, type IconNode, Server, Wrench } from 'lucide';
import {
  DashboardServicesDocument,
  type DashboardServicesQuery,
  type MonitorStatus,
} from '../../../generated/operations.ts';
import { clockTime, duration, inOrderOf, inWords, percent } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { ThingLink } from '../thing/link.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Status, type Tone } from '../ui/status.tsx';

type Monitor = NonNullable<DashboardServicesQuery['monitors']>[number];

const BARS = 30;

/** In the order shown: trouble first. */
export const SERVICE_LOOKS: Record<MonitorStatus, [Tone, IconNode?]> = {
  DOWN: ['bad'],
  PENDING: ['warn'],
  NO_DATA: ['idle'],
  MAINTENANCE: ['info', Wrench],
  UP: ['good'],
  PAUSED: ['idle', CirclePause],
};

function Service({ id, name, status, uptimeDay, checks }: Monitor) {
  const [tone, icon] = SERVICE_LOOKS[status];
  const recent = status === 'PAUSED' ? [] : checks.slice(-BARS);
  const passed = recent.filter((check) => check.status === 'UP').length;
  const responseMs = status === 'UP' && recent.at(-1)?.responseMs;
  return (
    <li class="service">
      <div class="line">
        <p class="title clip" title={name}>
          <ThingLink to={{ __typename: 'Monitor', id }}>{name.replace(/^https?:\/\//, '')}</ThingLink>
        </p>
        <Status tone={tone} icon={icon}>
          {inWords(status)}
        </Status>
      </div>
      <div class="checks" role="img" aria-label={`${passed} of its last ${recent.length} checks passed`}>
        {Array.from({ length: BARS }, (_, slot) => {
          const check = recent[slot - (BARS - recent.length)];
          return (
            <i
              key={slot}
              class={check && SERVICE_LOOKS[check.status][0]}
              title={check && `${clockTime(check.at)}: ${inWords(check.status)}`}
            />
          );
        })}
      </div>
      <Meta>
        {recent.length > 0 && uptimeDay !== null && <span>{percent(uptimeDay)} in 24 h</span>}
        {!!responseMs && <span>{duration(responseMs)}</span>}
      </Meta>
    </li>
  );
}

function Grid({ monitors }: { monitors: Monitor[] }) {
  const [shown, more] = useFirst(inOrderOf(SERVICE_LOOKS, monitors), 12);
  if (monitors.length === 0)
    return (
      <Empty icon={Server} title="Nothing is monitored">
        Add a monitor in Uptime Kuma, and it appears here.
      </Empty>
    );
  return (
    <>
      <ul class="services">
        {shown.map((monitor) => (
          <Service key={monitor.id} {...monitor} />
        ))}
      </ul>
      {more}
    </>
  );
}

export function Services() {
  const query = useQuery(DashboardServicesDocument, {}, { live: 'uptime' });
  const checked = query.trouble ? [] : (query.data?.monitors?.filter(({ status }) => status !== 'PAUSED') ?? []);
  const up = checked.filter(({ status }) => status === 'UP');
  return (
    <Panel title="Services" aside={checked.length > 0 && `${up.length} of ${checked.length} up`}>
      <Show query={query} rows={6}>
        {({ monitors }) => <Grid monitors={monitors ?? []} />}
      </Show>
    </Panel>
  );
}
