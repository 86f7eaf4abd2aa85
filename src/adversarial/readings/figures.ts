import { amount, type Quantity } from '../../language/units.ts';
import type { Measure } from '../../language/words/measures.ts';
import type { Item } from '../../things/thing.ts';
import { type Check, type Home, the } from './check.ts';
import { idOf, type SourcedItem } from './home-snapshot.ts';
import * as say from './wordings.ts';

/** Things with a figure that has a unit, and what to call that figure. A light that is off has no brightness to tell. */
const figuresIn = (items: SourcedItem[]) =>
  items.flatMap((item) => {
    const { main, measures, isFigure, facts } = item.status;
    const figure = main && measures[main];
    const name = main && say.FIGURE_WORDS[main]?.[0];
    // A meter is rightly answered with today's use, which is not in its state.
    if (!figure?.unit || main === 'energy' || (!isFigure && (!name || facts.on === false || facts.open === false)))
      return [];
    return { item, figure, measure: main as Measure, it: isFigure ? the(item) : `the ${name} of ${the(item)}` };
  });

const reading = ({ item, figure }: { item: Item; figure: Quantity }) =>
  `${item.thing.name} reads ${amount(figure.value, figure.unit)}`;

export function thingFigure({ named, pick }: Home): Check | undefined {
  const one = pick(figuresIn(named));
  return (
    one && {
      key: [idOf(one.item)],
      wordings: say.whatFigure(one.it),
      expected: { form: 'figure', value: one.figure.value },
      items: [one.item],
      because: reading(one),
    }
  );
}

export function threshold({ named, pick }: Home): Check | undefined {
  const one = pick(figuresIn(named));
  const step = pick([-2, 2]) ?? 0;
  if (!one) return undefined;
  const { value, unit } = one.figure;
  // The other units are not ones that people say.
  const limit = amount(Math.round(value) + step, /^(?:%|°[CF]|k?Wh?|ppm)$/.test(unit ?? '') ? unit : null);
  return {
    key: [idOf(one.item), String(step)],
    wordings: say.isOver(one.it, limit),
    expected: { form: 'whether', value: step < 0 },
    items: [one.item],
    because: reading(one),
  };
}

export function comparison({ named, pick }: Home): Check | undefined {
  const figures = figuresIn(named);
  const one = pick(figures);
  if (!one) return undefined;
  const other = pick(
    figures.filter(
      ({ figure, measure }) =>
        measure === one.measure && figure.unit === one.figure.unit && Math.abs(figure.value - one.figure.value) >= 1,
    ),
  );
  if (!other) return undefined;
  const [, more = 'higher', less = 'lower'] = say.FIGURE_WORDS[one.measure] ?? [];
  return {
    key: [idOf(one.item), idOf(other.item)],
    wordings: say.exceeds(the(one.item), the(other.item), more, less),
    expected: { form: 'whether', value: one.figure.value > other.figure.value },
    items: [one.item, other.item],
    because: `${reading(one)} and ${reading(other)}`,
  };
}
