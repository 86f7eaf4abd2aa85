import * as z from 'zod';
import { lenientList, orNull } from '../../platform/network/schemas.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { hostsIn, portIn } from '../../things/addresses.ts';
import { type Check, KEPT_CHECKS, type MonitorStatus } from './model.ts';

const STATUS_BY_CODE: MonitorStatus[] = ['DOWN', 'UP', 'PENDING', 'MAINTENANCE'];

/** Ids are strings in the login dump and numbers in live pushes. */
export const idSchema = z.union([z.string(), z.number()]).transform(String);
const flag = z.coerce.boolean().default(false);

/**
 * An allow-list: the raw monitor also carries its passwords. Its `maintenance` flag is left out because it is not sent
 * again when a window ends; the beats tell.
 */
const definitionFields = z.object({
  id: idSchema,
  name: z.string(),
  type: z.string(),
  active: flag,
  parent: orNull(idSchema),
  interval: z.number().catch(60),
  retryInterval: z.number().catch(0),
  tags: z.array(z.object({ name: z.string() })).catch([]),
  url: orNull(z.string()),
  hostname: orNull(z.string()),
  port: orNull(z.number()),
  docker_container: orNull(z.string()),
});

/**
 * The field that holds each type's target. A monitor keeps stale fields from its earlier types, and a DNS monitor's
 * field names what is looked up, not the server.
 */
const TARGETS: Array<[types: RegExp, field: 'url' | 'hostname' | 'docker_container']> = [
  [/^(?:http|keyword|json-query|real-browser|websocket-upgrade)$/, 'url'],
  [/^(?:ping|tailscale-ping|port|mqtt|steam|gamedig|radius|snmp|smtp)$/, 'hostname'],
  [/^docker$/, 'docker_container'],
];

/** Of its address only the host and the port are kept, since the rest can hold a password. */
const definitionSchema = definitionFields.transform(({ url, hostname, docker_container, ...definition }) => {
  const field = TARGETS.find(([types]) => types.test(definition.type))?.[1];
  const port = field === 'url' ? portIn(url) : (definition.type === 'port' && definition.port) || undefined;
  return { ...definition, port, host: hostsIn(field && { url, hostname, docker_container }[field])[0] };
});
export type Definition = z.infer<typeof definitionSchema>;

export const definitionsSchema = z
  .record(z.string(), z.unknown())
  .transform((byId) => Object.values(byId))
  .pipe(z.array(definitionSchema));

/** A failure's text can quote the checked address, with its password or token. */
const withoutSecrets = (message: string) =>
  collapseSpace(message.replace(/(?<=:\/\/)[^\s/]+@|\?[^\s=?]+=\S*/g, '')).slice(0, 300);

const beatFields = z.object({
  status: z.number(),
  // In UTC, though it has no zone marker.
  time: z
    .string()
    .transform((time) => Date.parse(`${time.replace(' ', 'T').replace(/Z$/, '')}Z`))
    .pipe(z.number()),
  msg: orNull(z.coerce.string()),
  ping: orNull(z.number()),
  important: flag,
});

/** `important` marks the check at which the status changed. */
export type Beat = Check & { important: boolean };

const toBeat = ({ status, time, msg, ping, important }: z.infer<typeof beatFields>): Beat => ({
  at: time,
  status: STATUS_BY_CODE[status] ?? 'NO_DATA',
  message: withoutSecrets(msg ?? ''),
  responseMs: ping,
  important,
});

const someBeats = (start: number, end?: number) =>
  z.preprocess(
    (rows) => (Array.isArray(rows) ? rows.slice(start, end) : rows),
    lenientList(beatFields.transform(toBeat)),
  );

/** Of up to 100 checks, oldest first, only those that are kept are read. */
export const beatsSchema = someBeats(-KEPT_CHECKS);
/** Changes of status, newest first. */
export const turnsSchema = someBeats(0);
export const liveBeatSchema = beatFields
  .extend({ monitorID: idSchema })
  .transform((raw) => ({ id: raw.monitorID, beat: toBeat(raw) }));

const count = z.number().catch(0);

/** The checks of an hour or a day, counted. A pending one counts as down. */
const tallySchema = z
  .object({
    ...{ timestamp: z.number(), up: count, down: count, maintenance: count },
    ...{ avgPing: orNull(z.number()), minPing: orNull(z.number()), maxPing: orNull(z.number()) },
  })
  .transform(({ timestamp, ...tally }) => ({ ...tally, at: timestamp * 1000 }));
export type Tally = z.infer<typeof tallySchema>;

/** Strict, since a row that was skipped could be an outage. */
export const historySchemas = { beats: z.array(beatFields.transform(toBeat)), tallies: z.array(tallySchema) };
export const rowsReplySchema = z.object({ ok: z.boolean(), data: z.array(z.unknown()).default([]) });

export const infoSchema = z.object({ version: z.string().optional() }).catch({});

export const certificateSchema = z.object({ certInfo: z.object({ daysRemaining: z.number() }) });

export const loginReplySchema = z.object({
  ok: z.boolean().default(false),
  token: z.string().optional(),
  tokenRequired: z.boolean().default(false),
  msg: z.string().default(''),
});
