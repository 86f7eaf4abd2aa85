import { defineModule } from '../platform/module.ts';

export const catalog = defineModule({ name: 'catalog', start: () => undefined });
