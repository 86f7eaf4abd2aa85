import type { Declaration, Environment } from './load.ts';

export interface NearMiss {
  given: string;
  meant: string;
}

const lettersOf = (name: string) => name.replace(/_FILE$/, '').replace(/[^A-Z\d]/g, '');
const sorted = (text: string) => [...text].sort().join('');

/** Allows only one typo, since the environment is full of other programs' names. */
function isNear(given: string, known: string): boolean {
  if (known.length < 5) return false;
  const shorter = Math.min(given.length, known.length);
  let [head, tail] = [0, 0];
  while (head < shorter && given[head] === known[head]) head++;
  while (head + tail < shorter && given.at(-1 - tail) === known.at(-1 - tail)) tail++;
  const differing = Math.max(given.length, known.length) - head - tail;
  return differing <= (known.length >= 10 || sorted(given) === sorted(known) ? 2 : 1);
}

/** Variables that look like typos of settings that are not set. */
export function nearMisses(environment: Environment, declarations: Declaration[]): NearMiss[] {
  const given = Object.keys(environment).flatMap((name) => (environment[name]?.trim() ? [name.toUpperCase()] : []));
  const known = declarations.flatMap(({ settings = {} }) => Object.keys(settings));
  const set = new Set(given.map((name) => name.replace(/_FILE$/, '')));
  const unset = known.filter((name) => !set.has(name)).map((name) => ({ name, letters: lettersOf(name) }));
  return given
    .filter((name) => !known.includes(name.replace(/_FILE$/, '')))
    .flatMap((name) => {
      const letters = lettersOf(name);
      const meant = unset.find((each) => isNear(letters, each.letters))?.name;
      return meant ? [{ given: name, meant: name.endsWith('_FILE') ? `${meant}_FILE` : meant }] : [];
    });
}

export const nearMissInWords = ({ given, meant }: NearMiss) => `${given} is not a setting. Did you mean ${meant}?`;
