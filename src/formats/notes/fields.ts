// Helpers for reading JSON of unknown shape.

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const textOf = (value: unknown) =>
  typeof value === 'object' || value === undefined ? undefined : String(value);

export const first = (fields: Fields, ...names: string[]) =>
  names.map((name) => fields[name]).find((value) => value !== undefined && value !== null && value !== '');

/** Programs spell one field as createdAt, created_at and Created At. */
export const plainName = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');
