import { fold } from '../../platform/text/words.ts';

export const holds = (text: string, part: string | null | undefined) => fold(text).includes(fold(part ?? ''));

export const distinct = (names: Array<string | undefined>) => [...new Set(names.flatMap((name) => name ?? []))];

/** A name's id in a list, counted from 1. */
export const numbered = (names: string[]) => names.map((name, index) => ({ id: index + 1, name }));

export const uuidOf = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

export const iso = (at: number) => new Date(at).toISOString();

export const windowOf = <T>(all: T[], offset: unknown, size: unknown) =>
  all.slice(Number(offset), Number(offset) + Number(size));
