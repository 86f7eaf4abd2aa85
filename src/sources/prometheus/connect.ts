import type { ModuleContext } from '../../platform/module.ts';
import { type Access, PrometheusClient } from './client.ts';
import { Machines } from './machines.ts';

export function connect(options: Access, { http, clock, onStop }: ModuleContext<unknown>) {
  const machines = new Machines(new PrometheusClient(http, options), clock);
  onStop(() => machines.close());
  return machines;
}

export { machineAnswers as answer } from './answers.ts';
