export type Rewording = [RegExp, string | ((...groups: string[]) => string)];

export const rule = (pattern: string, plain: Rewording[1], flags = 'i'): Rewording => [
  new RegExp(pattern, flags),
  plain,
];

export const applied = (rules: Rewording[], text: string) =>
  rules.reduce(
    (said, [pattern, plain]) =>
      typeof plain === 'string' ? said.replace(pattern, plain) : said.replace(pattern, plain),
    text,
  );

/** The words that the rules drop on the way, which each rule marks as the group `aside`. */
export function droppedBy(rules: Rewording[], text: string): string[] {
  let said = text;
  return rules.flatMap((each) => {
    const aside = each[0].source.includes('?<aside>') ? each[0].exec(said)?.groups?.aside : undefined;
    said = applied([each], said);
    return aside ?? [];
  });
}

/** "Remind me to fetch the parcel when…". With a time in it, the errand may be part of the condition. */
export const ERRAND_FIRST =
  'tell me to ((?:(?!\\b(?:at|after|before|every|\\w*(?:day|night|morning|evening|end)s?|tomorrow)\\b)[a-z ])+?) (?:if|when) (?!(?:it|they)\\b(?!.*\\b(?:rain|snow|freez)))';

export const IS = "(?: is| are|['’]s)";
export const HAS = "(?: has|['’]s)";
export const NOBODY = '(?:no ?one|no-one|nobody)';
export const SOMEBODY = '(?:some|any)(?:one|body)';
export const THING = "(?:the|an?|any|my|our) (?:(?!(?:is|are|and|or|while|when)\\b)[\\w'’-]+ ){1,4}?";
export const STATE = '(?:open|unlocked|on|off|running|playing|closed|shut|disarmed|unarmed|up|down|armed|locked)';
/** What comes next is another part of the sentence. */
export const ENDS =
  '(?=$|,| (?:and|or|while|when|unless|for|at|after|before|between|during|overnight|on (?:a )?week)\\b)';
export const LENGTH = '((?:[\\w.]+ ){0,3}?[\\d.]*(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month)s?)';
export const BARE_HOUR = "((?:[5-9]|1[01])(?:[:.][0-5]\\d)?)(?: o['’]?clock)?(?=$|,| (?:on|the|an?|any|my|every)\\b)";
export const PRECIPITATION = '(rain|snow|hail)';
export const IS_COMING = '(?:forecast(?:ed)?|expected|predicted|on (?:the|its) way|coming|due|in the forecast)';
