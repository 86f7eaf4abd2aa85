import { setting } from '../platform/config/setting.ts';
import { liveStateSetting } from '../sources/cache-setting.ts';

const HOURS = { min: 0, max: 23 };

export const changeSettings = {
  CHANGES_RETENTION_DAYS: setting.number('How long changes and alerts are kept.', 90, { min: 0.00001, max: 36_500 }),
  MORNING_START_HOUR: setting.integer('The hour that "since this morning" goes back to.', 6, HOURS),
  WORK_START_HOUR: setting.integer('The hour that "while I was at work" goes back to.', 9, HOURS),
  SNAPSHOT_STALE_GRACE_MULTIPLIER: setting.number('A snapshot job is stale after this many of its intervals.', 3, {
    min: 1,
  }),
  CACHE_TTL_CHANGES_SECONDS: liveStateSetting,
};
