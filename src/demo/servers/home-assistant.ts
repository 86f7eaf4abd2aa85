import { type WebSocket, WebSocketServer } from 'ws';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { StandIn } from '../stand-in.ts';
import { eventsOf, type SampleEvent, type SampleItem } from './home-assistant-plans.ts';
import { historyOf, measuredOf, type SampleRow, swinging } from './home-assistant-recorder.ts';
import { type SampleEnergy, statisticsOf } from './home-assistant-statistics.ts';

export interface SampleEntity {
  id: string;
  name: string;
  state: string;
  attributes?: Record<string, unknown>;
  /** A room's name. It is set on the entity's device, as it usually is in a real house. */
  room?: string;
  /** Entities with the same device share it; the others get one each. */
  device?: string;
  aliases?: string[];
  diagnostic?: boolean;
  hidden?: boolean;
  labels?: string[];
  /** Exposed to Assist. Here it matters only for text entities, which are not exposed by default. */
  exposed?: boolean;
  minutesAgo?: number;
  /** Its states before the present one, oldest first. A sensor that has any also has long-term statistics. */
  past?: SampleRow[];
  /** Instead of `past`: how far its reading rises and falls in a day. */
  swing?: number;
  /** A calendar's events, or a to-do list's items. */
  events?: SampleEvent[];
  items?: SampleItem[];
}

export interface SampleHouse {
  floors?: Array<{ name: string; aliases?: string[] }>;
  rooms: Array<{ name: string; floor?: string; aliases?: string[] }>;
  entities: SampleEntity[];
  temperatureUnit?: '°C' | '°F';
  config?: { time_zone?: string; latitude?: number; longitude?: number; recovery_mode?: boolean; currency?: string };
  energy?: SampleEnergy;
}

const VERSION = '2026.12.3';

type Command = { id: number; type: string } & Record<string, unknown>;
type WireState = ReturnType<typeof toState>;

const slug = (name: string | undefined) => name?.toLowerCase().replace(/\W+/g, '_') ?? null;
const deviceOf = ({ id, device }: SampleEntity) => `device_${slug(device ?? id)}`;

function toState({ id, name, state, attributes }: SampleEntity, changedAt: number, updatedAt = changedAt) {
  const [last_changed, last_updated] = [changedAt, updatedAt].map((at) =>
    new Date(at).toISOString().replace('Z', '000+00:00'),
  );
  return { entity_id: id, state, attributes: { friendly_name: name, ...attributes }, last_changed, last_updated };
}

/** Home Assistant's WebSocket API, as a user who is not an administrator sees it. */
export class HomeAssistantStandIn extends StandIn {
  readonly token = 'sample-long-lived-token';
  readonly states = new Map<string, WireState>();
  /** Each command's result, by type. Add to it or delete from it to model another release. */
  readonly commands: Record<string, (command: Command) => unknown> = {
    get_states: () => [...this.states.values()],
    get_config: () => ({
      ...{ version: VERSION, state: 'RUNNING', recovery_mode: false, time_zone: 'UTC', latitude: 0, longitude: 0 },
      unit_system: { temperature: this.house.temperatureUnit ?? '°C' },
      ...this.house.config,
    }),
    'energy/get_prefs': () => ({ energy_sources: this.house.energy?.sources ?? [], device_consumption: [] }),
    'recorder/statistics_during_period': (command) => ({
      ...this.byEntity(command.statistic_ids, ({ id, past, swing }) =>
        id.startsWith('sensor.') && (past || swing) ? measuredOf(this.pastOf(id), command, this.clock.now()) : [],
      ),
      ...statisticsOf(this.house.energy, command, this.clock.now(), this.house.config?.time_zone ?? 'UTC'),
    }),
    'history/history_during_period': (command) =>
      this.byEntity(command.entity_ids, ({ id }) => historyOf(this.pastOf(id), command, this.clock.now())),
    call_service: (command) => eventsOf(this.house.entities, command, this.house.config?.time_zone ?? 'UTC'),
    'todo/item/list': ({ entity_id }) => ({
      items: (this.house.entities.find(({ id }) => id === entity_id)?.items ?? []).map((item, uid) => ({
        ...{ uid: String(uid), status: 'needs_action' },
        ...item,
      })),
    }),
    'config/label_registry/list': () =>
      [...new Set(this.house.entities.flatMap(({ labels = [] }) => labels))].map((name) => ({
        label_id: slug(name),
        name,
      })),
    'config/floor_registry/list': () =>
      (this.house.floors ?? []).map((floor, level) => ({ ...floor, floor_id: slug(floor.name), level })),
    'config/area_registry/list': () =>
      this.house.rooms.map(({ name, floor, aliases = [] }) => ({
        area_id: slug(name),
        name,
        aliases,
        floor_id: slug(floor),
      })),
    'config/device_registry/list': () => [
      ...new Map(
        this.house.entities.map((entity) => [
          deviceOf(entity),
          { id: deviceOf(entity), name: entity.device ?? entity.name, area_id: slug(entity.room) },
        ]),
      ).values(),
    ],
    'config/entity_registry/list': () =>
      this.house.entities.map((entity) => ({
        entity_id: entity.id,
        device_id: deviceOf(entity),
        area_id: null,
        entity_category: entity.diagnostic ? 'diagnostic' : null,
        hidden_by: entity.hidden ? 'user' : null,
        disabled_by: null,
        labels: entity.labels?.map(slug) ?? [],
        options: { conversation: { should_expose: entity.exposed ?? false } },
      })),
    'config/entity_registry/get_entries': ({ entity_ids }) => {
      const wanted = new Set(entity_ids as string[]);
      const entities = this.house.entities.filter(({ id }) => wanted.has(id));
      return Object.fromEntries(
        entities.map(({ id, aliases = [] }) => [id, { entity_id: id, aliases: [null, ...aliases] }]),
      );
    },
  };
  private readonly recorded = new Map<string, SampleRow[]>();
  private readonly subscriptions = new Set<{ socket: WebSocket; id: number; eventType: unknown }>();

  constructor(
    private readonly clock: Clock,
    readonly house: SampleHouse,
  ) {
    super(() => ({
      headers: { 'content-type': 'text/html' },
      body: '<!doctype html><title>Home Assistant</title>Sample house',
    }));
    for (const entity of house.entities)
      this.states.set(entity.id, toState(entity, clock.now() - (entity.minutesAgo ?? 180) * MINUTE));
    new WebSocketServer({ server: this.sockets, path: '/api/websocket' }).on('connection', (socket) =>
      this.greet(socket),
    );
  }

  /** Changes an entity, and pushes the change. */
  set(id: string, state: string, attributes?: Record<string, unknown>): void {
    const entity = this.house.entities.find((each) => each.id === id);
    if (!entity) throw new Error(`There is no sample entity ${id}.`);
    const old_state = this.states.get(id) ?? null;
    const past = this.pastOf(id);
    const now = this.clock.now();
    const changedAt = old_state?.state === state ? Date.parse(old_state.last_changed ?? '') : now;
    const new_state = toState(
      Object.assign(entity, { state, attributes: { ...entity.attributes, ...attributes } }),
      changedAt,
      now,
    );
    this.states.set(id, new_state);
    past.push([now, state, new_state.attributes]);
    this.fire('state_changed', { entity_id: id, old_state, new_state });
  }

  fire(eventType: string, data: unknown): void {
    const event = { event_type: eventType, data, time_fired: new Date(this.clock.now()).toISOString() };
    for (const { socket, id, ...wanted } of this.subscriptions) {
      if (wanted.eventType === eventType) socket.send(JSON.stringify({ id, type: 'event', event }));
    }
  }

  private pastOf(id: string): SampleRow[] {
    const [entity, first] = [this.house.entities.find((each) => each.id === id), this.states.get(id)];
    if (!this.recorded.has(id) && entity && first) {
      const at = Date.parse(first.last_changed ?? '');
      const past = entity.past ?? (entity.swing ? swinging(Number(first.state), entity.swing, at) : []);
      this.recorded.set(id, [...past, [at, first.state, first.attributes]]);
    }
    return this.recorded.get(id) ?? [];
  }

  /** The rows of each entity that is asked for and has any. */
  private byEntity(ids: unknown, rowsOf: (entity: SampleEntity) => unknown[]) {
    const wanted = new Set(ids as string[]);
    const all = this.house.entities
      .filter(({ id }) => wanted.has(id))
      .map((entity) => [entity.id, rowsOf(entity)] as const);
    return Object.fromEntries(all.filter(([, rows]) => rows.length > 0));
  }

  private greet(socket: WebSocket): void {
    const send = (message: unknown) => socket.send(JSON.stringify(message));
    let lastId = 0;
    send({ type: 'auth_required', ha_version: VERSION });
    socket.on('error', () => {});
    socket.on('close', () => {
      for (const subscription of this.subscriptions)
        if (subscription.socket === socket) this.subscriptions.delete(subscription);
    });
    socket.once('message', (frame) => {
      this.note('auth');
      const accepted = JSON.parse(frame.toString()).access_token === this.token;
      send(
        accepted ? { type: 'auth_ok', ha_version: VERSION } : { type: 'auth_invalid', message: 'Invalid access token' },
      );
      if (!accepted) return socket.close();
      socket.on('message', (next) => {
        const command: Command = JSON.parse(next.toString());
        send({ id: command.id, ...this.resultOf(command, socket, command.id <= lastId) });
        lastId = command.id;
      });
    });
  }

  private resultOf(command: Command, socket: WebSocket, reusesId: boolean) {
    const refusal = (code: string) => ({ type: 'result', success: false, error: { code, message: code } });
    this.note(command.type);
    if (reusesId) return refusal('id_reuse');
    if (command.type === 'ping') return { type: 'pong' };
    if (command.type === 'subscribe_events')
      this.subscriptions.add({ socket, id: command.id, eventType: command.event_type });
    else if (!this.commands[command.type]) return refusal('unknown_command');
    return { type: 'result', success: true, result: this.commands[command.type]?.(command) ?? null };
  }
}
