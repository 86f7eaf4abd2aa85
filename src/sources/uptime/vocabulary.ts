import type { Term } from '../contract.ts';
import type { MonitorFeed } from './model.ts';

/** The names of monitors and groups: the same array until one of them changes. */
export function serviceVocabulary(feed: MonitorFeed): () => Term[] {
  let terms: Term[] = [];
  let mayHaveChanged = true;
  let isListening = false;
  return () => {
    if (!isListening)
      feed.onChange((id) => {
        mayHaveChanged ||= id === undefined;
      });
    isListening = true;
    if (!mayHaveChanged) return terms;
    mayHaveChanged = false;
    const current = feed.known().map(({ id, name, isGroup }) => ({
      phrase: name,
      kind: isGroup ? 'group' : 'monitor',
      subject: { type: 'Monitor', id },
    }));
    if (JSON.stringify(current) !== JSON.stringify(terms)) terms = current;
    return terms;
  };
}
