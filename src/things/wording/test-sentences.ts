import { listOf, plural } from '../../platform/text/phrasing.ts';
import type { Item } from '../thing.ts';
import { type FindingOf, type Said, silenceOf, type WordingContext } from './context.ts';
import { measureAsked, namesOf, nounFor, sentenceOn, testsInWords } from './phrases.ts';

export function test(finding: FindingOf<'test'>, context: WordingContext): Said {
  const { clause, form, items, yes, no, unknown, quantifier, others, doubt } = finding;
  const { now } = context;
  const [noun, state] = [nounFor(items, clause), testsInWords(clause, items[0])];
  const [isPeople, hasFigures] = [
    noun === 'people',
    measureAsked(clause) !== undefined || clause.tests.some((each) => 'range' in each),
  ];
  const withRoom = form === 'where';
  const told = (some: Item[], most = 3) => sentenceOn(some, clause, now, { most, withRoom: withRoom && !isPeople });
  const wantsAll = quantifier === 'all' || quantifier === 'not all';
  const isCount = form === 'count' || typeof quantifier === 'object';
  const rooms = (some: Item[]) => [...new Set(some.map(({ thing }) => thing.room ?? thing.name))];
  const tally = (some: Item[], what: string) =>
    clause.byRoom
      ? `${plural(rooms(some).length, 'room')}${some.length > 0 ? `: ${listOf(rooms(some), 8)}` : ''}.`
      : `${some.length} of ${items.length} ${noun} ${some.length === 1 ? 'is' : 'are'} ${what}${some.length > 0 ? `: ${namesOf(some, clause, withRoom)}` : ''}.`;
  const isTelling = (some: Item[]) =>
    some.length <= 3 &&
    (hasFigures ||
      some.some(({ status }) => status.words(now) !== status.brief && !status.facts.on) ||
      noun === 'devices' ||
      some[0]?.status.facts.playing);
  const lead = (): string[] => {
    if (items.length === unknown.length) return [];
    if (isCount) return [tally(yes, state), ...(hasFigures && yes.length > 0 && yes.length <= 3 ? [told(yes)] : [])];
    if (items.length === 1 || (clause.subjects.length > 1 && items.length <= 3 && form === 'whether'))
      return [told(wantsAll ? [...no, ...yes] : [...yes, ...no])];
    if (wantsAll && no.length > 0 && noun === 'services' && finding.named?.some(Boolean))
      return [told([...no, ...yes])];
    if (wantsAll && no.length > 0)
      return [no.length <= 3 ? told(no) : tally(no, `not ${state}`.replace('not not ', ''))];
    if (yes.length === 0 && no.length <= 2 && (hasFigures || isPeople || form !== 'which')) return [told(no)];
    if (yes.length === 0)
      return [
        isPeople
          ? `Nobody ${unknown.length > 0 ? 'else ' : ''}is ${state}.`
          : `No ${unknown.length > 0 ? 'other ' : ''}${noun.replace(' and ', ' or ')} are ${state}.`,
      ];
    if (
      yes.length === items.length &&
      form === 'whether' &&
      !isPeople &&
      !(yes.length <= 3 && hasFigures) &&
      noun !== 'services'
    )
      return [
        `${yes.length === 2 ? 'Both' : `All ${yes.length}`} ${noun} are ${state}${yes.length <= 3 ? `: ${namesOf(yes, clause)}` : ''}.`,
      ];
    if (yes.length === 1 || (isTelling(yes) && (noun !== 'services' || yes[0]?.status.troubled))) return [told(yes)];
    return [
      isPeople || yes.length === items.length
        ? `${namesOf(yes, clause, withRoom && !isPeople)} are ${state}.`
        : tally(yes, state),
    ];
  };
  const isPartly = quantifier === 'unsaid' && yes.length > 0 && no.length > 0;
  const silence = silenceOf(unknown, finding, now);
  const own =
    !isCount && ((yes.length === 0 && no.length > 0) || (wantsAll && no.length === 0))
      ? [...silence, ...lead()]
      : [...lead(), ...(isPartly && no.length <= 2 ? [told(no)] : []), ...silence];
  const rivals =
    others &&
    (others.yes.length > 0
      ? [
          `${namesOf(others.yes, clause)} ${others.yes.length === 1 ? 'is' : 'are'} ${state}${no.length > 0 ? '' : ' too'}.`,
        ]
      : others.unknown.length > 0
        ? silenceOf(others.unknown, finding, now)
        : no.length > 0
          ? []
          : ['No other is.']);
  const warning =
    doubt &&
    [
      doubt.items.length > 0 ? `But ${sentenceOn(doubt.items, { ...clause, measure: undefined }, now)}` : '',
      doubt.note ?? '',
    ].filter(Boolean);
  const listed = wantsAll
    ? [...no, ...unknown, ...yes]
    : yes.length > 0 || (clause.measure === 'battery' && items.length > 1)
      ? [...yes, ...unknown]
      : [...unknown, ...no];
  return {
    sentences: [...own, ...(rivals ?? []), ...(warning ?? [])],
    items: [...(doubt?.items ?? []), ...listed, ...(others?.yes ?? [])],
  };
}
