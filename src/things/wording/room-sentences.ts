import { listOf, plural } from '../../platform/text/phrasing.ts';
import type { FindingOf, Said } from './context.ts';
import { namesOf, nounFor, testsInWords } from './phrases.ts';

const MOST_ROOMS = 8;
const SHARES = { all: 'all', unsaid: 'all', any: 'some', none: 'none', 'not all': 'not all' };

const shareOf = (quantifier: FindingOf<'rooms'>['quantifier']) =>
  typeof quantifier === 'string'
    ? SHARES[quantifier]
    : ('count' in quantifier ? quantifier.count : quantifier.share).label;

/** "None of its lights on". */
const passing = ({ quantifier, items, clause }: FindingOf<'rooms'>, whose: string) =>
  `${shareOf(quantifier)} of ${whose} ${nounFor(items, clause)} ${testsInWords(clause, items[0])}`;

export const roomsUnderstood = (finding: FindingOf<'rooms'>) =>
  `${finding.form === 'whether' ? `${shareOf(finding.clause.rooms ?? 'any')} of the` : 'which'} rooms have ${passing(finding, 'their')}`;

export function rooms(finding: FindingOf<'rooms'>): Said {
  const {
    clause,
    items,
    rooms: { YES, NO, UNKNOWN },
  } = finding;
  const named = (some: string[]) => listOf(some, MOST_ROOMS);
  const unplaced = items.filter(({ thing }) => !thing.room);
  const sentences = [
    YES.length === 0
      ? `No room ${UNKNOWN.length > 0 ? 'is known to have' : 'has'} ${passing(finding, 'its')}.`
      : `${plural(YES.length, 'room')} ${YES.length === 1 ? `has ${passing(finding, 'its')}` : `have ${passing(finding, 'their')}`}: ${named(YES)}.`,
    clause.rooms === 'all' && YES.length > 0 && NO.length > 0 && `${named(NO)} ${NO.length === 1 ? 'does' : 'do'} not.`,
    UNKNOWN.length > 0 && `I cannot tell for ${named(UNKNOWN)}.`,
    unplaced.length > 0 && `That leaves out ${namesOf(unplaced, clause)}, in no room.`,
  ];
  return { sentences: sentences.filter((each) => each !== false), items };
}
