import { setting } from '../platform/config/setting.ts';

export const cacheSetting = (seconds: number) =>
  setting.integer("How long this source's answers are reused. 0 turns that off.", seconds, { min: 0 });

export const liveStateSetting = setting.ignored('answers come from live state and are never cached.');
