import { LosslessNumber } from 'lossless-json';

// biome-ignore lint/suspicious/noExplicitAny: a description is foreign JSON, and is checked where it is used
export type Json = Record<string, any>;

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);
