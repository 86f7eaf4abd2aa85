import { defineModule } from '../platform/module.ts';

export const memory = defineModule({ name: 'memory', start: () => undefined });
