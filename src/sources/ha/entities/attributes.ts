import { KEPT_ATTRIBUTES } from '../connection/wire.ts';
import { type HomeEntity, isWithheld } from '../model.ts';

export interface Attribute {
  name: string;
  value: string | number | boolean;
}

/** A player's title is sometimes the address of its stream, which can hold a token. */
const isAddress = (value: Attribute['value']) => /\w:\/\/|[?&][\w-]+=/.test(String(value));

/** Those that Home Assistant gave and the allow-list admits, without what we derived ourselves. */
export const shownAttributes = (entity: HomeEntity): Attribute[] =>
  Object.entries(isWithheld(entity) ? {} : entity.attributes)
    .filter(([name, value]) => KEPT_ATTRIBUTES.has(name) && !isAddress(value))
    .map(([name, value]) => ({ name, value }));
