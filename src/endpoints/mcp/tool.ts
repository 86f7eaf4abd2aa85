import type * as z from 'zod';
import type { Query, Run } from '../../gateway/graph.ts';

/** An MCP tool: a flat schema, and a mapping onto GraphQL operations. */
export interface Tool<Input = unknown> {
  name: string;
  /** Its description, or undefined to leave it unlisted. */
  describe(run: Run): Promise<string | undefined> | string | undefined;
  /** Every property needs a plain `type`: Home Assistant drops all tools if it cannot convert one. */
  input: z.ZodType<Input>;
  /** Reshapes arguments that models get wrong, before they are checked. */
  repairInput?(input: Record<string, unknown>): unknown;
  readOnly: boolean;
  /** Also returns the text as `structuredContent.result`, as Mnemolis does. */
  structured?: boolean;
  call(input: Input, run: Run, query: Query): Promise<string>;
}

/** Tools that a client asks for together, with `?tools=NAME`. */
export interface ToolSet {
  tools: Tool[];
  /** Added to the server's instructions. */
  instructions?: string;
  prompts?: Array<{ name: string; description: string; text: string }>;
}

export const defineTool = <Input>(tool: Tool<Input>): Tool => tool;
