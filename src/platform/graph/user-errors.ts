import { Problem } from '../problem.ts';
import type { SubgraphKit } from './kit.ts';

/** An expected mistake in a mutation's input. The message names the cause and the fix. */
export interface UserError {
  message: string;
  field?: string;
}

export const userErrorType = (kit: SubgraphKit) =>
  kit.once('UserError', () =>
    kit.builder.objectRef<UserError>('UserError').implement({
      description: 'Why a mutation was refused.',
      extensions: { shareable: true },
      fields: (t) => ({
        message: t.exposeString('message', { description: 'The cause, and what to do about it.' }),
        field: t.exposeString('field', {
          nullable: true,
          description: 'The input at fault, if it is one in particular.',
        }),
      }),
    }),
  );

/** Runs a mutation, turning a BAD_INPUT problem into `userErrors` beside the `refused` payload. */
export async function withUserErrors<Payload extends object>(
  refused: NoInfer<Payload>,
  mutate: () => Payload | Promise<Payload>,
): Promise<Payload & { userErrors: UserError[] }> {
  try {
    return { ...(await mutate()), userErrors: [] };
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'BAD_INPUT') throw error;
    return { ...refused, userErrors: [{ message: error.text }] };
  }
}
