import type { Channel } from './channel.ts';
import type { Floor, HomeEntity, Room } from './model.ts';
import { aliasesSchema, areasSchema, devicesSchema, entriesSchema, floorsSchema } from './wire.ts';

export type Placement = Pick<
  HomeEntity,
  'aliases' | 'roomId' | 'deviceId' | 'deviceName' | 'background' | 'diagnostic'
>;

export interface Layout {
  floors: Floor[];
  rooms: Room[];
  /** By entity id. Entities without a unique id have none. */
  placements: Map<string, Placement>;
}

export const REGISTRY_EVENTS = ['area', 'floor', 'device', 'entity'].map((kind) => `${kind}_registry_updated`);

/** Floors, rooms and where each entity is. None of these calls needs an admin's token. */
export async function loadLayout(channel: Channel): Promise<Layout> {
  const [floors = [], areas, devices, entries] = await Promise.all([
    channel.callIfOffered({ type: 'config/floor_registry/list' }, floorsSchema),
    channel.call({ type: 'config/area_registry/list' }, areasSchema),
    channel.call({ type: 'config/device_registry/list' }, devicesSchema),
    channel.call({ type: 'config/entity_registry/list' }, entriesSchema),
  ]);
  const enabled = entries.filter((entry) => !entry.disabled_by);
  const entity_ids = enabled.map((entry) => entry.entity_id);
  const details = await channel.callIfOffered(
    { type: 'config/entity_registry/get_entries', entity_ids },
    aliasesSchema,
  );
  const deviceById = new Map(devices.map((device) => [device.id, device]));
  const placementOf = (entry: (typeof entries)[number]): Placement => {
    const device = deviceById.get(entry.device_id ?? '');
    return {
      aliases: details?.[entry.entity_id]?.aliases ?? [],
      roomId: entry.area_id ?? device?.area_id ?? deviceById.get(device?.parent_device_id ?? '')?.area_id ?? null,
      deviceId: entry.device_id,
      deviceName: device?.name_by_user ?? device?.name ?? null,
      background: entry.hidden_by !== null || entry.entity_category !== null,
      diagnostic: entry.entity_category !== null,
    };
  };
  return {
    floors: floors.map(({ floor_id, ...floor }) => ({ id: floor_id, ...floor })),
    rooms: areas.map((area) => ({
      id: area.area_id,
      name: area.name,
      aliases: area.aliases,
      floorId: area.floor_id,
      temperatureEntityId: area.temperature_entity_id,
      humidityEntityId: area.humidity_entity_id,
    })),
    placements: new Map(enabled.map((entry) => [entry.entity_id, placementOf(entry)])),
  };
}
