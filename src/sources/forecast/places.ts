import * as z from 'zod';
import type { Backend } from '../../platform/network/backend.ts';
import { lenientList } from '../../platform/network/schemas.ts';
import { fold } from '../../platform/text/words.ts';
import type { Place } from './model.ts';
import { countryNames, namesOnly } from './regions.ts';

const MOST_QUALIFIER_WORDS = 8;

// The service leaves out empty fields, and a zero counts as empty.
const candidateSchema = z.object({
  name: z.string(),
  latitude: z.number().default(0),
  longitude: z.number().default(0),
  timezone: z.string().default('UTC'),
  admin1: z.string().default(''),
  admin2: z.string().default(''),
  admin3: z.string().default(''),
  country: z.string().default(''),
  country_code: z.string().default(''),
});
const replySchema = z.object({ results: lenientList(candidateSchema).default([]) });

type Candidate = z.infer<typeof candidateSchema>;

const regionsOf = ({ admin1, country, country_code }: Candidate) => [admin1, country, ...countryNames(country_code)];

/** The service finds nothing for "Las Vegas NV", so trailing words are tried as a region and matched here. */
export async function findPlace(geocoder: Backend, text: string, signal: AbortSignal): Promise<Place | undefined> {
  const wordsIn = (part: string) => part.split(/[\s,()]+/).filter(Boolean);
  // A postal code adds nothing to the state before it.
  const words = wordsIn(text.replace(/(?<=\p{L},?) \d{4,5}\b/u, ''));
  const longest = Math.min(words.length, wordsIn(text.split(/[,(]/)[0] ?? '').length);
  for (let length = longest; length > 0 && words.length - length <= MOST_QUALIFIER_WORDS; length--) {
    const query = { name: words.slice(0, length).join(' '), count: 50, language: 'en' };
    const qualifier = words.slice(length);
    const { results } = await geocoder.json('/v1/search', replySchema, { query, signal });
    const inRegion = results.filter((each) => qualifier.length === 0 || namesOnly(qualifier, regionsOf(each)));
    // Counties come second, since many share a state's name.
    const fitting =
      inRegion.length > 0
        ? inRegion
        : results.filter((each) => namesOnly(qualifier, [...regionsOf(each), each.admin2, each.admin3]));
    // The service matches loosely, and may rank a larger town of a similar name first.
    const found = fitting.find(({ name }) => fold(name) === fold(query.name)) ?? fitting[0];
    if (!found) continue;
    const region = found.country_code === 'US' ? found.admin1 : found.country;
    const name = [...new Set([found.name, inRegion.length > 0 ? '' : found.admin2, region])].filter(Boolean).join(', ');
    return { name, latitude: found.latitude, longitude: found.longitude, zone: found.timezone };
  }
  return undefined;
}
