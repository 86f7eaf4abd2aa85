import { defineModule } from '../platform/module.ts';

export const scheduler = defineModule({ name: 'scheduler', start: () => undefined });
