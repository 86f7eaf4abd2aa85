import type { Term } from '../../contract.ts';
import type { Home } from '../entities/home.ts';
import { isAbstract, isBattery } from '../entities/roles.ts';

const termsOf = ({ name, aliases }: { name: string; aliases: string[] }, rest: Omit<Term, 'phrase'>): Term[] =>
  [name, ...aliases].map((phrase) => ({ phrase, ...rest }));

/** The names that people use for this house. Settings, diagnostics and automations are left out: they can be called anything. */
export function houseVocabulary(home: Home): Term[] {
  const entities = [...home.entities.values()].filter(
    (entity) => !isAbstract(entity) && (!entity.background || isBattery(entity)),
  );
  const names = new Set(entities.map(({ name }) => name));
  const devices = new Map(
    entities
      .flatMap(({ id, deviceName }) => (deviceName && !names.has(deviceName) ? [[deviceName, id] as const] : []))
      .reverse(),
  );
  return [
    ...home.floors.flatMap((floor) => termsOf(floor, { kind: 'floor' })),
    ...home.rooms.flatMap((room) => termsOf(room, { kind: 'room', subject: { type: 'Room', id: room.id } })),
    ...entities.flatMap((entity) =>
      termsOf(entity, {
        kind: entity.domain === 'person' ? 'person' : 'entity',
        subject: { type: 'HomeEntity', id: entity.id },
      }),
    ),
    ...[...devices].map(([phrase, id]) => ({ phrase, kind: 'device', subject: { type: 'HomeEntity', id } })),
  ];
}
