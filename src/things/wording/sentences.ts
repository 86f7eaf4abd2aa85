import { statesOf } from '../../language/reading.ts';
import { isKind, KINDS } from '../../language/words/nouns.ts';
import { capitalised, duration, listOf, moment, plural } from '../../platform/text/phrasing.ts';
import type { Concern } from '../../sources/concern.ts';
import { concernState } from '../concerns.ts';
import { measured, ranked } from '../evaluation/figures.ts';
import type { Finding } from '../finding.ts';
import { prefer } from '../selection/select.ts';
import { isIn, STATES } from '../states.ts';
import type { Item } from '../thing.ts';
import { type FindingOf, type Said, silenceOf, type WordingContext } from './context.ts';
import { comparison, ranking } from './figure-sentences.ts';
import { figureInWords, measureAsked, measureName, namesOf, nounFor, sentenceOn, testsInWords } from './phrases.ts';
import { rooms } from './room-sentences.ts';
import { test } from './test-sentences.ts';

function missing({ subject, others, clause }: FindingOf<'missing'>, { inventory, now }: WordingContext): Said {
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
  const isSort =
    !subject || words.length === 0 || place || (figures && words.every((word) => index.kindWords.has(word)));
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

function facts(finding: Finding, context: WordingContext): Said {
  const { clause, form } = finding;
  const { now } = context;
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

function since(finding: FindingOf<'since'>, context: WordingContext): Said {
  const { clause, items } = finding;
  const { now, zone } = context;
  const [state] = statesOf(clause);
  const dated = prefer(items, ({ status }) => status.known && status.since !== undefined);
  const shown = prefer(dated, ({ status }) => state && isIn(status, state)).toSorted(
    (one, other) => (other.status.since ?? 0) - (one.status.since ?? 0),
  );
  const sentences = shown.slice(0, 3).map((item) => {
    const { known, since, sinceIsExact, words } = item.status;
    const sentence = sentenceOn([item], clause, now, { withRoom: shown.length > 1 });
    if (!known && since !== undefined) return `${sentence.slice(0, -1)}, and has been for ${duration(now - since)}.`;
    if (since === undefined) return `${sentence} ${context.inventory.label} does not know since when.`;
    const time = sinceIsExact
      ? `${duration(now - since)}, since ${moment(since, now, zone)}`
      : `at least ${duration(now - since)}`;
    return words(now).includes('since') ? sentence : `${sentence.slice(0, -1)}, and has been for ${time}.`;
  });
  return { sentences, items: shown };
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

function concerns(finding: FindingOf<'concerns'>, { now }: WordingContext): Said {
  const { clause, place, items } = finding;
  const attention = concernSentence(finding.concerns, finding, `in ${place ?? 'the house'}`);
  const air = place
    ? items.filter(({ status }) => status.known && (status.main === 'temperature' || status.main === 'humidity'))
    : [];
  const readings = air.length > 0 ? [sentenceOn(air, clause, now)] : [];
  const isUrgent = finding.concerns.some(({ severity }) => severity !== 'NOTICE');
  return { sentences: isUrgent ? [attention, ...readings] : [...readings, attention], items };
}

export function say(finding: Finding, context: WordingContext): Said {
  const { clause, items } = finding;
  const { inventory, now } = context;
  switch (finding.type) {
    case 'missing':
      return missing(finding, context);
    case 'unreported': {
      const measure = measureAsked(clause);
      const what = clause.unit
        ? `that in ${clause.unit}`
        : measure && measure !== 'age'
          ? `its ${measureName(measure)}`
          : clause.tests.length > 0
            ? `whether it is ${testsInWords(clause, items[0])}`
            : `its ${clause.detail ?? 'reading'}`;
      const known = facts({ ...finding, form: 'value', clause: { ...clause, measure: undefined, tests: [] } }, context);
      return { ...known, sentences: [`${inventory.label} does not report ${what}.`, ...known.sentences] };
    }
    case 'unsupported': {
      const known = facts({ ...finding, form: 'value' }, context);
      return { ...known, sentences: [finding.why, ...known.sentences] };
    }
    case 'facts':
      return facts(finding, context);
    case 'since':
      return since(finding, context);
    case 'test':
      return test(finding, context);
    case 'ranking':
      return ranking(finding, context);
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
      return comparison(finding, context);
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
      return concerns(finding, context);
    case 'rooms':
      return rooms(finding);
    case 'report':
      return { sentences: finding.sentences, items: [] };
  }
}
