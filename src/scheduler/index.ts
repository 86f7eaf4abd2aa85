import { defineModule } from '../platform/module.ts';
import { Scheduler } from './scheduler.ts';

export const scheduler = defineModule({
  name: 'scheduler',
  start(context) {
    const service = new Scheduler(
      context.storage.open('scheduler', (keptAs) =>
        context.log.warn(`The record of job runs was damaged, and is kept as ${keptAs}.`),
      ),
      context,
    );
    context.onStop(() => service.stop());
    return service;
  },
});
