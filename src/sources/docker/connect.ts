import type { ModuleContext } from '../../platform/module.ts';
import type { EngineAddress } from './addresses.ts';
import { Engines } from './engines.ts';

export function connect(addresses: EngineAddress[], context: ModuleContext<unknown>) {
  const engines = new Engines(addresses, context);
  context.onStop(() => engines.close());
  return engines;
}

export { containerAnswers as answer } from './answers.ts';
