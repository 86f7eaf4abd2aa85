import { defineModule } from '../platform/module.ts';

export const adversarial = defineModule({ name: 'adversarial', start: () => undefined });
