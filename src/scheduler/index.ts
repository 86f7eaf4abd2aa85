import { defineModule } from '../platform/module.ts';
import { Scheduler } from './scheduler.ts';

export const scheduler = defineModule({
  name: 'scheduler',
  start(context) {
    const service = new Scheduler(context.storage.open('scheduler'), context);
    context.onStop(() => service.stop());
    return service;
  },
});
