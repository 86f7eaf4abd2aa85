import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { type UserError, userErrorType } from '../../platform/graph/user-errors.ts';

/** A mutation's payload type with its `userErrors`. Add the other fields with `builder.objectFields`. */
export function payloadType<Shape>(kit: SubgraphKit, name: string, description: string) {
  const ref = kit.builder.objectRef<Shape & { userErrors: UserError[] }>(name);
  ref.implement({
    description,
    fields: (t) => ({
      userErrors: t.field({
        type: [userErrorType(kit)],
        description: 'Why nothing was changed.',
        resolve: ({ userErrors }) => userErrors,
      }),
    }),
  });
  return ref;
}
