import { words } from '../../platform/text/words.ts';
import type { Verdict } from '../contract.ts';
import { allOf, anyOf, type Comparison, compare, findComparison, findNegation, not } from './conditions.ts';

/** `unsaid` is "the lamps are on": it holds or fails only if they all agree. */
export type Quantifier = 'all' | 'any' | 'none' | 'not all' | 'unsaid';

/** The logic of one part of a question about the state of things. */
export interface Clause {
  /** What is left to name the things and their state. */
  rest: string;
  quantifier: Quantifier;
  negated: boolean;
  comparison?: Comparison;
}

const MOST_CLAUSES = 12;
const JOINT =
  /,(?!\d)|(?<!hundred |thousand )\b(?:and|but|nor|or(?! (?:not|equal|greater|more|higher|above|over|warmer|hotter|less|lower|below|under|colder|fewer)\b))\b/i;

const QUANTIFIERS: Array<[Quantifier, RegExp]> = [
  ['not all', /\bnot (?=(?:all|both|every\w*)\b)/i],
  ['none', /\b(?:no(?! longer)|none|nothing|nobody|noone|neither)\b/i],
  ['any', /\b(?:any\w*|some(?:one|body|thing)?|either|one of|there|an?)\b/i],
  ['all', /\b(?:all|both|each|every\w*)\b/i],
];

function readClause(text: string): Clause {
  const comparison = findComparison(text);
  const bare = (comparison?.rest ?? text).replace(/\bor not\b|\bat all\b|\bany ?more\b|\ball right\b/gi, ' ');
  const [quantifier, pattern] = QUANTIFIERS.find(([, each]) => each.test(bare)) ?? ['unsaid'];
  const denies = quantifier === 'none' || quantifier === 'not all';
  const people = bare.replace(/\b(?:no ?one|nobody)\b/i, 'no anyone');
  const { negated, rest } = findNegation(denies && pattern ? people.replace(pattern, ' ') : people);
  // "There isn't any smoke" denies that there is some.
  if (quantifier === 'any' && negated && /(?:n['’]?t|\bnot) (?:any\w*|an?)\b/i.test(bare))
    return { rest, quantifier: 'none', negated: false, comparison };
  if (quantifier === 'all' && negated && /(?:n['’]?t|\bnot) all\b/i.test(bare))
    return { rest, quantifier: 'not all', negated: false, comparison };
  return { rest, quantifier, negated, comparison };
}

const LOGIC_WORD = /\b(?:and|or|but|nor|no|not|never|none|without)\b/i;

export const holdsLogicWord = (name: string) => LOGIC_WORD.test(name);

/** Ties such names as "No-IP" and "Backup and Sync" together, so that they neither deny nor divide. */
export function withNamesTied(text: string, names: string[]): string {
  return names.filter(holdsLogicWord).reduce((tied, name) => {
    const all = words(name).map((word) => word.replace(/\W/g, '.'));
    const at = all.findIndex(holdsLogicWord);
    const near = all.slice(Math.max(0, at - 1), at + 2);
    if (near.length < 2) return tied;
    return tied.replace(new RegExp(`\\b${near.join('[ -]')}\\b`, 'gi'), (said) => said.replace(/[ -]/g, '_'));
  }, text);
}

const EXCEPTION = /(?<=\S),? (?:except(?: for)?|apart from|aside from|other than|besides|excluding|not counting) /i;
/** "But" excepts in "everything but Plex is up" and "is everything up but Plex", and joins where a whole clause follows. */
const ALL_BUT =
  / but (?!(?:one|two|three|\d+)\b)(?:(?<=\b(?:(?:every|any|no)(?:thing|one|body)|(?:every|any) \w+|all(?: (?:the |my |our )?\w+s)?) but )|(?<=\b(?:every\w*|all)\b.{0,60})(?!.*\b(?:is|are|not|\w+n['’]t)\b))/i;

/** "Is everything except Plex up" as "Is everything" and "Plex up". */
export function splitException(text: string): [main: string, exception?: string] {
  const match = EXCEPTION.exec(text) ?? ALL_BUT.exec(text);
  return match ? [text.slice(0, match.index), text.slice(match.index + match[0].length)] : [text];
}

/** The parts of "A and B" or "A or B". With both joints, or too many parts, `joint` is null: the meaning is in doubt. */
export function readClauses(text: string): { clauses: Clause[]; joint: 'and' | 'or' | null } {
  const parts = text.split(JOINT);
  const joints = text.match(new RegExp(JOINT, 'gi'))?.map((joint) => joint.toLowerCase()) ?? [];
  const hasOr = joints.includes('or');
  const isMixed = hasOr && joints.some((joint) => joint !== 'or' && joint !== ',');
  const clauses = parts
    .filter((part) => part.trim())
    .slice(0, MOST_CLAUSES)
    .map(readClause);
  const [first] = clauses;
  // In "not both A and B" the denial covers the joint, which no list of parts can say.
  const doubtful =
    parts.length > MOST_CLAUSES ||
    isMixed ||
    (clauses.length > 1 && clauses.some(({ quantifier }) => quantifier === 'not all'));
  // "Neither A nor B" and "no A or B" deny each part.
  if (first?.quantifier === 'none' && (hasOr || joints.includes('nor')))
    return { clauses: clauses.map((clause) => ({ ...clause, quantifier: 'none' })), joint: doubtful ? null : 'and' };
  return { clauses, joint: doubtful ? null : hasOr ? 'or' : 'and' };
}

/** One verdict from each thing's own, negation already applied. Only a plain "any" can be YES while a thing is unknown. */
export function quantify(
  { quantifier, negated }: Pick<Clause, 'quantifier' | 'negated'>,
  verdicts: Verdict[],
): Verdict {
  const [all, any] = [allOf(verdicts), anyOf(verdicts)];
  const verdict = { all, any, none: not(any), 'not all': not(all), unsaid: all === any ? all : ('UNKNOWN' as const) }[
    quantifier
  ];
  const isWitnessed = quantifier === 'any' && !negated;
  return verdict === 'YES' && !isWitnessed && verdicts.includes('UNKNOWN') ? 'UNKNOWN' : verdict;
}

/** "More than two are open". While some are unknown, only a lower bound can be settled, and only if they cannot tip it. */
export function countVerdict(verdicts: Verdict[], comparison: Comparison): Verdict {
  const least = verdicts.filter((each) => each === 'YES').length;
  const most = verdicts.filter((each) => each !== 'NO').length;
  const verdict = compare(least, null, comparison);
  const isSettled = comparison.operator.startsWith('>') && verdict === compare(most, null, comparison);
  return least === most || isSettled ? verdict : 'UNKNOWN';
}

const OPERATOR_WORDS = { '<': 'under', '<=': 'at most', '>': 'over', '>=': 'at least', '=': 'exactly' };

export const comparisonInWords = ({ operator, value, unit }: Comparison) =>
  `${OPERATOR_WORDS[operator]} ${value}${unit === '%' || unit === '°' ? unit : unit ? ` ${unit}` : ''}`;

export const VERDICT_WORDS: Record<Verdict, string> = { YES: 'Yes.', NO: 'No.', UNKNOWN: "Can't tell." };

const PREAMBLE =
  /^(?:\W*\b(?:hey|hi|ok|okay|so|um|please|quick question|(?:can|could|would|will) you|do you know|i (?:want|need|would like|'d like) (?:you )?to(?: know)?|i wonder|tell me|let me know|check|see|confirm|verify|make sure|find out|and)\b)*\W*/i;

/** The question without the politeness before it. */
export const withoutPreamble = (text: string) => text.replace(PREAMBLE, '');

export const asksYesOrNo = (text: string) =>
  /^(?:is|are|am|do|does|did|has|have|was|were|any\w*|if|whether)\b/i.test(withoutPreamble(text));

const ANOTHER_TIME = [
  /\b(?:(?<!\bis )will(?! is\b)|going to|yesterday|today|tonight|tomorrow|ago|last|earlier|ever|overnight|since)\b/i,
  /\b(?:was|were|been)\b(?!.* left\b)|\bthis (?:morning|afternoon|evening|week\w*)\b/i,
  /\b(?:for|in) (?:\w+ ){1,4}(?:second|minute|hour|day|week)s?\b/i,
  /^(?:did|has|have)\b(?!.*\b(?:leave|left|lock|close|shut|turn|switch|finish|finished|got)\b)/i,
];

/** It speaks of another time than now, or of a stretch of time, so the present state cannot settle it. */
export const isNotAboutNow = (text: string) => ANOTHER_TIME.some((pattern) => pattern.test(withoutPreamble(text)));

export const ONLY_NOW = 'This is how it is now.';

/** Words around a question about state that name nothing, beyond the usual stop words. */
export const CHATTER = `right now currently current presently moment still already yet really actually just again today
  status state states report summary overview update check checking see look looks looking list show read say says tell
  whether every everything each both either one ones many number count long left leave kept keep got go goes going gone
  doing happening thanks thank hello hi hey okay um want need like wonder wondering sure confirm quick question
  info information details things thing stuff anywhere somewhere properly correctly fully completely
  what's how's it's there's im ive its thats anything something else remember forget forgot seem seems
  becomes gets comes turns drops falls rises climbs arrives`.split(/\s+/);
