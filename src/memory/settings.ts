import { setting } from '../platform/config/setting.ts';
import { embedderSettings } from '../platform/llm/embedder.ts';

export const memorySettings = {
  MEMORY_ARCHIVE_AFTER_DAYS: setting.number(
    'Archive episodes and logs that are unpinned, never used and this old. Unset, none is.',
    undefined,
    { min: 1 },
  ),
  MEMORY_JUDGE_SUPERSEDES: setting.flag(
    'Let the LLM supersede a fact by a newer one with the same subject and predicate, when it is at least 0.8 sure. Otherwise it only contests.',
    false,
  ),
  MEMORY_PROPOSALS: setting.flag('Let the LLM propose facts from episodes, and better namespaces, for review.', false),
  ...embedderSettings,
};
