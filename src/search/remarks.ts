import type { Caller } from '../platform/caller.ts';
import { troubledIn } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Section } from './model.ts';

const MOST_REMARKS = 3;

/** Adds the household's notes about things in trouble. They depend on the caller, so this comes after the cache. */
export function withRemarks(section: Section, sources: SourceSet, caller: Caller): Section {
  if (!section.results.some(({ troubled }) => troubled)) return section;
  const troubled = troubledIn(section.results);
  const remarks = sources
    .list()
    .flatMap(({ connection }) => connection?.remarks?.(troubled, caller) ?? [])
    .slice(0, MOST_REMARKS);
  if (remarks.length === 0) return section;
  const lines = remarks.map(({ title, snippet }) => `- ${snippet || title}`);
  return {
    ...section,
    text: `${section.text}\n\n**From your notes:**\n${lines.join('\n')}`,
    results: [...section.results, ...remarks],
  };
}
