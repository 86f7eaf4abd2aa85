import type { Form } from '../reading.ts';
import { HOME } from './nouns.ts';

/** Whole expressions, and the plainer words that they stand for. */
export const IDIOMS: Record<string, string> = {
  'is everything fine': `(can|could|may) (i|we) (safely|) (go to (bed|sleep)|turn in|sleep|sleep easy|call it a night|hit the (hay|sack)|retire|relax|leave|leave the house|go out|head (out|off|to bed)|stop worrying),
    (is it|am i|are we|) (ok|okay|safe|fine|good|grand|alright|clear|all set|ready|set) (for (me|us)|) (to (go to (bed|sleep)|sleep|turn in|hit the (hay|sack)|leave|leave the house|lock up and go|go out|head (out|off))|for (bed|the night)),
    are we in the clear, is the (${HOME}) (behaving (itself|)|in one piece|ready for (bed|bedtime|the night)),
    (are we|) all (good|ok|okay|fine|well|clear|quiet|set|calm), is all (well|good|ok|okay|fine|quiet), all is (well|good|ok|okay|fine), are (we|things) (good|ok|okay|fine|alright)`,
  'anything wrong': `(anything|something) (that|) (i|we) (should|need to|ought to|have to|must) (know|know about|be aware of|worry about|be (worried|concerned) about|deal with|look at|check|check on|fix|sort out),
    (anything|something) to (worry about|report|be (worried|concerned) about|deal with|flag), (should|do) (i|we) (be worried|be concerned|worry|need to worry) (about anything|),
    (any|) (cause|reason) (for (concern|alarm)|to worry|not to (go to (bed|sleep)|leave)), (anything|something) (still|) outstanding, (anything|something) (that|) can not wait,
    (anything|something) (in the house|at home|) (look|looks|seem|seems) off, (anything|something) to (check|sort out|do) before (i|we) (go|leave|go to bed), (anything|something) (i|we) (should|need to|ought to|have to|must) (deal with|sort|sort out|fix|do|see to|attend to|take care of|handle) (first|),
    (anything|something) (i|we) (have|) (missed|forgot|forgotten|overlooked), (have|did) (i|we) (miss|missed|forget|forgot|forgotten) (anything|something), (anything|something) (up|off|the matter) with, (anything|something) (up|iffy|fishy|funny|untoward|afoot|of note|noteworthy|alarming|pressing)`,

  'nothing wrong': 'nothing to (worry about|report)',
  'what is wrong': `what (do|should) (i|we) (need to|have to|) (worry about|deal with|fix|look at), (how is|how are) (everything|things) (looking|going|doing|),
    (system|overall) (status|health), sitrep, (how is|how are) (the|my|our) (${HOME}|fort) (looking|going|doing|holding up|getting on)`,
  'is everything secure':
    '(are we|am i) (all|) (locked up|secure|secured|locked down), (give me|do|run|) (a|the|) (quick|) (security|lock up|lockup) (check|sweep|report|status|rundown)',
  'what is':
    'what is (up|going on|happening|the deal|the story|the situation) with, what about, how about, (an|any|) update on, check on, how is it going (for|with), how is, how are, how does',
  wrong: `(problems|problem|issues|issue|trouble|wrong|amiss|alerts|warnings|concerns|going on|happening|) (at home|in the house|at the house|with the house|) (that|) (i|we) (should|need to|ought to|have to|must)
    (know about|be aware of|worry about|be (worried|concerned) about|deal with|look at|fix|sort out), not (quite|) right`,
  'why is': 'what (took|knocked|brought)',
  'why is unreachable': `(why|how come) (can not (i|we)|(i|we) can not|can (i|we) not|am i (unable|not able) to) (reach|access|ping|connect to|get through to)`,
  'the house': '(the|my|our) (old|little) (house|place|home|homestead|fort)',
  'how high': 'how low',
  'what is status': 'what is (going on|happening)',
  'which person playing':
    'who is (this|that|singing|the artist|the singer|the band) (by|), who (sings|sang|is singing|performs) (this|that|the) (song|one|thing|track|tune|) (that is|) (playing|)',
  'how many person': 'how many of us',
  who: 'whoever, who all, which (of us|of the family|family members|members of the (family|household))',
  'what progress': 'how far (along|through|into it|in), how (much|far) (is|) (done|complete|completed)',
  'full brightness': 'as bright as (possible|it will go|it can go|it goes|it gets|they go|they will go|they can go)',
  'full volume': 'as loud as (possible|it will go|it can go|it goes|it gets)',
  'full speed': 'as fast as (possible|it will go|it can go|it goes)',
  'in fan mode': '(on|in|to|) fan only (mode|)',
  'sprinkler running': '(getting|being) (watered|irrigated), watering, sprinkling',
  'export power':
    '(feeding|delivering|sending|selling|exporting|putting) (power|electricity|anything|) (back|) (to|into) the grid',
  'battery at': 'charged (up|) to',
  'how much brightness': 'dimmed (down|) to what',
  which: 'whatever, whichever, which (1|ones) of',
  'what temperature': 'what (heat|warmth), what (kind|sort) of (temperature|temp)',
  'remaining time of': '(minutes|mins|hours|time) (is|are|) (left|remaining|to go) (on|in|for)',
  location: 'in the same (place|spot|location)',
  outside: 'out there, (out|) in the open air, out of doors, (the|) (outside|outdoor) air, the air outside',
  'how long ago': 'how many (minutes|hours|mins|days) ago, how (recently|far back)',
  'how much': 'what (percent|percentage|fraction|proportion) (of|)',
  louder: '(turned|cranked) up (louder|higher|more)',
  loudest: '(turned|cranked) up (the|) loudest',
  highest: '(turned|cranked) up (the|) (highest|most)',
  'what is the tariff':
    '(what|how much) (does|is) (the|) (electricity|power|a kwh) (cost|costing), (what|how much) (do|are|am) (we|i) (pay|paying) (for a|per) (kwh|kilowatt hour|unit)',
  quieter: 'turned down (quieter|lower|more)',

  anyone: '(1|any) of (the family|us|the household)',
  'all person': '(all|both) of us, the (whole|entire) (family|household), the family, (are we|we are) (all|both)',
  'nobody home': `(the|my|our) (${HOME}) (is|) (empty|unoccupied|vacant|deserted), an empty house`,
  'anybody home': `(the|my|our) (${HOME}) (is|) occupied`,
  'the only one home': 'home alone, (home|) (on (his|her|their) own|by (himself|herself|themselves))',
  nobody: 'no 1, noone, not a soul',
  alright: 'all right',
  low: '(i|we) (need|have|ought) to (replace|change|swap|swap out|charge|recharge)',
  'armed home or armed away':
    'armed (for|in|on|to|) (home|stay) or (for|in|on|to|) away, armed (for|in|on|to|) away or (for|in|on|to|) (home|stay)',
  'low battery':
    'need(s|) (to (buy|get|order)|) (a|any|some|) (new|fresh|) (battery|batteries) (for|), (low|short) on (battery|charge|power|juice)',
  'certificates expire next': '(cert|certs|certificate|certificates) run out next',
  'lowest battery':
    '(closest|nearest|first|next|most likely) to (dying|die|dead|running out|run out|empty|flat|being (dead|flat|empty)|going flat), (die|run out|go flat) (first|next|soonest)',
  'full battery':
    'fully charged, charged up, charged (all the way|right up|up|) to (full|the top), charged all the way',
  'how much battery': 'how (charged|flat)',
  'how much position':
    'how (far|much|wide|) (open|opened|up|down|closed|shut|out), (how many|what) (percent|percentage) open, to what (extent|degree)',
  'how much level': 'how (full|empty|deep)',
  'how much humidity': 'how (dry|wet)',
  'how much volume': 'how quiet',
  'how much remaining time':
    'how (much|) (longer|long) (left|to go|remaining|until|till|til|before), how much (more time|longer), how many more (minutes|hours) (before|until|till|), how (much time|many minutes) (is|are|) (left|remaining|until|till)',
  'solar power':
    'solar (panels|panel|array|system|) (output|production|generation), (solar panels|panels|solar|solar array) (generating|making|producing|putting out|doing|giving)',
  smoke: '(on|a) fire',
  latest: 'most recently, most recent',
  widest: '(most|furthest|widest) open, open (the|) (most|furthest|widest)',
  wider: '(more|further|wider) open, open (more|further|wider)',
  'highest power': '(biggest|worst) (power|energy|) (hog|draw|user|consumer|drain)',
  'in the last 30 minutes': 'recently, lately',
  'for 30 minutes': 'for half an hour',
  '30 minutes': 'half (an|) hour',
  '90 minutes': '(an|1) hour and a half',
  '15 minutes': '(a|) quarter of an hour',
  '1 hour': 'an hour',
  '1 day': 'a day',
  '1 week': 'a week',
  '1 minute': 'a minute',
  '1 seconds': '(1|one) second',
  '500 ms': 'half a second',
  'under 1 seconds': '(under|less than) a second',
  'over 1 seconds': '(over|more than|longer than) a second',
  'within 1 seconds': 'within a second',
  '1 kw': 'a kilowatt',
  '2': 'a couple (of|)',
  'more than 1': 'multiple, several',
  not: '(forget|forgot|forgotten|fail|failed) to, no longer, yet to',
};

export const FORM_WORDS: Record<Exclude<Form, 'command'>, string> = {
  whether:
    'if, whether, confirm, verify, (make|making) sure, (double|) check that, is it (true|the case|correct|right) that',
  value: 'what, how (much|far|), read (out|me|), give me',
  which:
    'which, whose, list (of|out|off|), name, show (me|), what are, (rattle|reel|read) off, enumerate, point out, identify',
  count: 'how many, (the|total|) number of, count (of|up|), tally (up|), (tot|add) up how many',
  when: 'when, (at|) what time, how long ago, (when was|) the last time',
  'how-long': '(for|since|) how long, since when, since what time, how many (minutes|hours|days), how much time',
  where: 'where, whereabouts is, where can i find, locate',
  why: 'why, how come',
};

export const VERB_WORDS = {
  present: 'is, are, am, do, does, be, being, would, might',
  perfect: 'has, have, been',
  past: 'was, were, did, had',
  future: 'will, going to, about to, shall',
};

export const QUANTIFIER_WORDS = {
  all: 'all (of|), every (single|last|) (1 of|), each (of|1 of|), both (of|), the (whole|) lot, the rest (of|), all the (other|rest)',
  any: 'another, any (of|1 of|), either (of|1 of|), some (of|), 1 of, (a|any) single',
  none: 'no, none (of|), neither (of|), zero, not (a single|1|1 of)',
  most: 'most of, (the|a|) majority (of|)',
};

/** Quantifiers that are a subject too. */
export const PRONOUN_WORDS = {
  'all thing': 'everything (else|), every thing',
  'any thing': 'anything (else|), something (else|), any thing',
  'none thing': 'nothing (else|)',
  'all person': 'everyone (else|), everybody (else|)',
  'any person': 'anyone (else|), anybody (else|), someone (else|), somebody (else|), any 1',
  'none person': 'nobody (else|)',
};

export const OPERATOR_WORDS = {
  above:
    'over, above, exceed, exceeds, exceeded, exceeding, past, passed, surpassed, beyond, in excess of, upwards of, north of, >',
  below: 'under, below, beneath, south of, short of, <',
  atLeast:
    'at least, no (less|fewer|lower) than, (more|greater) than or equal to, at or (above|over), a minimum of, reach, reaches, reached, hit, hits, topped, as (many|much) as, >=, ≥',
  atMost:
    'at most, no (more|higher|greater) than, less than or equal to, at or (below|under), up to, within (the next|), in the next, <=, ≤',
  exactly: 'exactly, precisely, equal to, equals, =',
  about: 'about, roughly, approximately, close to, near, round about',
  between: 'between, in the range (of|), (somewhere|anywhere) between',
};

export const OR_BEYOND_WORDS = {
  atLeast: 'or (more|higher|above|over|warmer|hotter|greater|longer|louder|brighter|better), and (above|up|over), plus',
  atMost: 'or (less|lower|below|under|colder|cooler|fewer), and (below|under)',
};

/** The small words that give a sentence its shape. */
export const MARK_WORDS = {
  definite: 'the, my, our, his, her, their, its, your, these, those',
  indefinite: 'a, an',
  pronoun: 'it, they, them, he, she, this, ones',
  speaker: 'i, we',
  there: 'there',
  relative: 'that',
  not: 'not, without',
  and: 'and, as well as, plus, along with, &, also, and also, and then',
  or: 'or, versus, vs',
  nor: 'nor',
  but: 'but',
  except: `except (for|), excepting, (apart|aside) from, other than, besides, excluding, exclude, not (counting|including), ignoring, ignore, disregarding, disregard,
    (leaving|leave|setting|putting) aside, leaving out, bar, barring, save for, with the exception of, never mind, (so|) forget (about|), forgetting (about|), skipping, skip,
    (if|) (you|we|i) (ignore|leave out|do not count), without counting, do not count, discounting, omitting, overlooking, (i|we) do not (care about|mind), (i|we) (already|) know about, not (bothered|worried|fussed) about, do not (worry about|mind|include|bother with), outside of, but not`,
  aside: 'aside, excluded, excepted, not (included|counted), notwithstanding',
  including: 'including, counting, even counting',
  included: 'included, counted',
  only: 'only, sole, solely',
  than: 'than, compared (to|with), relative to',
  as: 'as',
  same: '(the|) same, equal, match, matches, matching',
  different: 'difference, different, differ, gap, compare, comparison',
  more: 'more',
  less: 'less, fewer',
  most: 'most',
  least: 'least, fewest',
  mean: 'average, mean, on average',
  total: 'total, in total, altogether, combined, all together, all up, together',
  set: 'set (to|at|on|for|), setting, settings, chosen, selected, whacked, crank, cranked, bumped, jacked',
  by: 'by',
  for: 'for',
  room: `room, rooms, area, areas, spot, spots, (part|parts|bit|corner) of the (${HOME})`,
  preposition:
    'in, at, of, to, with, from, among, amongst, out of all, on top of, underneath, opposite, alongside, inside of, near, next to, beside, behind, into, out of, across, throughout, (up|down|out|over) (in|at|on the)',
  too: 'too, very, enough, plenty (of|), quite, overly',
  correction:
    'i mean, i meant, no wait, wait no, (no|) sorry (i mean|i meant|), or rather, scratch that, actually no, no actually, make that',
  reason:
    'because, cause, cos, coz, cuz, so that, so (i|we), before (i|we|bed|bedtime|leaving|going|heading|it|the), in case, (as|since) (i|we) (am|are), otherwise',
  unsure: 'or (not|what|no|nah), right, yeah, yes, correct, innit, eh, yes or no',
  general: `should, ought, ideal, ideally, recommended, recommend, typical, typically, best, optimal, invented, invent, inventor, define, definition, meaning, explain,
    how (do|can|would) (i|you|we|people), how to, what (is|are) (a|an), why do, what (causes|makes), wrote, sang, directed, history of, in general, generally, (energy|) efficient, economical,
    install, repair, reset, worth, cost, costs, considered, (safe|ok|okay) to (drink|eat), is too (hot|cold|warm|humid|dry|high|low|loud) for, (safe|bad|good|harmful|dangerous|healthy) for (babies|kids|children|pets|dogs|cats|humans|people|you|plants), is it (bad|harmful|dangerous|healthy|unhealthy|cheaper|better|worse|normal|necessary) (for|to), what (is|counts as) a (good|safe|healthy|normal|comfortable), legally, legal, law, regulations`,
};

export type Mark = keyof typeof MARK_WORDS;

export const COMMAND_WORDS = `turn switch shut set dim brighten toggle open close lock unlock start stop pause resume arm disarm raise lower increase decrease
  make put activate deactivate enable disable mute unmute change adjust run restart reboot kill`;

/** A time is one of these, with whatever stands beside it of `TIME_PARTS`. */
export const TIME_WORDS = `today tonight tomorrow yesterday overnight morning afternoon evening night nights noon midday midnight ago earlier later weekend weekends weekday
  weekdays monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays sundays january february april june july
  august september october november december week month year fortnight day oclock pm ever never always usually normally often sunset sunrise dawn dusk lunch lunchtime
  breakfast dinner previously`;

export const TIME_PARTS = `this last next past the a all whole entire at in on since before after until till by during between from to and or of for over within half
  quarter am minutes minute min mins hours hour h hr hrs days weeks months years few couple coming previous around about every end`;
