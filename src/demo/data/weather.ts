import type { SampleDay, SamplePlace } from '../servers/open-meteo.ts';

export const sampleDays = (): SampleDay[] => [
  { code: 1, high: 11, low: 4, chance: 5, wind: 12 },
  { code: 63, high: 9, low: 5, chance: 85, wind: 34, wet: [14, 21] },
  { code: 2, high: 8, low: 1, chance: 10, wind: 16 },
  { code: 0, high: 5, low: -3, chance: 0, wind: 8 },
  { code: 73, high: 2, low: -2, chance: 70, wind: 20, wet: [5, 11] },
  { code: 3, high: 6, low: 0, chance: 15, wind: 14 },
  { code: 80, high: 10, low: 4, chance: 45, wind: 22, wet: [11, 14] },
  { code: 2, high: 12, low: 6, chance: 10, wind: 10 },
];

const place = (
  name: string,
  admin1: string,
  country: string,
  timezone: string,
  latitude: number,
  longitude: number,
  warmer: number,
) => {
  const [country_code = '', ...countryName] = country.split(' ');
  return { name, admin1, country: countryName.join(' '), country_code, timezone, latitude, longitude, warmer };
};

export const samplePlaces = (): SamplePlace[] => [
  place('Tokyo', 'Tokyo', 'JP Japan', 'Asia/Tokyo', 35.69, 139.69, 4),
  place('Paris', 'Île-de-France', 'FR France', 'Europe/Paris', 48.85, 2.35, 2),
  place('Paris', 'Texas', 'US United States', 'America/Chicago', 33.66, -95.56, 9),
  place('London', 'England', 'GB United Kingdom', 'Europe/London', 51.51, -0.13, 1),
  place('Berlin', 'Berlin', 'DE Germany', 'Europe/Berlin', 52.52, 13.41, -3),
  place('New York', 'New York', 'US United States', 'America/New_York', 40.71, -74.01, -2),
  place('Las Vegas', 'New Mexico', 'US United States', 'America/Denver', 35.59, -105.22, -1),
  place('Las Vegas', 'Nevada', 'US United States', 'America/Los_Angeles', 36.17, -115.14, 8),
  place('Sydney', 'New South Wales', 'AU Australia', 'Australia/Sydney', -33.87, 151.21, 16),
];
