import type { Trouble } from '../../sources/contract.ts';

// These read text in lower case and without punctuation, in which the thing's name has become "it".
const LINK =
  '(?: (?:is|was|s|has|have|had|been|gets?|got|goes|went|gone|keeps?|ever|again|still|just|often|sometimes|seems|shows|as|server|service|container|app|box|sensor|device|lock))*';
const saidOfIt = (words: string, anywhere: string) => new RegExp(`\\bit${LINK} (?:${words})\\b|\\b(?:${anywhere})\\b`);

const NAMED: Record<Trouble, RegExp> = {
  lost: saidOfIt(
    'down|off|crash\\w*|hang\\w*|hung|freez\\w+|froze\\w*|dead|die[sd]|dying|drop\\w*|disappear\\w*|times out|(?:stops?|stopped|not|doesn t|won t) (?:respond|start|load|answer|connect|boot|come)\\w*|(?:answers|returns|gives|throws)(?: a)? 5\\d\\d',
    'outages?|downtime|offline|unavailable|unreachable|unresponsive|bad gateway|(?:bring|brings|brought|get|gets|got|comes|came) (?:it )?back',
  ),
  battery: saidOfIt('low|flat|beep\\w*|chirp\\w*', 'batter(?:y|ies)|cr\\d{3,4}|recharg\\w+'),
  jam: saidOfIt('stuck|stick\\w*|(?:won t|doesn t|not) (?:lock|unlock|close|open|turn)\\w*', 'jam(?:s|med|ming)?'),
  leak: saidOfIt('wet|off|trips?|tripped|trigger\\w*', 'leak(?:s|ed|ing)|(?:a|the) leak|flood\\w*|stopcock'),
  alarm: saidOfIt('off|sound\\w*|trips?|tripped|trigger\\w*|detect\\w*', 'false alarms?|silenc\\w+|hush'),
};
/** Says that the thing is failing, without saying how. */
const FAILING = saidOfIt(
  'fail\\w*|broke\\w*|breaks|errors?|stuck|acts up|plays up|(?:stops?|stopped|not|doesn t|won t) work\\w*|stops$|stopped$',
  'out of order',
);
/** Says that the thing itself was fixed, and not just a part or a behaviour of it. */
const MENDED = new RegExp(
  `\\bit${LINK} (?:fix(?:ed)?|repaired|needs a re(?:start|boot))\\b|^fixed by\\b|\\b(?:fix|repair|restart|reboot|reset|powercycl|power cycl|unplug)\\w* it${LINK}(?:$| (?:by|with|from|in|on|at|as|and|using|via|first|there|helps|fixes it)\\b)`,
);
const FOR_SOMETHING_ELSE = /\b(?:if|when|whenever|(?:fix(?:es)?|solves?|cures?|stops?) (?!it\b|by\b))/;

/** Whether a passage is about this trouble. One that names no trouble must clearly be about fixing the thing itself. */
export function isAbout(trouble: Trouble | undefined, clauses: string[], firstSentence: string[]): boolean {
  const says = (pattern: RegExp, within = clauses) => within.some((clause) => pattern.test(clause));
  if (trouble ? says(NAMED[trouble]) : Object.values(NAMED).some((each) => says(each))) return true;
  if ((trouble && trouble !== 'lost' && trouble !== 'jam') || Object.values(NAMED).some((each) => says(each)))
    return false;
  return says(FAILING) || (says(MENDED, firstSentence) && !says(FOR_SOMETHING_ELSE, firstSentence));
}
