import { KEPT_ATTRIBUTES } from '../connection/wire.ts';
import { type HomeEntity, isWithheld } from '../model.ts';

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
