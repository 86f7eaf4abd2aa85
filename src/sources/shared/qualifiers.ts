import { collapseSpace } from '../../platform/text/html.ts';
import { keywords } from '../../platform/text/words.ts';
import { ORDINAL } from './titles.ts';

/** Whether a paper is in force. That its text has such a word says nothing of today. */
export const STANDING =
  /\b(?:current(?! account)|(?:in)?valid|active|(?:un)?expired|up[- ]to[- ]date|(?:out of|in)[- ]date|(?:un)?paid|outstanding|overdue|(?:un)?signed)\b/;

/** Words that point to a thing or judge it, which no backend can search by. A capital would mark a name. */
const QUALIFIER = new RegExp(
  `\\b(?:${[
    '(?:the |an? )?(?:sequel|prequel|follow-?up|remake|soundtrack)s?(?: (?:to|of|for))?',
    `(?:the )?(?:${ORDINAL})(?: (?:in|of))?`,
    '(?:the )?(?:next|previous|final|original|debut|whole|complete|entire|full|rest of|trilogy|saga|franchise)',
    '(?:the )?(?:new(?:er|est)?|latest|last|(?:most )?recent|old(?:er)?|earlier|(?:an)?other|different|same|else)',
    '(?:the )?(?:extended|uncut|(?:un)?abridged|remastered|deluxe|animated|illustrated|live(?= version)|digital|actual|official|updated)',
    "(?:the )?(?:director'?s cut|edition|version|translation)(?: of)?|audiobook|with subtitles|4k|hd",
    '(?:Christmas |christmas )?specials?$|(?<= )now$',
    '(?:the )?ones?(?= (?:with|by|starring) |(?<=^the \\w+)$)|(?<=^the .+ )ones?$|(?<=^|something |anything )(?:like|similar to)',
    '(?:where|in which|(?:that|which) (?:has|have|is|was)) .+|that|those|(?:a lot|lots|loads|plenty) of|enough|many',
    "(?:for )?(?:kids?|child(?:ren)?)(?:'s|')?|funny|scary|sad|happy|relaxing|upbeat|short|long|favou?rite|by (?:wo)?men",
    '(?:quick|fast|cheap)(?:er|est)?|(?:eas|health|tast|spic)(?:y|ier|iest)|(?:simpl|nic)e(?:r|st)?|fewest|decent|proper',
    STANDING.source,
  ].join('|')})(?![\\w'])`,
  'g',
);
/** Lower-case words around a name: "the 70mm Dune", "the Dune reboot". */
const AROUND_A_NAME =
  /^(?<before>(?:[^\p{Lu}\s]\S* )*)(?<name>\p{Lu}(?:.*\p{Lu})?\S*(?: \d+)?)(?<after>(?: [^\p{Lu}\s]+)*)$/u;

export const qualifiersIn = (text: string): string[] => text.match(QUALIFIER) ?? [];

export const withoutQualifiers = (text: string) => collapseSpace(text.replace(QUALIFIER, ' '));

/** The name that a text's capitals mark, and the words that describe it. No list could hold all of those. */
export function markedName(text: string): { name: string; qualifiers: string[] } | undefined {
  const { before = '', name = '', after = '' } = AROUND_A_NAME.exec(text)?.groups ?? {};
  const qualifiers = [before, after].map((side) => side.trim()).filter((side) => keywords(side).length > 0);
  // "Big fish" is one title, typed as a sentence.
  return name.length > 1 && before && qualifiers.length > 0 ? { name, qualifiers } : undefined;
}
