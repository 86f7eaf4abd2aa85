import { CirclePause, CircleStop, Container as ContainerIcon, type IconNode } from 'lucide';
import {
  type ContainerState,
  DashboardContainersDocument,
  type DashboardContainersQuery,
} from '../../../generated/operations.ts';
import { inOrderOf, inWords } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { ThingLink } from '../thing/link.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Notice, Status, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

type Container = NonNullable<DashboardContainersQuery['containers']>[number];

/** In the order shown: trouble first. */
export const CONTAINER_LOOKS: Record<ContainerState, [Tone, IconNode?]> = {
  CRASH_LOOPING: ['bad'],
  OUT_OF_MEMORY: ['bad'],
  CRASHED: ['bad'],
  UNHEALTHY: ['warn'],
  UNKNOWN: ['idle'],
  STARTING: ['info'],
  RUNNING: ['good'],
  PAUSED: ['idle', CirclePause],
  FINISHED: ['idle', CircleStop],
  STOPPED: ['idle', CircleStop],
};

function Grid({ containers }: { containers: Container[] }) {
  const [shown, more] = useFirst(inOrderOf(CONTAINER_LOOKS, containers), 12);
  if (containers.length === 0) return <Empty icon={ContainerIcon} title="No containers" />;
  return (
    <>
      <ul class="services">
        {shown.map(({ id, name, engine, image, status, since, reason }) => (
          <li class="service" key={id}>
            <p class="title clip" title={`${name} (${image})`}>
              <ThingLink to={{ __typename: 'Container', id }}>{name}</ThingLink>
            </p>
            <p title={reason ?? undefined}>
              <Status tone={CONTAINER_LOOKS[status][0]} icon={CONTAINER_LOOKS[status][1]}>
                {inWords(status)}
              </Status>
            </p>
            <Meta>
              <span>{engine}</span>
              {since && <Ago at={since} />}
            </Meta>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

export function Containers() {
  const query = useQuery(DashboardContainersDocument, {}, { live: 'docker' });
  const all = query.trouble ? [] : (query.data?.containers ?? []);
  const running = all.filter(({ status }) => ['RUNNING', 'STARTING', 'UNHEALTHY'].includes(status));
  return (
    <Panel title="Containers" aside={all.length > 0 && `${running.length} of ${all.length} running`}>
      <Show query={query} rows={4}>
        {({ containers, dockerEngines }) =>
          containers && (
            <>
              {dockerEngines?.map(({ name, problem }) => (
                <Notice key={name} trouble={problem} />
              ))}
              <Grid containers={containers} />
            </>
          )
        }
      </Show>
    </Panel>
  );
}
