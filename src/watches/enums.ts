export const ALERT_KINDS = {
  FIRED: 'The condition became true, and held for as long as was asked.',
  SPREAD: 'It already held, and now holds of something more, such as a second service.',
  CLEARED: 'It no longer holds.',
  UNJUDGEABLE: 'It can no longer be judged, so silence means nothing.',
  JUDGEABLE: 'It can be judged again, and stands as it did before.',
  ANSWERED: 'The time of a scheduled question came, and this is its answer.',
} as const;
export type AlertKind = keyof typeof ALERT_KINDS;

export const WATCH_STATUSES = {
  CLEAR: 'The condition does not hold.',
  HOLDING: 'It holds, but not yet for long enough.',
  FIRING: 'It holds.',
  UNKNOWN: 'It cannot be judged at the moment.',
  PAUSED: 'It is not being judged.',
} as const;

export const DELIVERY_STATUSES = {
  PENDING: 'It is gathering alerts, or waiting for another try.',
  SENT: 'The channel accepted it.',
  SKIPPED: 'It only added members to an incident that the channel had been told of.',
  FAILED: 'It was given up; `lastError` says why.',
} as const;
export type DeliveryStatus = keyof typeof DELIVERY_STATUSES;
