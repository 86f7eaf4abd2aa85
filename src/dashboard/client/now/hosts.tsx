import { HardDrive } from 'lucide';
import { DashboardHostsDocument, type DashboardHostsQuery, type HostState } from '../../../generated/operations.ts';
import { inOrderOf, inWords } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { ThingLink } from '../thing/link.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Status, type Tone } from '../ui/status.tsx';

type Host = NonNullable<DashboardHostsQuery['hosts']>[number];

const MOST_DISKS = 4;

/** In the order shown: trouble first. */
export const HOST_LOOKS: Record<HostState, [Tone]> = {
  DOWN: ['bad'],
  OVERHEATING: ['warn'],
  SHORT_OF_MEMORY: ['warn'],
  UNKNOWN: ['idle'],
  UP: ['good'],
};

function Gauge({ label, used, isTroubled }: { label: string; used: number | null; isTroubled?: boolean }) {
  if (used === null) return null;
  return (
    <div class="gauge">
      <span class="clip" title={label}>
        {label}
      </span>
      <span class="track" aria-hidden="true">
        <i class={isTroubled || used >= 90 ? 'warn' : undefined} style={{ width: `${used}%` }} />
      </span>
      <span>{Math.round(used)}%</span>
    </div>
  );
}

function Machine({ id, name, status, cpuPercent, memoryPercent, celsius, load, disks, arrays }: Host) {
  const fullest = [...disks].sort((one, other) => (other.usedPercent ?? 0) - (one.usedPercent ?? 0));
  return (
    <li class="service">
      <div class="line">
        <p class="title clip" title={name}>
          <ThingLink to={{ __typename: 'Host', id }}>{name}</ThingLink>
        </p>
        <Status tone={HOST_LOOKS[status][0]}>{inWords(status)}</Status>
      </div>
      <Gauge label="CPU" used={cpuPercent} />
      <Gauge label="Memory" used={memoryPercent} />
      {fullest.slice(0, MOST_DISKS).map(({ id, mount, usedPercent, diskState }) => (
        <Gauge
          key={id}
          label={mount === '/' ? 'Root disk' : mount}
          used={usedPercent}
          isTroubled={diskState !== 'FINE'}
        />
      ))}
      <Meta>
        {celsius !== null && <span>{Math.round(celsius)} °C</span>}
        {load !== null && <span>load {load}</span>}
        {arrays.map(({ id, kind, state }) => (
          <span key={id}>
            {kind} {inWords(state).toLowerCase()}
          </span>
        ))}
      </Meta>
    </li>
  );
}

function Grid({ hosts }: { hosts: Host[] }) {
  const [shown, more] = useFirst(inOrderOf(HOST_LOOKS, hosts), 6);
  if (hosts.length === 0)
    return (
      <Empty icon={HardDrive} title="No machines">
        Have Prometheus scrape node_exporter on a machine, and it appears here.
      </Empty>
    );
  return (
    <>
      <ul class="services machines">
        {shown.map((host) => (
          <Machine key={host.id} {...host} />
        ))}
      </ul>
      {more}
    </>
  );
}

export function Hosts() {
  const query = useQuery(DashboardHostsDocument, {}, { live: 'prometheus' });
  const all = query.trouble ? [] : (query.data?.hosts ?? []);
  const up = all.filter(({ status }) => status !== 'DOWN' && status !== 'UNKNOWN');
  return (
    <Panel title="Machines" aside={all.length > 0 && `${up.length} of ${all.length} up`}>
      <Show query={query} rows={4}>
        {({ hosts }) => <Grid hosts={hosts ?? []} />}
      </Show>
    </Panel>
  );
}
