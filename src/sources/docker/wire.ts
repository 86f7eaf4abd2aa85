// The Engine API's replies hold environments, command lines and health-check output. Only what is named here is kept.
import * as z from 'zod';

const text = z
  .string()
  .nullish()
  .transform((value) => value || null);

/** The engine writes "never" as the year 1. */
const instant = text.transform((value) => (value && Date.parse(value) > 0 ? Date.parse(value) : null));

export const listSchema = z.array(z.object({ Id: z.string(), State: z.string() }));

export const infoSchema = z.object({ Name: text });

const labelsSchema = z.object({
  'com.docker.compose.project': text,
  'com.docker.compose.service': text,
  'com.docker.compose.container-number': text,
  'com.docker.compose.oneoff': text,
  'com.docker.compose.depends_on': text,
});

const bindingsSchema = z.record(z.string(), z.array(z.object({ HostPort: text })).nullable());

export const inspectionSchema = z
  .object({
    Id: z.string(),
    Name: z.string(),
    Created: instant,
    RestartCount: z.number().default(0),
    State: z.object({
      Status: z.string(),
      OOMKilled: z.boolean().default(false),
      ExitCode: z.number().default(0),
      Error: text,
      StartedAt: instant,
      FinishedAt: instant,
      Health: z.object({ Status: text }).nullish(),
    }),
    Config: z.object({ Image: z.string(), Labels: labelsSchema.nullish() }),
    HostConfig: z.object({
      RestartPolicy: z.object({ Name: text }).nullish(),
      PortBindings: bindingsSchema.nullish(),
    }),
  })
  .transform(({ Id, Name, Created, RestartCount, State, Config: { Image, Labels }, HostConfig }) => ({
    engineId: Id,
    name: Name.replace(/^\//, ''),
    image: Image,
    createdAt: Created ?? 0,
    restarts: RestartCount,
    status: State.Status,
    wasOutOfMemory: State.OOMKilled,
    exitCode: State.ExitCode,
    // The error's own words can quote the command line.
    failedToStart: State.Error !== null,
    startedAt: State.StartedAt,
    finishedAt: State.FinishedAt,
    health: State.Health?.Status ?? null,
    restartPolicy: HostConfig.RestartPolicy?.Name ?? 'no',
    ports: [
      ...new Set(Object.values(HostConfig.PortBindings ?? {}).flatMap((all) => all?.map((to) => Number(to.HostPort)))),
    ].filter((port): port is number => Boolean(port)),
    project: Labels?.['com.docker.compose.project'] ?? null,
    service: Labels?.['com.docker.compose.service'] ?? null,
    replica: Number(Labels?.['com.docker.compose.container-number'] ?? 1),
    isOneOff: Labels?.['com.docker.compose.oneoff'] === 'True',
    needs: (Labels?.['com.docker.compose.depends_on']?.split(',') ?? []).map((each) => each.replace(/:.*/, '')),
  }));

export type Inspection = z.infer<typeof inspectionSchema>;

export const eventSchema = z
  .object({
    Action: z.string(),
    Actor: z.object({ ID: z.string(), Attributes: z.object({ exitCode: text, signal: text }).nullish() }),
    timeNano: z.number(),
  })
  .transform(({ Action, Actor, timeNano }) => ({
    action: Action.replace(/:.*/s, ''),
    engineId: Actor.ID,
    exitCode: Number(Actor.Attributes?.exitCode ?? 0),
    signal: Actor.Attributes?.signal ?? null,
    at: Math.floor(timeNano / 1e6),
  }));

export type EngineEvent = z.infer<typeof eventSchema>;
