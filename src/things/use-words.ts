import type { Names } from '../language/tagging/names.ts';

/** A washer that is in use is running. Of a service, the same words ask something else. */
export function defineUseWords(names: Names): void {
  names.define('in use, being (used|watched), busy, users, viewers', { is: 'state', state: 'in use' });
  names.define('idle, idling', { is: 'adjective', direction: 'lower' });
}
