import type { Platform } from '../../platform/module.ts';
import type { WithAddress } from '../shared/define-collection.ts';
import { Mealie } from './client.ts';

export const connect = ({ address, token }: WithAddress<{ token: string }>, { http, clock }: Platform) =>
  new Mealie(http, clock, address, token);

export { mealieAnswers as answer } from './answers.ts';
