import type { ComponentChildren } from 'preact';
import {
  type ContainerState,
  DashboardContainerDocument,
  DashboardContainerHistoryDocument,
  type DashboardContainerQuery,
  DashboardDiskHistoryDocument,
  DashboardHostDocument,
  DashboardHostHistoryDocument,
  type DashboardHostQuery,
} from '../../../generated/operations.ts';
import { capitalised, inWords, lasted, plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { CONTAINER_LOOKS } from '../now/containers.tsx';
import { HOST_LOOKS } from '../now/hosts.tsx';
import { amend } from '../route.ts';
import { Choices } from '../ui/controls.tsx';
import { Panel, Show } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { Frame, Missing } from './frame.tsx';
import { History, Linked, useParameter } from './parts.tsx';

const OF_HOST = { document: DashboardHostHistoryDocument, source: 'prometheus' };
const OF_DISK = { document: DashboardDiskHistoryDocument, source: 'prometheus' };
const MEASURES: Record<string, string> = { cpu: 'CPU', memory: 'Memory', load: 'Load', temperature: 'Temperature' };

const ContainerStatus = ({ state, children }: { state: ContainerState; children: ComponentChildren }) => (
  <Status tone={CONTAINER_LOOKS[state][0]} icon={CONTAINER_LOOKS[state][1]}>
    {children}
  </Status>
);

function Host({ id, host }: { id: string; host: NonNullable<DashboardHostQuery['host']> }) {
  const { state, summary, addresses, bootedAt, measures, disks, arrays, containers } = host;
  const options = [...measures.map((each) => [each, MEASURES[each] ?? each] as const), ['space', 'Disks'] as const];
  const asked = useParameter('measure');
  const measure = options.some(([each]) => each === asked) ? asked : 'cpu';
  const facts = (
    <>
      {addresses.length > 0 && <span>{addresses.join(', ')}</span>}
      {bootedAt && (
        <span>
          Booted <Ago at={bootedAt} />
        </span>
      )}
    </>
  );
  const present = (
    <>
      {disks.length + arrays.length > 0 && (
        <Panel title="Storage">
          <ul class="rows">
            {[...disks, ...arrays].map((part) => (
              <li key={part.id}>
                <p class="title">{part.name}</p>
                <p class="muted">{capitalised(part.summary)}</p>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {!!containers?.length && (
        <Panel title="Containers">
          <ul class="rows">
            {containers.map((container) => (
              <Linked key={container.id} thing={container}>
                <ContainerStatus state={container.status}>{inWords(container.status)}</ContainerStatus>
              </Linked>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
  const charts = (
    <>
      <History {...OF_HOST} id={id} name="Status" />
      <Choices label="What to show" options={options} value={measure} onChange={(measure) => amend({ measure })} />
      {measure === 'space' ? (
        disks.map((disk) => <History key={disk.id} {...OF_DISK} id={disk.id} measure="space" name={disk.name} />)
      ) : (
        <History {...OF_HOST} id={id} measure={measure} name={MEASURES[measure] ?? measure} />
      )}
    </>
  );
  const status = <Status tone={HOST_LOOKS[state][0]}>{capitalised(summary)}</Status>;
  return <Frame type="Host" thing={host} {...{ id, status, facts, present, charts }} />;
}

function Container({ id, container }: { id: string; container: NonNullable<DashboardContainerQuery['container']> }) {
  const { state, since, reason, engine, image, project, restarts } = container;
  const links = Object.entries({
    'Its host': container.host ? [container.host] : [],
    'Its monitor': container.monitors ?? [],
    'Its dependency': container.dependsOn,
  }).flatMap(([role, things]) => things.map((thing) => ({ role, thing })));
  const status = (
    <ContainerStatus state={state}>
      {inWords(state)} {since && <Ago at={since} worded={lasted} />}
    </ContainerStatus>
  );
  const facts = (
    <>
      {reason && <span>{capitalised(reason)}</span>}
      <span>{image}</span>
      <span>{project ? `Project ${project} on ${engine}` : `On ${engine}`}</span>
      {restarts > 0 && <span>{plural(restarts, 'restart')}</span>}
    </>
  );
  const present = links.length > 0 && (
    <Panel title="Linked">
      <ul class="rows">
        {links.map(({ role, thing }) => (
          <Linked key={role + thing.id} thing={thing}>
            {role}
          </Linked>
        ))}
      </ul>
    </Panel>
  );
  const charts = <History document={DashboardContainerHistoryDocument} source="docker" id={id} name="Status" />;
  return <Frame type="Container" thing={container} {...{ id, status, facts, present, charts }} />;
}

export function HostPage() {
  const id = useParameter('id');
  return (
    <Show query={useQuery(DashboardHostDocument, { id }, { live: 'prometheus' })} rows={6}>
      {({ host }) => (host ? <Host id={id} host={host} /> : <Missing what="host" />)}
    </Show>
  );
}

export function ContainerPage() {
  const id = useParameter('id');
  return (
    <Show query={useQuery(DashboardContainerDocument, { id }, { live: 'docker' })} rows={6}>
      {({ container }) => (container ? <Container id={id} container={container} /> : <Missing what="container" />)}
    </Show>
  );
}
