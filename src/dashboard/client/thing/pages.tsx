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
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { DependsOn } from './dependencies.tsx';
import { ThingLink } from './link.tsx';
import { Changes, Heading, History, HistoryPanel, Missing, Notes, useParameter, WatchesOn } from './parts.tsx';

export { ContainerPage, HostPage } from './machines.tsx';

const OF_DEVICE = { document: DashboardDeviceHistoryDocument, source: 'ha' };
const OF_SERVICE = { document: DashboardServiceHistoryDocument, source: 'uptime' };
/** A room with no climate readings shows this many of its devices. */
const MOST_CHARTED = 3;

function Device({ id, device }: { id: string; device: NonNullable<DashboardDeviceQuery['homeEntity']> }) {
  const { name, display, available, value, changedAt, url, measures, room, attributes, changes, memories } = device;
  // A sensor's first figure is its state.
  const others = value === null ? measures : measures.slice(1);
  const asked = useParameter('measure');
  const measure = others.includes(asked) ? asked : '';
  const options = ['', ...others].map((each) => [each, each ? inWords(each) : 'State'] as const);
  return (
    <>
      <Heading name={name}>
        {available ? <p class="strong">{capitalised(display)}</p> : <Status tone="warn">{capitalised(display)}</Status>}
        <Meta>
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
        </Meta>
      </Heading>
      <div class="split">
        <div class="column">
          <HistoryPanel>
            {others.length > 0 && (
              <Choices
                label="What to show"
                options={options}
                value={measure}
                onChange={(measure) => amend({ measure })}
              />
            )}
            <History {...OF_DEVICE} id={id} measure={measure || undefined} name={measure ? inWords(measure) : name} />
          </HistoryPanel>
          <Changes changes={changes.nodes} />
        </div>
        <div class="column">
          {attributes.length > 0 && (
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
          )}
          <Notes memories={memories} />
          <DependsOn type="HomeEntity" id={id} />
          <WatchesOn things={[{ __typename: 'HomeEntity', id }]} />
        </div>
      </div>
    </>
  );
}

function Room({ id, room }: { id: string; room: NonNullable<DashboardRoomQuery['room']> }) {
  const { name, floor, temperature, humidity, entities, memories } = room;
  const things = entities.map((entity) => ({ ...entity, __typename: 'HomeEntity' }));
  const changes = entities.flatMap(({ changes }) => changes.nodes).sort((a, b) => epoch(b.at) - epoch(a.at));
  return (
    <>
      <Heading name={name}>
        <Meta>
          {floor && <span>{floor.name}</span>}
          {temperature && <span>{temperature.display}</span>}
          {humidity && <span>{humidity.display} humidity</span>}
        </Meta>
      </Heading>
      <div class="split">
        <div class="column">
          {entities.length > 0 && (
            <HistoryPanel>
              {Object.entries({ temperature, humidity }).map(
                ([measure, reading]) =>
                  reading && (
                    <History
                      key={measure}
                      {...OF_DEVICE}
                      id={reading.entity.id}
                      measure={measure}
                      name={inWords(measure)}
                    />
                  ),
              )}
              {!temperature &&
                !humidity &&
                entities
                  .slice(0, MOST_CHARTED)
                  .map(({ id, name }) => <History key={id} {...OF_DEVICE} id={id} name={name} />)}
            </HistoryPanel>
          )}
          <Changes changes={changes.slice(0, 10)} />
        </div>
        <div class="column">
          <Panel title="Devices">
            {things.length === 0 && <p class="muted">Nothing is in it.</p>}
            <ul class="rows">
              {things.map((thing) => (
                <li key={thing.id} class="line spread">
                  <p class="title">
                    <ThingLink to={thing}>{thing.name}</ThingLink>
                  </p>
                  <p class="muted">{thing.display}</p>
                </li>
              ))}
            </ul>
          </Panel>
          <Notes memories={memories} />
          <WatchesOn things={[{ __typename: 'Room', id }, ...things]} />
        </div>
      </div>
    </>
  );
}

function Service({ id, service }: { id: string; service: NonNullable<DashboardServiceQuery['monitor']> }) {
  const { name, kind, status, since, reason, url, tags, certificateDaysLeft: days, group, changes, memories } = service;
  const [tone, icon] = SERVICE_LOOKS[status];
  return (
    <>
      <Heading name={name}>
        <Status tone={tone} icon={icon}>
          {inWords(status)} {since && <Ago at={since} worded={lasted} />}
        </Status>
        <Meta>
          {reason && <span>{reason}</span>}
          {group && (
            <span>
              <ThingLink to={{ __typename: 'Monitor', id: group.id }}>{group.name}</ThingLink>
            </span>
          )}
          {tags.length > 0 && <span>{tags.join(', ')}</span>}
          {days !== null && (
            <span>{days < 0 ? 'Certificate expired' : `Certificate: ${plural(days, 'day')} left`}</span>
          )}
          {url && (
            <span>
              <OutLink url={url}>Open ↗</OutLink>
            </span>
          )}
        </Meta>
      </Heading>
      <div class="split">
        <div class="column">
          <HistoryPanel>
            <History {...OF_SERVICE} id={id} name="Status" />
            {kind !== 'push' && kind !== 'group' && (
              <History {...OF_SERVICE} id={id} measure="response" name="Response time" />
            )}
          </HistoryPanel>
          <Changes changes={changes.nodes} />
        </div>
        <div class="column">
          <Notes memories={memories} />
          <DependsOn type="Monitor" id={id} />
          <WatchesOn things={[{ __typename: 'Monitor', id }]} />
        </div>
      </div>
    </>
  );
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
