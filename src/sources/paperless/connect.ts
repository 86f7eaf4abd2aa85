import type { Platform } from '../../platform/module.ts';
import type { WithAddress } from '../shared/define-collection.ts';
import { Paperless } from './client.ts';

export const connect = ({ address, token }: WithAddress<{ token: string }>, { http, clock }: Platform) =>
  new Paperless(http, clock, address, token);

export { paperlessAnswers as answer } from './answers.ts';
