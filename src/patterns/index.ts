import { defineModule } from '../platform/module.ts';

export const patterns = defineModule({ name: 'patterns', start: () => undefined });
