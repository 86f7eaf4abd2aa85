import { defineModule } from '../module.ts';

export const llm = defineModule({ name: 'llm', start: () => undefined });
