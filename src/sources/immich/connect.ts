import type { Platform } from '../../platform/module.ts';
import type { WithAddress } from '../shared/define-collection.ts';
import { Immich } from './client.ts';

export const connect = ({ address, key }: WithAddress<{ key: string }>, { http, clock }: Platform) =>
  new Immich(http, clock, address, key);

export { immichAnswers as answer } from './answers.ts';
