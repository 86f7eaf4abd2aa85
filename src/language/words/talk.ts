/** What may be said before a follow-up, and changes nothing in it. */
export const NODS =
  'ok, okay, oh, ah, right, alright, great, good, cool, nice, thanks, thank you, hmm, um, uh, so, well, wait, really, yes, yeah, ugh, argh, er, erm, umm, hm, huh, wow, yikes, damn, oh no, oh dear, oh god, hang on, hold on, seriously, still, phew, cheers, perfect, got it, i see, weird, odd, strange, interesting, hey';

/** Openings that tie what follows to the last question. */
export const LEADS = `and, but, or, also, plus, (what|how) (about|bout), what of, howabout, whatabout, (the|) same (question|thing|) (for|with|but), now for, (no|sorry|no sorry|actually) (i meant|i mean|), i (mean|meant|said), oops, whoops, my bad, make that, (i was|i am) asking about, just, only`;

export const TAILS = 'too, as well, also, then, please, instead, though, again, exactly, roughly, by the way';

/** Questions that are nothing but their question word. */
export const BARE_QUESTIONS = {
  since: `since when, since what time, (for|) how long (for|now|already|), (for|) how long (has|have|) (it|that|they|he|she|this) been (like that|that way|like this|so|the case|going on|) (for|now|),
    when did (that|this|it) (happen|start|change|begin), how long ago (was that|), from when, as of when`,
  when: 'when, (at|) what time (was that|was it|), when (was|is) (that|it)',
  why: 'why, why (not|so), why is that, how come, what (happened|caused it|caused that|is the cause|went wrong), any idea why, do you know why',
  which: `which, (which|what) (one|ones) (is it|is that|are they|are those|are|), which (is it|are they|are those|of them), what are they, (list|name|show) them, show me (them|)`,
  others: `which (one|ones|) (is|are) not, (which are|) the (other|others|rest|other one|other ones), which (one|ones) not, (who|what) (is|are) not, who not,
    where (is|are) (the others|the rest|everyone else|everybody else), (everyone|everybody) else`,
  playing: 'what is (on|playing)',
  else: '(who|what|anyone|anybody) else, any (others|more), which others, is (that|it) the only one',
  everywhere:
    '(in|for|across|) the (whole|entire) (house|home|flat|place), overall, everywhere, anywhere (else|in the house|)',
  difference:
    'by how (much|many degrees), by (a lot|much), what is the difference, how big is the (difference|gap), how much (by|warmer|colder|cooler|hotter|higher|lower|more|less)',
  who: 'who, who (is it|is that|are they)',
  count: 'how many, how many (of them|are there|is that|in total|altogether)',
  times: 'how many times, how often',
  where: 'where, whereabouts',
  web: '(search|try|ask) (the web|online|the internet), google (it|that)',
  amount: 'how (low|high|much|far)',
  again:
    'now, right now, currently, at the moment, still, again, (check|try) again, are you sure, is (it|that) still (so|the case|true|)',
  more: '(tell me|) more, tell me more about (it|that|him|her|them), go on, (more|) details',
};

/** Short ways to ask about the thing that was just spoken of. */
export const SHORTENED = {
  'what is it playing': `(on|playing|paused on|watching) what, (who|what) (is|) (it|that|this) by, who by, by (who|whom), who (sings|is singing) (it|that|this),
    (what|which) (song|track|artist|album|show|channel|film|movie) (is it|is that|), who is the (artist|singer|band)`,
  'what is it set to': '(set|) to what, set (at|on) what, (what is|) the (target|setpoint|set point) (temperature|)',
  'how much power is it using': 'how many (watts|kilowatts), (using|drawing) how much',
  'what is the volume of it': '(what is|) (the|) volume',
  'what is the battery of it': '(what is|how is) the battery (level|at|like|)',
};

export type BareQuestion = keyof typeof BARE_QUESTIONS;

/** Beside these words, "it" refers to nothing: "is it raining", "how long does it take to boil an egg". */
export const EMPTY_IT = `rain, raining, rainy, snow, snowing, sunny, windy, cloudy, foggy, stormy, frosty, hail, drizzle, (get|be) dark, dark (out|outside|yet), outside, outdoors, like out,
  it mean (when|if|to), it all (good|ok|okay|fine), how is it going, it like to, what (time|day|date|year|month|week) is it, it (take|takes|cost|costs) to, it (true|possible|safe|ok|okay|bad|normal|worth|better|legal|time|necessary) (to|that|for|if)`;

/** After "and", these change the subject altogether. */
export const OWN_TOPICS = 'weather, forecast, news, headlines, calendar, agenda, shopping list, to do list, briefing';

export const ORDINALS = ['first, former, 1st', 'second, 2nd', 'third, 3rd', 'fourth, 4th'];
export const LAST_ONE = 'last, latter';
export const EVERY_ONE = 'both, all, either, any, each';

export const YES = `(yes|yeah|yep|yup|y|sure|ok|okay|correct|confirm|confirmed|right|absolutely|) (please|) (do|do it|do that|go ahead|save it|add it|set it up|that is right|sounds good|) (please|thanks|thank you|)`;
export const NO = `(no|nope|nah|n|) (do not|cancel|cancel that|never mind|forget it|stop|leave it|) (thanks|thank you|)`;

export const REMEMBER =
  '(please|can you|could you|) (please|) (remember|note|note down|make a note|keep in mind|do not forget)';

export const BRIEFING = `(give me|read me|tell me|show me|send me|what is|i want|i would like|can i have|can i get|time for|) (the|my|a|our|today|) (morning|daily|evening|) (briefing|brief|digest),
  (give me|read me|what is|) (the|my|a|) (morning|daily) (report|update|summary|rundown), brief me, start my day,
  (what|anything|is there anything) (do|should|) (i|we) (need to|have to|should|) know (about|) (for|) (today|this morning)`;
export const BRIEFING_ASIDES =
  'good morning, hey, hi, ok, okay, please, hearthgraph, can you, could you, for today, today, for this morning, this morning';
