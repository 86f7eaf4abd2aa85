/** Sounds and asides that can fall anywhere, even inside a name. */
export const HESITATIONS = `um umm ummm uh uhh uhm er erm err eh ah ahh hmm hm hmmm mm oh please pls plz damn bloody darn freaking frigging stupid blooming flipping
  effing fucking goddamn basically literally actually`;

/** Words that change nothing in what is asked. */
export const FILLER = `hey, hi, hello, hiya, howdy, yo, oi, gday, good (morning|afternoon|evening), so, like, you know, anyway, mate, buddy, dude, man, love, pal, friend,
  thanks, thank you, thx, cheers, ta, kindly, pray, excuse me, pardon me, hang on, hold on, wait, let me (think|see), lol, btw, by the way, hearthgraph, alexa, jarvis, siri,
  (hey|ok|okay) (google|nabu|computer|house|assistant), assistant,
  (quick|silly|dumb|random|one more|another) (question|1|check|thing), question, quickly, (real|really) quick, quick, out of (curiosity|interest), (just|) curious,
  (i am|) (just|) (wondering|curious|checking), i was (just|) wondering, i wonder(ed|), (can|could|would|will) you (be (so kind|able|kind enough) (as|) to|mind|possibly|),
  do you (happen to|) know, (do|would) you (mind|reckon|think), you reckon, any (idea|clue|chance) (you|), have you (got|) any idea, (i|we) (just|) (want|need|would like|would love|wanted) (you|) to (know|check|see|),
  i would like, i need, (can|could|may) (i|we) (get|have|see|ask|check|know), (tell|telling|remind) (me|us), let (me|us) know, letting me know, (double|) check, checking, see, find out, (have|take) a (quick|) (look|peek) (at|),
  look (at|), report, for me, for us, be a dear and, (answer|reply) (with|) (just|) yes or no, if you (can|could|would|do not mind), if possible, according to home assistant, to be sure, to be safe,
  (right|just|) now, currently, current, presently, at (the|this) (moment|minute|time|point), at present, atm, rn, as (of now|we speak), this (second|minute|instant), nowadays,
  still, already, yet, again, really, just, even, definitely, certainly, surely, truly, honestly, properly, securely, safely, actively, accidentally, by (any chance|accident|mistake|chance),
  maybe, perhaps, possibly, at all, any more, anymore, anywhere, somewhere, everywhere, else, other, others, then, though, after all, overall, for the night, so far, finally, officially,
  (in|around|throughout|across|of|for|at|about|with) (the|this|my|our) (whole|entire|) (house|home|place|apartment|flat|condo|property), in here, (back|over) (there|at home), out there, up there, down there, in there,
  got, gotten, get, gets, getting, go, goes, went, become, becomes, come, comes, came, turn, turns, turned, switched, put, keep, kept, remember to, remembered to, manage to, happen to, you, me, us,
  stay, stays, stayed, remain, remains, sit, sits, sitting, standing, lying, hanging, drop, drops, dropped, dropping, fall, falls, fallen, rise, rises, risen, climb, climbs, climbed, dip, dips, dipped,
  seem, seems, appear, appears, looks, looking, feel, feels, say, says, saying, reads, reading, readings, shows, register, registers, registering, doing, up to, holding (up|), happening,
  status, state, states, summary, overview, rundown, situation, condition, conditions, info, information, details, value, figure, thing, things, stuff, thingy, smart, kind of, sort of, kinda, sorta,
  last, sure, sign of, signs of, actual, exact, installed, in it, on it`;

/** Filler that may also be part of a name, and so helps to choose among things. */
export const HINTS = `level, levels, usage, use, uses, used, using, consumption, consuming, consume, consumes, consumed, draw, draws, drawing, pull, pulls, pulling, sucking, eating, guzzling, hogging,
  output, producing, production, generating, making, remaining, system, unit, controller, time, house, apartment, place, whole, entire, amount, opener`;

/** What speech recognition and quick typing make of words. The second is meant unless a home has the first in a name. */
export const MISHEARD = {
  light: 'lite, lit e, ligt',
  lights: 'lites, lice',
  door: 'dor, dore',
  doors: 'dors, dores',
  locked: 'lockt, lokt, loct, locket',
  closed: 'clothed, clozed',
  whether: 'wether',
  which: 'witch, wich',
  where: 'wear, ware',
  hall: 'haul',
  cellar: 'seller',
  gate: 'gait',
  leak: 'leek',
  leaks: 'leeks',
  sensor: 'censor, senser',
  sensors: 'censors',
  guest: 'guessed',
  main: 'mane',
  paused: 'pawsed',
  ceiling: 'sealing',
  sink: 'sync',
  dryer: 'dry her',
  thermostat: 'thermo stat, thermos tat, thermos stat, thermal stat',
  temperature: 'temper ature, temper at your, temp a chur',
  humidity: 'hum idity',
  battery: 'batt, battry',
  batteries: 'batts, batterys',
  the: 'teh, da, th',
  are: 'r',
  you: 'u',
  what: 'wat, wot, wut',
  is: 'iz',
  and: 'n',
  unlocked: 'un locked',
  offline: 'off line',
  online: 'on line',
  setpoint: 'set point',
  percent: 'per cent',
  anyone: 'any one',
  everyone: 'every one',
};

/** Small words that speech recognition writes for a number, or the like. They count only inside a name. */
export const SOUND_ALIKE: Record<string, string> = {
  to: '2',
  too: '2',
  for: '4',
  won: '1',
  tree: '3',
  free: '3',
  first: '1',
  second: '2',
};
