import { defineModule } from '../platform/module.ts';

export const watches = defineModule({ name: 'watches', start: () => undefined });
