import { DAY, HOUR } from '../../platform/clock.ts';
import { parseNumber } from '../../platform/text/numbers.ts';
import type { Coursed } from './course.ts';
import { COUNT, LENGTH, millisecondsIn, whole } from './lengths.ts';

const FOR = `(?:for|in)(?: over| more than| longer than| at least)? (?<length>${LENGTH})(?: or more| straight| in a row| running)?`;
const JOB = /\b(?:backup|job|sync|cron|scrub)s?\b/i;
const SILENT = [
  `(?<said>.+?) (?:has|have|does|do)(?: not|n['’]?t) (?:been )?(?:updated?|changed?(?: (?:its )?value)?|refreshed|report(?:ed)?(?: in| anything| a (?:value|reading))?|(?:sent|send|given|had) (?:anything|(?:an? |any )?(?:new )?(?:update|reading|data|value)s?))(?: at all)? ${FOR}`,
  `(?<said>.+?)(?: has| is|['’]s)?(?: been| gone| goes)? (?:quiet|silent|stale|frozen|not updat(?:ed|ing)|stop(?:s|ped) (?:updating|reporting|changing)|(?:stuck )?(?:on|at|reads|shows) the same (?:value|reading|number)) ${FOR}`,
  `(?:there(?: has been|['’]s been| is| are|['’]s) )?no (?:new )?(?:update|reading|data|report)s? from (?<said>.+?) ${FOR}`,
].map(whole);
const DRIFTS = whole(
  `(?<said>.+?)(?: keeps(?: on)?| has been|['’]s been| is| has kept)?(?: steadily)? (?:(?<up>climbing|rising|increasing|growing|going up|rises|climbs)|falling|dropping|decreasing|sinking|falls|drops)(?: steadily)? ${FOR}`,
);
const IN_ALL = '(?: in total| total| altogether| in all)?';
const TOTALS = whole(
  `(?<said>.+?) (?:for )?(?:a total of )?(?:over |more than |longer than |at least )?(?<length>${LENGTH})${IN_ALL},? (?:today|(?:in )?(?:a|one|a single|the same) day|per day)${IN_ALL}`,
);
const STREAK = whole(
  `(?<said>.+?) (?:fails|has failed|failed|is down|misses|is missed)(?: for)?(?: its checks?)? (?:(?<n>${COUNT})|twice)(?: consecutive| straight)?(?: (?:times|(?:health ?)?checks|pings|(?<days>nights|days)))?(?: in a row| running|(?<=(?:consecutive|straight) \\w+))`,
);
const CHANGES = whole(
  `(?<said>.+?)(?:(?:['’]s)? (?:mode|state|status) (?:changes|(?:is|gets) changed)| (?:changes|switches) (?:its )?(?:mode|state|status))`,
);

const ENERGY = '(?:energy|electricity|power|kwh)';
const EARLIER =
  "(?:(?:we|i|it) (?:did|used|had) )?(?:in )?(?:all |the whole )?(?:of |day )?(?:(?:yesterday|last week|last month)(?:['’]s)?|the (?:day before|previous day))(?: total| use| usage)?";
const ABOVE_EARLIER = [
  `(?:today |this \\w+ )?(?:we|i|the house)(?: have|['’]ve| has)?(?: already)? (?:used?|uses|consumed?) more ${ENERGY}(?: today| so far today| this week| this month)? than ${EARLIER}`,
  `(?:(?:today|this week|this month)['’]s|(?:the |our )?daily) (?:mains )?${ENERGY}(?: use| usage| consumption)? (?:(?:is|goes|gets)(?: already)? (?:higher than|more than|greater than|above|over|past)|exceeds|passes|overtakes|beats|tops|>) ${EARLIER}`,
].map(whole);

/** Reads how things go on over time. Some are picked by a statement that can be made of any thing. */
export function lasting(text: string): Coursed | undefined {
  const span = /\blast (week|month)/i.exec(text)?.[1]?.toLowerCase();
  const [time, than] = span ? [`this ${span}`, `last ${span}`] : ['today', 'yesterday'];
  const isAlike =
    (/\btoday|\bthis \w+|daily/i.exec(text)?.[0].toLowerCase().replace('daily', 'today') ?? 'today') === time;
  if (isAlike && ABOVE_EARLIER.some((pattern) => pattern.test(text)))
    return { statement: `the house uses more than 0 kWh ${time}`, course: { type: 'above earlier', time, than } };
  const groupsOf = (pattern: RegExp) => pattern.exec(text)?.groups;
  const silent = SILENT.map(groupsOf).find(Boolean);
  const [drift, total, streak, change] = [DRIFTS, TOTALS, STREAK, CHANGES].map(groupsOf);
  const { said = '', length = 'a day', up, n = '2', days } = silent ?? drift ?? total ?? streak ?? change ?? {};
  const [forMs, atLeast] = [millisecondsIn(length), parseNumber(n)];
  // A hallway that is quiet has no motion.
  if (silent && !JOB.test(said) && (/sensor|temp|humid|meter|co2|power/i.test(said) || !/quiet|silent/i.test(text)))
    return { statement: `${said} is offline`, course: { type: 'silence', forMs } };
  if (drift)
    return { statement: `${said} is over 0`, course: { type: 'drift', direction: up ? 'higher' : 'lower', forMs } };
  if (total && forMs < DAY) return { statement: said, course: { type: 'total', forMs } };
  // The last of them is given an hour to finish.
  if (streak && JOB.test(said) && (days || /nightly|daily/i.test(said)))
    return { statement: `${said} is not running`, course: { type: 'absence', forMs: atLeast * DAY + HOUR } };
  if (streak && !days) return { statement: `${said} is down`, course: { type: 'streak', atLeast } };
  return change && { statement: `${said} is offline`, course: { type: 'change' } };
}
