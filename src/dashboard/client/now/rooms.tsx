import { Droplets, House, Lightbulb } from 'lucide';
import { DashboardRoomsDocument, type DashboardRoomsQuery } from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';
import { ThingLink } from '../thing/link.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Panel, Show } from '../ui/panel.tsx';
import { Empty } from '../ui/status.tsx';

type Room = NonNullable<DashboardRoomsQuery['rooms']>[number];

// Rooms are ordered by their sensors and not their lights, so that tiles keep their places.
const readingsIn = ({ temperature, humidity }: Room) => Number(!!temperature) + Number(!!humidity);

const RoomTile = ({ id, name, floor, temperature, humidity, lightsOn }: Room) => (
  <li class="card room">
    <div class="line">
      <p class="title">
        <ThingLink to={{ __typename: 'Room', id }}>{name}</ThingLink>
      </p>
      {temperature && <p class="degrees">{temperature.display}</p>}
    </div>
    <ul class="readings">
      {lightsOn > 0 && (
        <li class="lit">
          <Icon of={Lightbulb} label="Lights" />
          {lightsOn} on
        </li>
      )}
      {humidity && (
        <li>
          <Icon of={Droplets} label="Humidity" />
          {humidity.display}
        </li>
      )}
      {!humidity && lightsOn === 0 && floor && <li>{floor.name}</li>}
    </ul>
  </li>
);

function Grid({ rooms }: { rooms: Room[] }) {
  const [shown, more] = useFirst(
    [...rooms].sort((a, b) => readingsIn(b) - readingsIn(a)),
    12,
  );
  if (rooms.length === 0)
    return (
      <Empty icon={House} title="No rooms">
        Put your devices into areas in Home Assistant, and they appear here.
      </Empty>
    );
  return (
    <>
      <ul class="rooms">
        {shown.map((room) => (
          <RoomTile key={room.id} {...room} />
        ))}
      </ul>
      {more}
    </>
  );
}

export const Rooms = () => (
  <Panel title="Rooms" bare>
    <Show query={useQuery(DashboardRoomsDocument, {}, { live: 'ha', reloadOnActivityOf: 'ha' })}>
      {({ rooms }) => <Grid rooms={rooms ?? []} />}
    </Show>
  </Panel>
);
