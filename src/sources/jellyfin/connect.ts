import type { Platform } from '../../platform/module.ts';
import type { WithAddress } from '../shared/define-collection.ts';
import { Jellyfin } from './client.ts';

export const connect = (
  { address, key, user }: WithAddress<{ key: string; user?: string }>,
  { http, clock }: Platform,
) => new Jellyfin(http, clock, address, key, user);

export { jellyfinAnswers as answer } from './answers.ts';
