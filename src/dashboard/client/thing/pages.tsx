import {
  DashboardDeviceDocument,
  DashboardDeviceHistoryDocument,
  type DashboardDeviceQuery,
  DashboardRoomDocument,
  type DashboardRoomQuery,
  DashboardServiceDocument,
  DashboardServiceHistoryDocument,
  type DashboardServiceQuery,
} from '../../../generated/operations.ts';
import { capitalised, epoch, inWords, lasted, plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { SERVICE_LOOKS } from '../now/services.tsx';
import { amend } from '../route.ts';
import { Choices } from '../ui/controls.tsx';
import { OutLink } from '../ui/link.tsx';
import { Panel, Show } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { Frame, Missing } from './frame.tsx';
import { ThingLink } from './link.tsx';
import { History, Linked, useParameter } from './parts.tsx';

export { ContainerPage, HostPage } from './machines.tsx';

const OF_DEVICE = { document: DashboardDeviceHistoryDocument, source: 'ha' };
const OF_SERVICE = { document: DashboardServiceHistoryDocument, source: 'uptime' };
/** A room with no climate readings shows this many of its devices. */
const MOST_CHARTED = 3;

function Device({ id, device }: { id: string; device: NonNullable<DashboardDeviceQuery['homeEntity']> }) {
  const { name, display, available, value, changedAt, url, measures, room, attributes } = device;
  // A sensor's first figure is its state.
  const others = value === null ? measures : measures.slice(1);
  const asked = useParameter('measure');
  const measure = others.includes(asked) ? asked : '';
  const options = ['', ...others].map((each) => [each, each ? inWords(each) : 'State'] as const);
  const state = capitalised(display);
  const status = available ? <p class="strong">{state}</p> : <Status tone="warn">{state}</Status>;
  const facts = (
    <>
      {room && (
        <span>
          <ThingLink to={{ __typename: 'Room', id: room.id }}>{room.name}</ThingLink>
        </span>
      )}
      <span>
        Changed <Ago at={changedAt} />
      </span>
      <span>
        <OutLink url={url}>Open in Home Assistant ↗</OutLink>
      </span>
    </>
  );
  const present = attributes.length > 0 && (
    <Panel title="Details">
      <dl class="rows">
        {attributes.map(({ name, value }) => (
          <div key={name} class="line spread">
            <dt class="muted">{inWords(name)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
  const charts = (
    <>
      {others.length > 0 && (
        <Choices label="What to show" options={options} value={measure} onChange={(measure) => amend({ measure })} />
      )}
      <History {...OF_DEVICE} id={id} measure={measure || undefined} name={measure ? inWords(measure) : name} />
    </>
  );
  return <Frame type="HomeEntity" thing={device} {...{ id, status, facts, present, charts }} />;
}

function Room({ id, room }: { id: string; room: NonNullable<DashboardRoomQuery['room']> }) {
  const { floor, temperature, humidity, entities } = room;
  const contents = entities.map((entity) => ({ ...entity, __typename: 'HomeEntity' }));
  const changes = entities.flatMap(({ changes }) => changes.nodes).sort((a, b) => epoch(b.at) - epoch(a.at));
  const facts = (
    <>
      {floor && <span>{floor.name}</span>}
      {temperature && <span>{temperature.display}</span>}
      {humidity && <span>{humidity.display} humidity</span>}
    </>
  );
  const present = (
    <Panel title="Devices">
      {contents.length === 0 && <p class="muted">Nothing is in it.</p>}
      <ul class="rows">
        {contents.map((thing) => (
          <Linked key={thing.id} thing={thing}>
            {capitalised(thing.display)}
          </Linked>
        ))}
      </ul>
    </Panel>
  );
  const climate = Object.entries({ temperature, humidity }).flatMap(([measure, reading]) =>
    reading ? { id: reading.entity.id, measure, name: inWords(measure) } : [],
  );
  const charted = climate.length > 0 ? climate : entities.slice(0, MOST_CHARTED).map(({ id, name }) => ({ id, name }));
  const charts =
    charted.length > 0 && charted.map((each) => <History key={each.id + each.name} {...OF_DEVICE} {...each} />);
  const thing = { ...room, changes: { nodes: changes.slice(0, 10) } };
  return <Frame type="Room" {...{ id, thing, facts, present, charts, contents }} />;
}

function Service({ id, service }: { id: string; service: NonNullable<DashboardServiceQuery['monitor']> }) {
  const { kind, since, reason, url, tags, certificateDaysLeft: days, group } = service;
  const [tone, icon] = SERVICE_LOOKS[service.status];
  const status = (
    <Status tone={tone} icon={icon}>
      {inWords(service.status)} {since && <Ago at={since} worded={lasted} />}
    </Status>
  );
  const facts = (
    <>
      {reason && <span>{reason}</span>}
      {group && (
        <span>
          <ThingLink to={{ __typename: 'Monitor', id: group.id }}>{group.name}</ThingLink>
        </span>
      )}
      {tags.length > 0 && <span>{tags.join(', ')}</span>}
      {days !== null && <span>{days < 0 ? 'Certificate expired' : `Certificate: ${plural(days, 'day')} left`}</span>}
      {url && (
        <span>
          <OutLink url={url}>Open ↗</OutLink>
        </span>
      )}
    </>
  );
  const charts = (
    <>
      <History {...OF_SERVICE} id={id} name="Status" />
      {kind !== 'push' && kind !== 'group' && (
        <History {...OF_SERVICE} id={id} measure="response" name="Response time" />
      )}
    </>
  );
  return <Frame type="Monitor" thing={service} {...{ id, status, facts, charts }} />;
}

export function DevicePage() {
  const id = useParameter('id');
  return (
    <Show query={useQuery(DashboardDeviceDocument, { id }, { live: 'ha' })} rows={6}>
      {({ homeEntity }) => (homeEntity ? <Device id={id} device={homeEntity} /> : <Missing what="device" />)}
    </Show>
  );
}

export function RoomPage() {
  const id = useParameter('id');
  return (
    <Show query={useQuery(DashboardRoomDocument, { id }, { live: 'ha' })} rows={6}>
      {({ room }) => (room ? <Room id={id} room={room} /> : <Missing what="room" />)}
    </Show>
  );
}

export function ServicePage() {
  const id = useParameter('id');
  return (
    <Show query={useQuery(DashboardServiceDocument, { id }, { live: 'uptime' })} rows={6}>
      {({ monitor }) => (monitor ? <Service id={id} service={monitor} /> : <Missing what="service" />)}
    </Show>
  );
}
