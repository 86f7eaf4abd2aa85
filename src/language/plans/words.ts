import { stem } from '../../platform/text/words.ts';
import { byPhrase, phrases, wordSet } from '../words/table.ts';

const SHOPS = '(the|) (shop|shops|store|stores|supermarket|grocery store|grocers|market)';

/** The phrases that shape a question about calendars and lists. Any other word is looked for in their entries. */
const CUES = {
  what: 'what, which, whatever',
  recite: 'read (out|back|), show, give, run (me|us|) through',
  when: 'when, whenever, (what|which) (time|day|date|night|evening|morning), how (soon|early|late), (the|) (date|time) (of|for)',
  whichDays: '(what|which) (days|nights|evenings|dates)',
  where: 'where, whereabouts, (the|) (address|location|venue) (of|for|), (what|which) (place|restaurant|room)',
  who: 'who, whom, whose',
  count: 'how (many|much) (times|), (the|) number of, count',
  countDays: 'how many (days|nights|evenings|mornings)',
  length: 'how long',
  wait: 'how (long|much longer|much time|many days|many weeks|many sleeps|many hours) (is it|is there|do i have|do we have|have i got|left|to go|) (until|till|til|before|to), how far (away|off)',
  often: 'how often',
  calendar: 'calendar, calendars, calender, calenders, calandar, diary, agenda, cal',
  schedule: 'schedule, schedules, planner, itinerary, timetable, (my|our) day',
  event: `event, events, plans, plan, planned, scheduled, booked (in|), engagement, engagements, commitments, lined up, pencilled in, penciled in,
    arranged, activities, entries, in store, on the (cards|books|docket)`,
  meeting: 'meeting, meetings',
  appointment: 'appointment, appointments, appt, appts, apointment, apointments',
  on: 'on, going on, happening',
  upcoming: 'coming up, upcoming, (still|yet|left) to come',
  doing: 'doing, up to, look like, looking (like|), shaping up',
  hasOn: '(have|has|got) on',
  free: 'free, available, clear',
  gap: '(free|spare) (time|slot|slots|hour|moment), availability, gap, gaps, (have|got) time',
  busy: 'busy, tied up, occupied',
  full: 'full, packed, booked (up|solid|out), fully booked, busy (day|schedule)',
  clash: 'clash, clashes, clashing, conflict, conflicts, overlap, overlaps, overlapping, double booked',
  away: `(leave|leaving) (the house|home), (going|go|heading|head) (out|anywhere|somewhere), away from (home|the house), out of the house,
    (anywhere|somewhere) to (be|go), be (anywhere|somewhere)`,
  home: '(at|) home, at (the|my|our) (house|place)',
  allDay: 'all day (long|)',
  allDayEvent: 'all day (event|events|entry|entries|thing|things)',
  every: 'all, everything, each, both, every (1|one|single|) (thing|item)',
  amount: 'many, much, lot, lots, loads, plenty, several, couple, few, multiple, another, a (second|third)',
  vague: 'exciting, important, interesting, special, major, miss, missed',
  start: 'start, starts, starting, begin, begins, (kick|kicks) off, (leave|leaves|leaving) for',
  end: 'end, ends, ending, finish, finishes, finishing, back, return, returns',
  /** A guest arrives at the start of a stay, and a flight at its end. */
  startOrEnd: 'arrive, arrives, arriving, leave, leaves, leaving',
  begun: 'started, begun, kicked off',
  ended: 'over, ended, finished',
  list: 'list, lists, checklist',
  task: 'task, tasks, todo, todos, to dos, chore, chores, job, jobs, errand, errands, reminders',
  toDo: '(need|needs|have|has|got|ought|meant|supposed|left|still|there|anything|things|stuff|remember) to (do|be done|get done), needs doing, need doing, to do, (should|must) (i|we) (do|be doing|get done)',
  need: '(i|we|) (need|needs|needed) (to|), (have|got|supposed|meant) to, must',
  buy: `buy, buying, purchase, shopping, grocery, groceries, shop for, (get|pick up|grab|) (from|at) ${SHOPS}`,
  due: 'due, deadline, deadlines, due date',
  overdue: 'overdue, past due, late, behind on',
  done: 'done, completed, (tick|check|cross|ticked|checked|crossed) (off|out), ticked, bought',
  open: `still open, outstanding, pending, unfinished, incomplete, undone, unchecked, unticked, remaining, remain, remains, left, later, else,
    not (yet|been|) (done|completed|finished|ticked off|checked off|crossed off)`,
  empty: 'empty',
  next: 'next, soonest, up next, nearest, most urgent',
  first: 'first (thing|), earliest, top',
  last: 'last (thing|time|), latest, final, most recent, previous',
  before: 'before',
  after: 'after, following',
  now: '(right|) now, at the (moment|minute), currently, still (going|running) (on|), in progress, under way, underway',
  unread: `not, no, never, nothing, except, besides, apart from, other than, without, unless, if, than, why, between, since, until, till,
    longest, shortest, busiest, most, least, only, every, cancelled, canceled, moved, changed, added, ago, or`,
  /** Words too common to search entries for. */
  light: `a, an, the, my, our, your, mine, ours, i, we, me, us, you, it, its, they, them, there, that, this, these, those, any, some, all purpose, anything, something, anyone,
    anybody, someone, somebody, thing, things, stuff, item, items, 1, ones, is, are, am, was, were, be, been, being, do, does, did, have, has, had, got, get, gets, getting, will, would, should,
    shall, can, could, going (to|), go, goes, gone, went, to, of, for, in, at, with, w, from, by, about, into, onto, off, out, up, down, round, around, as, and, also, how, like, s, so, again, still,
    yet, already, just, even, then, please, ahead, soon, anytime, sometime, time, day, days, according to, say, says, tell, contain, contains, include, includes, included, listed, written, put, hold, holds,
    (i|we) (add|added), complete, lasts, take place, takes place, taking place, held, happen, happens,
    come, comes, coming, (come|comes|coming|stay|staying|go|going) over, see, seeing, meet, attend, attending, expect, expecting, take, taking, set, house, total, altogether, exactly,
    whether, or not, whole, entire, look, looks, (any|) more, other, details, summary, overview, rundown, remember, due to, fall, falls, home assistant,
    state, status, past, having, bring, guy, man, lady`,
};

export type Cue = keyof typeof CUES;
export const CUE_PHRASES = byPhrase(CUES);

/** The cues that another includes. */
export const IMPLIED: Partial<Record<Cue, Cue>> = {
  recite: 'what',
  gap: 'free',
  hasOn: 'on',
  full: 'busy',
  allDayEvent: 'event',
};

export const FORMS = [
  'wait',
  'often',
  'countDays',
  'whichDays',
  'count',
  'length',
  'where',
  'who',
  'when',
  'what',
] as const;
export const SPEAKERS = wordSet('i we my our');
export const OPENERS = wordSet(
  'what which when where who whom whose how is are am was were do does did have has will can could should any anything',
);
/** These "go out" with nobody leaving home. */
export const REFUSE = wordSet('bin bins trash rubbish garbage waste recycling compost cans');
export const REQUESTS = wordSet(
  'add put remove delete clear cancel move reschedule book create make set mark tick cross schedule rename change take',
);

/** Maps a word in a question to other words that it matches in entries. */
const FINDS: Record<string, string> = {
  'trash, rubbish, garbage, waste, refuse, dustbin': 'bin, landfill',
  bin: 'trash, rubbish, garbage, waste, refuse, recycling, compost, landfill',
  'collection, collected, pickup, picked, emptied': 'bin, trash, rubbish, garbage, waste, recycling, pick',
  'doctor, dr, gp, doc': '',
  'dentist, dental, teeth': 'hygienist, orthodontist',
  'haircut, hairdresser, barber, hair': '',
  'vet, veterinarian': '',
  'optician, optometrist': 'eye',
  'birthday, bday': '',
  'flight, fly, flying, plane': '',
  'holiday, vacation, trip, getaway': 'away',
  away: 'holiday, vacation, trip',
  'class, lesson': 'lecture, seminar, course, tutorial',
  'practice, training, rehearsal': '',
  'game, match, fixture': 'vs',
  'football, soccer, footy': '',
  'gym, workout': '',
  'visit, visitor, guest, stay': 'sleepover',
  'dinner, supper': '',
  'call, phone, ring': '',
  'fix, repair, mend': '',
  'mum, mom, mother, mam': '',
  'dad, father': '',
  'grandma, granny, gran, grandmother, nan, nana': '',
  'grandpa, grandad, granddad, grandfather': '',
  'movie, film, cinema': '',
  'concert, gig': '',
  'delivery, delivered, parcel, package': '',
  'cleaner, cleaning': '',
  'swim, swimming': '',
  'pay, payment': '',
  'renew, renewal': '',
  'buy, purchase, order': 'get',
  meeting:
    'meet, standup, stand, sync, review, retro, call, interview, catch, planning, 1, workshop, conference, kickoff',
  appointment:
    'appt, dentist, dental, doctor, dr, gp, vet, haircut, physio, checkup, optician, clinic, hospital, therapy',
};

const RELATED = new Map(
  Object.entries(FINDS).flatMap(([asked, more]) => {
    const all = [...phrases(asked), ...phrases(more)].map(stem);
    return phrases(asked).map((word): [string, string[]] => [stem(word), all]);
  }),
);

/** The stems in an entry that match a word of the question. */
export const stemsFor = (word: string): string[] => RELATED.get(stem(word)) ?? [stem(word)];

const OCCASIONS = new Set(
  `bin trash rubbish garbage recycling doctor gp dentist haircut vet optician physio birthday anniversary flight holiday vacation trip class
  lesson practice training rehearsal gym visit visitor guest dinner lunch party wedding interview exam yoga shift reservation booking`
    .split(/\s+/)
    .map(stem),
);

const SORTS = new Set(
  'class lesson practice training party trip holiday vacation visit visitor guest reservation booking'
    .split(' ')
    .map(stem),
);

/** An event of this sort often has a title that does not say so: "Yoga" is a class. */
export const isSort = (word: string) => SORTS.has(stem(word));

/** Whether a word names something that people keep in a calendar. */
export const isOccasion = (word: string) => OCCASIONS.has(stem(word));

export const isShoppingName = (name: string) => /shop|grocer|supermarket|\bto buy\b/i.test(name);
