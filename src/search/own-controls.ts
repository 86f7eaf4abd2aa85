const LONGEST = 200;
const OPENING =
  "(?:(?:ok|okay|hey|um|so|please|hearthgraph|(?:can|could|would|will) (?:you|i)|i(?:'d| would)? (?:want|need|like) to|how (?:do i|can i|to)|where (?:do|can) i)\\W+){0,4}";
const ENDING = '(?: (?:please|now|for me|here|(?:in|on|of|for) hearthgraph)){0,2}\\W*$';
const WHOSE = "(?:(?:all|the|my|our|your|this|that|hearthgraph(?:'s)?) ){0,2}";
const SHOW = '(?:(?:list|show(?: me)?|see|view|open|what are|where (?:is|are)) )';
const EMPTY = '(?:clear|empty|flush|wipe|purge|reset|delete|erase)(?: out)?';
const QUESTIONS = '(?:(?:query|question|search) (?:logs?|history)|logged questions)';

/** Each wording runs to the end or to a condition, so that "clear the cache in Firefox" is still looked up. */
const CONTROLS: Array<[wordings: string[], where: string]> = [
  [
    [
      `(?:add|create|make|set(?: up)?|start|put) (?:me )?(?:an? )?(?:new )?(?:watch|alert)(?:${ENDING}| (?:(?:for|on) (?:the|my|our|any\\w*)|(?:for )?(?:when|if)|that|so)\\b|:)`,
    ],
    'Asking sets no watch. On the dashboard, ask a condition such as "if the door is open, tell me" and make it a watch. Programs use watchAdd.',
  ],
  [
    [
      `(?:(?:what|which|how many|any) )?(?:active )?watches(?: (?:do (?:i|we|you) have|have (?:i|we) (?:got|set)|are there|are|exist))?(?: (?:set(?: up)?|active|running|on|paused))?${ENDING}`,
      `(?:${SHOW}|(?:do (?:i|we) have|are there) (?:any )?)?${WHOSE}(?:active )?watches(?: set(?: up)?)?${ENDING}`,
      `(?:remove|delete|cancel|stop|pause|resume|disable) ${WHOSE}(?:\\w+ ){0,2}watch(?:es)?(?:${ENDING}| (?:for|on) (?:the|my|our)\\b)`,
    ],
    "Watches are listed and changed on the dashboard's Timeline page. Programs use watches, watchPause and watchRemove.",
  ],
  [
    [`${EMPTY} ${WHOSE}(?:(?:routing|result|answer|search) )?caches?${ENDING}`],
    "Asking clears nothing. An operator empties the caches on the dashboard's System page, or with cacheClear.",
  ],
  [
    [`(?:${EMPTY} |${SHOW})${WHOSE}${QUESTIONS}${ENDING}`],
    'An operator reads the logged questions with queryLog, and erases them with queryLogClear. Asking does neither.',
  ],
  [
    [`(?:back ?up|restore) (?:yourself|hearthgraph|your data)${ENDING}`, `(?:take|make|create) a backup${ENDING}`],
    'Asking makes no backup. For Hearthgraph\'s own data, run "hearthgraph backup" or "hearthgraph restore".',
  ],
  [
    [`(?:run|start|show(?: me)?) (?:a |${WHOSE})self[ -]?test${ENDING}`],
    "The self-test runs by itself. Its findings are on the dashboard's Insight page.",
  ],
  [
    [
      `(?:add|connect|set up|configure) (?:a |another )(?:new )?source${ENDING}`,
      `(?:change|edit|show(?: me)?) (?:your|hearthgraph(?:'s)?) (?:settings|config(?:uration)?)${ENDING}`,
    ],
    'Sources and settings come from the server\'s environment. Run "hearthgraph doctor" to see what is set up.',
  ],
];

const PATTERNS = CONTROLS.map(
  ([wordings, where]) => [new RegExp(`^${OPENING}(?:${wordings.join('|')})`, 'i'), where] as const,
);

/** If the text asks Hearthgraph itself to do something, says where that is done. */
export const whereItIsDone = (text: string): string | undefined =>
  text.length <= LONGEST ? PATTERNS.find(([pattern]) => pattern.test(text.replaceAll('’', "'")))?.[1] : undefined;
