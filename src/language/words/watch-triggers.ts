/** Requests for both a state and its end, rewritten to the state. A watch on it reports both. */
export const BOTH_WAYS: Array<[RegExp, string]> = [
  [/ (?:opens or (?:closes|shuts)|closes or opens|(?:is|gets) opened or (?:closed|shut))$/i, ' is open'],
  [/ (?:locks or unlocks|unlocks or locks|(?:is|gets) (?:locked or unlocked|unlocked or locked))$/i, ' is unlocked'],
  [/ (?:turns|switches|goes|comes|(?:is|gets) (?:turned|switched)) (?:on or off|off or on)$/i, ' is on'],
  [/ (?:starts or (?:stops|finishes)|stops or starts)$/i, ' is running'],
  [
    / (?:(?:arrives|gets home|comes home) or leaves|leaves or (?:arrives|gets home|comes home)|comes or goes)$/i,
    ' is home',
  ],
  [
    / (?:goes (?:up or down|down or up)|goes (?:down|offline),? (?:or|and(?: again)? when it) (?:comes back(?: up)?|recovers))$/i,
    ' is down',
  ],
  [
    /(?<= (?:down|offline)(?: for .+)?),? and (?:again )?when it(?:(?:['’]s| is| comes) back(?: up| online)?| recovers)$/i,
    '',
  ],
  [/ (?:is|gets) (?:armed or disarmed|disarmed or armed)$/i, ' is armed'],
];

/** A question can ignore these phrases, but in a watch they are the trigger, so they must not be dropped. */
export const UNFOLLOWED =
  /\b(?:(?:we|i) (?:all |both )?(?:leave|go out|go to bed|get (?:home|back|up)|come (?:home|back)|arrive|wake up)|and then|from (?:the )?(?:out|in)side|else|another|other(?! than)|(?:i|we)(?: am| are|['’]m|['’]re) (?!using|running|drawing|pulling|getting|going|consuming|importing|exporting)\w+ing|only(?=,|$)|(?<!(?:wrong|problems?|issues?|trouble|up|matter) )with (?:the|an?|any|my)(?! .*\b(?:left|remaining))|(?:last|first) (?:person|one|of us)|(?:supposed|meant) to|(?:stop|quit) (?:tell|alert|notify|warn|ping|text|send)ing|(?:no ?one|nobody)(?! (?:is|at|home|in|has been|around|was)\b) \w+ the|(?:some|any)thing (?:new )?(?:is|gets) (?:added|removed)|home assistant(?: itself)? (?:is|goes) (?:offline|unreachable|unavailable))\b/i;
