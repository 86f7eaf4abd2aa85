const PEOPLE = `(?:every(?:one|body)|people|folks|the (?:whole )?(?:internet|world)|(?:all )?my (?:friends|colleagues|coworkers|kids))`;
const KEEP = `(?:['’]?s| is| are| keeps?| (?:has|have) been| seems? to be| won['’]?t stop| (?:is|are) always| always| suddenly| so| all){0,3}`;
const TALKING = `(?:(?:talk(?:ing|s)?|going on|raving|posting|buzzing|arguing|excited|hyped|worried|freaking out) about|obsessed with|obsessing over|mentioning|discussing|bringing up)`;

const FRAMING = new RegExp(
  [
    String.raw`\b(?:(?:why|how come) (?:is |are |does |do )?|that )?${PEOPLE}${KEEP} ${TALKING}\b`,
    String.raw`\bi(?: keep|['’]?ve been| have been) (?:hearing|reading|seeing (?:stuff|things|posts)) about\b`,
    String.raw`\bwhat(?:['’]?s| is) (?:all )?the (?:deal|big deal|fuss|hype|buzz) (?:with|about|over|around)\b`,
  ].join('|'),
  'i',
);
const LEFT_OVER = /^(?:what(?:['’]?s| is) )(?:this|that) | (?:lately|these days|right now|recently|thing)\b/gi;

/** The topic of "everyone keeps talking about kombucha", or nothing if the text has no such framing. */
export function unframed(text: string): string | undefined {
  if (!FRAMING.test(text)) return undefined;
  return text.replace(FRAMING, '').replace(LEFT_OVER, '').replace(/ {2,}/g, ' ').trim() || undefined;
}
