import { parseNumber } from '../../platform/text/numbers.ts';
import { distance } from '../tagging/spelling.ts';
import { CLOCK, DAY_NAMES } from '../watches/hours.ts';
import { type Rewording, rule } from './watch-patterns.ts';

const TELLING =
  'tell|alert|notify|warn|ping|text|remind|message|msg|e-?mail|buzz|nudge|inform|wake|nag|bother|bug|pester|poke|page|prod|dm|update|advise|confirm to';
export const MESSAGE =
  '(?:(?:quick|little|gentle|loud|push|phone|friendly) )?(?:notification|alert|message|text|e-?mail|warning|reminder|ping|push|heads[ -]up|nudge|buzz|shout|line|note|poke|prod|kick|yell|holler)';
export const WANTING =
  "(?:(?:i|we)(?:['’]?d| would| will|['’]ll)? (?:really |do |just |definitely )?(?:want|need|like|love|appreciate)|(?:it )?would be (?:nice|good|great|handy|useful)|need|want)";
const WHEN = 'if|when|whenever|once|as soon as|the moment|(?:any|every|each) ?time';

/** Every way of asking to be told. */
const ASKING = [
  `(?:${TELLING}) (?:me|us)(?: up)?`,
  'let (?:me|us) know|lmk|lemme know',
  `(?:make sure|(?:set up|create|add|make) an? ${MESSAGE} so(?: that)?) (?:i|we)(?:['’]m|['’]re| am| are| get)? (?:know|told|notified|alerted|warned)`,
  `(?:give|send|drop|shoot|flash|get) (?:me |us )?an? ${MESSAGE}`,
  `${WANTING} (?:to (?:know|hear|be (?:told|notified|alerted|warned|informed|pinged|woken(?: up)?)|(?:get|receive|have) an? ${MESSAGE})|an? ${MESSAGE})`,
  `(?:i|we) (?:wanna|should|must|have to) (?:know|be told)|can (?:i|we) (?:get|have) an? ${MESSAGE}`,
  `(?:is there a way|is it possible|how (?:do|can) (?:i|we))(?: (?:for me )?to)? (?:get|be) (?:told|notified|alerted|warned|an? ${MESSAGE})`,
  '(?:yell|shout|holler|scream) at (?:me|us)',
  `(?:say so|(?:i|we)(?:['’]d| would)? (?:want|like|need) to see it|(?<=please )(?:warn|alert|notify|inform|advise))(?=$|[,.])`,
  `(?:inform|ping|notify|advise|flag(?: it| up)?|heads[ -]up|alert|warn|shout|yell|holler)(?=(?: please)? (?:${WHEN})\\b)`,
].join('|');

const isSlip = (verb: string) => ['notify', 'alert', 'remind', 'message'].some((meant) => distance(verb, meant) <= 1);

const SHORT_DAYS = 'mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun';
const dayOf = (short: string) => DAY_NAMES.find((day) => day.toLowerCase().startsWith(short.slice(0, 3).toLowerCase()));
const LENGTH_UNITS: Record<string, string> = { d: 'days', w: 'weeks', wk: 'weeks', wks: 'weeks' };

/** Expands abbreviations, and rewrites each way of asking as "tell me". Tried in order on the whole text. */
export const SHORTHAND: Rewording[] = [
  rule(`^\\w{4,}(?= (?:me|us) (?:${WHEN})\\b)`, (verb) => (isSlip(verb.toLowerCase()) ? 'tell' : verb)),
  rule('^(?:alert|notify|warn) (?:on|about|of) ', 'tell me about '),
  rule('\\b(no ?one|nobody|someone|somebody|everyone|everybody)s\\b', '$1 is'),
  rule(
    `\\b(?:(?:but )?(?:can|could|would|will) (?:you|u|ya) )?(?:(?:please|pls|plz|just|only|kindly) )*(?:${ASKING})(?: about it)?(?: (?:straight away|right away|immediately|at once|asap|please|pls))*\\b`,
    'tell me',
    'gi',
  ),
  rule('\\b(?:i|we) only (?:care|want to (?:know|hear)) (?=about|if|when)', 'tell me '),
  rule(' ?(?:-+>|=+>|→|⇒) ?', '; ', 'g'),
  rule(' (?:&&?|AND) ', ' and ', 'g'),
  rule(' \\+ (?=[a-z])', ' and ', 'gi'),
  rule(' \\|\\| ', ' or ', 'g'),
  rule('\\bw/(?!o) ?', 'with ', 'gi'),
  rule(' @ ?(?=\\d)', ' at ', 'g'),
  rule('\\b(?:would|could|will) you (?:please )?be so (?:kind|good) as to ', ''),
  rule(
    '\\bhalf (?:past )?(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\d\\d?)\\b(?! ?(?:%|deg))',
    (_, hour) => `${parseNumber(hour)}:30`,
  ),
  rule('\\b(?:a )?quarter (past|to) (\\w+)\\b', (_, side, hour) =>
    side === 'past' ? `${parseNumber(hour)}:15` : `${parseNumber(hour) - 1 || 12}:45`,
  ),
  rule('\\ba (?:full|whole|solid|good) (?=\\w+ (?:min|hour))', ''),
  rule(',? (?:either one|either of them|either way|whichever)(?=$|[,.])', ''),
  rule(',? (?:even though|although|despite the fact that) ', ' while '),
  rule(' = (?=tell me)', '; '),
  rule(
    '\\bthe (?:second|minute|instant|moment)(?: that)? (?=the |that |an?y? |some|it |there|we |i )',
    (all, at, text) => (/\b(?:at|for|in|on|of) $/i.test(text.slice(0, Number(at))) ? all : 'as soon as '),
  ),
  rule(",? (?:only|but|just) (?:do not|don['’]?t) tell me,? so (?=not )", ', but '),
  rule('(?<![\\w.])(\\d+)\\+ (?=[a-z]+s\\b)(?<!degrees)', 'at least $1 '),
  rule(` \\((?:from |between )?(${CLOCK})(?: (?:to|and|till) | ?[-–] ?)(${CLOCK})\\)`, (all, from, to) =>
    /[a-z:]/i.test(from + to) ? ` from ${from} to ${to}` : all,
  ),
  rule('\\bmore of (?=\\d)', 'more than '),
  rule(
    "(?<=\\b(?:open|on|unlocked|running) )(?:once|after) we(?: have|['’]ve) (?:all |both )?(?:gone(?: out)?|left)(?=$|[,.])",
    'while nobody is home',
  ),
  rule(
    "((?:\\bhas|\\bhave|['’]s) been \\w+) (?=(?:more than|over|longer than) \\w+ (?:min|hour|day))(?<!for )",
    '$1 for ',
  ),
  rule('\\bsince (?=\\w+ (?:minutes|hours|days)(?! ago))', 'for '),
  rule('\\bin single (?:digits|figures)\\b', 'under 10'),
  rule('\\bsustained (?=.* for )', ''),
  rule('\\bgonna\\b', 'going to', 'gi'),
  rule('\\btemp (?=sensor|probe)', 'temperature ', 'gi'),
  rule('\\b(\\d+) ?(d|wks?)\\b(?! print)', (_, count, unit) => `${count} ${LENGTH_UNITS[unit]}`, 'g'),
  rule('\\b(\\d+) ?[x×] (?=today|in |within |per |an? )', '$1 times '),
  rule('\\b(for|in|after|over|than) (?:like|about|around|roughly|say|maybe|a good) (?=an? |\\d|half)', '$1 ', 'gi'),
  rule('\\b(an?|one|\\d+) (?:whole|full|solid|entire) (?=(?:minute|hour|day|week|month)s?\\b)', '$1 ', 'gi'),
  rule('\\ba couple(?: of)? (?=(?:min|hour|day|week))', '2 ', 'gi'),
  rule(' (?:non-?stop|continuously|constantly|solidly|without (?:a break|stopping))(?=$|[,.]| for )', '', 'gi'),
  rule(
    `\\b(${SHORT_DAYS})\\.? ?(?:-|–|to|thru|through) ?(${SHORT_DAYS})\\b`,
    (_, from, to) => `${dayOf(from)} to ${dayOf(to)}`,
  ),
  rule(
    `\\b(${SHORT_DAYS}) ?(?:/|and|or|,) ?(${SHORT_DAYS})\\b`,
    (_, one, other) => `on ${dayOf(one)} and ${dayOf(other)}`,
  ),
  rule(`\\b(on|every) (${SHORT_DAYS})\\b(?! ?\\w*room)`, (_, lead, day) => `${lead} ${dayOf(day)}`),
  rule(`\\boutside (?:of )?(${CLOCK})(?: (?:to|till) | ?[-–] ?)(${CLOCK})(?=$|[,.](?!\\d))`, (all, from, to) =>
    /[ap]m|:/i.test(from + to) ? `except from ${from} to ${to}` : all,
  ),
  // "9 to 5" and "3-4am" need no "from".
  rule(
    `(?<!(?:from|between|say|like|is|of|outside|range|[\\d:.]) ?)\\b(${CLOCK})(?: (?:to|till|til|until) | ?[-–] ?)(${CLOCK})(?=$|[,.)](?!\\d)| (?:on|only|and|tell|if|when|week|\\w+day))`,
    (all, from, to, at, text) =>
      /[a-z:]/i.test(from + to) || /days?,? $/i.test(text.slice(0, Number(at))) ? `from ${from} to ${to}` : all,
  ),
  rule('\\bin (?:broad|full) daylight\\b', 'in daylight'),
  rule('\\bin the (?:small|wee|early) hours(?: of the morning)?\\b', 'between midnight and 6am'),
];

export const ASKS_WHEN = new RegExp(
  `^(?:(?:and|so|then) )?(?:tell me (?:${WHEN}|about|of|in case)|if|when|whenever|as soon as)\\b`,
  'i',
);
