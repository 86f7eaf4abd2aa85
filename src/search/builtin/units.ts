import convert, { type Length } from 'convert';
import type { Conversion, Unit } from '../../language/builtin/units.ts';
import { figure } from './figures.ts';

const DIGITS = 4;

/** The reader has paired units of one kind, which the package's types cannot see. */
const change = (value: number, from: string, to: string) => convert(value, from as Length).to(to as Length);

function converted(value: number, from: Unit, to: Unit): number {
  const amount = change(value * from.size, from.id, to.id) / to.size;
  if (from.kind === 'temperature') return Number(amount.toFixed(9));
  return from.per && to.per ? amount / change(1, from.per, to.per) : amount;
}

const quantity = (value: number, { one, many }: Unit) => {
  const amount = figure(value, DIGITS);
  return `${amount} ${amount === '1' ? one : many}`;
};

/** A cup or a pint has several sizes, so each is given. Two such units are compared within one system. */
export function tellConversion({ amounts, to }: Conversion): string {
  const choices = [to, ...amounts.map(({ units }) => units)].filter((units) => units.length > 1);
  const systems = choices[0]
    ?.map(({ system }) => system)
    .filter((system) => choices.every((units) => units.some((unit) => unit.system === system)));
  const sentences = new Map<string, string>();
  for (const system of systems ?? [undefined]) {
    const pick = (units: Unit[]) => (units.find((unit) => unit.system === system) ?? units[0]) as Unit;
    const total = amounts.reduce((sum, { value, units }) => sum + converted(value, pick(units), pick(to)), 0);
    const given = amounts.map(({ value, units }) => quantity(value, pick(units))).join(' ');
    const result = figure(total, DIGITS);
    if (!sentences.has(result)) sentences.set(result, `${given} is ${quantity(total, pick(to))}.`);
  }
  return [...sentences.values()].join(' ');
}
