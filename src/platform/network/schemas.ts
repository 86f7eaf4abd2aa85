import * as z from 'zod';

/** A list in which one malformed item spoils nothing else. A list of nothing but malformed items is refused. */
export function lenientList<T>(item: z.ZodType<T>) {
  return z.array(z.unknown()).transform((values, context) => {
    const items = values.flatMap((value) => {
      const parsed = item.safeParse(value);
      return parsed.success ? [parsed.data] : [];
    });
    if (values.length > 0 && items.length === 0) context.addIssue({ code: 'custom', message: 'No item is readable' });
    return items;
  });
}

/** A field that may be absent or null, read as null. */
export const orNull = <T>(schema: z.ZodType<T>) => schema.nullish().transform((value) => value ?? null);
