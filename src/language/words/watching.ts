/** How people ask to be alerted. These may end a request, or open it before one of `WHEN_WORDS`. */
export const TELL_WORDS = `please, (please|) (tell|alert|notify|warn|ping|text|remind) (me|us), (please|) let (me|us) know, (please|) (alert|notify|watch),
  (please|) send (me|us|) (a|an) (notification|alert|message|text|email|warning|reminder|ping|push|heads up),
  (please|) (message|email|buzz|nudge|inform|wake) (me|us) (up|), (give me a|) (heads up|shout), say, (i|we) (want|need|would like) to (know|be told|be notified|be alerted|be warned),
  (can|could|would|will) you (please|) (tell|alert|notify|warn|ping|text|message) (me|us), (can|could|would|will) you (please|) let (me|us) know,
  (i|we) (want|need|would like) (a|an) (notification|alert|warning|message), warn,
  (please|only|just|) (nag|bother|bug|pester|poke|page|prod|warn|tell|alert|notify|ping|text|message|wake|buzz) (me|us), (only|just) let (me|us) know,
  (please|) (give|drop|shoot|flash) (me|us) (a|an) (warning|alert|nudge|ping|buzz|shout|heads up|line|note|message|text|notification),
  (please|) (raise|sound) (a|an|the) (alert|alarm|warning), (yell|shout|holler|scream) (at me|), (flag|report) it, keep (me|us) (posted|informed),
  (i|we) (want|need|would like) to (hear|hear about it|know about it|get an alert|get a notification), make sure (i|we) know,
  hit (me|us) up, do not let (me|us) forget, (please|) (create|add|make|set|set up) (a|an) (alert|watch|notification|warning) (for|)`;

export const WHEN_WORDS =
  'when, whenever, if, only (if|when), (if|when) ever, once, as soon as, the (moment|minute|second), (any|every|each) time, anytime, in case';

/** Units that are too short to be trusted anywhere but after the number of a hold. */
export const SHORT_TIME_UNITS = { seconds: 's, second', minutes: 'm', days: 'd', weeks: 'wk, wks' };

export const UNBROKEN_WORDS = 'straight, in a row, or more, or longer';

export const VAGUE_LENGTHS =
  'for (a while|too long|ages|long|a long time|a bit|some time|a few|several|the last|the past)';

export const ONSET_WORDS = `opens, unlocks, closes, locks, starts, (is|are|gets|get) opened, (gets|get) (unlocked|turned on|switched on),
  (turns|turn|switches|comes|come|is turned|is switched) on, (turns|is turned|is switched) off, leaves, (gets|is being) disarmed`;

export const ENDING_EVENTS =
  'rings, is (rung|pressed), finishes, is (done|finished), arrives, (gets|comes) (back|) home';

export const STORY_WORDS = 'story|stories|articles?|headlines?|news|feeds?|posts?|items?';

/** What people call the items of each collection. The first is the one used in answers. */
export const COLLECTED: Record<string, string[]> = {
  jellyfin: ['film or series', 'movie', 'film', 'serie', 'show'],
  paperless: ['document', 'doc', 'scan'],
  immich: ['album'],
  navidrome: ['album', 'music'],
  calibre: ['book', 'ebook'],
  mealie: ['recipe'],
};

const AWAY = '(?:away(?: from home)?|out(?: of the house)?|gone|not (?:at )?home|on (?:holiday|vacation))';
const WE = "(?:we(?: are|['’]?re)(?: all| both)?|i(?: am|['’]?m))";

export const PRESENCES: Array<[RegExp, string]> = [
  [new RegExp(`\\b${WE} ${AWAY}(?= and | or |$)`, 'i'), 'nobody is home'],
  [
    /\b(?:(?:we|i) (?:all |both )?(?:leave|have left|go out)|the last person leaves|every(?:one|body) leaves)(?: home| the house)?(?= and | or |$)/i,
    'nobody is home',
  ],
  [/\b(?:we(?: are|['’]?re)) (?:at )?home\b/i, 'anyone is home'],
];

/** Wordings that occur in watch requests but not in questions. */
export const PLAINER_CONDITIONS: Array<[RegExp, string]> = [
  [/^some(?:one|body) (?:rings|presses|is at) (the .*bell)$/i, '$1 rings'],
  [/^(.*bell) (?:is|gets) (?:pressed|pushed|rung)\b/i, '$1 rings'],
  [/ (?:breaks|breaks down|conks out)$/i, ' is broken'],
  [/\bhousehold (?=power|energy|electricity)/i, ''],
  [
    /^((?:the|my) (?:(?!is |are )[\w'’]+ )+?(\w+)) or ((?:the|my) (?:[\w'’]+ )+?\2) ((?:is|goes|gets|drops|falls|rises) .+)$/i,
    '$1 $4 or $3 $4',
  ],
  [/^some(?:one|body) (opens|unlocks) (.+)$/i, '$2 $1'],
  [/^(?:i|we) (?:leave|left) ((?:the|an?|any|my) .+ (?:open|on|unlocked|running))$/i, '$1'],
  [/^(?:i|we) (?:forget|forgot) to (?:close|shut) (.+)$/i, '$1 is open'],
  [/^(?:i|we) (?:forget|forgot) to (lock|arm) (.+)$/i, '$2 is not $1ed'],
  [
    /\b(finishes|is done|is finished|has finished) (?:cleaning|washing|drying|running|printing|mowing|(?:its|a|the) (?:cycle|load|run|wash))$/i,
    'finishes',
  ],
  [/\b(?:stops|finishes|is done) (running|playing|charging|heating|cooling|recording)$/i, 'is not $1'],
  [/\bstarts to (rain|snow)\b/i, 'starts $1ing'],
  [/\b(?:keeps (?:going down|failing|dropping out)|is flapping|flaps)$/i, 'is down 3 times in an hour'],
  [/\b(?:recovers|comes back)$/i, 'is online'],
  [/\bruns (low|out) (on|of) (?=(?:disk )?space|memory|ram)/i, 'is running $1 $2 '],
  [/ at (?:once|the same time)$/i, ''],
  [/(?<!thing |thing new |item )\b(is|are|gets?) added to (?=.*shopping list$)/i, 'is on '],
  [/ leaves (?!home\b|the house\b)((?:the )?\w+)$/i, ' is not at $1'],
  [/ (?:arrives at|gets to) (?!\d|home\b)((?:the )?[a-z]+)$/i, ' is at $1'],
  // An alert on a difference should also fire for a greater one.
  [/\b(is|gets) (\d\S*(?: degrees?)? (?:warmer|hotter|colder|cooler|higher|lower) than)/i, 'is at least $2'],
  [
    /^(.+?) (?:is|goes|gets|rises|drops|falls) ((?:above|over|below|under) .+?) or (?:\w+s )?((?:above|over|below|under) .+)$/i,
    '$1 is $2 or $1 is $3',
  ],
  [
    /^(.+?) (?:is|goes|gets) (?:outside|out of)(?: of| the range)* (-?[\d.]+) ?(?:to|-|–) ?(-?[\d.]+)(.*)$/i,
    '$1 is below $2$4 or $1 is above $3$4',
  ],
  [/\bgets to (?=[1-9])(?<!(?:batter\w+(?: level)?|free space) gets to )/i, 'reaches '],
  // Only a setting is left as it was.
  [/\b(thermostat)(?:['’]s| is| has been| gets)? (?:still|left) (?=(?:above|over|below|under) \d)/i, '$1 is set '],
  // A figure may pass a limit without ever standing on it.
  [/\b(?:drops|falls|dips|sinks|(?:gets|goes|is) down) (?:down )?to (?=-?\d|zero|freezing)/i, 'is at most '],
  [
    /\b(batter(?:y|ies)(?: level)?|free space) (?:hits|reaches|gets to|is at) (?=\d\d?\b(?<![5-9]\d))/i,
    '$1 is at most ',
  ],
  [/\b(?:hits|reaches|gets to) (?=zero|freezing|0\b(?!\.))/i, 'is at most '],
  [/\b(?:rises|climbs|(?:gets|goes) up) to (?=\d)/i, 'is at least '],
  [
    /^(?:the |my )?(?:last |latest )?(.*backup) is (?:older than (.+)|(?:more than|over) (.+) old)$/i,
    'the $1 has not run for $2$3',
  ],
  [/^(.*backup) (?:did not|didn['’]t) (?:run|happen|complete|finish|succeed|work) last night$/i, '$1 fails'],
  [/^(?:i|we) miss (.*backup)$/i, '$1 fails'],
  [/^(?:some|any)(?:one|body) (?:adds|puts) (?!(?:some|any)thing|an item)(.+) (?:to|on) (.+ list)$/i, '$1 is on $2'],
  [/^(.*backup) (?:(?:is )?missed|is overdue|is late|misses a run)$/i, '$1 fails'],
  [/^(.+) (?:reboots|(?:is|gets|has) rebooted)$/i, '$1 has been up for under 10 minutes'],
  [
    /^(.*\b(?:cert|certificate)s?\b.*) (?:has|have) (?:less than|fewer than|under) (.+) (?:left|remaining|to go)$/i,
    '$1 expires within $2',
  ],
  [
    /^(.*\b(?:cert|certificate)s?\b.*) (?:expires?|will expire|is (?:going|about|due) to expire) (?:with)?in (?:the next |less than |under )?(.+)$/i,
    '$1 expires within $2',
  ],
];

/** Makes a sentence of a claim about the weather, such as "rain tomorrow". */
export const FORECAST_SHOWS = 'the forecast shows ';
