import type { Platform } from '../../platform/module.ts';
import type { WithAddress } from '../shared/define-collection.ts';
import type { Login } from './authorization.ts';
import { Calibre } from './client.ts';

export const connect = (
  { address, login, library }: WithAddress<{ login?: Login; library?: string }>,
  { http, clock }: Platform,
) => new Calibre(http, clock, address, login, library);

export { calibreAnswers as answer } from './answers.ts';
