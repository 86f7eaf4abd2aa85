import type { Outline } from './outline.ts';

export const has = (roles: string, wanted: string) => roles.split(' ').some((role) => wanted.split('|').includes(role));
/** The roles of words that could name something. */
export const FREE = 'X|SLANG|NOUN|TOPIC';

const ASKS_HOW = /\bHOW (?:is|are|goes|has|have|does|[A-Z]+|(?:do|did) (?:ALL|HOME))\b/;
const TELLS_OF_SELF = /^i (?:am|feel|have)\b(?!.*(?:about|REPORT) HOME)|\bGOOD to (?:be|feel)\b/;
const WORTH_KNOWING =
  /\bANY\b.*\b(?:(?:should|ought|need|needs|want|wants|better)\b.*\b(?:know|hear|aware|told|tell)|to (?:report|flag)|miss)|\bANY (?:is )?(?:up|off)(?:(?: at| with| in)? HOME|$)/;
const NEEDS_ME =
  /\b(?:any|a) reason\b|\b(?:need|have) to RETURN|\bshould (?:i|WE) (?:be )?RETURN|\bit GOOD to RETURN|\bHOME needs? ANY|\bnot think about HOME/;

/** Says "well" or "wrong" of the whole, in known words and with no others. */
function isSaidPlainly({ roles, marked }: Outline, isOfHome: boolean): boolean {
  if (has(roles, FREE) || /^ING (?:HOME )?(?:GOOD|BAD)/.test(roles) || TELLS_OF_SELF.test(marked)) return false;
  if (has(roles, 'RETURN')) return has(roles, 'BAD') || NEEDS_ME.test(marked);
  if (has(roles, 'OWN_REPORT') || (ASKS_HOW.test(marked) && has(roles, 'HOME|ALL|WE'))) return true;
  // "Anything good" asks for something to enjoy.
  const isHoped = has(roles, 'GOOD') && !roles.includes('ANY GOOD');
  if (has(roles, 'HOME'))
    return isHoped || has(roles, 'BAD|REPORT') || NEEDS_ME.test(marked) || WORTH_KNOWING.test(marked);
  if (has(roles, 'BAD'))
    return (
      has(roles, 'ANY|ALL|WE') ||
      /\b(?:any|no) (?:\w+ )?BAD|\b(?:should|can|do|need) i\b|^(?:if )?i (?:need|should)\b/.test(marked)
    );
  const isOfWhole = has(roles, 'ALL|WE') || (isOfHome && /\b(?:she|it|you|(?:can|could) i)\b/.test(marked));
  return (
    (isHoped && (isOfWhole || /\bany reason\b/.test(marked))) ||
    (WORTH_KNOWING.test(marked) && !/\b(?:miss|off)/.test(marked))
  );
}

/** Each shape of roles, with what the clause's words must also show. Any word in its slot stands for "well" or "wrong". */
const SHAPES: Array<[roles: RegExp, marked: RegExp]> = [
  // "Is everything in apple-pie order at home", but not "is everything fine with the move at home".
  [
    /^(?:HOME )?ALL(?: HOME)?(?: X| SLANG| NOUN){1,3}(?: HOME)?$/,
    /^(?!.*\b(?:do|did|have|need|want|for|about|with)\b)/,
  ],
  [
    /^(?:HOME )?(?:ALL|WE)(?: ALL| HOME)?(?: GOOD)?(?: X| SLANG){1,2}(?: GOOD)?(?: HOME)?$/,
    /^(?!.*\b(?:do|did|have|got|need|want|can|should|out)\b)/,
  ],
  [
    /^HOME(?: ALL)?(?: X| SLANG){1,2}$/,
    /(?:\bis HOME|HOME (?:is|ALL))\b(?! (?!feeling|looking|doing|running)\w+ing\b)/,
  ],
  // What is said after "the house is a disaster" or "is the house still" only colours it.
  [/^HOME (?:BAD|GOOD BAD)\b/, /^(?!.*\b(?:for|with|about|to|than)\b).*\b(?:is|has) HOME/],
  [/^HOME\b/, /\bis HOME (?:still (?!on|for|under)|being )/],
  // A house that does things is being spoken of as a person: "has the house thrown a fit".
  [
    /^HOME\b/,
    /\b(?:is HOME|HOME is)(?: not| still)? \w+ing (?:an?|its|itself|me|ANY|up)\b|\b(?:has HOME|HOME has)(?: not)? (?!got|had|been)\w+(?:n|ne|t) (?:an?|its|itself|ANY)\b/,
  ],
  [/^ANY(?: HOME)?(?: BAD)?(?: X| SLANG){1,2}(?: BAD)?(?: HOME)?(?: WE)?$/, /^(?!.*\b(?:to [a-z]|i can|that)\b)/],
  [/^ANY HOME\b/, /\b(?:giving you|warrants|merits|deserves)\b/],
  // "Anything at home that would spoil my trip".
  [
    /^ANY\b/,
    /^(?!.*\b(?:about|with|for|in|on|of) (?:the|my|our|a) [a-z]).*\b(?:(?:would|might|will)\b.*\b(?:me|my|myself|us|our|BAD)|(?:i|WE) (?:would|should|ought))\b/,
  ],
];

function fitsShape({ roles, marked }: Outline, isOfHome: boolean): boolean {
  const shape = roles.replace(/ ING\b/g, '');
  if (has(shape, 'TOPIC')) return false;
  if (/^ANY (?:X|SLANG)(?: HOME)?$/.test(shape) && /\b(?:gone|went) (?!on|off|out)/.test(marked)) return true;
  if (!isOfHome) return shape === 'ALL SLANG' && /^(?:is|are) /.test(marked);
  return (
    /^ALL(?: ING)+ HOME$|^ALL HOME(?: ING)+$/.test(roles) ||
    SHAPES.some(([ofRoles, ofWords]) => ofRoles.test(shape) && ofWords.test(marked))
  );
}

/** Whether a clause asks how the whole is. `isOfHome` says that it or another clause names the home. */
export const asksAfterWhole = (clause: Outline, isOfHome: boolean) =>
  isSaidPlainly(clause, isOfHome) || fitsShape(clause, isOfHome);
