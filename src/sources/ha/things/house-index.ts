import { nameWords } from '../../../language/tagging/tokens.ts';
import { ThingIndex } from '../../../things/selection/thing-index.ts';
import type { Thing } from '../../../things/thing.ts';
import { deviceKey, partsOf, repeatsMotionSensor } from '../entities/devices.ts';
import { groupIds, type Home } from '../entities/home.ts';
import { isAbstract, isBattery, isInSight, roleOf } from '../entities/roles.ts';
import type { HomeEntity, Room } from '../model.ts';
import { kindsOf, looseLabelsOf } from './kinds.ts';

const OUTDOORS =
  /\b(?:outside|outdoors?|exterior|garden|(?:back ?|front ?)?yard|patio|porch|balcony|terrace|deck|driveway|verandah?)\b/i;
export const OUTBUILDING = /\b(?:shed|barn|(?:green|glass|boat|hen|pump ?)house|polytunnel|coop|stables?)\b/i;
const ENTRANCE = /\b(?:entry(?:way)?|entrance|foyer)\b/i;
const SIDES = /\b(?:front|back|rear|side|patio|garage)\b/i;

const HEADINGS: Record<string, string> = {
  lock: 'Locks',
  door: 'Door Sensors',
  window: 'Windows',
  cover: 'Covers',
  motion: 'Motion',
  leak: 'Safety',
  smoke: 'Safety',
  alarm: 'Safety',
  light: 'Lights',
  switch: 'Switches',
  fan: 'Fans',
  climate: 'Climate',
  media_player: 'Media',
  person: 'People',
  device_tracker: 'People',
  sensor: 'Sensors',
  binary_sensor: 'Sensors',
};

function headingOf(entity: HomeEntity): string {
  if (isBattery(entity)) return 'Batteries';
  return entity.deviceClass?.startsWith('garage')
    ? 'Garage Doors'
    : (HEADINGS[roleOf(entity) ?? entity.domain] ?? 'Devices');
}

const twinsByName = (home: Home) => groupIds(home.entities.values(), ({ domain, name }) => [domain + name]);

/** A name that several things have is told apart by its room, else its device, else its id. */
export function nameOf(home: Home, entity: HomeEntity): string {
  const { name } = entity;
  const twins = home.derived(twinsByName).get(entity.domain + name) ?? [];
  if (twins.length < 2) return name;
  const ownOnly = (field: 'roomId' | 'deviceName') =>
    home.all(twins).some((twin) => twin.id !== entity.id && twin[field] === entity[field]) ? null : entity[field];
  const mark = home.room(ownOnly('roomId'))?.name ?? ownOnly('deviceName') ?? entity.id;
  return name.includes(mark) ? name : `${name} (${mark})`;
}

/** A floor also goes by "upstairs" or "downstairs", unless one is called that. */
function floorNames(home: Home, room: Room | undefined): string[] {
  const floor = home.floors.find(({ id }) => id === room?.floorId);
  if (!floor) return [];
  const levels = home.floors.flatMap(({ level, name }) =>
    level === null || level < 0 || OUTDOORS.test(name) || /basement|cellar/i.test(name) ? [] : level,
  );
  const storey =
    floor.level === null || levels.length < 2 || !levels.includes(floor.level)
      ? ''
      : floor.level === Math.min(...levels)
        ? 'downstairs'
        : 'upstairs';
  const isTaken = home.floors.some(({ name, aliases }) =>
    [name, ...aliases].some((each) => each.toLowerCase() === storey),
  );
  return [floor.name, ...floor.aliases, ...(storey && !isTaken && !OUTDOORS.test(floor.name) ? [storey] : [])];
}

/** "Sam's Room" and the guest room are bedrooms too. */
const asBedroom = ({ name }: Room) =>
  /^(?:.+['’]s?|guest|spare|kids?|master|box) room$/i.test(name) ? [name.replace(/room$/i, 'Bedroom')] : [];

/** The entities of the same device that this one duplicates: a lock's own sensor, a low flag beside a percentage. */
export function repeated(home: Home, entity: HomeEntity): string[] | undefined {
  const role = roleOf(entity);
  const isFlag = entity.domain === 'binary_sensor' && (role === 'lock' || isBattery(entity));
  if (!isFlag && !repeatsMotionSensor(home, entity) && entity.attributes.battery_level === undefined) return undefined;
  const repeats = (part: HomeEntity) =>
    role === 'lock' && isFlag
      ? part.domain === 'lock'
      : role === 'motion'
        ? roleOf(part) === role
        : isBattery(part) && part.domain === 'sensor';
  const parts = [...partsOf(home, deviceKey(entity)), ...home.all([`binary_sensor.${entity.id.split('.')[1]}`])];
  return parts.filter((part) => part.id !== entity.id && repeats(part)).map(({ id }) => id);
}

function* thingsOf(home: Home): Generator<Thing> {
  const roomsByWords = home.rooms
    .map((room) => ({ room, words: ` ${nameWords(room.name).join(' ')} ` }))
    .sort((one, other) => other.words.length - one.words.length);
  const hasFront = [...home.entities.values()].some(({ domain, name }) => domain === 'lock' && /\bfront\b/i.test(name));
  for (const entity of [...home.entities.values()]) {
    const { id, name, aliases, domain, deviceClass, deviceName, roomId } = entity;
    const [kinds, role, own] = [kindsOf(entity), roleOf(entity), ` ${nameWords(name).join(' ')} `];
    // It is also in any room that its name mentions.
    const named = domain === 'person' ? undefined : roomsByWords.find(({ words }) => own.includes(words))?.room;
    const rooms = [...new Set([home.room(roomId), named])].filter((room) => room !== undefined);
    const floors = floorNames(home, rooms[0]);
    const where = [name, ...rooms.map((room) => room.name), ...floors].join(' ');
    const isOutside = domain === 'weather' || OUTDOORS.test(where) || OUTBUILDING.test(where);
    const opens = role === 'lock' || role === 'door' || role === 'window';
    yield {
      ...{ id, kinds, type: 'HomeEntity', name: nameOf(home, entity), names: [name, ...aliases] },
      labels: [
        deviceName ?? '',
        ...entity.labels,
        deviceClass === 'garage_door'
          ? 'garage'
          : /^(?:opening|switch|enum|running|power|problem)$/.test(deviceClass ?? '')
            ? ''
            : (deviceClass ?? ''),
        isAbstract(entity) || /^(?:weather|timer|sun|siren)$/.test(domain) ? domain : '',
        role === 'lock' ? 'door' : domain === 'water_heater' ? 'hot water' : '',
        entity.unit?.endsWith('/kWh') ? 'tariff' : '',
        // Any door may lead outside.
        opens ? 'outside' : '',
        opens && !hasFront && role !== 'window' && ENTRANCE.test(rooms[0]?.name ?? '') && !SIDES.test(name)
          ? 'front'
          : '',
      ].filter(Boolean),
      looseLabels: looseLabelsOf(entity, kinds),
      places: [
        ...rooms.flatMap((room) => [...asBedroom(room), room.name, ...room.aliases]),
        ...floors,
        isOutside ? 'outside' : 'inside',
      ],
      room: rooms[0]?.name,
      device: entity.deviceId ?? undefined,
      background: isAbstract(entity) ? domain !== 'update' : !isInSight(entity),
      members: entity.attributes.members ? String(entity.attributes.members).split(',') : undefined,
      repeats: repeated(home, entity),
      heading: headingOf(entity),
    };
  }
}

export const indexHouse = (home: Home) =>
  ThingIndex.of(thingsOf(home), [
    'inside',
    'outside',
    ...[...home.floors, ...home.rooms].flatMap(({ name, aliases }) => [name, ...aliases]),
  ]);
