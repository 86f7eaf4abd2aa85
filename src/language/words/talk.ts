/** What may be said before a follow-up, and changes nothing in it. */
export const NODS =
  'ok, okay, oh, ah, right, alright, great, good, cool, nice, thanks, thank you, hmm, um, uh, so, well, wait, really, yes, yeah, ugh, argh, er, erm, umm, hm, huh, wow, yikes, damn, oh no, oh dear, oh god, hang on, hold on, seriously, still, phew, cheers, perfect, got it, i see, weird, odd, strange, interesting, hey, blimey, crikey, gosh, jeez, geez, och, aye, ooh, oof, uh oh, whoa, brr, shoot, darn, crap, fine, sweet, lovely, brilliant, ta, gotcha, fair enough, nah, nope';

/** Openings that tie what follows to the last question. */
export const LEADS = `and, but, or, also, plus, (what|how) (about|bout), what of, howabout, whatabout, (the|) same (question|thing|) (for|with|but), now for, (no|sorry|no sorry|actually|nah|nope|no wait) (i meant|i mean|), i (mean|meant|said), oops, whoops, my bad, make that, vs, versus, compared (to|with), (i was|i am) asking about, just, only`;

/** Closings that do the same, and those that change nothing. */
export const LINKS = 'too, as well, also, instead, same (thing|question)';
export const TAILS = 'then, please, though, again, exactly, roughly, by the way, at least, anyway, in any case, mind';

/** Questions that are nothing but their question word. */
export const BARE_QUESTIONS = {
  since: `since, since when, since what time, (for|) how long (for|now|already|), (for|) how long (has|have|) (it|that|they|he|she|this) been (like that|that way|like this|so|the case|going on|) (for|now|),
    when did (that|this|it) (happen|start|change|begin), how long ago (was that|), from when, as of when,
    (has it|has that|have they|) been (on|off|open|running|going|playing|out|gone|home|there|like that|that way|) (for|) (long|a while|ages), (on|open|for) long`,
  when: 'when, (at|) what time (was that|was it|), when (was|is) (that|it)',
  why: 'why, why (not|so), why is that, how come, what (happened|caused it|caused that|is the cause|went wrong), any idea why, do you know why',
  which: `which, (which|what) (one|ones) (is it|is that|are they|are those|are|), which (is it|are they|are those|of them), what are they, (list|name|show) them, show me (them|), whose, whose (is it|is that|are they)`,
  others: `which (one|ones|) (is|are) not, (which are|all|) the (others|rest|other ones), which (one|ones) not, (who|what) (is|are) not, who not,
    where (is|are) (the others|the rest|everyone else|everybody else), (everyone|everybody) else`,
  absent: '(who is|is anyone|is anybody|anyone|anybody) (still|) (missing|absent), who are we (missing|waiting for)',
  playing: 'what is (on|playing)',
  else: 'any (others|more), which others, is (that|it) the only one',
  everywhere:
    '(in|for|across|) the (whole|entire|rest of the) (house|home|flat|place), overall, everywhere (else|), elsewhere, anywhere (else|in the house|)',
  difference:
    'by how (much|many degrees), by (a lot|much), what is the difference, how big is the (difference|gap), how much (by|warmer|colder|cooler|hotter|higher|lower|more|less)',
  who: 'who, who (is it|is that|are they)',
  count: 'how many, how many (of them|are there|is that)',
  total:
    '(how many|how much|) (is that|are there|) (in total|altogether|all together|both together|together|in all|total|all told|combined), (what is|) the total',
  'total everywhere':
    'how many (altogether|in total|) (everywhere|overall|in the (whole|entire|) house) (altogether|in total|)',
  next: `(the|) next (one|) (down|up|after that|), (what|which|who) (one|) (is|comes) (next|second|after that), after that, (the|) runner up, the one (above|below|after) that`,
  both: '(are|) both, either (of them|), both of them, all of them, all (three|3)',
  doer: `who (did|was) (that|it|this), by (who|whom), who left it (like that|that way), was (that|it) (me|us), did (i|we) do (that|it)`,
  times: 'how many times, how often',
  where: 'where, whereabouts',
  web: '(search|try|ask) (the web|online|the internet), google (it|that)',
  amount: 'how (low|high|much|far), what is (it|that) on',
  again: `now, right now, currently, at the moment, still, again, (check|try) again, (are|) you (sure|certain), is it (now|still), is (it|that) still (so|the case|true|),
    really, seriously, what, huh, pardon, come (again|), (say|repeat) that`,
  more: '(tell me|) more, tell me more about (it|that|him|her|them), go on, (more|) details',
};

/** The same of the home's things, in any order: one of the first words, with any of the second and of `GIST_GLUE`. */
export const GISTS = {
  times: ['often times', 'how many did happen happened'],
  since: [
    'since long hours minutes mins days ages',
    'how many what when time from for there here ago already like way going so far a while this did start started',
  ],
  when: ['when time', 'what at from the last did happen happened start started begin about around'],
  where: ['where whereabouts room', 'which what in at abouts'],
  count: ['many number', 'how what the of there in does make'],
  which: ['which whose names', 'what one ones would be of the their specifically'],
  amount: [
    'percent percentage level much figure reading value exact precise actual at to',
    'how what the actually sitting down up number amount give me',
  ],
  why: ['why reason cause', 'what the for so like did happen'],
} satisfies Partial<Record<BareQuestion, [string, string]>>;
export const GIST_GLUE = 'is are was were has have been it that they those them these now exactly';

/** Short ways to ask about the thing that was just spoken of. */
export const SHORTENED = {
  'what is it playing': `(on|playing|paused on|watching) what, (who|what) (is|) (it|that|this) by, who by, who (sings|is singing) (it|that|this),
    (what|which) (song|track|artist|album|show|channel|film|movie) (is it|is that|), who is the (artist|singer|band)`,
  'what is it set to': '(set|) to what, set (at|on) what, (what is|) the (target|setpoint|set point) (temperature|)',
  'how much power is it using':
    'how many (watts|kilowatts), (using|drawing|pulling) (how much|much), how much (power|electricity)',
  'is it at target':
    '(has|did|is) it (got|gotten|get|reached|reach|hit|made it|) (there|that|to that|up to that|up to temperature|temperature) (yet|)',
  'what is the volume of it': '(what is|) (the|) volume',
  'what is the battery of it':
    '(what is|how is) the battery (level|at|like|), (is it|) charged (up|yet|), (how much|) (charge|battery) left, how much (charge|battery)',
  'how long does it have left': 'how (long|much time) (is|) (left|to go|remaining), how much longer, (the|) time left',
};

export type BareQuestion = keyof typeof BARE_QUESTIONS;

/** Beside these words, "it" refers to nothing: "is it raining", "how long does it take to boil an egg". */
export const EMPTY_IT = `rain, raining, rainy, snow, snowing, sunny, windy, cloudy, foggy, stormy, frosty, hail, drizzle, (get|be) dark, dark (out|outside|yet), outside, outdoors, like out,
  it mean (when|if|to), it all (good|ok|okay|fine), how is it going, it like to, what (time|day|date|year|month|week) is it, it (take|takes|cost|costs) to, it (true|possible|safe|ok|okay|bad|normal|worth|better|legal|time|necessary) (to|that|for|if)`;

/** After "and", these change the subject altogether. */
export const OWN_TOPICS = 'weather, forecast, news, headlines, calendar, agenda, shopping list, to do list, briefing';

/** The kinds of thing that a home collects. */
export const COLLECTIONS =
  'book, books, ebooks, audiobooks, novels, comics, movie, movies, film, films, (tv|) shows, series, episodes, music, albums, songs, tracks, podcasts, photos, pictures, videos, recipes, documents';

/** What one can be in, or look into, though a home seldom lists it as a room. */
export const ENCLOSURES = 'shed barn garage pantry greenhouse workshop closet fridge freezer oven aquarium sauna';
/** What "out there" can be said of. */
export const OUT_OF_DOORS = `shed barn garage greenhouse workshop shop garden yard backyard patio porch deck balcony terrace conservatory
  pool driveway carport casita studio cabin annex annexe outside`;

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
