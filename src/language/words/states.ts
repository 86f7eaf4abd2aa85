import { HOME } from './nouns.ts';

/** The states that can be asked about, in the words that people use. What each means for a thing is in things/states.ts. */
export const STATE_WORDS = {
  on: `on, (turn|turned|turns|switched|powered|leave|left|come|comes|came|put|kicked|kick) on, lit (up|), enabled,
    burning, blazing, shining, glowing, live, energised, energized, powered (up|), activated, being watched, watching, in use`,
  off: 'off, (turn|turned|turns|switched|shut|powered|leave|left) (off|out), (powered|shut) down, unlit, disabled, deactivated',
  running: `running, run, runs, ran, active, busy, operating, at it, under way, underway, in progress, mid cycle, going on, firing (up|), fired up,
    (kick|kicks|kicked|kicking) in, going strong, on the go, doing (the|a|its) (dishes|rounds|load|cycle|run|wash|laundry|floors|lawn), blowing, pumping, spinning, cleaning, vacuuming, hoovering, mopping, mowing, washing, drying, printing, cooking, baking,
    brewing, boiling, flowing, start, starts, started, doing (anything|something|its thing),
    out (cleaning|mowing), (up|on) and running, chugging (along|away|), humming, whirring, working away`,
  stopped: 'stopped, stop, stops, inactive, halted',
  idle: 'idle, idling, (on|in|) standby, resting, doing nothing, sitting idle',
  finished:
    'finished (up|), finish, finishes, done, complete, completed, ended, ready, wrapped up, ready to (unload|empty|come out|hang out|be (unloaded|emptied))',
  open: 'open, opened (up|), opens, opening, ajar, open up, (hanging|standing|swinging|propped|swung|flung|thrown) open, gaping, (letting|let) (the|) light in',
  closed:
    'closed (up|), close, closes, closing, shut (up|tight|), shuts, drawn, sealed, pulled (shut|to|closed|), retracted, (rolled|wound|pulled|tucked|brought|taken) in, put away',
  up: 'up, raised, (rolled|pulled) up',
  down: 'down, lowered, (rolled|pulled) down, crash, crashed, crashes, outage, outages, downtime, (fell|fallen|fall|falls) over',
  out: 'out, out and about, extended, (rolled|pulled) out, deployed',
  locked: 'locked (up|) (tight|), lock up, done up, bolted, deadbolted, latched, engaged',
  unlocked: 'unlocked, unlock, unlocks, undone, unbolted, unlatched, on the latch',
  jammed: 'jammed, jam, jams',
  stuck: 'stuck, (in|) error (state|), errored, erroring, (an|any) errors, stranded',
  secure: 'secure, secured, (buttoned|battened) (up|down), locked down, safe and (sound|secure)',
  insecure: 'insecure, unsecure, unsecured',
  playing:
    'playing, play, plays, streaming, blaring, blasting, making (a|any|) (noise|sound|racket), listening (to|), showing, casting',
  paused: 'paused, on pause, on hold',
  muted: 'muted, (on|) mute, silenced',
  unmuted: 'unmuted',
  docked:
    'docked, dock, parked, (back|) (on|in|at) (its|the|his|her|) (dock|base|charger|docking station|charging station|base station), (made it back|back|returned) to (its|the|) (dock|base|charger)',
  returning:
    'returning, (heading|going|on its way|on the way|returning) (back|home|back home) (to (its|the|) (dock|base)|)',
  charging: 'charging (up|), on charge, being charged, recharging',
  'plugged in': 'plugged (in|)',
  unplugged: 'unplugged',
  recording: 'recording',
  home: '(get|gets|got|gotten|come|comes|came|be|made it|make it|reach|reached|arrive|arrives|arrived|back) (back|) (home|in), present, arrived, arrive, arrives, returned',
  away: 'away (from home|), absent, gone (out|), off out, (go|goes|went|head|headed|popped|nipped) out, out of the house, elsewhere, (leave|leaves|left) (home|the house)',
  wet: 'wet, leaking, leaky, flooded, soaked, (detecting|detect|sensing|sensed|detected|seeing|seen|found|finding|picked up|picking up|reporting|showing) (any|) (water|moisture|damp|wetness)',
  dry: 'dry',
  detected: `detected, detecting, detect, detects, sensing, sensed, (picking|picked|pick|picks) up, occupied, moving (around|about|), move, moved, moves,
    stirring, spotted, seeing, sees`,
  clear: 'clear, unoccupied, vacant, quiet',
  triggered: `triggered, trigger, triggers, triggering, tripped, trip, sounding, (go|goes|going|gone|went|set|sets) off, alarming, beeping, ringing,
    rings, rang, rung, alerting, screaming`,
  armed: 'armed, arm',
  'armed home': '(armed|arm) (to|for|in|on|at|) (home|stay) (mode|)',
  'armed away': '(armed|arm) (to|for|in|on|) away (mode|)',
  'armed night': '(armed|arm) (to|for|in|on|) (the|) night (mode|)',
  disarmed: 'disarmed, disarm, unarmed',
  heating: '(heating|warming) up, preheating, calling for heat, (putting out|blowing) (heat|hot air|warm air)',
  cooling: 'cooling down, (blowing|putting out) (cold|cool) air',
  'at target': `(up to|at|down to) (temperature|temp), (reached|reach|hit|got to|gotten to|at|up to|made it to|met|on) (the|its|their|) (thermostat|)
    (target|setpoint|set temperature|set temp|target temperature|target temp|temperature it is set to), (cooled|warmed|heated) (up|down|) to (the|its|their|) (thermostat|ac|) (setting|target|setpoint|set temperature), caught up, (reached|reach|hit) (temperature|temp)`,
  low: `low, (running|getting|run|runs|ran|gone|going|get|gets) (low|flat|down), flat, dying, weak, drained, depleted, (nearly|almost) (dead|flat|empty|out),
    (about|going) to (die|run out), running out, on (its|their) last legs, on the way out, need(s|) (to be|) (replacing|replaced|changing|changed|charging|charged|swapping|recharging),
    need(s|) (a|) (charge|change|new), need(s|) (changing|replacing) or (charging|recharging), need(s|) charging or (changing|replacing), (need|have) to (replace|change|swap|charge), due (a|for a|for) (change|replacement|replacing)`,
  dead: 'dead, died, die, dies',
  empty: 'empty',
  available: 'available, waiting, outstanding',
  'up to date': 'up to date',
  online:
    'online, reachable, responding, respond, responds, responsive, connected, reporting (in|), alive (and well|and kicking|), accessible, answering',
  offline: `offline, unreachable, unavailable, unresponsive, disconnected, inaccessible, (dropped|drop|drops|fallen|fell) (off|out) (the network|the wifi|),
    lost (connection|contact|its connection), (stop|stops|stopped) (responding|reporting), gone (dark|quiet|silent|missing), awol, off the network`,
  working:
    'working (properly|ok|okay|fine|right|), operational, functioning, functional, healthy, behaving, fixed, works, running (fine|ok|okay|smoothly|properly|normally|well)',
  broken: `broken, broke, faulty, failing, failed, fails, fail, unhealthy, (acting|playing) up, misbehaving, malfunctioning, busted, borked, kaput, on the (blink|fritz),
    (stop|stops|stopped) working, out of order, fault, faults`,
  fine: `fine, ok, okay, alright, good, well, safe, normal, in order, as it should be, hunky dory, shipshape, calm, peachy, sweet, under control, in good shape,
    green, happy, good to go, sorted, grand, kosher, copacetic, tickety boo, ship shape, dandy, swell, as expected, as normal, squared away, right as rain, apples, sweet as, smooth, cushty, a ok,
    (running|going) smoothly, ticking (along|over), all clear`,
  'in trouble': `wrong, amiss, problem, problems, issue, issues, trouble, troubles, (need|needs|needing|require|requires|requiring|want|wants) (my|our|any|urgent|)
    (attention|looking at|fixing|sorting|sorting out|a look|seeing to|dealing with), attention, concern, concerns, concerning, worrying, alerts, warnings, red flags, the matter,
    out of (the ordinary|place|whack), urgent, bad, emergency, emergencies, dodgy, weird, unusual, odd, drama, dramas`,
  pending: 'pending, retrying',
  'in maintenance': '(in|under|) maintenance',
  expiring: '(about|going|due) to expire, (expiring|expire|expires) soon, expiring, expire, expires, close to expiring',
  expired: 'expired, out of date',
  // The words for these are in the pantry's own vocabulary.
  'in stock': '',
  'out of stock': '',
  'running low': '',
  /** Of a job that tells a monitor each time that it has run. */
  reported: '',
  due: '',
  'past its date': '',
  'in date': '',
  'on the shopping list': '',
  // And for these, in the machines'.
  crashed: '',
  unhealthy: '',
  'crash-looping': '',
  'out of memory': '',
  full: '',
  'filling up': '',
  degraded: '',
  firing: '',
} as const;

export type State = keyof typeof STATE_WORDS;

/** Words that are a state only when nothing else is asked: "is Sam back", but not "is the light back on". */
export const WEAK_STATE_WORDS: Partial<Record<State, string>> = {
  home: `home, at home, (in|at|on) (the|our|my) (${HOME}), (round|over|) at (ours|mine), back, here, around, in the building`,
  away: 'leave, leaves, left',
  running: 'going',
};

/** Nobody acts on a thing to be told later that it was so: "did I lock the door" asks how it stands now. */
export const RESULT_STATES: ReadonlySet<State> = new Set<State>([
  'locked',
  'closed',
  'secure',
  'on',
  'off',
  'out',
  'armed',
  'armed home',
  'armed away',
  'armed night',
  'finished',
  'stopped',
  'home',
  'away',
  'docked',
  'plugged in',
  'muted',
  'paused',
  'at target',
  'expired',
]);

/** Of each list only one can hold, so "open or closed" asks which. */
export const RIVAL_STATES: State[][] = [
  ['open', 'closed', 'up', 'down', 'out'],
  ['locked', 'unlocked', 'jammed'],
  ['locked', 'open'],
  [
    'on',
    'off',
    'running',
    'stopped',
    'idle',
    'finished',
    'playing',
    'paused',
    'docked',
    'returning',
    'heating',
    'cooling',
  ],
  ['running', 'closed', 'charging', 'stuck'],
  ['home', 'away', 'out'],
  ['armed', 'disarmed', 'armed home', 'armed away', 'armed night', 'off'],
  ['wet', 'dry'],
  ['detected', 'clear', 'empty'],
  ['online', 'offline', 'up', 'down'],
  ['fine', 'low', 'in trouble'],
];
