import { words } from '../../platform/text/words.ts';
import { type Clause, readClauses, splitException, withNamesTied, withoutPreamble } from '../shared/clauses.ts';
import { respell } from '../shared/spelling.ts';
import { takeHours } from './hours.ts';
import { COMPARES_PLACES, plainly } from './idioms.ts';
import { type KindName, kindOf } from './kinds.ts';
import { EXTREMES, FILLER, KINDS_BY_PHRASE, longestAt, type Names, type Place, plain, singular } from './names.ts';
import { PREDICATES_BY_WORD, type PredicateName, predicateOf } from './predicates.ts';
import type { Scale } from './readings.ts';
import { complete, hasTest, isEmpty } from './unsaid.ts';

/** What a clause is about. */
export interface Subject {
  kind?: KindName;
  /** The words that named the kind. */
  kindWords: string[];
  place?: Place;
  /** The other words. Those that stand where a name would are `firm`: the thing must have them. */
  qualifiers: Array<{ word: string; firm: boolean }>;
  /** Every word of it, in the form for comparing. */
  said: string[];
  /** The thing's name as the person wrote it, without the place or the quantity. */
  wording: string;
  plural: boolean;
}

export interface HouseClause extends Clause {
  subject: Subject;
  predicate?: PredicateName;
  extreme?: 'highest' | 'lowest';
  /** It asks what a thermostat is set to. */
  target: boolean;
  scale?: Scale;
  /** What it leaves out: "except the shed". */
  exceptions?: Subject[];
}

export interface HouseQuestion {
  clauses: HouseClause[];
  joint: 'and' | 'or' | null;
  command: boolean;
  /** Words were passed over, which an answer can afford and a verdict cannot. */
  loose: boolean;
  /** It asks for a degree that the states do not give, such as "half open", so it has no plain yes. */
  hedged: boolean;
  /** The hours that it is limited to, which the present state cannot speak for. */
  hours?: string;
}

const MOST_WORDS = 60;
const COMMAND =
  /^(turn|switch|shut|set|dim|brighten|toggle|open(?! \w+s\b)|close|lock|unlock|start|stop|pause|play|arm|disarm|raise|lower|increase|decrease|make|put|activate|deactivate|enable|disable|mute|change|adjust|run)\b(?! (?:status|state|batter))/i;
const COMMAND_WORDS = /\b(?:to|by|for) .*|\b(?:on|off)\b|(?<=\band )(?:turn|switch|shut|close|open|lock|set|dim)\b/gis;
const COMMAND_STATES: Record<string, PredicateName> = {
  lock: 'locked',
  unlock: 'locked',
  open: 'open',
  close: 'open',
  arm: 'armed',
  disarm: 'armed',
};
const AFTERTHOUGHT = /(?<=\S) (?:before|because|so that|so i|while|until|after|unless)\b.*/is;
const HEDGE =
  /\b(?:all but (?:one|two|three|\d+)(?: of)?|only|half(?:way)?|partly|partially|slightly|barely|almost|nearly|mostly|at night|in the (?:morning|evening|night)|(?<=^(?:are |is )?)most|for (?:\w+ ){1,4}(?:second|minute|hour|day|week)s?)\b/gi;
const SCALE = /\bin (?:degrees |°)?(?:(c|cel[sc]ius|centigrade)|f|fah?renheit)\b/i;
const DETERMINERS = new Set('the my our this that a an'.split(' '));
const BEFORE_A_NAME = new Set([...DETERMINERS, ...'in of is are any all'.split(' ')]);

interface Token {
  written: string;
  /** As written, or as it was meant if misspelt. */
  word: string;
}

function tokensOf(text: string, names: Names): Token[] {
  const said = words(text).slice(0, MOST_WORDS);
  const isKnown = (word: string) => FILLER.has(word) || names.spellings.has(word) || names.spellings.has(plain(word));
  const tokens: Token[] = [];
  for (let at = 0; at < said.length; at++) {
    const [written = '', next = ''] = [said[at], said[at + 1]];
    const joined = written + next;
    if (next && !(isKnown(written) && isKnown(next) && next !== 'room') && names.spellings.has(plain(joined))) {
      tokens.push({ written: `${written} ${said[++at]}`, word: joined });
    } else if (isKnown(written)) tokens.push({ written, word: written });
    else {
      const meant = names.compounds.get(plain(written)) ?? [respell(singular(written), names.spellings) ?? written];
      const ending = singular(written) !== written && meant[0] !== written ? 's' : '';
      tokens.push(
        ...meant.map((word, index) => ({
          written: index ? '' : written,
          word: word + (index === meant.length - 1 ? ending : ''),
        })),
      );
    }
  }
  return tokens;
}

/** The place of the word that says what state is asked about. Words inside a thing's name do not. */
function findPredicate(tokens: Token[], inName: Set<number>, aboutPeople: boolean): number {
  const candidates = tokens.flatMap(({ word }, at) => {
    if (!PREDICATES_BY_WORD.has(word) || inName.has(at)) return [];
    const [before = '', after = ''] = [tokens[at - 1]?.word, tokens[at + 1]?.word];
    if (word === 'on' && DETERMINERS.has(after)) return [];
    if ((word === 'heating' || word === 'flat') && (at === 0 || DETERMINERS.has(before))) return [];
    return (word === 'home' || word === 'out') && !aboutPeople ? [] : [at];
  });
  return candidates.at(-1) ?? -1;
}

function readClause(clause: Clause, names: Names): HouseClause {
  const tokens = tokensOf(clause.rest, names);
  // Will is a person only where a name would stand.
  const isPerson = (word: string, at: number) =>
    names.byWord.get(word)?.some((id) => /^(?:person|device_tracker)\./.test(id)) === true &&
    (!FILLER.has(word) || (names.fullNames.has(word) && [tokens[at - 1]?.word, tokens[at + 1]?.word].includes('is')));
  const said = tokens.map(({ word }) => plain(word));
  const [inName, inPlace] = [new Set<number>(), new Set<number>()];
  let place: Place | undefined;
  for (let at = 0; at < said.length; at++) {
    const [, nameLength = 0] = longestAt(said, at, names.fullNames) ?? [];
    for (let next = at; next < at + nameLength - 1; next++) inName.add(next);
    const [found, length = 0] = (inPlace.has(at) ? undefined : longestAt(said, at, names.places)) ?? [];
    // Of two places, "the upstairs office" means the smaller; the other's words still have to fit.
    if (!found || (place && place.keys.length <= found.keys.length)) continue;
    place = found;
    for (let next = at; next < at + length; next++) inPlace.add(next);
  }
  const aboutPeople = said.some((word, at) => KINDS_BY_PHRASE.get(word) === 'person' || isPerson(word, at));
  const predicateAt = findPredicate(tokens, new Set([...inName, ...inPlace]), aboutPeople);

  const kinds: Array<{ kind: KindName; at: number[] }> = [];
  const rest: number[] = [];
  let extreme: ReturnType<typeof EXTREMES.get>;
  for (let at = 0; at < said.length; at++) {
    if (at === predicateAt || inPlace.has(at)) continue;
    const [kind, length = 1] = longestAt(said, at, KINDS_BY_PHRASE) ?? [];
    const word = tokens[at]?.word ?? '';
    if (kind) kinds.push({ kind, at: Array.from({ length }, (_, index) => at + index) });
    else if (EXTREMES.has(word)) extreme = EXTREMES.get(word);
    else if (!FILLER.has(word) || isPerson(word, at) || (inName.has(at) && !DETERMINERS.has(word))) rest.push(at);
    at += length - 1;
  }
  const things = kinds.filter(({ kind }) => kind !== 'person' || kinds.length === 1);
  const head = things.findLast(({ kind }) => kindOf(kind).measure) ?? things.at(-1);
  const others = things.filter(({ kind }) => kind !== head?.kind).flatMap(({ at }) => at);
  // "The bedroom heater" is no bedroom, and "the air purifier" is no air; but "the light burning" is a light.
  const continuesName = (at: number) =>
    (inPlace.has(at - 1) || rest.includes(at - 1) || head?.at.includes(at - 1) === true) &&
    !/(?:ing|ed|ly)$/.test(said[at] ?? '');
  const isFirm = (at: number): boolean =>
    at === 0 ||
    inName.has(at) ||
    others.includes(at) ||
    BEFORE_A_NAME.has(tokens[at - 1]?.word ?? '') ||
    head?.at[0] === at + 1 ||
    inPlace.has(at + 1) ||
    continuesName(at) ||
    /^\d/.test(said[at] ?? '');
  const all = [...rest, ...others, ...inPlace, ...(head?.at ?? [])].sort((one, other) => one - other);
  const isQuantity = head && (kindOf(head.kind).measure || kindOf(head.kind).implies);
  const last = tokens[head?.at.at(-1) ?? rest.at(-1) ?? -1]?.word ?? '';
  const predicate = PREDICATES_BY_WORD.get(tokens[predicateAt]?.word ?? '');
  return {
    ...clause,
    // A door is not "safe" while its lock is undone.
    predicate: predicate === 'fine' && head?.kind === 'door' ? 'secure' : predicate,
    extreme: extreme?.[0],
    target: /\b(?:set|target|setting|setpoint)\b/i.test(clause.rest),
    subject: {
      kind: head?.kind ?? extreme?.[1],
      kindWords: head?.at.map((at) => said[at] ?? '') ?? [],
      place,
      qualifiers: [...rest, ...others].map((at) => ({ word: said[at] ?? '', firm: isFirm(at) })),
      said: all.map((at) => said[at] ?? ''),
      wording: all
        .filter((at) => !inPlace.has(at) && !(isQuantity && head?.at.includes(at)))
        .flatMap((at) => tokens[at]?.written || [])
        .join(' '),
      plural: singular(last) !== last || clause.quantifier !== 'unsaid',
    },
  };
}

export function readQuestion(text: string, names: Names): HouseQuestion {
  const { hours, rest: asked } = takeHours(withoutPreamble(text.slice(0, 600)));
  const verb = COMMAND.exec(asked)?.[1]?.toLowerCase();
  const whole = verb ? asked.slice(verb.length).replace(COMMAND_WORDS, ' ') : asked;
  const bare = whole.replace(AFTERTHOUGHT, '');
  const tied = withNamesTied(bare, names.withLogic);
  const unhedged = tied.replace(HEDGE, (hedge) => (names.byWord.has(hedge.toLowerCase()) ? hedge : ' '));
  const [inScale, celsius] = SCALE.exec(unhedged) ?? [];
  const scale = inScale ? (celsius ? '°C' : '°F') : undefined;
  const [main, exception = ''] = splitException(plainly(unhedged.replace(SCALE, ' ')));
  const excepted = readClauses(exception).clauses.map((clause) => readClause(clause, names));
  const { clauses, joint } = readClauses(main);
  const read = clauses.map((clause): HouseClause => {
    const own = readClause(clause, names);
    // In "is anyone other than Dan home", the state follows the exception.
    const { predicate, comparison, negated } = (hasTest(own) ? undefined : excepted.find(hasTest)) ?? own;
    return { ...own, predicate, comparison, negated, scale, exceptions: excepted.map(({ subject }) => subject) };
  });
  const meant = read.filter((clause) => !isEmpty(clause.subject) || hasTest(clause));
  // "Is it open or closed" asks for the state, whichever it is. "Open or unlocked" asks about two things.
  const ofLocks = meant.filter(({ predicate }) => predicate && predicateOf(predicate).kind === 'lock');
  const isOpenChoice =
    joint === 'or' &&
    meant.length === 2 &&
    ofLocks.length !== 1 &&
    meant[1]?.predicate &&
    isEmpty(meant[1].subject) &&
    !/\b(?:is|are)\b/.test(meant[1].rest) &&
    /^(?:is|are)\b/i.test(asked);
  const kept = isOpenChoice ? meant.slice(0, 1) : meant.map(complete);
  return {
    clauses: verb
      ? kept.map((clause, at) => ({
          ...clause,
          predicate: at === 0 || !clause.subject.kind ? COMMAND_STATES[verb] : undefined,
        }))
      : kept,
    joint: isOpenChoice ? null : joint,
    command: verb !== undefined,
    loose: bare !== whole || text.length > 600 || meant.length < read.length,
    hedged: unhedged !== tied || hours !== undefined || COMPARES_PLACES.test(tied),
    hours,
  };
}
