import type { Platform } from '../../platform/module.ts';
import type { WithAddress } from '../shared/define-collection.ts';
import { Grocy } from './client.ts';

export const connect = ({ address, key }: WithAddress<{ key: string }>, { http }: Platform) =>
  new Grocy(http, address, key);

export { grocyAnswers as answer } from './answers.ts';
