import type { ComponentChildren } from 'preact';
import {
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
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { DependsOn } from './dependencies.tsx';
import { type NamedThing, ThingLink } from './link.tsx';
import { Changes, Heading, History, HistoryPanel, Missing, Notes, useParameter, WatchesOn } from './parts.tsx';

const OF_HOST = { document: DashboardHostHistoryDocument, source: 'prometheus' };
const OF_DISK = { document: DashboardDiskHistoryDocument, source: 'prometheus' };
const MEASURES: Record<string, string> = { cpu: 'CPU', memory: 'Memory', load: 'Load', temperature: 'Temperature' };

const Linked = ({ thing, children }: { thing: NamedThing; children: ComponentChildren }) => (
  <li class="line spread">
    <ThingLink to={thing}>{thing.name}</ThingLink>
    <span class="muted">{children}</span>
  </li>
);

function Host({ id, host }: { id: string; host: NonNullable<DashboardHostQuery['host']> }) {
  const { name, state, summary, addresses, bootedAt, measures, disks, arrays, containers, changes, memories } = host;
  const options = [...measures.map((each) => [each, MEASURES[each] ?? each] as const), ['space', 'Disks'] as const];
  const asked = useParameter('measure');
  const measure = options.some(([each]) => each === asked) ? asked : 'cpu';
  return (
    <>
      <Heading name={name}>
        <Status tone={HOST_LOOKS[state][0]}>{capitalised(summary)}</Status>
        <Meta>
          {addresses.length > 0 && <span>{addresses.join(', ')}</span>}
          {bootedAt && (
            <span>
              Booted <Ago at={bootedAt} />
            </span>
          )}
        </Meta>
      </Heading>
      <div class="split">
        <div class="column">
          <HistoryPanel>
            <History {...OF_HOST} id={id} name="Status" />
            <Choices
              label="What to show"
              options={options}
              value={measure}
              onChange={(measure) => amend({ measure })}
            />
            {measure === 'space' ? (
              disks.map((disk) => <History key={disk.id} {...OF_DISK} id={disk.id} measure="space" name={disk.name} />)
            ) : (
              <History {...OF_HOST} id={id} measure={measure} name={MEASURES[measure] ?? measure} />
            )}
          </HistoryPanel>
          <Changes changes={changes.nodes} />
        </div>
        <div class="column">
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
                    {inWords(container.status)}
                  </Linked>
                ))}
              </ul>
            </Panel>
          )}
          <Notes memories={memories} />
          <DependsOn type="Host" id={id} />
          <WatchesOn things={[{ __typename: 'Host', id }]} />
        </div>
      </div>
    </>
  );
}

function Container({ id, container }: { id: string; container: NonNullable<DashboardContainerQuery['container']> }) {
  const { name, state, since, reason, engine, image, project, restarts, changes, memories } = container;
  const [tone, icon] = CONTAINER_LOOKS[state];
  const links = Object.entries({
    'Its host': container.host ? [container.host] : [],
    'Checks it': container.monitors ?? [],
    'Needed by it': container.dependsOn,
  }).flatMap(([role, things]) => things.map((thing) => ({ role, thing })));
  return (
    <>
      <Heading name={name}>
        <Status tone={tone} icon={icon}>
          {inWords(state)} {since && <Ago at={since} worded={lasted} />}
        </Status>
        <Meta>
          {reason && <span>{capitalised(reason)}</span>}
          <span>{image}</span>
          <span>{project ? `${project} on ${engine}` : `on ${engine}`}</span>
          {restarts > 0 && <span>{plural(restarts, 'restart')}</span>}
        </Meta>
      </Heading>
      <div class="split">
        <div class="column">
          <HistoryPanel>
            <History document={DashboardContainerHistoryDocument} source="docker" id={id} name="Status" />
          </HistoryPanel>
          <Changes changes={changes.nodes} />
        </div>
        <div class="column">
          {links.length > 0 && (
            <Panel title="Linked">
              <ul class="rows">
                {links.map(({ role, thing }) => (
                  <Linked key={role + thing.id} thing={thing}>
                    {role}
                  </Linked>
                ))}
              </ul>
            </Panel>
          )}
          <Notes memories={memories} />
          <DependsOn type="Container" id={id} />
          <WatchesOn things={[{ __typename: 'Container', id }]} />
        </div>
      </div>
    </>
  );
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
