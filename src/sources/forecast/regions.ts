import { fold } from '../../platform/text/words.ts';

const SHORT_NAMES =
  `al alabama,ak alaska,az arizona,ar arkansas,ca california,co colorado,ct connecticut,de delaware,dc district of columbia,
  fl florida,ga georgia,hi hawaii,id idaho,il illinois,in indiana,ia iowa,ks kansas,ky kentucky,la louisiana,me maine,
  md maryland,ma massachusetts,mi michigan,mn minnesota,ms mississippi,mo missouri,mt montana,ne nebraska,nv nevada,
  nh new hampshire,nj new jersey,nm new mexico,ny new york,nc north carolina,nd north dakota,oh ohio,ok oklahoma,or oregon,
  pa pennsylvania,ri rhode island,sc south carolina,sd south dakota,tn tennessee,tx texas,ut utah,vt vermont,va virginia,
  wa washington,wv west virginia,wi wisconsin,wy wyoming,calif california,conn connecticut,fla florida,mass massachusetts,
  ab alberta,bc british columbia,mb manitoba,nb new brunswick,nl newfoundland and labrador,ns nova scotia,
  nt northwest territories,nu nunavut,on ontario,pe prince edward island,pei prince edward island,qc quebec,sk saskatchewan,
  yt yukon,act australian capital territory,nsw new south wales,nt northern territory,qld queensland,sa south australia,
  tas tasmania,vic victoria,wa western australia,uk united kingdom,britain united kingdom,usa united states,
  america united states,uae united arab emirates,holland netherlands,korea south korea`
    .split(/,\s*/)
    .map((entry) => ({ short: entry.slice(0, entry.indexOf(' ')), full: entry.slice(entry.indexOf(' ') + 1) }));

const FORMER_NAMES: Record<string, string[]> = {
  US: ['United States of America'],
  GB: ['Great Britain'],
  CZ: ['Czech Republic'],
  TR: ['Turkey'],
};

/** "Co. Cork" is "County Cork", and "Lane" is "Lane County". */
const bare = (name: string) =>
  fold(name)
    .replaceAll('.', '')
    .replaceAll('&', ' and ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .replace(
      /^(?:the|in|co|county|(?:state|province|region|canton) of) | (?:county|state|province|region|district|prefecture)$/g,
      '',
    );

/** A country by its code, in English and in its own language. */
export function countryNames(code: string): string[] {
  if (!/^[A-Z]{2}$/.test(code)) return [];
  const languages = ['en', new Intl.Locale('und', { region: code }).maximize().language];
  const names = languages.map((language) => new Intl.DisplayNames(language, { type: 'region' }).of(code) ?? code);
  return [code, ...names, ...(FORMER_NAMES[code] ?? [])];
}

let knownRegions: Set<string> | undefined;

function allRegions(): Set<string> {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const english = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const countries = letters.flatMap((first) => letters.flatMap((second) => english.of(first + second) ?? []));
  const others = [...SHORT_NAMES.flatMap(({ short, full }) => [short, full]), ...Object.values(FORMER_NAMES).flat()];
  return new Set([...countries, ...others, 'England', 'Scotland', 'Wales', 'Northern Ireland', 'US'].map(bare));
}

/** Whether the last part of an address is a country or a state. */
export function endsInRegion(place: string): boolean {
  knownRegions ??= allRegions();
  return knownRegions.has(bare(place.slice(place.lastIndexOf(',') + 1)));
}

/** Whether the words are nothing but names of these regions, one after another: "Utah USA". */
export function namesOnly(words: string[], regions: string[]): boolean {
  const full = regions.filter(Boolean).map(bare);
  const names = new Set([...full, ...SHORT_NAMES.filter((each) => full.includes(each.full)).map(({ short }) => short)]);
  const from = (start: number): boolean =>
    start === words.length ||
    words.some((_, last) => last >= start && names.has(bare(words.slice(start, last + 1).join(' '))) && from(last + 1));
  return from(0);
}
