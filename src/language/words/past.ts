/** What a question asks about the past. These are removed in this order, and the main reader reads the rest. */
export const PAST_CUES = {
  usual: `than (is|it is|it was|we|we do|i|they are|what is|) (usual|usually|normal|normally|typical|typically|average|expected) (is|was|does|do|are|use|),
    compared (to|with) (usual|normal), unusually, abnormally, (the same|) as usual, out of character, usually, normally, typically, the (usual|normal|typical)`,
  usualHour:
    '(for|at) (this|the) (time of (day|night|the day|the week)|hour), at this time, for a (monday|tuesday|wednesday|thursday|friday|saturday|sunday)',
  eachDay: '(on|) (which|what) day (of the week|), day by day, each day, by day',
  perDay: 'per day, daily average, average daily, on an average day, a day on average',
  cost: 'cost (us|me|) (to run|in (electricity|power|energy)|), costs, (spend|spent|pay|paid) (on|for|), bill',
  mostOften: 'often(est|), frequently, frequent, times',
  throughout: `always, throughout, constantly, continuously, non stop, nonstop, (for|) the (whole|entire) time, (at|) all (the time|times),
    without (a break|interruption|stopping), (stay|stays|stayed|remain|remains|remained|keep|kept)`,
  ever: 'ever, at (any|some) (point|time|stage), even once, on record, of all time, all time',
  first: '(for|) the first time, first time, first, earliest',
  last: '(the|) last time, most (recent|recently), latest, last',
  again: 'again, still',
  lowest:
    'minimum, min, (the|overnight) low, how low, bottom(ed|) out (at|), (drop|dropped|fall|fell|get down|go down|dip) to what',
  highest:
    '(the|) maximum, (the|) max, peak (at|), peaked (at|), spike, spiked, the high, how high, top(ped|) out (at|)',
  range: 'range, vary, varied, highs and lows, high and low, low and high, min and max, max and min',
  trend: `trend, trends, trending, (rising|increasing|going up|climbing) or (falling|dropping|decreasing|going down), (falling|dropping|going down) or (rising|going up),
    (warming|heating) up or cooling (down|off), (go|going|gone|went) up or down, (holding|) (steady|stable)`,
  rising:
    'rising, rise, risen, rose, climbing, climb, climbed, increasing, increase, increased, (creeping|crept|shot) up, on the (rise|up), filling (up|)',
  falling: 'decreasing, decrease, decreased, declining, declined, sinking, dipping',
} as const;

export type Cue = keyof typeof PAST_CUES;

/** These mean a trend for a figure, and a state for anything else: "the humidity dropped", "the VPN dropped". */
export const RISES_OR_STATE = '(go|goes|going|gone|went) up, (warming|warmed|heated) up, warm up';
export const FALLS_OR_STATE = `(go|goes|going|gone|went|come|coming|came) down, drop, drops, dropped, dropping, fall, falls, falling, fell, fallen,
  (cooling|cooled|cool) (down|off), draining, drained, drain`;

/** Phrases about the past, and the plainer ones that the main reader knows. */
export const PAST_IDIOMS: Record<string, string> = {
  'when did': 'how long ago (did|was|were|), how long (has it been|is it|) since, when was the last time (that|)',
  'how many times': 'how (often|frequently), (the|) number of times, on how many occasions',
  'went online':
    '(come|comes|came|get|got) back (up|online|on line), recover, recovered, recovery, reconnect, reconnected, (been|was) restored',
  'went offline': `(lose|lost) (its|the|) (connection|contact), cut out, flap, flapped, flapping, went (unavailable|dark|quiet|silent), disconnect,
    (drop|drops|dropped) (out|off)`,
  'went down': '(fall|falls|fell|fallen) over, gone down',
  'anyone came home': '(anyone|anybody|someone|somebody) (come|came) in',
  'did only': 'did just',
  'which outages': 'outage (history|log), recent outages',
  outages: 'blip, blips, dropout, dropouts, interruption, interruptions, down time, failure, failures',
  'no outages': '(zero|0) (outages|downtime), outage free, outage-free, free (of|from) (outages|downtime)',
  triggered: 'ring, rang, rung, rings, pressed, press, sound, sounded',
  'lowest uptime': 'least (reliable|stable), most (unreliable|unstable|flaky), flakiest, worst uptime',
  'highest uptime': 'most (reliable|stable), best uptime',
  'what uptime of': 'how (reliable|stable) (has|have|was|were|is|are)',
  uptime: 'reliability',
  average: 'avg',
  leave: 'head off, headed off',
  'maximum temperature': 'top (temperature|temp)',
  'at full': '(at|on|to) max',
  'get below freezing': 'freeze, froze, frozen, reach freezing, hit freezing',
  'the doorbell triggered': '(anyone|anybody|someone|somebody) (been at|come to|came to|at|been to) the door',
  'how many times did the washer run':
    'how many (loads|washes) (of (laundry|washing)|) (did|have) (we|i) (do|done|run)',
  started: '(kick|kicked) (in|on), (fire|fired) up, cycle on',
  'last run': 'last (report|reported|check in|checked in)',
  running: 'run time, runtime, running time',
  'how long': 'how many (hours|minutes) (a day|), how much time',
  'how long down': 'how much downtime',
};

/** Like those, but applied only if the question also has one of the `beside` words. */
export const IDIOMS_BESIDE: Array<[beside: string, words: string, plainer: string]> = [
  [
    'solar, panel, panels, pv',
    'generate, generated, generation, produce, produced, production, make, made, yield, output',
    'energy',
  ],
  ['we, i', '(generate|generated|produce|produced)', 'the solar energy'],
  [
    'gas, water, energy, electricity, power, hydro, oil, kwh, litres, gallons',
    '(burn|burned|burnt|chew|chewed) (through|), eaten, ate, (go|gone|went|get|got) through',
    'used',
  ],
  [
    'grid, energy, electricity, power, how much',
    '(export|exported|sell|sold|send back|sent back|feed in|fed in) (back|) (to the grid|)',
    'the export energy',
  ],
  [
    'grid, energy, electricity, power, how much',
    '(import|imported) (from the grid|), (buy|bought|take|took|draw|drew|pull|pulled|use|used|come|came) from the grid',
    'the grid energy',
  ],
  ['what (did|has)', '(drop|dropped|fall|fallen|dip|dipped|get down|got down|go down|gone down) to', 'minimum'],
  ['what (did|has)', '(climb|climbed|rise|risen|get up|got up|go up|gone up) to', 'maximum'],
  ['watch, watched', 'how much', 'how long'],
  ['how long', 'spend, spent, stand, in total, total, altogether, all told, all together, in all, overall', ''],
  ['tv, television, telly', '(we|i|the kids|anyone) (watch|watched), watched, watch', 'on'],
  ['doorbell, bell', '(go|goes|went|gone) (off|)', 'triggered'],
  ['how long', 'take, took', 'run'],
  [
    'backup, backups, job, cron, sync, script, task, snapshot',
    '(report|reported|check|checked) in, succeed, succeeded, successful, (go|went|gone) through, (run|ran) (successfully|ok|okay)',
    'run',
  ],
  ['door, gate, garage', 'used', 'opened'],
  ['outage, outages, downtime', 'start, started, begin, began', ''],
];

/** These can be "up on last week". Anything else that is "down on Monday" is in a state. */
export const AMOUNTS = `energy, electricity, electric, power, use, usage, consumption, cost, costs, bill, spend, spending, gas, water, solar, production,
  generation, temperature, temp, humidity, uptime, downtime, response time`;

/** Phrases that ask what happened in general, which the list of changes answers. */
export const CHANGE_WORDS = `change log, changelog, (state|status|) (change|changes), changed (state|status|), happen, happened, happens, occur, occurred, (take|took|taken) place,
  (go|goes|went|gone) on, (been|was) going on, (is|anything) going on, (kick|kicked) off, (go|goes|went|gone) wrong, different, diff, new, shift, shifted, revised, added,
  miss, missed, (sleep|slept|doze|dozed) through, (catch|fill) (me|us) (up|in) (on|), (bring|get) (me|us) up to (date|speed) (on|), brief (me|us), briefing, update (me|us) (on|),
  (run|walk|take) (me|us) through, recap, rundown, summary, summarise, summarize, (sum|round) up, digest, report, timeline, history, log, logs, activity, event, events, incident,
  incidents, surprise, surprises, developments, the story, any updates, (i|we) should know (about|), should (i|we) know (about|), to report, quiet, uneventful, eventful,
  (been|get|got) up to, how (did|was|has) (the|) (it|things|everything) (go|gone|been|)`;

/** Words that add nothing to such a question. */
export const CHANGE_FILLER = `important, interesting, notable, noteworthy, significant, major, big, much, exciting, unusual, odd, weird, strange, of (note|interest),
  worth (knowing|mentioning|noting) (about|), recent, around here, round here, (in|at|around) the house, at home, home, here, (came|come) in, there, on, of, from, it, a, an, all, go, about, for,
  tell (me|us), show (me|us), give (me|us), list, i just (got (in|back|home)|woke up), i am (back|home), (i|we) have been (gone|out|away), did (i|we), have (i|we), been`;

/** Topics of changes that are not about a thing. */
export const TOPIC_WORDS = {
  WEATHER: "(tomorrow's|today's|) (weather|) (forecast|outlook), weather, predicted (high|low)",
  HEADLINE: 'news, headline, headlines, feed, feeds, stories, articles',
};

/** Times that depend on what someone did. */
export const ABSENCE = `(while|whilst|when|since) (i|we|everyone|everybody) (was|were|have been|went|) (all|) (out|away|gone|off|on (holiday|vacation)|travelling|traveling|shopping|not (home|here|in)),
  (while|whilst|when) (nobody|no one) was (home|in|here|around), while the house was empty, in (my|our) absence, since (i|we) left (home|the house|)`;
export const UNKNOWN_TIMES = `since (i|we) (last|) (checked|looked|asked) (in|), since (last time|earlier|before), (from|than) (earlier|before), while (i|we) (was|were) (napping|busy),
  over the (holiday|holidays), earlier`;

/** Phrases for times, and the plainer ones that the time parser knows. */
export const TIME_IDIOMS: Record<string, string> = {
  'last night':
    'all night (long|) last night, (in|during|from|through|over) the night, all night (long|), the (whole|entire) night, the night go',
  'since last night': 'since (i|we) (went to (bed|sleep)|fell asleep|turned in), since bedtime',
  'while i was at work': 'during my (shift|work day|workday) (at work|)',
  'since this morning': 'since (breakfast|(i|we) (woke|got) up)',
  'since noon': 'since lunch (time|), since lunchtime',
  'since 6 pm': 'since (dinner|supper) (time|)',
  'between 11:30 am and 2 pm': '(at|around|over|during) (lunch|lunchtime|lunch time)',
  'between 6 am and 9 am': '(at|around|over|during) breakfast (time|)',
  'between 5:30 pm and 8:30 pm': '(at|around|over|during) (dinner|supper|dinnertime) (time|)',
  '24 hours ago': '(at|) (this|the same) time yesterday, yesterday at this time',
  '168 hours ago': '(at|) (this|the same) time last week',
  today: 'earlier today, so far today',
  yesterday: 'all of yesterday',
  'this week': '(all|the whole|the entire) week',
  'this month': '(all|the whole|the entire) month',
  'in the last 7 days': 'the other (day|night), lately',
  'in the last 24 hours': 'recently',
  'in the last 30 minutes': 'just now',
};

/** For each period, the words in the name of a sensor that totals over it. */
export const COUNTED_OVER: Record<string, string[]> = {
  today: ['today', 'daily'],
  yesterday: ['yesterday'],
  'this week': ['this week', 'weekly'],
  'this month': ['this month', 'monthly'],
  'this year': ['this year', 'yearly', 'annual'],
};

export const HOUSE_TOTAL = new Set('energy electricity hydro power use consumption house home total'.split(' '));
