import type { Platform } from '../../platform/module.ts';
import type { WithAddress } from '../shared/define-collection.ts';
import { Navidrome } from './client.ts';

export const connect = (
  { address, username, password }: WithAddress<{ username: string; password: string }>,
  { http }: Platform,
) => new Navidrome(http, address, username, password);

export { navidromeAnswers as answer } from './answers.ts';
