import { expect, it } from 'vitest';
import { takeSeason } from '../../../src/sources/immich/seasons.ts';

it.each([
  ['photos from last summer', 'Europe/London', 'from June to August 2026'],
  ['photos from last summer', 'Australia/Sydney', 'from December 2026 to February 2027'],
  ['photos from this spring', 'Europe/London', 'from March to May 2027'],
  ['photos from last spring', 'Europe/London', 'from March to May 2026'],
  ['photos from the Winter of 2024', 'America/Denver', 'from December 2024 to February 2025'],
  ['photos of a hot spring', 'Europe/London', undefined],
])('reads "%s" in %s, on 10 March 2027', (text, zone, label) => {
  const season = takeSeason(text, { now: Date.parse('2027-03-10T10:00:00Z'), zone });
  expect([season?.period.label, season?.rest]).toEqual([label, label && 'photos']);
});
