import { z } from 'zod';
import { lenientList, orNull } from '../../platform/schemas.ts';

/** States also hold camera tokens and people's coordinates, so only these attributes are kept. */
const KEPT_ATTRIBUTES =
  `friendly_name device_class unit_of_measurement state_class restored battery battery_level brightness
  current_position current_temperature temperature target_temp_high target_temp_low temperature_unit current_humidity humidity
  hvac_action preset_mode fan_mode percentage volume_level media_title media_artist media_series_title app_name event_type
  installed_version latest_version`.split(/\s+/);

const name = orNull(z.string());
const instant = z.string().transform(Date.parse).pipe(z.number());
/** A null stands for the entity's own name. */
const aliases = z
  .array(z.string().nullable())
  .catch([])
  .transform((all) => all.filter((alias) => alias !== null));

export const stateSchema = z
  .object({
    entity_id: z.string(),
    state: z.string(),
    attributes: z.record(z.string(), z.unknown()).catch({}),
    last_changed: instant,
    last_updated: instant.optional(),
  })
  .transform((raw) => {
    const attributes: Record<string, string | number | boolean> = {};
    for (const key of KEPT_ATTRIBUTES) {
      const value = raw.attributes[key];
      if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') attributes[key] = value;
    }
    // A group mirrors its members, so counting it would count them twice.
    if (Array.isArray(raw.attributes.entity_id)) attributes.members = raw.attributes.entity_id.join();
    const state = raw.attributes.mode === 'password' ? 'hidden' : raw.state;
    return {
      id: raw.entity_id,
      state,
      attributes,
      changedAt: raw.last_changed,
      updatedAt: raw.last_updated ?? raw.last_changed,
    };
  });
export type State = z.infer<typeof stateSchema>;

export const statesSchema = lenientList(stateSchema);

export const stateChangeSchema = z.object({ data: z.object({ entity_id: z.string(), new_state: z.unknown() }) });

export const configSchema = z.object({
  state: z.string().nullish(),
  version: z.string().catch(''),
  unit_system: z.object({ temperature: z.string() }).optional(),
});

export const floorsSchema = lenientList(
  z.object({ floor_id: z.string(), name: z.string(), aliases, level: orNull(z.number()) }),
);

export const areasSchema = lenientList(
  z.object({
    area_id: z.string(),
    name: z.string(),
    aliases,
    floor_id: name,
    temperature_entity_id: name,
    humidity_entity_id: name,
  }),
);

export const devicesSchema = lenientList(
  z.object({ id: z.string(), area_id: name, name, name_by_user: name, parent_device_id: name }),
);

export const entriesSchema = lenientList(
  z.object({
    entity_id: z.string(),
    device_id: name,
    area_id: name,
    entity_category: name,
    hidden_by: name,
    disabled_by: name,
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
