import type * as z from 'zod';
import { validated } from '../../../platform/network/backend.ts';
import type { Floor, HomeEntity, Room } from '../model.ts';
import { inSlices } from './slices.ts';
import { HOME_ASSISTANT, type HomeAssistantSocket } from './socket.ts';
import {
  aliasesSchema,
  areasSchema,
  devicesSchema,
  entriesSchema,
  floorsSchema,
  labelsSchema,
  listSchema,
} from './wire.ts';

export type Placement = Pick<
  HomeEntity,
  'aliases' | 'labels' | 'roomId' | 'deviceId' | 'deviceName' | 'background' | 'diagnostic'
> & { exposed: boolean };

export interface Layout {
  floors: Floor[];
  rooms: Room[];
  /** By entity id. Entities without a unique id have none. */
  placements: Map<string, Placement>;
  /** The entities of our own integration. */
  ours: Set<string>;
}

export const REGISTRY_EVENTS = ['area', 'floor', 'label', 'device', 'entity'].map((kind) => `${kind}_registry_updated`);

export const NO_NAMES: string[] = [];

async function loadList<T>(channel: HomeAssistantSocket, type: string, schema: z.ZodType<T[]>): Promise<T[]> {
  const all: T[] = [];
  for await (const slice of inSlices(await channel.call({ type }, listSchema)))
    all.push(...validated(HOME_ASSISTANT, schema, slice));
  return all;
}

/** Floors, rooms and where each entity is. None of these calls needs an admin's token. */
export async function loadLayout(channel: HomeAssistantSocket): Promise<Layout> {
  const [floors = [], labels = [], areas, devices, entries] = await Promise.all([
    channel.callIfOffered({ type: 'config/floor_registry/list' }, floorsSchema),
    channel.callIfOffered({ type: 'config/label_registry/list' }, labelsSchema),
    channel.call({ type: 'config/area_registry/list' }, areasSchema),
    loadList(channel, 'config/device_registry/list', devicesSchema),
    loadList(channel, 'config/entity_registry/list', entriesSchema),
  ]);
  const deviceById = new Map(devices.map((device) => [device.id, device]));
  const labelsByArea = new Map(areas.map((area) => [area.area_id, area.labels]));
  const placements = new Map<string, Placement>();
  for await (const slice of inSlices(entries.filter((entry) => !entry.disabled_by))) {
    // Aliases come only with an entity's whole entry, and all of those at once would be megabytes.
    const command = { type: 'config/entity_registry/get_entries', entity_ids: slice.map((entry) => entry.entity_id) };
    const details = await channel.callIfOffered(command, aliasesSchema);
    for (const entry of slice) {
      const device = deviceById.get(entry.device_id ?? '');
      const aliases = details?.[entry.entity_id]?.aliases;
      const roomId =
        entry.area_id ?? device?.area_id ?? deviceById.get(device?.parent_device_id ?? '')?.area_id ?? null;
      const own = [...entry.labels, ...(device?.labels ?? []), ...(labelsByArea.get(roomId ?? '') ?? [])];
      placements.set(entry.entity_id, {
        aliases: aliases?.length ? aliases : NO_NAMES,
        labels:
          own.length > 0 ? labels.flatMap(({ label_id, name }) => (own.includes(label_id) ? name : [])) : NO_NAMES,
        roomId,
        deviceId: device?.id ?? entry.device_id,
        deviceName: device?.name_by_user ?? device?.name ?? null,
        background: entry.hidden_by !== null || entry.entity_category !== null,
        diagnostic: entry.entity_category !== null,
        exposed: entry.options?.conversation?.should_expose === true,
      });
    }
  }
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
    placements,
    ours: new Set(entries.flatMap(({ entity_id, platform }) => (platform === 'hearthgraph' ? entity_id : []))),
  };
}
