import type { ToolSet } from './tool.ts';

export const watchTools: ToolSet = { tools: [] };
