import { eq } from 'drizzle-orm';
import type { Database } from '../platform/storage/storage.ts';
import { importMarks } from './tables.ts';

export class ImportMarks {
  constructor(private readonly database: Database) {}

  get(name: string): string | undefined {
    return this.database.select().from(importMarks).where(eq(importMarks.name, name)).get()?.value;
  }

  set(name: string, value: string): void {
    this.database
      .insert(importMarks)
      .values({ name, value })
      .onConflictDoUpdate({ target: importMarks.name, set: { value } })
      .run();
  }
}
