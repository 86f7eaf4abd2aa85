import { CLOCK, DAYS } from '../watches/hours.ts';
import { IDIOMS } from './watch-idioms.ts';
import {
  BARE_HOUR,
  ENDS,
  ERRAND_FIRST,
  HAS,
  IS,
  IS_COMING,
  LENGTH,
  NOBODY,
  PRECIPITATION,
  type Rewording,
  rule,
  SOMEBODY,
  STATE,
  THING,
} from './watch-patterns.ts';

const CHORES: Array<[chore: string, machine: string]> = [
  [
    '(?:done|run|put on) (?:an? |the |any )?(?:wash|washing|laundry|load(?: of (?:washing|laundry))?)',
    'washing machine',
  ],
  ['vacuumed|hoovered', 'vacuum'],
  ['mowed(?: the (?:lawn|grass))?', 'mower'],
  ['made (?:a |any )?coffee', 'coffee machine'],
];

const STEMS: Record<string, string> = {
  ...{ climbing: 'rises', rising: 'rises', increasing: 'rises', growing: 'rises', 'going up': 'rises' },
  ...{
    falling: 'falls',
    dropping: 'falls',
    sinking: 'falls',
    'going down': 'falls',
    draining: 'falls',
    plummeting: 'falls',
    plunging: 'falls',
    soaring: 'rises',
    spiking: 'rises',
    'shooting up': 'rises',
  },
};

/** The first hour of "say 10 till 4" is on the side of the day that was named before it. */
function stretch(_: string, part: string, from: string, to: string): string {
  const [isNight, hour] = [/night/i.test(part), Number.parseInt(from, 10)];
  const isEarly = hour < 6 || hour === 12;
  return `from ${from}${/^[1-9]\d?(?::\d\d)?$/.test(from) && hour <= 12 ? (isNight === isEarly ? 'am' : 'pm') : ''} to ${to}`;
}

/** Rewrites of a whole request, tried in order before its hours, proviso and hold are extracted. */
export const REWORDINGS: Rewording[] = [
  rule('^(?:alert|notify|watch|warning)[:,] ?|, (?:alert|notify|ping|warn|tell)$', ''),
  rule('^(?:please )?(?:create|add|make|set(?: up)?) an? (?:alert|watch|notification|warning) (?:on|for) ', ''),
  rule('^(?:please )?\\w+ (?:me|us)(?: know)? should (.+?) be ', '$1 is '),
  rule(
    '\\b(?:spikes|jumps|shoots|surges|creeps|going)(?: up)? (?=(?:above|over|below|under) \\d(?!.* (?:in|within|per) ))',
    'is ',
  ),
  rule('(?<!\\b(?:than|for|est|has|have)) ever\\b', ''),
  rule('\\beither (?=.+ or )', ''),
  rule(`\\b(?:(is|are|gets?|stays?) )?(?:stuck|pegged|pinned) (?=above|over|below|under|at \\d|${STATE}\\b)`, 'is '),
  rule(` (?:together|simultaneously|at once|at the same time)${ENDS}`, ''),

  rule(
    `^tell me to (?:set|arm) (.+?),? (?:if|when) it(?:${IS} (?:still )?off|${IS} not (?:set|on)| isn['’]t (?:set|on))\\b`,
    '$1 is not armed',
  ),
  rule(
    '^tell me to (?:close|shut|lock|arm|charge|turn off|switch off) (.+?),? (?:if|when) it(?=\\W)(?!.*\\b(?:rain|snow|freez|wind|dark))',
    '$1',
  ),
  rule(`^${ERRAND_FIRST}`, ''),
  rule(
    '^(?:we|i) forg[eo]t to (close|shut|lock) (.+)(?<! and .*| while .*| at .*| by .*)$',
    (_, act, thing) => `${thing} is left ${/lock/i.test(act) ? 'unlocked' : 'open'}`,
  ),
  rule('(?: is| stays| has been)?(?: left)? (open|unlocked) (?:for )?too long$', ' is left $1'),
  rule(`^(?:do not|don['’]?t) let (?:me|us) leave (${THING})(open|unlocked|on|running)\\b`, '$1is left $2'),
  rule(
    `(?<=^| if | when )(?:we|i|${SOMEBODY}) (?:leaves?|left|(?:have|has) left) (${THING})(open|unlocked|on|running)$`,
    '$1is left $2',
  ),
  rule('\\b(?:an?|one) week(?= before .* expires?$)', '7 days'),

  ...IDIOMS,

  // Holds.
  rule(
    `,? (?:but |and )?(?:ignor(?:e|ing)|skip|not for|never mind) (?:any |short |brief )*(?:blips?|outages?|spikes?|dips?|drops?|glitches|hiccups?|anything|ones) (?:of |that last |lasting )?(?:under|less than|shorter than) ${LENGTH}$`,
    ' for $1',
  ),
  rule(
    `,? (?:but only (?:if|when|once)|and) (?:it |that )?(?:lasts|persists|(?:stays|remains) (?:that way|like that|so|there))(?: for)? ((?:over|more than|longer than|at least) )?${LENGTH}$`,
    ' for $2',
  ),
  rule(`\\b(?:goes|is) (down|offline) and (?:stays|remains) \\1 (?=for )`, 'is $1 '),
  rule(`\\b(?:opens|is opened) and (?:stays|remains|is left) open (?=for )`, 'is open '),

  rule('\\b(?:a|the next) fortnight\\b', '14 days'),

  // Hours.
  rule(`\\bunless it${IS} (?:an? |the )?(?=${DAYS}$)`, 'except on '),
  rule(
    `\\b((?:in|during) the (?:middle of the )?(?:day ?time|day|night)|overnight|at night),? \\(?(?:say|like|meaning|that is|i\\.?e\\.?),? (?:from |between )?(${CLOCK})(?: (?:till|until|to|and) | ?[-–] ?)(${CLOCK})\\)?`,
    stretch,
  ),
  // A bare deadline hour means pm for being shut or back home, and am for having started.
  rule(
    `((?:\\bnot|n['’]t)(?: been| come| got)? (?:home|back|back home|locked|closed|shut|armed|set) by) ${BARE_HOUR}`,
    '$1 $2pm',
  ),
  rule(`(\\bstill (?:open|unlocked) at) ${BARE_HOUR}`, '$1 $2pm'),
  rule(
    `((?:(?:\\bnot|n['’]t)(?: been)? (?:(?:switched|turned|come) on|started)|\\bno (?:motion|movement)(?: in the \\w+)?) by) ${BARE_HOUR}`,
    '$1 $2am',
  ),
  rule(`^by ${BARE_HOUR},? (.+(?:\\bnot|n['’]t)(?: been)? (?:(?:switched|turned|come) on|started))$`, '$2 by $1am'),

  // Who is home.
  rule(`\\b(${NOBODY}${IS}? (?:at )?(?:home|in)),? but (?=\\S+ \\S|motion|movement)`, '$1 and '),
  rule('\\bthe first (?:person|one of us) (?:gets|comes|arrives|is)(?: back)? home\\b', 'anyone gets home'),
  rule(
    `\\b(\\w+) (?:still )?has(?: not|n['’]t) left(?: home| the house| for (?:work|school))? by (?=\\d)`,
    '$1 is still home at ',
  ),
  rule(`(\\bstill home at) ${BARE_HOUR}`, '$1 $2am'),
  rule('\\b(?:in|with|to|for) an empty (?:house|home|flat|apartment)\\b', 'while nobody is home'),
  rule(
    `\\b(?:the |our )?(?:house|home|flat|apartment|place)(?:${IS}|${HAS} been)? (?:empty|unoccupied)\\b`,
    'nobody is home',
  ),
  rule(
    `\\bwith (?:${NOBODY} (?:at )?(?:home|in)(?: the house)?|every(?:one|body) (?:out|away))${ENDS}`,
    'while nobody is home',
  ),
  rule(`\\b(?!${SOMEBODY})(\\w+)${IS} (?:home alone|alone at home|the only one (?:at )?home)\\b`, 'only $1 is home'),
  rule(`^(?!.*\\b(?:while|when|unless)\\b)(.+) with (${THING})(?:still |left )*(${STATE})${ENDS}`, '$1 while $2is $3'),
  rule(
    `^(?!.*\\b(?:while|when|unless)\\b)(.+ (?:leaves?|go(?:es)? out)(?: home| the house)?) without (lock|clos|shutt|arm)ing (.+)$`,
    (_, going, act, thing) => `${going} while ${thing} is not ${/^(?:clos|shutt)/i.test(act) ? 'closed' : `${act}ed`}`,
  ),
  // The alert is for the moment of leaving, not for something that is switched on hours later.
  rule(
    `^(?!.*\\b(?:while|when|unless|or)\\b)((?!every)\\w+ (?:leaves(?: home| the house)?|(?:gets|comes|arrives) home)) (?:and|but) (.+(?: still|${IS})(?: not|n['’]t)? ${STATE})$`,
    '$1 while $2',
  ),

  rule(' (?:heads|pops|nips|steps|sets) (?:out|off)\\b', ' leaves'),
  rule(
    '\\b(?:the )?last (?:of us|one of us|one|person) (?:leaves|goes out|has left)(?: home| the house)?\\b',
    'nobody is home',
  ),
  rule('\\bthe first of us (?:gets|comes|arrives|is) (?:back(?: home)?|home)', 'anyone gets home'),

  // Events.
  rule('^(?:the )?wash(?:ing)? cycle (?:ends|finishes|is done)$', 'the washing machine finishes'),
  rule('^(?:tell me about )?(?:an? |the |any )?door ?bell (?:press(?:es)?|rings?)$', 'the doorbell rings'),
  rule('^(?:an? )?(?:water )?(?:leak|flood) (?:alert|warning)s?$', 'there is a leak'),
  rule('^(?:an? |the )?(?:smoke|fire) (?:alarm|alert|warning)s?$', 'smoke is detected'),
  rule(
    `\\b(?:${NOBODY}(?:${HAS})?|(?:we|i) (?:did not|didn['’]t|have not|haven['’]t|forg[eo]t to)) (set|armed|arm|locked|lock|closed|close|shut) (the .+?)${ENDS}(?! (?:for|by|in) )`,
    (_, act, thing) =>
      `${thing} is not ${/^(?:set|arm)/i.test(act) ? 'armed' : /^lock/i.test(act) ? 'locked' : 'closed'}`,
  ),
  rule(
    `^(?:we|i) go ${LENGTH} without (?:doing|running) (?:an? |the |any )?(?:wash|washing|laundry)$`,
    'the washing machine has not run for $1',
  ),
  rule(`^(?:we|i) go ${LENGTH} without (?:a (?:successful |good )?)backup$`, 'the backup has not run for $1'),
  rule(`^(.+?) goes ${LENGTH} without (?:running|being (?:run|used))$`, '$1 has not run for $2'),
  rule('^an? (?:new )?chore (?:is|gets) added$', 'something is added to the chores list'),
  rule('\\b(ups) (?:is|goes|switches|runs) (?:on|to|onto|over to) battery(?: power)?\\b', '$1 is running on battery'),
  rule('^(.+?)(?: is)? flapping, (.*?\\S+) (?:drops|outages|times) (?=in |within |per |an? )', '$1 is down $2 times '),
  rule(
    '^(?:an? |any )?(.*?container)(?: is)?(?: in a)? (?:restart|crash)[ -]?loop(?:ing|s)?, (?:say |like )?(.*?\\d+)(?: restarts| times)? (?=in |within )',
    'any $1 restarts $2 times ',
  ),
  rule(
    `^${SOMEBODY} (disarm|arm|lock|close)s (the .+?)${ENDS}`,
    (_, act, thing) => `${thing} gets ${act.replace(/e$/, '')}ed`,
  ),
  rule('\\b(sensor|detector|alarm) (?:trips|is tripped|triggers|fires)\\b', '$1 is triggered'),
  rule(
    `\\b${SOMEBODY}(?: rings| presses|${IS} ringing|${IS} at)(?: at)? the (?:door ?bell|bell|(?:front )?door)${ENDS}`,
    'the doorbell rings',
  ),
  rule('\\b(door|window|gate) opening\\b', '$1 opens'),
  rule('\\bthe (?:door ?)?bell (?:rings|goes)(?! o| d)\\b', 'the doorbell rings'),
  rule(
    `^(?:there${IS} )?(?:any )?water (?:is )?(?:on the floor (?:of|in)|in(?= the (?:\\w+ )?(?:\\w*room|basement|cellar|kitchen|garage)\\b)) (the .+?)${ENDS}`,
    'there is a leak in $1',
  ),
  rule(`^(?:there${IS} )?(?:any )?water (?:is )?on (the .+) floor${ENDS}`, 'there is a leak in $1'),
  rule(`^(?:there${IS} )?(?:any )?water (?:is )?on the floor${ENDS}`, 'there is a leak'),
  rule(`^(the .+?) (?:floods|starts (?:flooding|to flood)|floor (?:is|gets) wet)${ENDS}`, 'there is a leak in $1'),
  rule(`\\b(alarm|siren|detector) (?:sounds|is sounded)${ENDS}`, '$1 goes off'),
  rule("^(.*backup) (?:fails or (?:does not|doesn['’]t) run|(?:does not|doesn['’]t) run or fails)$", '$1 fails'),
  rule(`^(?:there${HAS} been )?no (?:successful )?backups? (?=(?:in|for) )`, 'the backup has not run '),
  rule(
    `^it${HAS} been (?:more than |over )?${LENGTH} since (?:the last (.*backup)|(.+?) (?:last )?(?:ran|was (?:last )?(?:run|used)))$`,
    (_, length, job, machine) => `${job ? `the ${job}` : machine} has not run for ${length}`,
  ),
  ...CHORES.map(([chore, machine]) =>
    rule(
      `^(?:${NOBODY}${HAS}|(?:we|i) have(?: not|n['’]t)) (?:${chore}) (?=(?:in|for|by) )`,
      `the ${machine} has not run `,
    ),
  ),
  rule(
    `^(?:${NOBODY}${HAS}|(?:we|i) have(?: not|n['’]t)) (opened|unlocked|used|run|(?:turned|switched) on) (${THING})(?=(?:in|for|by) )`,
    (_, act, thing) => `${thing}has not ${/used|run/i.test(act) ? 'run' : `been ${act}`} `,
  ),

  // Figures.
  rule(
    "\\b(above|below|under|over|than) (the (?:\\w+ )?thermostat)(?:['’]s)? (?:setting|set ?point|target)(?: temperature)?\\b",
    '$1 what $2 is set to',
  ),
  rule(
    `\\b${SOMEBODY} (?:turns|sets|puts|cranks) (the (?:\\w+ )?(?:thermostat|heating))(?: up| down)? (?:(?=above|below|over|under|(?:higher|lower) than|to \\d)|(past|beyond) )`,
    (all, thing, past) => `${thing} is set ${past ? (/ down /i.test(all) ? 'below ' : 'above ') : ''}`,
  ),
  rule(
    '\\b(thermostat|heating) (?:is|gets) (?:turned|cranked|put) (?:up |down )?(?=above|below|over|under|to \\d)',
    '$1 is set ',
  ),
  rule(
    ' (colder|cooler|warmer|hotter) than (-?\\d[^ ]*(?: degrees)?) or (colder|cooler|warmer|hotter) than (?=-?\\d)',
    (_, first, limit, second) =>
      `${/^c/i.test(first) ? ' under' : ' over'} ${limit} or ${/^c/i.test(second) ? 'under' : 'over'} `,
  ),
  rule(' (?:tops|passes|surpasses|climbs past|goes past|gets past|goes beyond) (?=\\d)', ' is over '),
  rule(
    `^(.+?) (?:(?:takes|is taking|taking) (?:longer than|more than|over) ${LENGTH} to (?:respond|answer|load)|is slow,? (?:say |like )?(?:over|more than) ${LENGTH})`,
    'the response time of $1 is over $2$3',
  ),
  rule('\\bpercentage points?\\b', 'percent'),
  rule(
    `(?:${IS}| starts| keeps)? (${Object.keys(STEMS).join('|')})(?: (?:too |really )?(?:fast|quickly|rapidly|sharply))?[,:]? (?:(?:like|say|by|at|e\\.g\\.) )+(?=.*\\d.* (?:in|within|per|an?) )`,
    (_, verb) => ` ${STEMS[verb.toLowerCase()]} by `,
  ),
  rule('\\b(rises|climbs|falls|drops) (?:fast|quickly|rapidly|sharply)[,:]? (?:(?:like|say|by|e\\.g\\.) )+', '$1 by '),
  rule('\\b(rises|climbs|falls|drops|grows) faster than ', '$1 by more than '),
  rule('^(?:we|i|the (?:house|home)) uses? (.*\\d ?kwh) (?:in (?:a|one)|per|a) day$', 'the house uses $1 today'),
  rule(
    "^(?:we|i|the (?:house|home))(?: have|['’]ve| has)? (?:uses?|used|consumes?|consumed|(?:gets?|go(?:es)?|burns?) through) (.*\\d ?kwh)(?: of (?:electricity|energy|power))? (?=in |within |per |an? )",
    'the house energy rises by $1 ',
  ),
  rule(
    '^(the .+?) (?:uses|consumes|(?:gets|goes|burns) through) (.*\\d ?kwh) (?=in |within |per |an? )',
    '$1 energy rises by $2 ',
  ),

  rule(
    "^(?:the |our |my )?(?:daily|today['’]s) (?:energy|electricity)(?: use| usage| consumption)? (?:exceeds|(?:is|goes) (?:over|above)) (.*\\d ?kwh)$",
    'the house uses more than $1 today',
  ),
  rule(' leaves the (-?[\\d.]+) ?(?:to|-|–) ?(-?[\\d.]+)(.*?) range\\b', ' is outside $1 to $2$3'),
  rule(
    `^(.+?) is (?:at least )?([\\d.]+ ?(?:degrees?|°[cf]?)) (?:(warmer|hotter)|colder|cooler) than (?:it was )?${LENGTH} (?:ago|before|earlier)$`,
    (_, thing, by, up, length) => `${thing} ${up ? 'rises' : 'falls'} by ${by} in ${length}`,
  ),

  // Forecasts. With no time given, they look ahead.
  rule('^tell me (?:about|of) (?:any )?(rain|snow|frost|storm)s?$', '$1 warning'),
  rule('^(?:tell me (?:about|of) )?(?:high|strong) winds?(?: warnings?)?$', 'it will be windy in the next 24 hours'),
  rule(
    `^(?:there${IS} )?(?:an? |any )?(rain|snow|hail|frost|(?:thunder)?storms?)${IS}? ${IS_COMING}$|^(rain|snow|frost|storm) (?:alert|warning)s?$`,
    (_, one, other) => {
      const what = (one ?? other).toLowerCase();
      return `${/storm/.test(what) ? 'there will be a thunderstorm' : `it will ${what === 'frost' ? 'freeze' : what}`} in the next 24 hours`;
    },
  ),
  rule("^(?:there(?: is|['’]s| will be) )?(?:a )?frost (?=tonight|tomorrow)", 'it will freeze '),
  rule(`(?<=^| and | or | while )(?:there${IS} )?${PRECIPITATION}${IS}? ${IS_COMING}(?: for)?\\b`, 'it will $1'),
  rule(`\\bthe forecast (?:says|shows|predicts|calls for|is for) ${PRECIPITATION}\\b`, 'it will $1'),
  rule(
    `(?<=^| and | or | while )(?:there${IS} )?(?:a )?(?:frost|freeze)${IS}? ${IS_COMING}(?: for)?\\b`,
    'it will freeze',
  ),
];
