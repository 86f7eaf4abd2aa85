import type { ToolSet } from './tool.ts';

export const memoryTools: ToolSet = { tools: [] };
