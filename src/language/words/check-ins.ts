import { HOME } from './nouns.ts';

const HOMES = `${HOME}|hoose|crib|pad|fort|residence|castle|casa|abode|digs|household|home front|homefront`;

/** The home as a whole. */
export const AT_HOME = `(at|back|word from|news from|about|on the) (home|hame), (coming|get|getting|come|go|head) home, (at|round|back at) (ours|mine), (house|home) wise,
  (the|my|our|this|that|dear|for) (old|little|whole|wee|) (${HOMES}), under (this|our|my) roof, (around|round) here, (walk|come) in the door`;

/** What one hopes that nothing is, or fears to come home to. */
export const WORRIES = `worry, worried, worrying, fret, fretting, stress, stressing, stressed, sweat, sweating, panic, panicking, fuss, concerned, anxious, nervous, lose sleep,
  disaster, disasters, catastrophe, crisis, crises, chaos, mayhem, carnage, calamity, gremlins, trouble, bother, drama, dramas, surprises, bad news, the damage, red flags, emergency,
  wrong, amiss, awry, the matter, problem, problems, issues, haywire, pear shaped, sideways, belly up, (kicking|kicked) off, (fallen|falling) apart, (burnt|burned|burning) down, blown up,
  (something|anything|what is) up, (playing|acting) up, (mind|minds) at (rest|ease), (should|better) check on, ailing, serious, urgent, pressing, (will|can) not (keep|wait), flagged, attention, (need|needs|needing) (me|us|doing|done|tending|anything), (take|taking) care of, (deal|dealt) with, should (get|come|hurry|rush) home`;

/** What one hopes that the home is. */
export const HOPES = `ok, okay, alright, all right, fine, good, well, quiet, calm, peaceful, sound, grand, happy, safe, golden, in order, 1 piece, still standing, (holding|held) (up|together), behaving,
  good (nick|shape|health|order), clean bill, coast clear, even keel, smooth sailing, plain sailing, all systems go, thumbs up, vibe check, (sleep|rest) easy, getting (along|on|by), surviving, coping, faring`;

/** Beside these, the home is only where something else is asked about. */
export const OTHER_BUSINESS = `weather, forecast, rain, headlines, (the|any|latest) news, calendar, agenda, planned, scheduled, list, recipe, recipes, eat, drink, cook, to make, for (dinner|lunch), watch, read, play, buy, buying, sell, selling,
  sale, rent, mortgage, insurance, price, prices, value, worth, tax, note, notes, document, documents, photo, photos, password, change, changed, changes, happen, happened, new, fun,
  how (to|do i|do you|can i|does one), (ok|okay|safe|fine|good|alright) to (use|keep|have|store|burn|run|paint|build|spray|grow), (place|house|home) (of|where|which|called|we|you|they),
  (anything|something) (good|nice|interesting) (on|to|in|at), yesterday, last (night|week|weekend|month|year), ago, tomorrow`;

/** A worry that needs no mention of the home, when nothing else is spoken of. */
export const PERSONAL_WORRIES =
  'worry, worried, fret, fretting, stress, stressing, sweating, panic, panicking, fuss, concerned, lose sleep, losing sleep, (that|which) (will|can) not (keep|wait)';
