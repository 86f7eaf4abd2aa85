import { collapseSpace } from '../../platform/text/html.ts';
import { withoutQualifiers } from '../shared/qualifiers.ts';
import { CARDINAL, ORDINAL, placeOf } from '../shared/titles.ts';

/** A part of a series: "season two", "the second season". */
const numbered = (part: string) =>
  new RegExp(
    `(?:'s |\\b(?:the )?)(?:(${ORDINAL}) (?:${part})|(?:${part}) (${CARDINAL}))\\b,?(?: (?:of|in|from)\\b)?`,
    'i',
  );
const [SEASON, EPISODE] = [numbered('season|series'), numbered('episode')];
const SHORT = /\bs(\d{1,2}) ?e(\d{1,3})\b/i;
const UNNAMED_EPISODE = new RegExp(`(?<=\\bseason (?:${CARDINAL}),? )(?=\\d{1,3}\\b)`, 'i');
/** "the latest season of", "how many seasons of", "seasons 1 to 3": no one season, but those that are held. */
const SEASONS = new RegExp(
  `\\b(?:(?:the )?(?:${ORDINAL})(?:,| and| or) (?:${ORDINAL}) seasons?|seasons? (?:${CARDINAL})(?:(?:, |-| (?:and|or|to) )(?:season )?(?:${CARDINAL}))+|(?:(?:all|every|each|many|(?:the )?(?:${CARDINAL})) )*seasons?(?! (?:${CARDINAL})\\b))\\b(?: of)?`,
  'i',
);

/** The pattern of a kind's word, but not where it is numbered: "series two". "The series One Piece" is not. */
export const unlessNumbered = (word: string) =>
  `(?<=\\b(?:the|tv) )(?:${word})|(?<!\\b(?:${ORDINAL}) )(?:${word})(?! (?:${CARDINAL})\\b)`;

export interface EpisodeQuestion {
  series: string;
  season?: number;
  episode?: number;
  /** It asks about seasons, but not for one by its number. */
  ofSeasons?: boolean;
}

/** Reads "season two of Severance", "the first episode of Bluey" and "Bluey S01E02". */
export function readEpisodeQuestion(name: string): EpisodeQuestion {
  const text = name.replace(SHORT, 'season $1 episode $2').replace(UNNAMED_EPISODE, 'episode ');
  const [season, episode] = [SEASON, EPISODE].map((part) => placeOf(part.exec(text)?.slice(1).join('') ?? ''));
  const seasons = SEASONS.exec(text)?.[0];
  if (seasons && (season === undefined || /,|-| (?:and|or|to) /.test(seasons)))
    return { series: withoutQualifiers(text.replace(SEASONS, ' ')).replace(/'s$/, ''), ofSeasons: true };
  return { series: collapseSpace(text.replace(SEASON, ' ').replace(EPISODE, ' ')), season, episode };
}
