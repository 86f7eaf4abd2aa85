import { fold } from '../../platform/text/words.ts';

export interface Place {
  name: string;
  /** A country may have several. */
  zones: string[];
}

type LocaleWithZones = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] };

/** Well-known places and time zone names that no IANA zone is named after. */
const OTHER_NAMES: Record<string, string> = {
  UTC: 'UTC, GMT',
  'America/Los_Angeles': 'California, San Francisco, Seattle, Las Vegas, San Diego, LA, Pacific time, PST, PDT',
  'America/Denver': 'Colorado, Mountain time',
  'America/Chicago': 'Dallas, Houston, Austin, New Orleans, Central time',
  'America/New_York': 'New York City, NYC, Washington DC, Boston, Miami, Atlanta, Philadelphia, Eastern time, EST, EDT',
  'America/Toronto': 'Montreal, Ottawa',
  'America/Sao_Paulo': 'Rio de Janeiro, Rio',
  'Pacific/Honolulu': 'Hawaii',
  'Europe/London': 'UK, Britain, England, Scotland, Wales, Edinburgh',
  'Europe/Berlin': 'Munich, Frankfurt, Hamburg, CET',
  'Europe/Madrid': 'Barcelona',
  'Europe/Rome': 'Milan',
  'Europe/Zurich': 'Geneva',
  'Europe/Kiev': 'Kyiv',
  'Europe/Istanbul': 'Turkey',
  'Africa/Johannesburg': 'Cape Town',
  'Asia/Calcutta': 'Kolkata, Delhi, New Delhi, Mumbai, Bangalore, Bengaluru',
  'Asia/Shanghai': 'Beijing, Shenzhen, China',
  'Asia/Tokyo': 'Osaka, Kyoto',
  'Asia/Katmandu': 'Kathmandu',
  'Asia/Saigon': 'Ho Chi Minh City, Hanoi',
  'Australia/Sydney': 'Canberra',
  'Pacific/Auckland': 'Wellington, New Zealand',
};

const keyOf = (name: string) => fold(name).replace(/\./g, '').replace('&', 'and').replace(/^the /, '');
const byName = (places: Place[]) => new Map(places.map((place) => [keyOf(place.name), place]));

function listCities(): Place[] {
  // Zones such as America/North_Dakota/Center and Indian/Christmas are not named for well-known places.
  const zones = Intl.supportedValuesOf('timeZone').filter(
    (zone) => !/^Antarctica|\/(?:Indiana|North_Dakota)\/|Christmas|Easter/.test(zone),
  );
  return [
    ...zones.map((zone) => ({ name: zone.replace(/.*\//, '').replaceAll('_', ' '), zones: [zone] })),
    ...Object.entries(OTHER_NAMES).flatMap(([zone, names]) =>
      names.split(', ').map((name) => ({ name, zones: [zone] })),
    ),
  ];
}

let cities: Map<string, Place> | undefined;
let regions: Map<string, string> | undefined;

function country(key: string): Place | undefined {
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  regions ??= new Map(codes.map((code) => [keyOf(names.of(code) ?? ''), code]));
  const code = /^(?:usa?|america)$/.test(key) ? 'US' : key && regions.get(key);
  if (!code) return undefined;
  const locale: LocaleWithZones = new Intl.Locale(`und-${code}`);
  const zones = locale.getTimeZones?.() ?? locale.timeZones ?? [];
  return zones.length > 0 ? { name: names.of(code) ?? code, zones } : undefined;
}

/** Reads a city, a country or a time zone. "Paris, France" is recognised, but "Paris, Texas" is not. */
export function readPlace(text: string): Place | undefined {
  cities ??= byName(listCities());
  const key = keyOf(text);
  const whole = cities.get(key) ?? country(key);
  if (whole) return whole;
  for (const { index, 0: gap } of key.matchAll(/,? /g)) {
    const [city, rest] = [cities.get(key.slice(0, index)), key.slice(index + gap.length)];
    if (city && (cities.get(rest) ?? country(rest))?.zones.includes(city.zones[0] ?? '')) return city;
  }
  return undefined;
}
