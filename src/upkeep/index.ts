import { defineModule } from '../platform/module.ts';

export const upkeep = defineModule({ name: 'upkeep', start: () => undefined });
