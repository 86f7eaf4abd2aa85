import type { ToolSet } from './tool.ts';

export const catalogTools: ToolSet = { tools: [] };
