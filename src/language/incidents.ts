import { type Day, findPeriod, type NamedPeriod } from './past/periods.ts';
import { PastPhrase } from './past/phrase.ts';
import { read } from './read.ts';
import { type Clause, clausesOf, type Test } from './reading.ts';
import type { Names } from './tagging/names.ts';
import { splitWords } from './tagging/tokens.ts';
import type { State } from './words/states.ts';
import { patternOf } from './words/table.ts';

const MOST_CHARACTERS = 200;

/** "Is it down because of the NAS" is read as asking for the cause, so that a guess is never simply confirmed. */
const GUESS =
  /(?<=^(?:is|are|was|were|did) .+) (?:because(?! (?:i|we|it)\b)|due to|caused by) (?:(?!\b(?:and|or)\b)[^,;])+$|^(?:did|has) .+? (?:take|taken|bring|brought|knock|knocked)\b(?=.* (?:down|out|offline)\b)/g;
const WRONG = patternOf('what (is|was|went) (wrong|the matter|the problem) with');
const FAILED_BEFORE =
  /(?<=^(?:has|have|did) .+ (?:down|offline|failed|fail|crashed|crash) )before\b(?! (?:\d|noon|mid))/g;
const FIXED = patternOf(`
  how (was|did) (it|this|that) (get|) (fixed|solved|resolved) (the|) (last time|before),
  (how did (i|we) (fix|solve|resolve)|what (fixed|solved)) (it|this|that) (the|) (last time|before), what was the fix (the|) last time`);

/** The first pattern that matches decides what is asked. */
const ASKS = [
  ['before', FIXED],
  [
    'before',
    patternOf(`
      (happen|happened|occur|occurred) (before|previously|in the past), (ever|last) (happen|happened), like (this|that) before,
      (seen|had) (this|that) before, how often (does|has|did) (this|that) (happen|happened),
      first time (this|that) (has |)happened`),
  ],
  ['before', /\bhappened(?= to .+ before\b)|(?<=\bhappened to .+ )before\b/g],
  ['before', FAILED_BEFORE],
  ['cause', GUESS],
  ['cause', WRONG],
  ['others', patternOf('(what|anything|who) else, (what|which|any) other (things|services|containers|devices)')],
  [
    'others',
    /^(?:what|which services|did anything)\b(?=.* (?:down|out|failed?|affected) (?:along |together )?(?:with|by) )/g,
  ],
  ['others', /^what(?= (?:did|has) .+ (?:take|taken|bring|brought) (?:down|out)\b)/g],
  [
    'cause',
    patternOf(`
      why, how come, what (has |had |)(caused|triggered), what is causing, what (is|was) behind,
      what (took|brought|knocked|made), (what is the|what was the|the|) (likely |root |probable |)(cause|reason) (of|for),
      what (is|was) the (likely |root |probable |)cause`),
  ],
  ['list', /(?:\b(?:any|what|which|how many|list|show|recent|latest) )*\bincidents\b/g],
] as const;

const POWER_CUT = patternOf('power (cut|outage|failure), blackout, (power|electricity) (go|went|is|was|) (out|off)');
const FAILURE = patternOf(`
  down, offline, unreachable, unavailable, unresponsive, unhealthy, broken, dead, died, die, outage, outages, incident, downtime,
  (fail|crash)(|ed|ing), failure, stop, stopped, (stop|stopped) (working|responding), (fall|fell|fallen) over, affected,
  (take|taken|bring|brought|knocked) out`);
/** In "what knocked Plex out", the name parts the verb from its particle. */
const PARTED = /\b(took|knocked) (.+) (?:out|over)\b/i;
const FAILED_STATES: State[] = ['crashed', 'unhealthy', 'crash-looping', 'out of memory'];
/** These words mean a failure only after "not". */
const HEALTH = /\b(?:working|work|responding|respond|running|loading|load|up|online|reachable|reach|access)\b/;
const NOT = /\b(?:(?:is|are|was|were|does|did|ca|could|wo)n'?t|cannot|not)\b(?: (?:i|we)\b)?/;
const PAST = /\b(?:was|were|did|went|could|caused|took|brought|knocked|made|triggered|last|latest)(?:n'?t)?\b/;
const NOW = patternOf('right now, now, at the moment, currently, current, ongoing, open, still');
const GLUE = patternOf(`
  is, are, was, were, did, does, has, have, had, been, be, go, goes, going, gone, went, got, get, take, taken, bring, brought, there,
  it, this, that, they, them, we, everything, all, things, stuff, (so many|several|my|the) services, happen, happened, with, by, to, of, along,
  together, too, also, as well, again, at the same time, when, ever, last, latest, recent, recently, please, (can you |)tell me, show me,
  (do you|i want to) know, any idea, hey, ok, so, just, exactly, suddenly, in, an`);

/** A question about what failed together, and why. */
export interface IncidentReading {
  asks: (typeof ASKS)[number][0];
  /** The things that it names. With none, it means the current incident, or the one in its period. */
  clause?: Clause;
  period?: NamedPeriod;
  looksBack: boolean;
  /** It speaks of a failure, and does not only say "it" or "this". */
  namesFailure: boolean;
  isOfPower: boolean;
  /** It suggests a cause. */
  guesses: boolean;
  /** "Has it been down before": unless it is down now, any past failure counts. */
  asksIfEver: boolean;
  /** "How was it fixed last time". */
  asksFix: boolean;
}

/** A cheap pre-check, true for every question that `readIncident` accepts. */
export function mayAskOfIncidents(text: string): boolean {
  const lower = text
    .toLowerCase()
    .replace(/\bwhat['’]?s\b/, 'what is')
    .replace(/\bwhys\b/, 'why');
  return text.length <= MOST_CHARACTERS && ASKS.some(([, pattern]) => lower.search(pattern) >= 0);
}

/** Undefined unless every word is understood. Words that are not about the failure must name things. */
export function readIncident(text: string, names: Names, day: Day): IncidentReading | undefined {
  const phrase = new PastPhrase(text.replace(/\b(why)['’]?s\b/i, '$1 is').replace(PARTED, '$1 $2 down'), names);
  const isPast = phrase.has(PAST);
  const tellsOfEvent = phrase.has(/\bhappen|\bcause|\bbefore\b/);
  const [asks, pattern] = ASKS.find(([, each]) => phrase.take(each)) ?? [];
  if (!asks) return undefined;
  const isNow = phrase.take(NOW) !== undefined;
  const period = findPeriod(phrase.rest, day);
  if (period) phrase.rest = period.rest;
  const isOfPower = phrase.take(POWER_CUT) !== undefined;
  const namesFailure = Boolean(phrase.take(FAILURE) ?? (phrase.has(HEALTH) && phrase.take(NOT) && phrase.take(HEALTH)));
  phrase.take(GLUE);
  phrase.take(/[?!,]|\.(?!\S)|(?<!\w)'s\b/g);
  const looksBack = !isNow && (isPast || period !== undefined || asks === 'list');
  const reading = {
    ...{ asks, period, looksBack, isOfPower, guesses: pattern === GUESS, asksIfEver: pattern === FAILED_BEFORE },
    asksFix: pattern === FIXED,
    namesFailure: namesFailure || isOfPower || asks === 'list' || pattern === WRONG,
  };
  const rest = phrase.shown().replace(/^(?:(?:the|my|our|and)\b ?)+|(?: the| and)+$/g, '');
  // A bare "why" or "what else" could follow any answer.
  if (!rest)
    return pattern !== WRONG && (reading.namesFailure || tellsOfEvent || asks === 'before') ? reading : undefined;
  // What is left must be a name.
  if (names.words.size === 0) return undefined;
  const [named, another] = read(`the ${rest}`, names);
  const [clause, more] = named ? clausesOf(named.claim) : [];
  if (!clause?.subjects.length || another || more || named?.unread.length) return undefined;
  // A source's own words for failure were masked along with its names, so they show up here as tests.
  const isFailure = (test: Test) => 'state' in test && !test.negated && FAILED_STATES.includes(test.state);
  if (clause.tests.length > 0)
    return clause.tests.every(isFailure) ? { ...reading, clause, namesFailure: true } : undefined;
  const count = (words: string) => splitWords(words.replace(/\b(?:and|the)\b/gi, '')).length;
  const written = clause.subjects.map((subject) => subject.written).join(' ');
  return count(written) >= count(rest) ? { ...reading, clause } : undefined;
}
