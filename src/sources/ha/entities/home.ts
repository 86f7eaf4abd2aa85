import { type Clock, MINUTE } from '../../../platform/clock.ts';
import type { Coordinates, Locale } from '../../../platform/locale.ts';
import { type Layout, NO_NAMES, type Placement } from '../connection/registries.ts';
import type { State } from '../connection/wire.ts';
import { type Floor, type HomeEntity, hasReading, isText, type Room } from '../model.ts';
import { hasBattery } from './roles.ts';

const UNPLACED: Placement = {
  aliases: NO_NAMES,
  labels: NO_NAMES,
  roomId: null,
  deviceId: null,
  deviceName: null,
  background: false,
  diagnostic: false,
  exposed: false,
};

/** Field by field: spreading is several times slower, and makes a larger object. */
function toEntity(given: State, placement = UNPLACED): HomeEntity {
  const [domain = '', objectId = ''] = given.id.split('.');
  // People keep codes and passwords in text entities, so only those that Assist may read are read here.
  const isPrivate = isText({ domain }) && !placement.exposed && hasReading(given);
  const state = isPrivate ? { ...given, state: 'hidden', attributes: { unexposed: true } } : given;
  return {
    id: state.id,
    name: state.name ?? objectId.replaceAll('_', ' '),
    domain,
    deviceClass: state.deviceClass,
    state: state.state,
    value: /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(state.state) ? Number(state.state) : null,
    unit: state.unit,
    attributes: state.attributes,
    changedAt: state.changedAt,
    updatedAt: state.updatedAt,
    aliases: placement.aliases,
    labels: placement.labels,
    roomId: placement.roomId,
    deviceId: placement.deviceId,
    deviceName: placement.deviceName,
    background: placement.background,
    diagnostic: placement.diagnostic,
  };
}

/** The fields that the indexes of names, kinds and devices depend on. */
const identityOf = (entity: HomeEntity) =>
  `${entity.name}|${entity.deviceClass}|${entity.unit}|${hasBattery(entity)}|${!entity.attributes.members}`;

function fileUnder(groups: Map<string, string[]>, keys: Iterable<string>, id: string): void {
  for (const key of keys) {
    const ids = groups.get(key);
    if (ids) ids.push(id);
    else groups.set(key, [id]);
  }
}

/** Entity ids under each key that `keysOf` gives. */
export function groupIds(entities: Iterable<HomeEntity>, keysOf: (entity: HomeEntity) => Iterable<string>) {
  const groups = new Map<string, string[]>();
  for (const entity of entities) fileUnder(groups, keysOf(entity), entity.id);
  return groups;
}

const roomsById = (home: Home) => new Map<string | null, Room>(home.rooms.map((room) => [room.id, room]));
const idsByRoom = (home: Home) => groupIds(home.entities.values(), ({ roomId }) => (roomId ? [roomId] : []));

/** The house as one session knows it. Entities are replaced, never changed in place. */
export class Home {
  readonly entities = new Map<string, HomeEntity>();
  /** The unit of readings that carry none, such as a thermostat's. */
  temperatureUnit: string | null = null;
  version = '';
  currency: string | null = null;
  /** Home Assistant's time zone, which may differ from the one used in answers. */
  zone?: string;
  location?: Coordinates;
  /** Rises when a name, a room or the set of entities changes, and not with states. */
  private namesRevision = 0;
  private readonly derivations = new Map<unknown, { revision: number; value: unknown }>();
  /** The oldest change of all, which is when Home Assistant started. */
  private startedAt = Number.POSITIVE_INFINITY;
  private readonly returnedAt = new Map<string, number>();
  /** The real states of hidden text entities, in case one is exposed later. */
  private readonly texts = new Map<string, State>();
  private layout: Layout = { floors: [], rooms: [], placements: new Map(), ours: new Set() };

  constructor(
    readonly lowBatteryPercent: number,
    readonly clock: Clock,
    readonly locale: Pick<Locale, 'zone'>,
  ) {}

  get rooms(): Room[] {
    return this.layout.rooms;
  }

  get floors(): Floor[] {
    return this.layout.floors;
  }

  room(id: string | null): Room | undefined {
    return this.derived(roomsById).get(id);
  }

  /** The entities with these ids, as they are now. */
  all(ids: Iterable<string>): HomeEntity[] {
    const found: HomeEntity[] = [];
    for (const id of ids) {
      const entity = this.entities.get(id);
      if (entity) found.push(entity);
    }
    return found;
  }

  /** Stands in for an entity that has been removed. */
  gone(id: string, name: string): HomeEntity {
    return toEntity({
      id,
      name,
      deviceClass: null,
      unit: null,
      state: 'unavailable',
      attributes: {},
      changedAt: 0,
      updatedAt: 0,
    });
  }

  /** False if the time of its last change may only be that of a restart, or of becoming available again. */
  changedByItself({ id, changedAt }: HomeEntity): boolean {
    return changedAt - this.startedAt > 2 * MINUTE && this.returnedAt.get(id) !== changedAt;
  }

  inRoom(roomId: string): HomeEntity[] {
    return this.all(this.derived(idsByRoom).get(roomId) ?? []);
  }

  /** Caches `derive` until the names change. Its result must not hold any entity's state. */
  derived<T>(derive: (home: Home) => T): T {
    if (this.derivations.get(derive)?.revision !== this.namesRevision)
      this.derivations.set(derive, { revision: this.namesRevision, value: derive(this) });
    return this.derivations.get(derive)?.value as T;
  }

  setLayout(layout: Layout): void {
    this.layout = layout;
    this.namesRevision++;
    for (const [id, entity] of this.entities)
      if (this.isOurs(entity)) this.remove(id);
      else this.entities.set(id, toEntity(this.texts.get(id) ?? entity, layout.placements.get(id)));
  }

  /**
   * Whether an entity comes from our own integration. Those repeat our answers, so reading them back would be circular.
   */
  private isOurs({ id, attributes: { ours: isMarked, members } }: State): boolean {
    const { ours } = this.layout;
    if (isMarked || ours.has(id)) return true;
    return typeof members === 'string' && members.split(',').every((member) => ours.has(member));
  }

  setState(state: State): void {
    if (this.isOurs(state)) return void this.remove(state.id);
    const entity = toEntity(state, this.layout.placements.get(state.id));
    const before = this.entities.get(state.id);
    if (!before || identityOf(before) !== identityOf(entity)) this.namesRevision++;
    this.startedAt = Math.min(this.startedAt, state.changedAt);
    if (before && !hasReading(before)) this.returnedAt.set(state.id, state.changedAt);
    if (isText(entity)) this.texts.set(state.id, state);
    this.entities.set(state.id, entity);
  }

  remove(id: string): void {
    this.returnedAt.delete(id);
    this.texts.delete(id);
    if (this.entities.delete(id)) this.namesRevision++;
  }
}
