import { mentions, mentionsAll, respelt, stemsOf } from '../../../language/plans/matching.ts';
import type { PlanReading } from '../../../language/plans/read.ts';
import { plural } from '../../../platform/text/phrasing.ts';
import { words } from '../../../platform/text/words.ts';
import { has } from './fit.ts';
import { type CalendarOrList, type ListItem, overlaps } from './model.ts';
import { dueOf, noteOf, type Said, some, spansInWords, type WordingContext } from './wording.ts';

/** The lists that a question means, of those that it could. */
export function listsFor(reading: PlanReading, lists: CalendarOrList[]): CalendarOrList[] {
  const named = lists.filter(({ id }) => reading.named.includes(id));
  const shopping = lists.filter(({ isShopping }) => isShopping);
  if (named.length > 0) return named;
  if (has(reading, 'buy'))
    return has(reading, 'list') && !has(reading, 'task') && shopping.length > 0 ? shopping : lists;
  const isOfTasks = has(reading, 'task', 'toDo') && shopping.length < lists.length;
  return isOfTasks ? lists.filter((each) => !shopping.includes(each)) : lists;
}

const byDue = (one: ListItem, other: ListItem) =>
  (one.due?.start ?? Number.MAX_VALUE) - (other.due?.start ?? Number.MAX_VALUE);
const namesOf = (lists: CalendarOrList[]) => [...new Set(lists.map(({ name }) => name))].join(' or ');

function line(item: ListItem, context: WordingContext): string {
  const due = dueOf(item, context);
  const title = item.holder.isShopping ? item.title : `"${item.title}"`;
  return due ? `${title} (${due})` : title;
}

/** "Shopping List has Milk and Eggs", for each list. */
function byList(items: ListItem[], context: WordingContext): string {
  const lists = [...new Set(items.map(({ holder }) => holder))];
  const on = (list: CalendarOrList) =>
    some(items.filter(({ holder }) => holder === list).map((each) => line(each, context)));
  return lists.map((list) => `${list.name} has ${on(list)}`).join('; ');
}

function counted(items: ListItem[], lists: CalendarOrList[], what: string, context: WordingContext): string {
  const [holder] = new Set(items.map((each) => each.holder));
  const isOneList = items.every((each) => each.holder === holder);
  const lead = `There ${items.length === 1 ? 'is' : 'are'} ${plural(items.length, 'item')}${what}`;
  if (!holder) return `${lead} on ${namesOf(lists)}.`;
  return isOneList
    ? `${lead} on ${holder.name}: ${some(items.map((each) => line(each, context)))}.`
    : `${lead}. ${byList(items, context)}.`;
}

/** "Milk" is not on a shopping list that has "milk chocolate", whose last word says what it is. */
function isOnlyLike({ title, holder }: ListItem, topic: string[]): boolean {
  const head = words(title.replace(/\s*(?:\(|,| for | from | x ?\d| \d| - ).*$/i, '')).at(-1) ?? '';
  return holder.isShopping && !/ and |&/.test(title) && !topic.some((word) => mentions(stemsOf(head), word));
}

function sayNamed(
  reading: PlanReading,
  all: ListItem[],
  lists: CalendarOrList[],
  topic: string[],
  context: WordingContext,
): Said {
  const { form, written, joint } = reading;
  const stems = (item: ListItem) => stemsOf(item.title, item.holder.name);
  const whole = all.filter((item) => mentionsAll(stems(item), topic));
  if (whole.length === 0 && joint) {
    const parts = written.split(/,? (?:and|or) |, /i).map((part) => {
      const own = reading.topic.filter((word) => words(part).includes(word));
      return sayNamed({ ...reading, written: part, joint: undefined }, all, lists, own, context);
    });
    const verdicts = parts.map(({ verdict }) => verdict);
    const isAgreed = new Set(verdicts).size === 1;
    return {
      verdict: isAgreed ? verdicts[0] : joint === 'or' && verdicts.includes('YES') ? 'YES' : undefined,
      sentences: parts.flatMap(({ sentences }) => sentences),
      entries: parts.flatMap(({ entries }) => entries),
      found: parts.some(({ found }) => found),
      needsAll: parts.some(({ needsAll }) => needsAll),
    };
  }
  const asks = form === 'whether';
  const same = asks ? whole.filter((item) => !isOnlyLike(item, topic)) : whole;
  const [open, done] = [same.filter((each) => !each.done), same.filter((each) => each.done)];
  const asksDone = has(reading, 'done', 'ended') || (reading.isDeed && !has(reading, 'list'));
  const [first] = open;
  if (first) {
    const isDue = ({ due }: ListItem) =>
      due &&
      (has(reading, 'overdue')
        ? due.end <= context.now
        : reading.spans.length === 0 || reading.spans.some((span) => overlaps(due, span)));
    const asksDate = has(reading, 'due', 'overdue') || reading.spans.length > 0;
    const isUndated = (asksDate || form === 'when') && open.every(({ due }) => !due);
    const holds = asksDone ? false : !asksDate || open.some(isDue);
    const note = open.length === 1 ? noteOf(first) : undefined;
    const isUnsure = isUndated || (!holds && !asksDone && !has(reading, 'due', 'overdue'));
    return {
      verdict: asks && !isUnsure ? (holds ? 'YES' : 'NO') : undefined,
      sentences: [
        form === 'count'
          ? counted(open, lists, '', context)
          : `${byList(open, context)}${asksDone ? ' still to do' : ''}.`,
        ...(isUndated ? ['It has no due date.'] : []),
        ...(note ? [`Its note says "${note}".`] : []),
      ],
      entries: open,
      found: true,
      needsAll: form === 'count',
    };
  }
  if (done.length > 0)
    return {
      verdict: asks ? (asksDone ? 'YES' : 'NO') : undefined,
      sentences: [
        `${some(done.map(({ title }) => title))} ${done.length > 1 ? 'are' : 'is'} ticked off on ${namesOf(done.map(({ holder }) => holder))}.`,
      ],
      entries: done,
      found: true,
      needsAll: !asksDone,
    };
  const similar = all.filter(
    (item) => !item.done && topic.some((word) => mentions(stemsOf(item.title, item.description), word)),
  );
  // "What fruit is on the list" names a category that we cannot recognise, so the whole list is offered.
  const others = similar.length > 0 ? similar : asks ? [] : all.filter((each) => !each.done);
  return {
    verdict: asks ? (similar.length > 0 || asksDone ? 'UNKNOWN' : 'NO') : undefined,
    sentences: [
      `There is nothing called ${whole.length > 0 ? 'just ' : ''}"${written}" on ${namesOf(lists)}.`,
      ...(others.length > 0 ? [`${byList(others, context)}.`] : []),
    ],
    entries: others,
    found: false,
    needsAll: true,
  };
}

/** Answers a question from the items of the lists that `listsFor` chose. */
export function sayItems(
  reading: PlanReading,
  given: ListItem[],
  lists: CalendarOrList[],
  context: WordingContext,
): Said {
  const { form, spans } = reading;
  const asksToBuy =
    has(reading, 'buy') && !(has(reading, 'task', 'toDo') && lists.some(({ isShopping }) => isShopping));
  const all = given.filter(({ holder, title }) => !asksToBuy || holder.isShopping || mentions(stemsOf(title), 'buy'));
  // "What is on Garden" names a list, and no item.
  const topic = respelt(
    reading.topic,
    all.map(({ title }) => title),
  );
  const called = topic.length > 0 ? lists.filter(({ name }) => mentionsAll(stemsOf(name), topic)) : lists;
  if (called.length === 0) return sayNamed(reading, all, lists, topic, context);

  const own = all.filter(({ holder }) => called.includes(holder));
  const open = own.filter(({ done }) => !done);
  const overdue = open.filter(({ due }) => due && due.end <= context.now).sort(byDue);
  const after: string[] = [];
  let [items, what] = [open, asksToBuy && called.some(({ isShopping }) => !isShopping) ? ' to buy' : ''];
  if (has(reading, 'done') && !has(reading, 'need', 'open', 'toDo')) {
    [items, what] = [own.filter(({ done }) => done), ' ticked off'];
    if (spans.length > 0)
      return {
        sentences: ["I can't tell when things were ticked off.", counted(items, called, what, context)],
        entries: items,
        found: true,
      };
  } else if (has(reading, 'overdue')) [items, what] = [overdue, ' overdue'];
  else if (spans.length > 0 && (has(reading, 'due') || open.some(({ due }) => due))) {
    items = open.filter(({ due }) => due && spans.some((span) => overlaps(due, span))).sort(byDue);
    what = ` due ${spansInWords(spans, context).replace(/^until/, 'by')}`;
    const late = overdue.filter((each) => !items.includes(each));
    const undated = has(reading, 'due') ? [] : open.filter(({ due }) => !due);
    if (late.length > 0) after.push(`From before, ${byList(late, context)}.`);
    if (undated.length > 0) after.push(`With no date, ${byList(undated, context)}.`);
  } else if (has(reading, 'due')) [items, what] = [open.filter(({ due }) => due).sort(byDue), ' with a due date'];

  const ordered = has(reading, 'next') ? items.filter((each) => !overdue.includes(each)).sort(byDue) : items;
  const one = has(reading, 'next', 'first') ? ordered[0] : has(reading, 'last') ? ordered.at(-1) : undefined;
  if (one) {
    const late = has(reading, 'next') && overdue.length > 0 ? [`From before, ${byList(overdue, context)}.`] : [];
    return {
      sentences: [`That is ${line(one, context)}, on ${one.holder.name}.`, ...late],
      entries: [one],
      found: true,
    };
  }
  const isEmpty = items.length === 0;
  const isUnsure = isEmpty && after.length > 0 && !has(reading, 'due');
  const asksAllDone = what === ' ticked off' && form === 'whether';
  if (asksAllDone)
    return {
      verdict: has(reading, 'every') ? (open.length > 0 ? 'NO' : 'YES') : undefined,
      sentences: [counted(items, called, what, context), counted(open, called, ' left', context)],
      entries: own,
      found: true,
      needsAll: true,
    };
  if (form === 'whether' && has(reading, 'every') && !has(reading, 'empty') && !isEmpty) {
    const others = open.filter((each) => !items.includes(each));
    return {
      verdict: others.length > 0 ? 'NO' : has(reading, 'due', 'overdue') ? 'YES' : undefined,
      sentences: [
        counted(items, called, what, context),
        ...(others.length > 0 ? [`Besides that, ${byList(others, context)}.`] : []),
      ],
      entries: [...items, ...others],
      found: true,
      needsAll: others.length === 0,
    };
  }
  return {
    verdict: form === 'whether' && !isUnsure ? (isEmpty === has(reading, 'empty') ? 'YES' : 'NO') : undefined,
    sentences: [
      isEmpty && form !== 'count'
        ? `There is nothing${what} on ${namesOf(called)}.`
        : counted(items, called, what, context),
      ...after,
    ],
    entries: items,
    found: !isEmpty || after.length > 0,
    needsAll: isEmpty || form !== 'whether',
  };
}
