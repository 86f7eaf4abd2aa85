import { estimateTokens, withinBudget } from '../../platform/text/search-budget.ts';
import type { Kind } from '../enums.ts';
import { isOnRequest } from '../guard/guard.ts';
import { isLive, type Memory } from '../model.ts';
import { countWaiting } from '../review/review.ts';
import type { Store } from '../store/store.ts';
import { canSee, type Viewer } from '../store/viewer.ts';
import { excerptOf } from './excerpt.ts';
import type { Entry, MetadataCache } from './metadata-cache.ts';

/** Token budgets for each part. With the surrounding text, the total stays under 500. */
const SHARES = { pinned: 260, namespaces: 70, skills: 80 };
const MOST_LISTED = 200;

export interface Brief {
  count: number;
  namespaces: Array<{ name: string; count: number }>;
  pinned: Memory[];
  skills: Memory[];
  awaitingReview: number;
  text: string;
}

function fitted(lines: string[], total: number, budget: number, separator: string): string {
  const kept = withinBudget(lines, budget, (line) => estimateTokens(line + separator));
  return [...kept, ...(total > kept.length ? [`and ${total - kept.length} more`] : [])].join(separator);
}

const short = (text: string, tokens: number) => excerptOf(text, new Set(), tokens);

/** What an assistant should know at the start of a conversation. */
export const brief = (store: Store, metadata: MetadataCache, viewer: Viewer): Promise<Brief> =>
  metadata.read(() => {
    const now = store.clock.now();
    const live = metadata.entries
      .filter((entry): entry is Entry => !!entry && canSee(viewer, entry) && isLive(entry, now))
      .reverse();
    const counts = new Map<string, number>();
    for (const { namespace } of live) counts.set(namespace, (counts.get(namespace) ?? 0) + 1);
    const namespaces = [...counts].map(([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
    const load = (entries: Entry[]) => entries.slice(0, MOST_LISTED).flatMap(({ seq }) => store.bySeq(seq) ?? []);
    const [allPinned, allSkills] = [
      live.filter((entry) => entry.pinned),
      live.filter(({ kind }) => kind === ('SKILL' satisfies Kind)),
    ];
    const [pinned, skills] = [load(allPinned), load(allSkills)];
    const awaitingReview = countWaiting(store, viewer);
    // The brief is sent unasked, so it leaves out door codes and flagged memories.
    const pinnedLines = pinned
      .filter((memory) => !isOnRequest(memory))
      .map(({ id, text, state }) => `- ${id}${state === 'CONTESTED' ? ' (contested)' : ''}: ${short(text, 45)}`);
    const skillLines = skills
      .filter(({ warning }) => !warning)
      .map(({ id, name }) => `${short(name ?? '', 15)} (${id})`);
    const namespaceLines = namespaces.map(({ name, count }) => `${short(name, 32)} (${count})`);
    const lines = [
      live.length === 0
        ? 'Memory is empty.'
        : `Namespaces: ${fitted(namespaceLines, namespaces.length, SHARES.namespaces, ', ')}`,
      pinnedLines.length > 0 && `Pinned:\n${fitted(pinnedLines, allPinned.length, SHARES.pinned, '\n')}`,
      skillLines.length > 0 && `Skills: ${fitted(skillLines, allSkills.length, SHARES.skills, ', ')}`,
      awaitingReview > 0 && `Awaiting review: ${awaitingReview}`,
    ];
    return {
      count: live.length,
      namespaces: namespaces.slice(0, MOST_LISTED),
      pinned,
      skills,
      awaitingReview,
      text: lines.filter(Boolean).join('\n'),
    };
  });
