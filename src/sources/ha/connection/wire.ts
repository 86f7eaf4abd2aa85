import * as z from 'zod';
import { lenientList, orNull } from '../../../platform/network/schemas.ts';
import { KEPT_ATTRIBUTES } from '../entities/attributes.ts';
import type { HomeEntity } from '../model.ts';

/** Our integration marks its states with this, since a new entity's state arrives before its registry entry. */
const OUR_ATTRIBUTION = 'Reported by Hearthgraph';

const name = orNull(z.string());
const labels = z.array(z.string()).catch([]);
/** A null stands for the entity's own name. */
const aliases = z
  .array(z.string().nullable())
  .catch([])
  .transform((all) => all.filter((alias) => alias !== null));

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isPlain = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
const textOrNull = (value: unknown) => (typeof value === 'string' && value ? value : null);

export type State = Pick<
  HomeEntity,
  'id' | 'deviceClass' | 'unit' | 'state' | 'attributes' | 'changedAt' | 'updatedAt'
> & {
  name: string | null;
};

/**
 * Parsed by hand for speed, since it runs for every push. An unreadable state with an id is kept as unknown, because a
 * lock that was left out would pass for locked.
 */
export function readState(raw: unknown, now: number): State | undefined {
  if (!isRecord(raw) || typeof raw.entity_id !== 'string') return undefined;
  const given = isRecord(raw.attributes) ? raw.attributes : {};
  const attributes: State['attributes'] = {};
  for (const key in given) {
    const value = KEPT_ATTRIBUTES.has(key) ? given[key] : undefined;
    if (isPlain(value)) attributes[key] = value;
  }
  // A group mirrors its members, so counting it would count them twice.
  const members = given.entity_id ?? given.group_entities;
  if (Array.isArray(members)) attributes.members = members.filter(textOrNull).join();
  // Someone in a zone that lies inside the home, such as the garden, has that zone for a state.
  if (Array.isArray(given.in_zones)) attributes.in_home = given.in_zones.includes('zone.home');
  if (Array.isArray(given.options) && given.options.some((option) => /^low$/i.test(option))) attributes.has_low = true;
  if (raw.entity_id.startsWith('humidifier.') && typeof given.mode === 'string') attributes.mode = given.mode;
  if (raw.entity_id.startsWith('calendar.'))
    for (const key of ['message', 'all_day', 'start_time', 'end_time'])
      if (isPlain(given[key])) attributes[key] = given[key];
  if (given.attribution === OUR_ATTRIBUTION) attributes.ours = true;
  const changedAt = Date.parse(textOrNull(raw.last_changed) ?? '') || now;
  return {
    id: raw.entity_id,
    name: textOrNull(given.friendly_name),
    deviceClass: textOrNull(given.device_class),
    unit: textOrNull(given.unit_of_measurement),
    state: given.mode === 'password' ? 'hidden' : (textOrNull(raw.state) ?? 'unknown'),
    attributes,
    changedAt,
    updatedAt: Date.parse(textOrNull(raw.last_updated) ?? '') || changedAt,
  };
}

export const listSchema = z.custom<unknown[]>(Array.isArray);

export const stateChangeSchema = z.object({
  data: z.object({ entity_id: z.string(), new_state: z.unknown().optional() }),
});

export const floorsSchema = lenientList(
  z.object({ floor_id: z.string(), name: z.string(), aliases, level: orNull(z.number()) }),
);

export const labelsSchema = lenientList(z.object({ label_id: z.string(), name: z.string() }));

export const areasSchema = lenientList(
  z.object({
    area_id: z.string(),
    name: z.string(),
    aliases,
    floor_id: name,
    labels,
    temperature_entity_id: name,
    humidity_entity_id: name,
  }),
);

export const devicesSchema = lenientList(
  z.object({ id: z.string(), area_id: name, name, name_by_user: name, parent_device_id: name, labels }),
);

export const entriesSchema = lenientList(
  z.object({
    entity_id: z.string(),
    platform: name,
    device_id: name,
    area_id: name,
    entity_category: name,
    hidden_by: name,
    disabled_by: name,
    labels,
    options: orNull(z.object({ conversation: z.object({ should_expose: z.boolean() }).optional() })),
  }),
);

export const aliasesSchema = z.record(z.string(), z.object({ aliases }).nullable());

export const messageSchema = z.object({
  type: z.string(),
  id: z.number().optional(),
  success: z.boolean().optional(),
  result: z.unknown().optional(),
  event: z.unknown().optional(),
  error: z.object({ code: z.coerce.string() }).optional(),
});
