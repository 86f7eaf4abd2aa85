/** How people ask to be told. It may open a watch, before one of `WHEN_WORDS`, or close it. */
export const TELL_WORDS = `please, (please|) (tell|alert|notify|warn|ping|text|remind) (me|us), (please|) let (me|us) know, (please|) (alert|notify|watch),
  (please|) send (me|us|) (a|an) (notification|alert|message|text|email|warning|reminder|ping|push)`;

export const WHEN_WORDS = 'when, whenever, if, once, as soon as';

/** Units that are too short to be trusted anywhere but after the number of a hold. */
export const SHORT_TIME_UNITS = { seconds: 's, second', minutes: 'm', days: 'd', weeks: 'wk, wks' };

export const UNBROKEN_WORDS = 'straight, in a row, or more, or longer';

export const VAGUE_LENGTHS =
  'for (a while|too long|ages|long|a long time|a bit|some time|a few|several|the last|the past)';
