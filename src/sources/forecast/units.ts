import type { Units } from '../../platform/locale.ts';

export interface Quantity {
  value: number;
  unit: string;
}

export type Measure = 'temperature' | 'speed' | 'depth';

const rounded = (value: number, places: number) => Number(value.toFixed(places)) + 0;

const SHOWN: Record<Measure, Record<Units, (metric: number) => Quantity>> = {
  temperature: {
    metric: (celsius) => ({ value: rounded(celsius, 1), unit: '°C' }),
    imperial: (celsius) => ({ value: rounded(celsius * 1.8 + 32, 1), unit: '°F' }),
  },
  speed: {
    metric: (kmh) => ({ value: rounded(kmh, 1), unit: 'km/h' }),
    imperial: (kmh) => ({ value: rounded(kmh / 1.609344, 1), unit: 'mph' }),
  },
  depth: {
    metric: (mm) => ({ value: rounded(mm, 1), unit: 'mm' }),
    imperial: (mm) => ({ value: rounded(mm / 25.4, 2), unit: 'in' }),
  },
};

export const quantity = (measure: Measure, metric: number, units: Units) => SHOWN[measure][units](metric);

/** Converts by the unit label that Open-Meteo gave the value. */
export function toMetric(value: number, label: string | undefined): number {
  if (label === '°F') return (value - 32) / 1.8;
  if (label === 'mp/h') return value * 1.609344;
  return label === 'inch' ? value * 25.4 : value;
}

/** "9°C", "34 km/h", "5.6 mm". */
export function shown(measure: Measure, metric: number, units: Units): string {
  const { value, unit } = quantity(measure, metric, units);
  return `${measure === 'depth' ? value : Math.round(value)}${measure === 'temperature' ? '' : ' '}${unit}`;
}

/** The system that a unit in a question belongs to. */
export const unitsOf = (unit = ''): Units | undefined =>
  /^(?:°F|mph|in)$/.test(unit) ? 'imperial' : /^(?:°C|km\/h|mm|cm)$/.test(unit) ? 'metric' : undefined;
