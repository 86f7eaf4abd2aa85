import { HOME } from './nouns.ts';

const HOMES = `${HOME}|hoose|crib|fort|fortress|residence|castle|casa|abode|digs|household|home front|homefront|domestic front|home fires|old girl|home base|joint|shack|manor|mansion|palace|chateau|
  hacienda|kingdom|realm|empire|lair|batcave|roost|mothership|ship|hq|headquarters|dwelling|domicile|premises|hearth|humble abode|4 walls|brownstone|ponderosa|whare`;
const FOND =
  'old|ol|ole|little|wee|whole|dear|dear old|good old|poor|poor old|lovely|beloved|humble|family|own|favourite|favorite|fair|precious|darling|happy|';

/** The home as a whole. */
export const AT_HOME = `(at|back|word from|news from|report from|stories from|about|on the|how is) (home|hame|hyem|yem|base|hq|headquarters) (base|front|), (at|round|back at|over at) (ours|mine), (house|home) wise,
  (at|round) (the|my|our) (nest|pad|estate|compound|base), casa, home sweet home, chez (moi|nous|me|us), en (la|) casa, (a|in) (di|de) yard, (at|on) your end,
  (the|my|our|this|that|me|yer|da|di|de|la|mi) (${FOND}) (${HOMES}), (dear|for) (house|home), under (this|our|my) roof, (around|round) here, indoors`;

/** Going home, which is asked about only together with a worry. */
export const RETURNS =
  '(coming|come|get|getting|go|going|head|heading|rush|hurry|race|dash|run|drive|fly) (back|) home, (rush|hurry|race|dash) back, (walk|walked|come) (in|through) the door';

/** Any other word for the home may be the name of a part of it, or of a server. */
export const PLAIN_HOMES = 'house home place ours mine';

/** What one hopes that nothing is, or fears to come home to. */
export const WORRIES = `worry, worries, worried, worrying, worrisome, fret, fretting, stress, stressing, stressed, sweat, sweating, panic, panicking, fuss, fussing, concern, concerns, concerned, concerning, anxious, nervous, uneasy, paranoid, alarmed, alarming, afraid, scared,
  (lose|losing) (any|) sleep, (freak|freaking) out, keep (me|us) (up|awake), disaster, disasters, catastrophe, catastrophes, catastrophic, crisis, crises, chaos, mayhem, carnage, calamity, calamities, havoc, bedlam, meltdown, meltdowns, apocalypse, doom,
  gremlins, trouble, troubles, troubling, bother, bothering, strife, grief, aggro, hassle, hassles, wahala, drama, dramas, surprises, (a|any) (nasty|) surprise, horrors, bad, the damage, the worst, red flag, red flags, warning signs, alarm bells, emergency, emergencies, danger,
  mishap, mishaps, hiccup, hiccups, hitches, snag, snags, snafu, snafus, glitches, headaches, woes, niggles, complaints, grumbles, shenanigans, mischief, funny business, monkey business, curveballs, anomalies, (a|any) situation, situations, (a|) fires to put out, fires (i|we) (need to|have to|should) put out,
  nonsense, blips, wobbles, wobbly, tantrum, tantrums, kerfuffle, palaver, commotion, ruckus, malarkey, hijinks, weirdness, oddities, craziness, madness, pandemonium, shambles, fiasco, debacle, nightmare, nightmares, bombshells, shocks, scares, upsets,
  casualties, setbacks, difficulties, complications, irregularities, malfunctions, breakdowns, (cock|screw|foul|mess) ups, (dumpster|bin) (fire|fires), sky falling, sky is falling, ill tidings, (cause|reason) for alarm, (come|came|cropped|popped|flared) up, (need|needs|needing) my (eyes|eyeballs|help|input),
  horror, loose ends, screwed, doomed, on your mind, cause for, the (creeps|jitters|willies|heebie jeebies), sorry to (ignore|miss|hear), act up, play up, skeletons,
  wrong, amiss, awry, astray, askew, the matter, problem, problems, probs, issue, issues, haywire, pear shaped, sideways, (gone|going|went) south, (belly|tits) up, to (pot|hell|pieces|the dogs), off the rails, on the (fritz|blink), out of (whack|kilter|sorts|line|place|order|the ordinary), hit the fan,
  (kicking|kicked) off, (fallen|falling|fell|fall) (apart|down|to bits), (burnt|burned|burning|burn) (down|to the ground), (blown|blew|blowing) up, (gone|going) up in (flames|smoke), exploded, exploding, imploded, collapsed, (floated|washed|blown) away, caved in,
  (playing|acting) up, (anything|something) funny, acting funny, misbehaving, ailing, serious, urgent, pressing, major, dire, dramatic, scary, nasty, terrible, awful, horrible, weird, odd, strange, unusual, untoward, dodgy, fishy, iffy, wonky, sketchy, funky, busted, unwell, unhappy, upset,
  (will|can) not (keep|wait), flagged, attention, (need|needs|needing) (me|us|doing|done|tending|sorting|seeing to|looking at|fixing|anything), (take|taking) care of, (deal|dealt) with, kick myself, regret, (on|for) my radar, heads up`;

/** What one hopes that the home is. */
export const HOPES = `ok, okay, okey dokey, okie dokie, a ok, alright, all right, fine, good, great, well, quiet, calm, peaceful, serene, tranquil, sound, grand, happy, content, healthy, safe, golden, gucci, chill, cool, sweet, dandy, peachy, rosy, groovy, swell, solid, steady, stable, normal, nominal, intact, 
  hunky dory, tickety boo, shipshape, ship shape, copacetic, kosher, squared away, tip top, bien, bueno, va bene, ca va, alles (gut|klar), be right, right as rain, as (it|they) (should|ought to) be, as (i|we) left it, business as usual, under control, in (working|good|) order, in hand, at peace, at ease, humming, purring, sensible, enjoy (myself|ourselves), enjoy (my|our) (evening|day|night|trip|holiday|vacation|weekend), in a (right|bad|sorry|) state, (holding|hold|holds) its own, (going|according) to plan, on track, on the (rails|level|up and up), home fires burning, in the (clear|green), (green|clear) across the board, all clear, all green, green light,
  (in|) 1 piece, still (standing|there|upright|afloat|alive|ticking|kicking), (holding|held|hold) (up|together|steady|on), (holding|held) (down|it together), hanging (in there|on|together), (keeping|kept) it together, bearing up, behave, behaving, behaved, survive, surviving, survived, coping, coped, faring, fared, fares, managing, managed, fine to be left, thriving,
  (in|) (good|fine|decent) (nick|shape|health|order|fettle|form|hands), clean bill (of health|), coast (is|) clear, (on an|) even keel, (smooth|plain) sailing, smoothly, swimmingly, trouble free, in the hood, all systems (go|normal|nominal), thumbs (up|down), (ticking|humming|chugging|purring|trucking|rolling|cruising) (along|over|away), like clockwork, up to (snuff|scratch|par),
  (sleep|rest|breathe) (easy|easily|soundly), relax, unwind, (put|set) (my|our) (mind|minds) at (rest|ease), peace of mind, (ease|calm|settle) my (mind|nerves), reassure, reassurance, getting (along|on|by), leave (the house|it) to it`;

/** "In rude health" and "in high spirits" ask how it is, whatever the adjective. */
export const CONDITIONS = 'health shape nick order form spirits condition mood fettle';

/** A short account of how things stand. */
export const REPORTS = `(what is|give me|give us) the (scoop|skinny|goss|gossip|word|story|deal|score|tea|mood|pulse|picture|latest|dope|buzz|good word), any word, craic, verdict, state of the union, bottom line, big picture, tldr, tl dr, 411, vibe, vibes, prognosis, what (kind of|sort of|) (shape|state|nick|condition),
  (vibe|pulse|health|wellness|welfare|sanity|gut|status) (check|report), check (in|up|) on, checking (in|up|) on, check in, checking in, sup, wassup, whassup, what (is|be) (up|good|shaking|cooking|cracking|crackin|popping|occurring|the haps), what gives, wah gwaan, wagwan, que (pasa|tal|onda)`;

/** Those that ask after the home with no mention of it. "What's the score" does not. */
export const OWN_REPORTS =
  'gist, sitrep, sit rep, lowdown, low down, state of (play|affairs|things), lay of the land, (damage|situation) report, how (bad|good) is it (looking|), what is the (situation|sitch|damage|bad news), (vibe|pulse|wellness|welfare) check';

/** Beside these, the home is only where something else is asked about. */
export const OTHER_BUSINESS = `weather, forecast, rain, raining, headlines, (the|any|latest) news, calendar, agenda, planned, scheduled, list, recipe, recipes, eat, drink, cook, to make, for (dinner|lunch), watch, read, play, buy, buying, sell, selling, pick up, bring, order for,
  sale, rent, mortgage, insurance, price, prices, value, worth, tax, note, notes, document, documents, photo, photos, password, change, changed, changes, happen, happened, new, fun, interesting, mean, meaning, lyrics,
  how (to|do i|do you|can i|does 1), (ok|okay|safe|fine|good|alright|bad|normal) to (use|keep|have|store|burn|run|paint|build|spray|grow|work|be), (place|house|home) (of|where|which|called),
  (anything|something) (good|nice) (on|to|in|at), yesterday, last (night|week|weekend|month|year), ago, tomorrow`;

/** Said of the home or of everything in it, these ask for one fact. */
export const ATTRIBUTES = `big small large old tall wide far close nearby dirty clean messy dusty dark bright loud noisy smelly empty full ready set free cheap expensive legal
  vegan edible fresh frozen spare valuable fragile sharp toxic poisonous flammable electric wireless modern brick wooden freehold leasehold available due built paid sold left lost missing kept put`;

/** Words of the asking itself, which bring in no topic. */
export const ASKING = `know knowing aware hear hearing heard told warn flag mention miss missed overlook overlooked overlooking forget forgot forgotten dare ask alone otherwise stories without store paradise world notice noticed spot spotted need needs needing want wants wanting ought must might may better
  think thinking reckon feel feeling hope hoping trust guess bet promise swear assure confirm make making sure certain quit stop keep keeps keeping going gone doing looking looks running lurking brewing waiting wait happening occurring going
  reason reasons cause chance sign signs news word mind head back eye bit sec second moment minute while absence end side part general generally overall whole total major minor big little huge real actual proper pure wicked super totally pretty fairly quite mostly perfectly
  possible potential immediate unexpected straight honest truth short brief quick version today tonight morning afternoon evening night day now then ever always usual yes yeah yep nope nah eh hey right correct innit please yall everyone everybody lot
  up down off out over around round away along ahead first instead early soon either enough own 1 got get speaking figuratively wise or not`;

/** Greetings, forms of address and the like, which may stand beside a question with no comma. */
export const ASIDES = `as far as, for the (night|weekend|week|day), good (morning|afternoon|evening|day|night), morning, evening, night night, kia ora, ey up, ay up, aloha, hola, bonjour, ciao, namaste, shalom, wotcher, ope, howay, oy, cuz, bruv, fam, brah, bru, homie, amigo, sunshine, captain, jeeves, robot,
  go on then, come on, level with me, talk to me, hit me, lay it on me, give it to me straight, spill (it|the beans|), break it to me (gently|), do not sugarcoat it, humour me, humor me`;

/** Where the asker is, or is going, which is no topic. */
export const SCENES = `nip nipping pop popping step stepping walking travelling traveling arrived touched parked stuck nap crash knackered exhausted shattered couch sofa stay since till fixing set landed landing land boarding board flight plane train bus airport road driving heading leaving leave left bed sleep asleep nod turn turning meeting meetings work shift holiday vacation trip weekend week hours days late long busy
  tired awake woke pint pub party dinner lunch hotel beach signal again being pest daft silly funny gut hunch nagging nightly daily`;
