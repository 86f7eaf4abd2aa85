import { memoize } from '../platform/text/memoize.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Source } from '../sources/contract.ts';
import type { Section } from './model.ts';
import { whereItIsDone } from './own-controls.ts';
import { suggestions } from './suggestions.ts';

/** Used instead of a source's name for a reply that no source gave. */
export const HELP = 'help';

const LONGEST = 80;
const EXAMPLES = 2;
const GREETING = 'hello|hi|hey|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening)|how are you(?: doing)?';
const THANKS = '(?:many )?thanks(?: a lot)?|thank you(?: (?:very|so) much)?|thx|cheers';
const FAREWELL = '(?:good ?)?bye|good ?night|never ?mind';
const ABILITIES = [
  '(?:can you )?help(?: me)?',
  'what (?:else )?(?:can|do) you (?:do|know|answer|help(?: me)? with)(?: for me)?',
  'what (?:\\w+ ){0,3}(?:can|should) i ask(?: you)?(?: about)?',
  '(?:who|what) are you',
  'how (?:do i use (?:you|this)|do you work|can you help(?: me)?)',
  '(?:what|which) sources (?:do you have|are (?:there|set up|configured|available))',
].join('|');
const PHRASE = `${GREETING}|${THANKS}|${FAREWELL}|${ABILITIES}`;
const ASIDE = 'ok|okay|great|please|there|hearthgraph';
const SMALL_TALK = new RegExp(`^(?:(?:${ASIDE})\\W+)?(?:${PHRASE})(?:\\W+(?:${PHRASE}|${ASIDE})){0,4}[\\s.,!?]*$`, 'i');

/** Whether the text is addressed to Hearthgraph itself, with nothing to look up. */
export const isSmallTalk = memoize(
  (text) => (text.length <= LONGEST && SMALL_TALK.test(text)) || whereItIsDone(text) !== undefined,
);

function openingFor(text: string): string {
  const says = (phrases: string) => new RegExp(`\\b(?:${phrases})\\b`, 'i').test(text);
  return says(THANKS) ? "You're welcome." : says(FAREWELL) ? 'Until next time.' : says(GREETING) ? 'Hello.' : '';
}

/** Where a request about Hearthgraph itself is done, or else what is set up, with an example or two. */
export function helpSection(question: string, sources: readonly Source[]): Section {
  const ready = sources.filter(({ connection }) => connection);
  const examples = suggestions(sources, EXAMPLES).map((each) => `"${each.question}"`);
  const [opening, offer] = [openingFor(question), `Try asking ${examples.join(' or ')}.`];
  const reach = (most?: number) =>
    `I answer from ${listOf(
      ready.map(({ label }) => label),
      most,
    )}.`;
  const where = whereItIsDone(question);
  return {
    source: HELP,
    question,
    status: 'OK',
    problem: null,
    fetchedAt: null,
    cached: false,
    fallbackFrom: null,
    text: where ?? `${opening} ${reach(ready.length)}\n${offer}`.trim(),
    speech: where?.replace(/ Programs use .*/, '') ?? `${opening || reach(4)} ${offer}`,
    results: [],
  };
}
