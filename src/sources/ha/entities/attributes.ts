import { type HomeEntity, isWithheld } from '../model.ts';

/** States also hold camera tokens and people's coordinates, so only these attributes are kept. */
export const KEPT_ATTRIBUTES = new Set(
  `restored battery battery_level brightness current_position current_temperature temperature target_temp_high
  target_temp_low temperature_unit current_humidity humidity hvac_action percentage media_title media_artist
  media_series_title app_name source volume_level is_volume_muted preset_mode fan_mode fan_speed event_type
  installed_version latest_version skipped_version in_progress source_type state_class`.split(/\s+/),
);

export interface Attribute {
  name: string;
  value: string | number | boolean;
}

/** A player's title is sometimes the address of its stream, which can hold a token. */
const isAddress = (value: Attribute['value']) => /\w:\/\/|[?&][\w-]+=/.test(String(value));

/** The attributes from Home Assistant that are on the allow-list, without those that we derived. */
export const shownAttributes = (entity: HomeEntity): Attribute[] =>
  Object.entries(isWithheld(entity) ? {} : entity.attributes)
    .filter(([name, value]) => KEPT_ATTRIBUTES.has(name) && !isAddress(value))
    .map(([name, value]) => ({ name, value }));
