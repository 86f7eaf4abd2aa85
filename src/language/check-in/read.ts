import { memoize } from '../../platform/text/memoize.ts';
import { type Outline, outlineOf } from './outline.ts';
import { asksAfterWhole, FREE, has } from './shapes.ts';

export interface CheckIn {
  /** Another of its clauses may be a question of its own. */
  hasMore: boolean;
  /** None of its words could name a thing, or ask about the past. */
  isCertain: boolean;
  /** It is no mere courtesy, as "no worries" may be. */
  namesHome: boolean;
}

const MOST_CHARACTERS = 240;
const BETWEEN_CLAUSES = new RegExp(
  [
    '[.?!,;:—–…]| - | (?:and|but) (?!sound|correct|dandy)',
    ' or (?=(?:is|are|do|does|have|has|can|should|am) )',
    ' (?=before |(?:while|whilst|since|so|because|cos|now that|until|till|when|if) (?:I|we)\\b)',
    '(?<=\\b(?:know|asks?|asking|wonder|wondering|tell me|check|see)) (?:if|whether|that) ',
  ].join('|'),
  'i',
);
const FAMOUS_HOUSE = /\b(?:White|Opera|[Tt]he) (?:House|Kingdom|Palace|Empire|Castle)\b/;
const OPENS_QUESTION =
  /^(?:wh(?:at|o|en|ere|y|ich)|HOW|is|are|was|did|does|do|has|have|will|any|tell|give|show|find)\b/;
const SETS_SCENE =
  /^(?:(?:\w+ )?(?:i|WE)|my|about to|just|been|off to|\w+ing (?:to|into|for|out|off|down|up|in \w+))\b/;
const NARROWS = /\bwise$|^(?:with|regarding|as for|especially|particularly|i mean|in terms of)\b/;
const OF_PAST = /\b(?:was|were|did|been|morning|afternoon|evening|night|today|tonight)\b/;
/** What went wrong while one was away may still be wrong, which a list of changes would bury. */
const GONE_WRONG = /\bANY (?:has )?gone\b|\bmiss(?:ed)? ANY BAD/;

const clausesIn = memoize((text): Outline[] =>
  text.length > MOST_CHARACTERS || FAMOUS_HOUSE.test(text)
    ? []
    : text
        .split(BETWEEN_CLAUSES)
        .filter((clause) => clause.trim())
        .map(outlineOf),
);

const isPlain = ({ roles, marked, isNickname }: Outline) =>
  !isNickname &&
  (GONE_WRONG.test(marked) ||
    (has(roles, 'ALL|ANY|WE|BAD|REPORT|OWN_REPORT') && !has(roles, FREE) && !OF_PAST.test(marked)));

/**
 * Reads a question such as "any gremlins at home?" by its shape. One clause must ask how the whole is, and hold no topic.
 * Unless it names the home, no other clause may hold one either: "I took two pills, anything to worry about?".
 */
export function readCheckIn(text: string): CheckIn | undefined {
  const clauses = clausesIn(text);
  const isOfHome = clauses.some(({ roles }) => has(roles, 'HOME') && !has(roles, 'TOPIC'));
  const asking = clauses.filter((each) => asksAfterWhole(each, isOfHome));
  const others = clauses.filter((each) => !asking.includes(each) && !each.isScene);
  const isAnchored = asking.some(({ roles }) => has(roles, 'HOME|RETURN'));
  const isOfAll = asking.some(({ roles }) => has(roles, 'ALL|WE'));
  const topics = isOfHome ? 'TOPIC' : isOfAll ? 'TOPIC|NOUN|SLANG' : FREE;
  const hasTopic = others.some(({ roles }) => has(roles, topics));
  const isNarrowed = others.some(({ roles, marked }) => has(roles, FREE) && NARROWS.test(marked));
  if (asking.length === 0 || isNarrowed || (hasTopic && !isAnchored)) return undefined;
  const hasMore = others.some(({ marked, roles }) => OPENS_QUESTION.test(marked) && has(roles, 'TOPIC|NOUN'));
  const isAlone = others.every(
    ({ roles, marked }) => !has(roles, isAnchored ? 'TOPIC' : FREE) || SETS_SCENE.test(marked),
  );
  return { hasMore, namesHome: isAnchored, isCertain: isAlone && !hasMore && asking.some(isPlain) };
}

/** Whether it may ask how the asker's own home is, and so tell that they are away, though it cannot be read. */
export const mayBeCheckIn = (text: string) =>
  clausesIn(text).some(
    ({ marked, roles }) =>
      !/\bOTHER\b|\b(?:ANY|ALL) (?:\w+ )?(?:to|i can|you can)\b/.test(marked) &&
      ((has(roles, 'HOME') && has(roles, 'ALL|ANY|WE|REPORT|OWN_REPORT')) ||
        /\b(?:ALL|ANY) (?:is |are )?(?:GOOD|BAD) (?:(?:at|in|with) (?:the|my|our|da)|back|over|round|down|up)\b/.test(
          marked,
        )),
  );
