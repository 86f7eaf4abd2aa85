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
