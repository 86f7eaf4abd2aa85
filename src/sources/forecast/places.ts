import { z } from 'zod';
import type { Backend } from '../../platform/backend.ts';
import { lenientList } from '../../platform/schemas.ts';
import { fold } from '../../platform/text/words.ts';
import type { Place } from './model.ts';

const MOST_QUALIFIER_WORDS = 3;

const ABBREVIATIONS = new Map(
  `al alabama,ak alaska,az arizona,ar arkansas,ca california,co colorado,ct connecticut,de delaware,dc district of columbia,
  fl florida,ga georgia,hi hawaii,id idaho,il illinois,in indiana,ia iowa,ks kansas,ky kentucky,la louisiana,me maine,
  md maryland,ma massachusetts,mi michigan,mn minnesota,ms mississippi,mo missouri,mt montana,ne nebraska,nv nevada,
  nh new hampshire,nj new jersey,nm new mexico,ny new york,nc north carolina,nd north dakota,oh ohio,ok oklahoma,or oregon,
  pa pennsylvania,ri rhode island,sc south carolina,sd south dakota,tn tennessee,tx texas,ut utah,vt vermont,va virginia,
  wa washington,wv west virginia,wi wisconsin,wy wyoming,ab alberta,bc british columbia,mb manitoba,nb new brunswick,
  ns nova scotia,on ontario,qc quebec,sk saskatchewan,nsw new south wales,qld queensland,vic victoria,uk united kingdom,
  usa united states,uae united arab emirates`
    .split(/,\s*/)
    .map((entry) => [entry.slice(0, entry.indexOf(' ')), entry.slice(entry.indexOf(' ') + 1)]),
);

// The service leaves out empty fields, and a zero counts as empty.
const candidateSchema = z.object({
  name: z.string(),
  latitude: z.number().default(0),
  longitude: z.number().default(0),
  timezone: z.string().default('UTC'),
  admin1: z.string().default(''),
  country: z.string().default(''),
  country_code: z.string().default(''),
});
const replySchema = z.object({ results: lenientList(candidateSchema).default([]) });

function liesIn({ admin1, country, country_code }: z.infer<typeof candidateSchema>, qualifier: string): boolean {
  const bare = (name: string) => fold(name).replace(/^the |\./g, '');
  const wanted = bare(qualifier);
  const regions = [admin1, country, country_code, `${admin1} ${country}`].map(bare);
  return regions.includes(wanted) || regions.includes(ABBREVIATIONS.get(wanted) ?? wanted);
}

/** The service finds nothing for "Las Vegas NV", so trailing words are tried as a region and matched here. */
export async function findPlace(geocoder: Backend, text: string, signal: AbortSignal): Promise<Place | undefined> {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const longest = text.includes(',') ? text.slice(0, text.indexOf(',')).trim().split(/\s+/).length : words.length;
  for (let length = longest; length > 0 && words.length - length <= MOST_QUALIFIER_WORDS; length--) {
    const query = { name: words.slice(0, length).join(' '), count: 50, language: 'en' };
    const qualifier = words.slice(length).join(' ');
    const { results } = await geocoder.json('/v1/search', replySchema, { query, signal });
    const fitting = results.filter((candidate) => !qualifier || liesIn(candidate, qualifier));
    // The service matches loosely, and may rank a larger town of a similar name first.
    const found = fitting.find(({ name }) => fold(name) === fold(query.name)) ?? fitting[0];
    if (!found) continue;
    const region = found.country_code === 'US' ? found.admin1 : found.country;
    const name = region && region !== found.name ? `${found.name}, ${region}` : found.name;
    return { name, latitude: found.latitude, longitude: found.longitude, zone: found.timezone };
  }
  return undefined;
}
