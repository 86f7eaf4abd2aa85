import { nameWords } from '../../../language/tagging/tokens.ts';
import { isKind, type Kind } from '../../../language/words/nouns.ts';
import { APPLIANCE, isCarried, isUnsortedContact, roleOf } from '../entities/roles.ts';
import type { HomeEntity } from '../model.ts';

const BY_DOMAIN: Record<string, Kind[]> = {
  light: ['light'],
  switch: ['switch'],
  fan: ['fan'],
  climate: ['thermostat', 'heating'],
  water_heater: ['waterheater'],
  humidifier: ['humidifier'],
  media_player: ['player', 'music'],
  vacuum: ['vacuum'],
  lawn_mower: ['mower'],
  camera: ['camera'],
  valve: ['valve'],
  update: ['update'],
  alarm_control_panel: ['alarm', 'alarmpanel'],
  person: ['person'],
  sensor: ['sensor'],
  binary_sensor: ['sensor'],
};

const BY_CLASS: Record<string, Kind[]> = {
  gate: ['gate'],
  blind: ['blind'],
  shade: ['blind'],
  curtain: ['curtain'],
  shutter: ['shutter'],
  awning: ['awning'],
  outlet: ['plug'],
  tv: ['tv'],
  speaker: ['speaker'],
  temperature: ['thermometer'],
};

/** Each hazard is a kind of its own, since a quiet smoke alarm says nothing about gas. */
const HAZARDS: Record<string, Kind> = { smoke: 'smoke', carbon_monoxide: 'monoxide', gas: 'gasleak' };

/** What a name may add to a domain: a switch called Porch Light is a light, and a player called Den TV is a TV. */
const BY_NAME: Record<string, Kind[]> = {
  switch: [
    'light',
    'lamp',
    'fan',
    'plug',
    'sprinkler',
    'valve',
    'heating',
    'radiator',
    'ac',
    'waterheater',
    'humidifier',
    'tv',
  ],
  light: ['lamp'],
  climate: ['ac', 'radiator'],
  media_player: ['tv', 'speaker'],
  valve: ['sprinkler'],
  cover: ['blind', 'curtain', 'shutter', 'awning', 'gate'],
  binary_sensor: ['gate'],
};

function kindsByName({ domain, name }: HomeEntity): Kind[] {
  const words = nameWords(name);
  // "Fan Plug" powers a fan, and "TV Backlight" is no TV.
  const last = words.findLast((word) => !/^(?:switch|plug|relay|power|\d+)$/.test(word));
  const named = words
    .filter(isKind)
    .filter(
      (word) =>
        BY_NAME[domain]?.includes(word) &&
        (domain !== 'switch' || word === last || word === 'plug' || word === 'sprinkler'),
    );
  return named.includes('lamp') ? ['light', ...named] : named;
}

/** The most specific first. */
export function kindsOf(entity: HomeEntity): Kind[] {
  const { domain, deviceClass, name, unit } = entity;
  const role = roleOf(entity);
  const byRole: Kind[] =
    role === 'smoke'
      ? [HAZARDS[deviceClass ?? ''] ?? 'smoke', 'alarm']
      : role === 'leak'
        ? [role, 'alarm']
        : role
          ? [role]
          : [];
  const isAppliance =
    !role && (deviceClass === 'running' || (APPLIANCE.test(name) && !unit && /^(?:switch|sensor)$/.test(domain)));
  const named = kindsByName(entity);
  const own = [
    ...(domain === 'switch' ? named : []),
    ...(BY_DOMAIN[domain] ?? []),
    ...named,
    ...(BY_CLASS[deviceClass ?? ''] ?? []),
  ];
  return [
    ...new Set<Kind>([
      ...byRole,
      ...(isAppliance ? (['appliance'] as const) : []),
      ...own,
      ...(domain === 'person' ? [] : (['device'] as const)),
    ]),
  ];
}

/** Words that match the entity only when nothing else matches. */
export function looseLabelsOf(entity: HomeEntity, kinds: Kind[]): string[] {
  const has = (...some: Kind[]) => some.some((kind) => kinds.includes(kind));
  return [
    'sensor',
    has('light') && 'lamp',
    has('switch') && 'plug',
    has('cover') && !has('awning') && ['blind', 'curtain', 'shutter'],
    has('thermostat') && ['ac', 'boiler', 'furnace', 'heater', 'radiator', 'pump', 'heating'],
    has('player') && (has('tv') ? 'tv' : has('speaker') ? 'speaker' : ['tv', 'speaker']),
    entity.attributes.fan_mode !== undefined && 'fan',
    has('leak') && 'water',
    has('valve') && ['water', 'main'],
    has('valve') && !/main|shut ?off|stopcock|gas|municipal|supply/i.test(entity.name) && 'sprinkler',
    has('gasleak') && 'gas',
    has('monoxide') && 'co',
    has('sprinkler') && ['garden', 'lawn', 'grass', 'water'],
    has('lock') && 'deadbolt',
    isUnsortedContact(entity) && 'window',
    isCarried(entity) && 'person',
  ]
    .flat()
    .filter((word) => word !== false);
}
