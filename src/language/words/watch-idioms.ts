import { NUMBER } from '../../platform/text/numbers.ts';
import { IS, LENGTH, NOBODY, type Rewording, rule, SOMEBODY } from './watch-patterns.ts';

/** Each word, with the figure that it speaks of. */
const VAGUE_STATES: Record<string, string> = {
  ...{ hot: '', warm: '', cold: '', chilly: '', high: '', low: '', full: '', slow: ' response time' },
  ...{ stuffy: ' CO2', humid: ' humidity', damp: ' humidity', muggy: ' humidity', dry: ' humidity' },
};

/** Rewrites idioms and clipped notes into the plain words that the later rewordings expect. */
export const IDIOMS: Rewording[] = [
  rule(
    '^(?:the |a |any )?(.*\\b(?:cert(?:ificate)?s?|ssl|tls)\\b.*?) (?:<|under|below|less than) (\\d+ (?:days|weeks))(?: left)?$',
    'any $1 expires within $2',
  ),
  rule('(\\b(?:cert(?:ificate)?s?|ssl|tls)\\b.*) (?:runs? out|lapses?)\\b', '$1 expires'),
  rule(
    `^(?:give|get) (?:me|us) (${LENGTH.slice(1, -1)})(?:['’]s?)? (?:notice|warning) (?:before|of|when|if) `,
    'tell me $1 before ',
  ),
  rule('(\\b(?:pantry|fridge|food)\\b.*) (?:goes off|go off|spoils?|goes bad|goes out of date)\\b', '$1 expires'),
  rule('\\bexpires in the next ', 'expires within '),
  // An explicit limit replaces the vague word that it explains.
  rule(
    `(?:${IS}| gets| is getting| goes| runs| feels) (?:too |really |very |a bit )?(${Object.keys(VAGUE_STATES).join('|')})( in the [\\w ]+?)?(?: to \\w+)?(?:, | ?\\()(?:(?:say|like|i\\.?e\\.?|meaning|that is),? )?((?:over|above|under|below|more than|less than|[<>]) ?-?\\d[\\w.%° ]*?)\\)?(?=$|,| and | for )`,
    (_, word, place = '', limit) => `${VAGUE_STATES[word.toLowerCase()]}${place} is ${limit}`,
  ),
  rule(
    `^(.+?)(?:${IS})? (?:running |runs |getting |gets )?(?:out of|low on|short of) (ram|memory|(?:disk )?space)(?:, | ?\\()(?:(?:say|like|i\\.?e\\.?|meaning|that is),? )?((?:over|above|more than) \\d+ ?(?:%|percent))(?: used| full)?\\)?(?=$|,| and | for )`,
    (_, thing, what, limit) =>
      `${thing}${/space/i.test(what) ? (/\b(?:disk|drive|pool)s?\b/i.test(thing) ? '' : ' disk') : ' memory'} is ${limit}`,
  ),
  rule('^it (?=CO2|humidity|temperature)', 'the '),
  rule('^it in (?=the )', ''),
  // With no time named, it is about the reading and not the forecast.
  rule(
    '^(it|the temp(?:erature)?) (?:drops|falls|dips|rises|climbs) (?=(?:above|over|below|under) )(?!.*\\b(?:today|tonight|tomorrow|this|next|with(?:in)?|in \\d))',
    '$1 is ',
  ),
  rule(`^it(?:${IS}| gets) freezing (?:out|outside|outdoors)\\b`, 'it is below 0 °C outside'),
  rule(`\\b(co2)(?:${IS}| gets) (?:too )?high(?=$| for )`, '$1 is over 1000 ppm'),
  rule(`\\b(cpu|memory|ram)(?: use| usage)?(?:${IS}| gets)? (?:too )?high(?=$| for )`, '$1 is over 90%'),
  rule('^high (cpu|memory|ram)(?: use| usage)? on ([\\w -]+?)(?=$| for )', '$2 $1 is over 90%'),
  rule('(?<=\\bcert(?:ificate)?s?) (?:(?:is|are) going to|will) expire soon$', ' is expiring'),
  rule(
    `^(?:it(?:${IS}| gets) stuffy in (the [\\w ]+?)|(the [\\w ]+?)(?:${IS}| gets) stuffy)$`,
    '$1$2 CO2 is over 1000 ppm',
  ),
  rule(
    '(?<=\\b(?:and|while|but) )(?=(?:above|over|below|under) -?\\d[\\d.]*(?: degrees| ?°[cf]?)? out(?:side|doors)\\b)',
    'it is ',
  ),
  rule(
    "\\b(?:we|i)(?: are|['’]re| am|['’]m| run| have run|['’]ve run) out of (?!the |range|town)([a-z ]+)$",
    '$1 is out of stock',
  ),
  rule(',? and (?=the |it |no|some|any|we )', ' and '),
  rule('\\b(\\d[\\d.]* ?(?:degrees?|°[cf]?)?) or more (?=below|above|under|over)', 'at least $1 '),
  rule(`^(?:any |a )?disks? (?:is |at |is at )?(?=\\d+ ?%)`, 'any disk is at least '),
  rule('(?<=\\bdisks?\\b.*) on any (?:of (?:the|my|our) )?(?:box|machine|server|host)(?:e?s)?\\b', ''),
  rule("(?<=\\blist(?: is| gets|['’]s)) up to (?=\\d)", ' at least '),

  rule('^(?:the )?(?:door ?)?bell(?=$|,| (?:when|while|but|between|at|after|during|except)\\b)', 'the doorbell rings'),
  rule('\\b(?:has )?finish(?:es|ed) (clos|open|lock)ing\\b', (_, act) => `is ${act === 'open' ? act : `${act}ed`}`),
  rule(' off (?:altogether|completely|entirely)\\b', ' off'),
  rule('(?: is)? (?:off|away from|not on|out of) (?:its|the) (?:dock|base|charger)\\b', ' is not docked'),
  rule(' (?:has )?stop(?:s|ped) (?:answering|responding|replying)\\b', ' is offline'),
  rule(' (?:has )?exit(?:s|ed) (?:with )?(?:an? )?(?:non-?zero|error)(?: exit)?(?: code| status)?\\b', ' crashes'),
  // Of anything but a connection, "drops" may be said of a figure.
  rule(
    '(?<=\\b(?:router|modem|internet|wi-?fi|broadband|wan|vpn|network|connection|link)) (?:drops|(?:has )?dropped)(?: out)?(?=$|,| (?:and|or|while|for|at night|between)\\b)',
    ' goes down',
  ),
  rule(
    "^last night['’]?s (.*backup) (?:fails|(?:has )?failed|(?:did not|didn['’]?t) (?:run|happen|complete|finish|succeed|work))$",
    'the $1 fails',
  ),
  rule("['’]s (?=(?:finished|done) \\w+ing$)", ' is '),
  rule('^container ', 'any container '),
  rule("\\b(has been|['’]s been) (?:gone|out) (?=for |over |more than |\\d)", '$1 away '),
  rule('(?<=\\b(?:cert(?:ificate)?s?|ssl|tls))(?: is| are)? expiring (?=(?:with)?in )', ' expires '),
  rule('\\b(?:ssl|tls)(?= expires)', 'certificate'),
  rule('(?<=\\bbatter(?:y|ies)\\b.*\\d) points\\b', ' percent'),
  rule('^(.+?) and (.+?)(?: are| get)? ((?:more than|over|at least) .+?) apart\\b', '$1 and $2 differ by $3'),
  rule('^(.+?) (cpu|ram|memory) and (cpu|ram|memory) (?:are )?both (.+)$', '$1 $2 is $4 and $1 $3 is $4'),
  rule('\\b(?:dropped|drops)(?: out)? (?=(?:more than |over )?\\w+ times|twice)', 'goes down '),
  rule(
    `^(?:${SOMEBODY}|one of the \\w+) (?:ticks|checks|crosses|completes|finishes)(?: off)? an? chore(?: off)?$`,
    'something is ticked off the chores list',
  ),
  rule(`^(?:we|i|${SOMEBODY}) arms? (the .*?alarm) (?:with|while) `, '$1 is armed while '),
  rule(
    '^an? new (?:(?:version|release) of ([\\w-]+)|([\\w-]+) (?:version|release)) (?:is (?:announced|out|released)|comes out)$',
    'a story mentions $1$2 and release or $1$2 and version',
  ),
  // A bare figure means "at least" for a load, and "at most" for a battery or for what is left.
  rule('\\b(disks?|cpu|ram|memory|co2)( is| at| is at)? (?=\\d+ ?(?:%|percent|ppm))', '$1 is at least '),
  rule('\\b(batter(?:y|ies))( is| at| is at)? (?=[1-4]?\\d ?(?:%|percent))', '$1 is at most '),
  rule(' has (?=[\\d.]+ ?(?:[gt]b|%) (?:free|left|remaining)$)', ' has at most '),
  rule(`(?:${IS}| gets) (?:getting |nearly |almost )?full, (?:say|like) (.+? ?(?:%|percent))`, ' is at least $1 full'),

  rule(
    '^(.*\\b(?:disk|drive|pool|storage))(?: usage| use)? (?:grows|grew|has grown|fills up|rises) (?=.*\\d ?[gtm]i?b\\b)',
    'the free space on $1 falls ',
  ),
  rule('^(.+ stop(?:s|ped) (?:updating|reporting)), (?=\\d)', '$1 for '),
  rule(`^(${SOMEBODY}${IS} (?:at )?home),? (?:but|and) (?:there${IS} )?(no .+ for .+)$`, '$2 while $1'),

  rule(
    `^(${NUMBER}) (?!(?:sec|min|hour|day|week|month|degree|or |of rain)\\w*)(?=(?:of the )?\\w+s(?: are)? \\w+$)`,
    'at least $1 ',
  ),
  rule("\\bit(?: is|['’]s) about to (rain|snow)\\b", 'it will $1 in the next hour'),
  rule(
    "\\b(?:we(?: have|['’]ve)?|every(?:one|body)(?: has|['’]s)?)(?: all| both)? (?:left|gone out)(?: home| the house)?(?=$|,| and | but )",
    'nobody is home',
  ),
  rule(
    '(?<=\\b(?:and|but) )(?:(?:we|i) )?(?:have )?(?:left|leave) ((?:the|an?|any|my|our) [\\w ]+?) (on|open|unlocked|running)\\b',
    '$1 is $2',
  ),
  rule('^whoever (?:gets|comes|is) (?:home|back) first$', 'anyone gets home'),
  rule('\\b(?:in|back|home) from (?:school|work) (?=by )', 'home '),
  rule("((?:\\bnot|n['’]t) (?:home|back|back home) by) ([1-4](?:[:.][0-5]\\d)?)(?=$|,| on )", '$1 $2pm'),
  rule('\\b(alarm) (?:is|gets) (?:set|armed|switched) to (away|home|night)\\b', '$1 is armed $2'),
  rule('(?<=\\bbackup) (?:went|goes|has gone) through(?: ok| fine)?$', ' finishes'),
  rule(
    '^(?:we|i) (?:pass|exceed|go over|hit|reach) (\\d+ ?kwh) (?:for the|in a|this) month$',
    'the house uses more than $1 this month',
  ),
  rule(
    `^((?:more than|over) ${LENGTH.slice(1, -1)}) of (?:the )?(\\w+) (?:in total )?(?:today|in (?:a|one) day)$`,
    'the $2 is on for $1 today',
  ),
  rule('\\bthere are (?:any |still )*(chores|tasks) (?:left|open|undone|outstanding)$', 'the $1 list is over 0'),
  rule(`(?<=\\blist)${IS} all (?:ticked off|done)$`, ' is empty'),
  rule('(?<=\\b(?:humidity|disk|cpu|memory)\\b.*\\d) points\\b', ' percent'),
  rule('\\b(?:creeping|edging|inching) (up|down)\\b', (_, way) => (/up/i.test(way) ? 'rising' : 'falling')),
  rule('^(.+?) (?:suddenly )?frees up (?=\\d)', 'the free space on $1 rises by '),
  rule('(?<=\\d) gigs?\\b', ' GB'),
  rule('\\b(motion(?: sensor)?) (?:triggers|fires|trips|goes off)\\b', '$1 is detected'),
  rule(
    '\\b(times|twice) (?:in (?:a|one) night|(?=(?:between|overnight|at night)\\b))',
    (all, times) => `${times} in 12 hours ${/night/.test(all) ? 'at night' : ''}`,
  ),
  rule(
    '^(?:every|each|any) (lock|open|arm)(?:/| or | and )(?:unlock|close|disarm) (?:on|of) (.+)$',
    (_, act, thing) =>
      `${thing} ${{ lock: 'locks or unlocks', open: 'opens or closes' }[act.toLowerCase()] ?? 'is armed or disarmed'}`,
  ),
  rule(
    '(\\d ?(?:degrees?|°[cf]?)?) (above|below) (?=the (?!\\w* ?thermostat))',
    (_, by, side) =>
      `${by}${/\d$/.test(by.trim()) ? ' degrees' : ''} ${/above/i.test(side) ? 'higher' : 'lower'} than `,
  ),
  // A room at 78 degrees must be in Fahrenheit.
  rule(
    "^((?:the |my )?(?:\\w+ )?(?:bedroom|room|lounge|office|nursery|kitchen|outside|outdoor|house)(?: temp\\w*)?(?:['’]s| is| gets| goes| drops| falls)? (?:above|over|below|under) (?:[5-9]\\d|10\\d)) ?(?:degrees|°)(?! ?[cf]\\b| (?:cel|cen|fah|warm|cold|cool|hot))",
    '$1 °F',
  ),

  rule('\\b(?:functioning|working|operating) (?=for )', 'running '),
  rule(`, (?:and )?${NOBODY}${IS}? (?:at )?(?:home|in)$`, ' while nobody is home'),
  rule(`^it${IS} dark(?: out(?:side)?)? and (.+)$`, '$1 after dark'),
  rule(` and it${IS} dark(?: out(?:side)?)?$`, ' after dark'),
  rule(
    "\\b(washing machine|washer|dryer|dishwasher)(?:['’]s)? (?:cycle|load|programme|program) (?=is |has |finishes|ends|completes)",
    '$1 ',
  ),
  rule(
    "\\b((?:any|a|the|either) (?:\\w+ )?(?:window|door|light|lock|service))['’]s (?=open|on\\b|unlocked|down)",
    '$1 is ',
  ),
  rule('\\b(stuck) or (?:errors(?: out)?|has an error|in error)\\b', '$1'),
  rule('(?<=\\b(?:cpu|memory|ram|disk)\\b.*)\\b(?:sits at|is at) (?=\\d+ ?%)', 'is at least '),
  rule('\\bat (?=\\d+ ?% (?:cpu|memory|ram|full|disk))', 'at least '),
  rule('\\b(?:has |is )?(cool|warm|heat)(?:s|ed)? (?:down |up )?to (?=\\d)', (_, way) =>
    /cool/i.test(way) ? 'is at most ' : 'is at least ',
  ),
  rule(
    '^(.+ is set) ((?:above|over|below|under) \\S+(?: degrees)?) or ((?:above|over|below|under) .+)$',
    '$1 $2 or $1 $3',
  ),
  rule('\\bhas been flapping\\b', 'is flapping'),
  rule('\\b(with the (?:\\w+ )?alarm) set\\b', '$1 armed'),
  rule(
    `^(.+?) (?:is not|isn['’]t) (\\w+) (?:with)?in ${LENGTH} of every(?:one|body) leaving$`,
    '$1 is not $2 for $3 while nobody is home',
  ),
  rule(
    `^((?:the first (?:of us|one of us|person)|${SOMEBODY}) (?:gets|comes|arrives) (?:back(?: home)?|home)) to an empty (?:house|home)$`,
    '$1',
  ),
  rule('(\\bexpires within) an? month$', '$1 30 days'),
];
