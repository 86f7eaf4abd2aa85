import { defineModule } from '../platform/module.ts';

export const changes = defineModule({ name: 'changes', start: () => undefined });
