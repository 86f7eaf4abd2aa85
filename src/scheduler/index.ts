import { defineModule } from '../platform/module.ts';
import { Scheduler } from './scheduler.ts';

export const scheduler = defineModule({
  name: 'scheduler',
  start(context) {
    const service = context.storage.openOrSetAside(
      'scheduler',
      (keptAs) => context.log.warn(`The record of job runs was damaged, and is kept as ${keptAs}.`),
      (database) => new Scheduler(database, context),
    );
    context.onStop(() => service.stop());
    return service;
  },
});
