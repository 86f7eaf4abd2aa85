import { addHistory, type Recorder } from '../../history/graph.ts';
import type { GraphContext } from '../../platform/graph/context.ts';
import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { loadedOnce } from '../../platform/graph/loaders.ts';
import { connectionOf, pageArguments, pageOf } from '../../platform/graph/paging.ts';
import { hasKeywordsOf } from '../../platform/text/words.ts';
import { SEVERITIES } from '../concern.ts';
import type { HomeConcern } from './concerns/concerns.ts';
import { CONCERN_KINDS } from './concerns/fault.ts';
import type { HomeAssistant } from './connection/client.ts';
import { type Attribute, shownAttributes } from './entities/attributes.ts';
import { type Measurement, measurementInWords, roomReading } from './entities/measurements.ts';
import { type Floor, type HomeEntity, hasReading, type Room, stateInWords } from './model.ts';
import { figuresOf } from './things/figures.ts';

export function houseSubgraph(kit: SubgraphKit, client: () => HomeAssistant, recorder: () => Recorder): void {
  const { builder } = kit;
  const loadHome = loadedOnce(async () => client().home());
  const loadEntity = async (id: string, context: GraphContext) => (await loadHome(context)).entities.get(id);
  const loadRoom = async (id: string | null, context: GraphContext) => (await loadHome(context)).room(id);
  const loadEntities = async (context: GraphContext, includeBackground?: boolean | null) =>
    [...(await loadHome(context)).entities.values()].filter(({ background }) => includeBackground || !background);
  const backgroundArgument = builder.args((t) => ({
    includeBackground: t.boolean({
      defaultValue: false,
      description: 'Also list hidden, configuration and diagnostic entities.',
    }),
  }));

  const EntityRef = builder.objectRef<HomeEntity>('HomeEntity');
  const RoomRef = builder.objectRef<Room>('Room');

  const FloorRef = builder.objectRef<Floor>('Floor').implement({
    description: 'A floor of the house.',
    fields: (t) => ({
      id: t.exposeID('id', { description: "Home Assistant's floor id." }),
      name: t.exposeString('name', { description: 'Its name.' }),
      aliases: t.exposeStringList('aliases', { description: 'Its other names.' }),
      level: t.exposeInt('level', { nullable: true, description: 'How high up it is.' }),
      rooms: t.field({
        type: [RoomRef],
        description: 'The rooms on it.',
        resolve: async ({ id }, _, context) => (await loadHome(context)).rooms.filter(({ floorId }) => floorId === id),
      }),
    }),
  });

  const ReadingRef = builder.objectRef<Measurement>('HomeReading').implement({
    description: 'A measurement, with its unit.',
    fields: (t) => ({
      value: t.exposeFloat('value', { description: 'The number.' }),
      unit: t.exposeString('unit', { nullable: true, description: 'Its unit, as the sensor gives it.' }),
      display: t.string({ description: 'Both together: "21.5 °C".', resolve: measurementInWords }),
      entity: t.expose('entity', { type: EntityRef, description: 'What measured it.' }),
    }),
  });

  const AttributeRef = builder.objectRef<Attribute>('HomeAttribute').implement({
    description: "Something more that Home Assistant tells of an entity's state.",
    fields: (t) => ({
      name: t.exposeString('name', { description: "Home Assistant's name for it, such as current_temperature." }),
      value: t.string({ description: 'Its value, as text.', resolve: ({ value }) => String(value) }),
      number: t.float({
        nullable: true,
        description: 'Its value, if that is a number.',
        resolve: ({ value }) => (typeof value === 'number' ? value : null),
      }),
    }),
  });

  const ConcernRef = builder.objectRef<HomeConcern>('HomeConcern').implement({
    description: 'Something in the house that needs attention.',
    fields: (t) => ({
      entity: t.expose('entity', { type: EntityRef, description: 'What it is about.' }),
      kind: t.expose('kind', {
        type: kit.enum('HomeConcernKind', 'What is the matter.', CONCERN_KINDS),
        description: 'What is the matter.',
      }),
      severity: t.expose('severity', {
        type: kit.enum('HomeConcernSeverity', 'How urgent a concern is.', SEVERITIES),
        description: 'How urgent it is.',
      }),
      summary: t.exposeString('summary', { description: 'One line: "Back Door Lock is unlocked".' }),
      since: t.expose('since', {
        type: 'DateTime',
        description: "When the entity's state last changed, or Home Assistant last started.",
      }),
    }),
  });

  RoomRef.implement({
    description: 'A room or other area of the house.',
    fields: (t) => ({
      id: t.exposeID('id', { description: "Home Assistant's area id." }),
      name: t.exposeString('name', { description: 'Its name.' }),
      aliases: t.exposeStringList('aliases', { description: 'Its other names.' }),
      floor: t.field({
        type: FloorRef,
        nullable: true,
        description: 'The floor that it is on.',
        resolve: async ({ floorId }, _, context) => (await loadHome(context)).floors.find(({ id }) => id === floorId),
      }),
      temperature: t.field({
        type: ReadingRef,
        nullable: true,
        description: 'Its air temperature, from the sensor chosen for it, else any in it, else its thermostat.',
        resolve: async (room, _, context) => roomReading(await loadHome(context), room, 'temperature'),
      }),
      humidity: t.field({
        type: ReadingRef,
        nullable: true,
        description: 'Its humidity, found in the same way as its temperature.',
        resolve: async (room, _, context) => roomReading(await loadHome(context), room, 'humidity'),
      }),
      lightsOn: t.int({
        description: 'How many of its lights are on. A group of lights is not counted beside its members.',
        resolve: async ({ id }, _, context) =>
          (await loadHome(context))
            .inRoom(id)
            .filter(
              ({ domain, state, background, attributes }) =>
                domain === 'light' && state === 'on' && !background && !attributes.members,
            ).length,
      }),
      entities: t.field({
        type: [EntityRef],
        description: 'What is in it.',
        args: backgroundArgument,
        resolve: async ({ id }, { includeBackground }, context) =>
          (await loadHome(context)).inRoom(id).filter(({ background }) => includeBackground || !background),
      }),
    }),
  });
  kit.entity(RoomRef, loadRoom);

  EntityRef.implement({
    description: 'A device, sensor or person that Home Assistant knows.',
    fields: (t) => ({
      id: t.exposeID('id', { description: "Home Assistant's entity id, such as lock.front_door." }),
      name: t.exposeString('name', { description: 'Its name.' }),
      aliases: t.exposeStringList('aliases', { description: 'Its other names.' }),
      domain: t.exposeString('domain', { description: 'Its broad kind, such as lock, light or sensor.' }),
      deviceClass: t.exposeString('deviceClass', {
        nullable: true,
        description: 'Its narrow kind, such as door or temperature.',
      }),
      state: t.exposeString('state', { description: 'Its state as Home Assistant has it.' }),
      display: t.string({
        description: 'Its state as a person would say it: "closed", "21.5 °C".',
        resolve: stateInWords,
      }),
      available: t.boolean({ description: 'False when it is unreachable or has no value.', resolve: hasReading }),
      value: t.exposeFloat('value', { nullable: true, description: 'Its state as a number, if it is one.' }),
      unit: t.exposeString('unit', { nullable: true, description: 'The unit of `value`.' }),
      attributes: t.field({
        type: [AttributeRef],
        description: 'Those of its attributes that are on an allow-list, which has no token, address or coordinate.',
        resolve: shownAttributes,
      }),
      changedAt: t.expose('changedAt', {
        type: 'DateTime',
        description: 'When its state last changed, or Home Assistant last started.',
      }),
      url: t.string({ description: 'Where a person can see it.', resolve: ({ id }) => client().linkTo(id) }),
      room: t.field({
        type: RoomRef,
        nullable: true,
        description: "Its own room, or else its device's.",
        resolve: ({ roomId }, _, context) => loadRoom(roomId, context),
      }),
    }),
  });
  kit.entity(EntityRef, loadEntity);
  addHistory(kit, EntityRef, recorder, async (entity, context) => figuresOf(await loadHome(context), entity));
  const EntityConnection = connectionOf(kit, EntityRef);

  builder.queryFields((t) => ({
    homeAttention: t.field({
      type: [ConcernRef],
      nullable: true,
      description: 'What needs attention in the house, most urgent first.',
      resolve: async (_, __, context) => client().concernsOf(await loadHome(context)),
    }),
    floors: t.field({
      type: [FloorRef],
      nullable: true,
      description: 'The floors of the house.',
      resolve: async (_, __, context) => (await loadHome(context)).floors,
    }),
    rooms: t.field({
      type: [RoomRef],
      nullable: true,
      description: 'The rooms of the house.',
      resolve: async (_, __, context) => (await loadHome(context)).rooms,
    }),
    room: t.field({
      type: RoomRef,
      nullable: true,
      description: 'One room.',
      args: { id: t.arg.id({ required: true, description: "The room's id." }) },
      resolve: (_, { id }, context) => loadRoom(id, context),
    }),
    homeEntity: t.field({
      type: EntityRef,
      nullable: true,
      description: 'One entity.',
      args: { id: t.arg.id({ required: true, description: "The entity's id." }) },
      resolve: (_, { id }, context) => loadEntity(id, context),
    }),
    homeEntities: t.field({
      type: EntityConnection,
      nullable: true,
      description: "The house's entities, as they are now.",
      args: {
        query: t.arg.string({
          description: 'Only those with each of these words in their name, aliases, id, class or room.',
        }),
        domain: t.arg.string({ description: 'Only this domain.' }),
        deviceClass: t.arg.string({ description: 'Only this device class.' }),
        room: t.arg.id({ description: 'Only the room with this id.' }),
        ...backgroundArgument,
        ...pageArguments(kit, 100),
      },
      resolve: async (_, { query, domain, deviceClass, room, includeBackground, ...page }, context) => {
        const rooms = new Map((await loadHome(context)).rooms.map(({ id, name }) => [id, name]));
        const wordsOf = ({ name, aliases, id, deviceClass, roomId }: HomeEntity) =>
          [name, ...aliases, id, deviceClass, rooms.get(roomId ?? '')].join(' ');
        const isWanted = hasKeywordsOf(query ?? '');
        const fits = (entity: HomeEntity) =>
          (!domain || entity.domain === domain) &&
          (!deviceClass || entity.deviceClass === deviceClass) &&
          (!room || entity.roomId === room) &&
          (!query || isWanted(wordsOf(entity)));
        return pageOf((await loadEntities(context, includeBackground)).filter(fits), page);
      },
    }),
  }));
}
