import * as z from 'zod';
import type { PastChange } from '../../changes/model.ts';
import { labelOf, thingOf } from '../../patterns/model.ts';
import { lenientList } from '../../platform/network/schemas.ts';
import type { ChangeDraft } from '../../sources/observation.ts';

const LOW_BATTERY = 20;
const HEADLINES_A_STEP = 5;

const entitiesSchema = lenientList(
  z.object({
    entity_id: z.string(),
    state: z.string(),
    friendly_name: z.string().optional(),
    device_class: z.string().nullish(),
  }),
);
type Entity = z.infer<typeof entitiesSchema>[number];

function kindOf(event: string, isWindow: boolean): ChangeDraft['kind'] {
  if (event.startsWith('uptime:'))
    return event.endsWith(':outage') ? 'OUTAGE' : event.endsWith(':recovery') ? 'RECOVERY' : 'SERVICE_STATUS';
  if (event.startsWith('lock.')) return 'LOCK';
  if (event.endsWith(':motion_detected')) return 'MOTION';
  return event.endsWith(':battery_low') ? 'BATTERY_LOW' : isWindow ? 'WINDOW' : 'DOOR';
}

/** A change from one of Mnemolis's event types, such as "binary_sensor.front_door:opened". */
export function changeOf(
  source: string,
  event: string,
  at: number,
  name?: string,
  isWindow = /window/i.test(event),
): PastChange {
  const key = thingOf(event);
  const kind = kindOf(event, isWindow);
  const called = name ?? (source === 'uptime' ? 'A service' : key.slice(key.indexOf('.') + 1).replaceAll('_', ' '));
  const what = event.slice(key.length + 1);
  return {
    source,
    key,
    name: called,
    subject: source === 'ha' ? { type: 'HomeEntity', id: key } : null,
    kind,
    importance: kind === 'OUTAGE' ? 'CRITICAL' : kind === 'MOTION' || kind === 'SERVICE_STATUS' ? 'ROUTINE' : 'NOTABLE',
    summary: labelOf(event, called),
    before: null,
    after:
      { opened: 'open', outage: 'down', recovery: 'up', motion_detected: 'detected', battery_low: 'low' }[what] ?? what,
    event,
    at,
  };
}

function whatHappened({ entity_id, state, device_class }: Entity, before: string): string | undefined {
  if (entity_id.startsWith('lock.')) return state;
  if (device_class === 'battery')
    return Number(before) >= LOW_BATTERY && Number(state) < LOW_BATTERY ? 'battery_low' : undefined;
  if (device_class === 'motion') return state === 'on' ? 'motion_detected' : undefined;
  return state === 'on' ? 'opened' : 'closed';
}

/** Turns Mnemolis's snapshots, in order, into changes. It stored error messages as snapshots too; those give nothing. */
export class SnapshotReader {
  /** Each entity's name, as last seen. */
  readonly names = new Map<string, string>();
  private readonly states = new Map<string, string>();
  private down?: Set<string>;
  private headlines?: Set<string>;

  read(source: string, content: string, at: number): PastChange[] | undefined {
    if (source === 'ha') return this.house(content, at);
    if (source === 'uptime') return this.services(content, at);
    return source === 'news' ? this.news(content, at) : undefined;
  }

  private house(content: string, at: number): PastChange[] | undefined {
    let entities: Entity[];
    try {
      entities = entitiesSchema.parse(JSON.parse(content));
    } catch {
      return undefined;
    }
    return entities.flatMap((entity) => {
      const { entity_id: id, state, friendly_name: name = id, device_class } = entity;
      this.names.set(id, name);
      if (state === 'unavailable' || state === 'unknown') return [];
      const before = this.states.get(id) ?? state;
      this.states.set(id, state);
      const what = before === state ? undefined : whatHappened(entity, before);
      return what ? changeOf('ha', `${id}:${what}`, at, name, device_class === 'window') : [];
    });
  }

  private services(content: string, at: number): PastChange[] | undefined {
    if (!/services are up/.test(content)) return undefined;
    const listed = /DOWN \(\d+\): (.*?)\. (?=PENDING \(|In maintenance:|No heartbeat|\d+ of \d+)/s.exec(content)?.[1];
    const down = new Set(listed?.split(', '));
    const before = this.down ?? down;
    // One that is now pending or in maintenance has not come back.
    for (const name of before) if (!down.has(name) && content.includes(name)) down.add(name);
    this.down = down;
    const changed = (names: Set<string>, others: Set<string>, what: string) =>
      [...names]
        .filter((name) => !others.has(name))
        .map((name) => changeOf('uptime', `uptime:${name}:${what}`, at, name));
    return [...changed(down, before, 'outage'), ...changed(before, down, 'recovery')];
  }

  private news(content: string, at: number): PastChange[] | undefined {
    const titles = [...content.matchAll(/^\*\*(.+?)\*\*/gm)].map(([, title = '']) => title);
    if (titles.length === 0) return undefined;
    const seen = this.headlines ?? new Set(titles);
    const fresh = titles.filter((title) => !seen.has(title));
    for (const title of fresh) seen.add(title);
    this.headlines = seen;
    const story = { source: 'news', subject: null, kind: 'HEADLINE', importance: 'ROUTINE', before: null, at } as const;
    return fresh
      .slice(0, HEADLINES_A_STEP)
      .map((title) => ({ ...story, key: title, name: title, after: title, summary: `New article: ${title}` }));
  }
}
