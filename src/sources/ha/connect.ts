import type { ModuleContext } from '../../platform/module.ts';
import { houseAnswers } from './answers.ts';
import { HomeAssistant, type HomeAssistantOptions } from './connection/client.ts';
import { withPlans } from './plans/index.ts';

export function connect(options: HomeAssistantOptions, context: ModuleContext<unknown>) {
  const client = new HomeAssistant(options, context);
  context.onStop(() => client.close());
  // A command answers once, so it must know the house's time zone and units by then.
  if (!context.serving) context.warmUp(client.home().catch(() => {}));
  return client;
}

export const answer = (client: HomeAssistant, context: ModuleContext<unknown>) =>
  withPlans(houseAnswers(client, context), client, context);
