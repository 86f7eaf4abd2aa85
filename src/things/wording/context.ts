import type { Finding } from '../finding.ts';
import type { Inventory } from '../inventory.ts';
import type { Item } from '../thing.ts';
import { namesOf, sentenceOn } from './phrases.ts';

export interface WordingContext {
  inventory: Inventory;
  now: number;
  zone: string;
}

/** The sentences that answer a clause, the most important first, and the things to list below them. */
export interface Said {
  sentences: string[];
  items: Item[];
}

export type FindingOf<Type extends Finding['type']> = Extract<Finding, { type: Type }>;

/** Names whatever has no reading, so that it is never taken for fine. */
export function silenceOf(items: Item[], { clause }: Finding, now: number): string[] {
  if (items.length === 0) return [];
  return [
    items.length <= 2 ? sentenceOn(items, clause, now) : `Nothing certain is known of ${namesOf(items, clause)}.`,
  ];
}
