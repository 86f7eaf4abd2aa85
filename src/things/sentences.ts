import { statesOf } from '../language/reading.ts';
import { amount } from '../language/units.ts';
import { isKind, KINDS } from '../language/words/nouns.ts';
import { capitalised, duration, listOf, moment, plural } from '../platform/text/phrasing.ts';
import type { Concern } from '../sources/contract.ts';
import { concernState } from './concerns.ts';
import { differenceOf, measured, ranked } from './figures.ts';
import type { Finding, Measured } from './finding.ts';
import {
  figureInWords,
  measureAsked,
  measureName,
  nameOf,
  namesOf,
  nounFor,
  sentenceOn,
  testsInWords,
} from './phrases.ts';
import { prefer } from './select.ts';
import { isIn, STATES } from './states.ts';
import type { Inventory, Item } from './thing.ts';

export interface Voice {
  inventory: Inventory;
  now: number;
  zone: string;
}

/** The sentences that answer a clause, the weightiest first, and the things to list below them. */
export interface Said {
  sentences: string[];
  items: Item[];
}

type Of<Type extends Finding['type']> = Extract<Finding, { type: Type }>;

const SUPERLATIVES: Record<string, [max: string, min: string]> = {
  temperature: ['warmest', 'coldest'],
  humidity: ['most humid', 'driest'],
  brightness: ['brightest', 'dimmest'],
  volume: ['loudest', 'quietest'],
  speed: ['fastest', 'slowest'],
  age: ['longest', 'most recent'],
};

/** Names whatever has no reading, so that it is never taken for fine. */
function silenceOf(items: Item[], { clause }: Finding, now: number): string[] {
  if (items.length === 0) return [];
  return [
    items.length <= 2 ? sentenceOn(items, clause, now) : `Nothing certain is known of ${namesOf(items, clause)}.`,
  ];
}

function missing({ subject, others, clause }: Of<'missing'>, { inventory, now }: Voice): Said {
  const { label, index } = inventory;
  const [state] = statesOf(clause);
  const measure = measureAsked(clause);
  const words = subject?.words.filter((word) => word !== subject.head) ?? [];
  const [place] = index.isPlace(words) ? (index.placesIn(words).at(-1) ?? []) : [];
  const where = !place ? '' : /^(?:in|out)side$|stairs$/i.test(place) ? ` ${place.toLowerCase()}` : ` in ${place}`;
  const kinds = subject?.head && isKind(subject.head) ? [subject.head] : (state && STATES[state].kinds) || [];
  const figures = measure && measure !== 'age' && `${measureName(measure)} readings`;
  const sort =
    figures ||
    (kinds.length > 0 && kinds.length <= 3
      ? listOf(kinds.map((kind) => KINDS[kind][0])).replace(' and ', ' or ')
      : 'such device');
  const isSort = !subject || words.length === 0 || place;
  const lack =
    inventory.lacking && index.things.length === 0
      ? inventory.lacking('')
      : isSort
        ? `${label} has no ${sort}${where}.`
        : (inventory.lacking?.(subject.written) ??
          `${label} has ${figures ? `no ${figures} for` : 'nothing called'} "${subject.written}".`);
  const urgent = others.filter(({ status }) => status.troubled && status.known);
  const offer =
    others.length === 0
      ? []
      : clause.than
        ? [sentenceOn(others, clause, now)]
        : [`Among ${nounFor(others, { ...clause, subjects: [] })}, it has ${namesOf(others, clause)}.`];
  return {
    sentences: [
      lack,
      ...offer,
      ...(urgent.length > 0 && !clause.than ? [sentenceOn(urgent, clause, now, { most: 2 })] : []),
    ],
    items: [],
  };
}

function facts(finding: Finding, voice: Voice): Said {
  const { clause, form } = finding;
  const { now } = voice;
  const [known, silent] = [true, false].map((wanted) =>
    finding.items.filter(({ status }) => status.known === wanted),
  ) as [Item[], Item[]];
  const isBattery = clause.measure === 'battery' && known.length > 1;
  const lowest = isBattery ? ranked(measured(known, 'battery', now).known, { ...clause, aggregate: 'min' }) : [];
  const isNotable = ({ status }: Item) =>
    status.troubled || ['open', 'unlocked', 'on', 'detected', 'playing'].some((fact) => status.facts[fact as 'on']);
  const order = known.length > 4 ? [...known.filter(isNotable), ...known.filter((item) => !isNotable(item))] : known;
  const items = [...lowest, ...order.filter(({ thing }) => !lowest.some((item) => item.thing === thing)), ...silent];
  if (
    form === 'count' ||
    (form === 'which' && !clause.measure && !clause.detail && items.length > 1 && nounFor(items, clause) !== 'people')
  ) {
    const rooms = [...new Set(items.flatMap(({ thing }) => thing.room ?? []))];
    const count = clause.byRoom
      ? plural(rooms.length, 'room')
      : items.length === 1
        ? '1'
        : `${items.length} ${nounFor(items, clause)}`;
    return {
      sentences: [
        `There ${items.length === 1 ? 'is' : 'are'} ${count}: ${clause.byRoom ? listOf(rooms, 8) : namesOf(items, clause)}.`,
      ],
      items,
    };
  }
  const lead =
    known.length > 0
      ? [sentenceOn(items.slice(0, known.length), clause, now, { most: 4, withRoom: form === 'where' })]
      : [];
  const isAlone = finding.excepted?.length === items.length;
  return {
    sentences: [...(isAlone ? ['There is no other.'] : []), ...lead, ...silenceOf(silent, finding, now)],
    items,
  };
}

function since(finding: Of<'since'>, voice: Voice): Said {
  const { clause, items } = finding;
  const { now, zone } = voice;
  const [state] = statesOf(clause);
  const dated = prefer(items, ({ status }) => status.known && status.since !== undefined);
  const shown = prefer(dated, ({ status }) => state && isIn(status, state)).toSorted(
    (one, other) => (other.status.since ?? 0) - (one.status.since ?? 0),
  );
  const sentences = shown.slice(0, 3).map((item) => {
    const { known, since, sinceIsExact, words } = item.status;
    const sentence = sentenceOn([item], clause, now, { withRoom: shown.length > 1 });
    if (!known && since !== undefined) return `${sentence.slice(0, -1)}, and has been for ${duration(now - since)}.`;
    if (since === undefined) return `${sentence} ${voice.inventory.label} does not know since when.`;
    const time = sinceIsExact
      ? `${duration(now - since)}, since ${moment(since, now, zone)}`
      : `at least ${duration(now - since)}`;
    return words(now).includes('since') ? sentence : `${sentence.slice(0, -1)}, and has been for ${time}.`;
  });
  return { sentences, items: shown };
}

function test(finding: Of<'test'>, voice: Voice): Said {
  const { clause, form, items, yes, no, unknown, quantifier, others, doubt } = finding;
  const { now } = voice;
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

function ranking(finding: Of<'ranking'>, { now }: Voice): Said {
  const { clause, form, ranked: order, silent } = finding;
  const [first] = order as [Measured];
  const best = order.filter(({ figure }) => differenceOf(figure, first.figure) === 0);
  const word = (SUPERLATIVES[clause.measure ?? ''] ?? ['highest', 'lowest'])[clause.aggregate === 'max' ? 0 : 1];
  const isOfRooms =
    clause.measure === 'temperature' &&
    best.every(({ thing }) => thing.room) &&
    clause.subjects.length < 2 &&
    clause.subjects[0]?.head !== 'waterheater' &&
    !finding.named?.some(Boolean);
  const rooms = [...new Set(best.map(({ thing }) => thing.room ?? ''))];
  const lead = isOfRooms
    ? `The ${word} ${rooms.length > 1 ? 'rooms are' : 'room is'} ${listOf(rooms, 4)}, at ${figureInWords(first.figure, clause.unit)}.`
    : `${sentenceOn(best, clause, now, { withRoom: true }).slice(0, -1)}, ${best.length > 1 ? 'jointly ' : ''}the ${word}.`;
  const asked =
    clause.subjects.length > 1 || form === 'whether'
      ? order.filter((item) => !best.includes(item) && finding.items.some(({ thing }) => thing === item.thing))
      : [];
  return {
    sentences: [
      lead,
      ...(asked.length > 0 ? [sentenceOn(asked, clause, now)] : []),
      ...silenceOf(silent, finding, now),
    ],
    items: [...order, ...silent],
  };
}

function comparison(finding: Of<'comparison'>, { now }: Voice): Said {
  const { clause, form, left, right, silent } = finding;
  const [one, other] = [left[0], right[0]];
  const target = { ...clause, measure: clause.than?.measure ?? clause.measure };
  const sides = [
    left.length > 0 && sentenceOn(left, clause, now),
    right.length > 0 && sentenceOn(right, target, now),
  ].filter((each) => each !== false);
  const difference =
    one && other && left.length + right.length === 2 ? differenceOf(one.figure, other.figure) : undefined;
  const gap =
    one &&
    other &&
    difference !== undefined &&
    (form !== 'whether' || clause.than?.by) &&
    (difference === 0
      ? 'There is no difference.'
      : `${nameOf(one, clause)} is ${amount(Math.abs(difference), one.figure.unit)} ${difference > 0 ? 'higher' : 'lower'}.`);
  return {
    sentences: [...(gap && clause.measure !== 'age' ? [gap] : []), ...sides, ...silenceOf(silent, finding, now)],
    items: [...left, ...right, ...silent],
  };
}

/** "3 things need attention: …". All that are critical are named. */
export function concernSentence(concerns: Concern[], { clause }: Pick<Finding, 'clause'>, scope: string): string {
  const state = concernState(clause) ?? 'fine';
  const named = concerns
    .slice(0, Math.max(5, concerns.filter(({ severity }) => severity === 'CRITICAL').length))
    .map(({ summary, name }) => (/line$/.test(state) ? name : summary));
  const list = listOf(concerns.length > named.length ? [...named, `${concerns.length - named.length} more`] : named);
  const [one, many] = /line$/.test(state)
    ? ['is unreachable', 'are unreachable']
    : /working|broken/.test(state)
      ? ['is not working', 'are not working']
      : ['needs attention', 'need attention'];
  if (concerns.length === 0)
    return `${['Nothing', scope, one.replace('not working', 'unreachable or faulty')].filter(Boolean).join(' ')}.`;
  return `${plural(concerns.length, `thing ${one}`, `things ${many}`)}: ${list}.`;
}

function concerns(finding: Of<'concerns'>, { now }: Voice): Said {
  const { clause, place, items } = finding;
  const attention = concernSentence(finding.concerns, finding, `in ${place ?? 'the house'}`);
  const air = place
    ? items.filter(({ status }) => status.known && (status.main === 'temperature' || status.main === 'humidity'))
    : [];
  const readings = air.length > 0 ? [sentenceOn(air, clause, now)] : [];
  const isUrgent = finding.concerns.some(({ severity }) => severity !== 'NOTICE');
  return { sentences: isUrgent ? [attention, ...readings] : [...readings, attention], items };
}

export function say(finding: Finding, voice: Voice): Said {
  const { clause, items } = finding;
  const { inventory, now } = voice;
  switch (finding.type) {
    case 'missing':
      return missing(finding, voice);
    case 'unreported': {
      const measure = measureAsked(clause);
      const what = clause.unit
        ? `that in ${clause.unit}`
        : measure && measure !== 'age'
          ? `its ${measureName(measure)}`
          : clause.tests.length > 0
            ? `whether it is ${testsInWords(clause, items[0])}`
            : `its ${clause.detail ?? 'reading'}`;
      const known = facts({ ...finding, form: 'value', clause: { ...clause, measure: undefined, tests: [] } }, voice);
      return { ...known, sentences: [`${inventory.label} does not report ${what}.`, ...known.sentences] };
    }
    case 'unsupported': {
      const known = facts({ ...finding, form: 'value' }, voice);
      return { ...known, sentences: [finding.why, ...known.sentences] };
    }
    case 'facts':
      return facts(finding, voice);
    case 'since':
      return since(finding, voice);
    case 'test':
      return test(finding, voice);
    case 'ranking':
      return ranking(finding, voice);
    case 'sum': {
      const what = `${clause.aggregate === 'mean' ? 'average' : 'total'} of ${plural(finding.ranked.length, 'reading')}`;
      return {
        sentences: [
          `${capitalised(figureInWords(finding.figure, clause.unit))} is the ${what}.`,
          ...silenceOf(finding.silent, finding, now),
        ],
        items,
      };
    }
    case 'comparison':
      return comparison(finding, voice);
    case 'counts': {
      const { left, right } = finding;
      const side = (some: Item[], state: string) =>
        `${some.length} ${state}${some.length > 0 ? ` (${namesOf(some, clause)})` : ''}`;
      const state = testsInWords({ ...clause, than: undefined });
      const silent = [...new Map([...left.unknown, ...right.unknown].map((item) => [item.thing, item])).values()];
      return {
        sentences: [
          `${side(left.yes, state)}, against ${side(right.yes, clause.than?.state ?? state)}.`,
          ...silenceOf(silent, finding, now),
        ],
        items: [...left.yes, ...right.yes],
      };
    }
    case 'concerns':
      return concerns(finding, voice);
    case 'report':
      return { sentences: finding.sentences, items: [] };
  }
}
