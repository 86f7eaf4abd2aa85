import { sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** How far each import has got, so that repeating one adds nothing. */
export const importMarks = sqliteTable('import_marks', {
  name: text('name').primaryKey(),
  value: text('value').notNull(),
});
