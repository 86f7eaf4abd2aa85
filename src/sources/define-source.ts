import { createHash } from 'node:crypto';
import type { Recorder } from '../history/graph.ts';
import type { SettingGroup, Values } from '../platform/config/setting.ts';
import { setupBegun } from '../platform/config/setup.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import { defineModule, type Module, type ModuleContext } from '../platform/module.ts';
import { version } from '../platform/package.ts';
import type { Connection, Source } from './contract.ts';
import type { SourceProfile } from './profile.ts';
import { notConfigured, sourceSet } from './source-set.ts';

/** What a source's `connect.ts` exports. */
export interface SourceCode<Settings, Options, Client, Answers> {
  /** Makes the backend's client without waiting for it. */
  connect: (options: Options, context: ModuleContext<Settings>) => Client;
  /** Builds what answers questions. It must not call the client while building, or in `compare`. */
  answer: (client: Client, context: ModuleContext<Settings>) => Answers;
}

export interface SourceDescriptor<Group extends SettingGroup, Options, Client, Value> extends SourceProfile {
  settings: Group;
  check?(settings: Values<Group>): string[];
  /** Its label, where the settings make the usual one wrong. */
  labelFor?(settings: Values<Group>): string;
  /** The entity types of its subgraph. */
  entities: string[];
  /** What `connect` needs, or nothing if the settings leave the source off. No module may be started yet. */
  options(context: ModuleContext<Values<Group>>): Options | undefined;
  /** Imports its `connect.ts`. Nothing else may, so that a source that is off takes no memory for that code. */
  load(): Promise<SourceCode<NoInfer<Values<Group>>, Options, Client, Connection<Value>>>;
  locator?: Module<Client | undefined, Group>['locator'];
  /** Its typed fields. `client` and `recorder` throw NOT_CONFIGURED while the source is off. */
  subgraph(kit: SubgraphKit, client: () => Client, recorder: () => Recorder): void;
}

/** The source without a backend: only its profile and its pure rules can be used. */
export type Describe = (context: ModuleContext<unknown>) => Source;

export interface SourceModule<Client> extends Module<Client | undefined> {
  /** Loads its code, for when it runs elsewhere. */
  loadDescribe(): Promise<Describe>;
}

export const isSourceModule = (module: Module): module is SourceModule<unknown> => 'loadDescribe' in module;

const absentClient = new Proxy(
  {},
  {
    get(_, member) {
      throw new Error(`A source used ${String(member)} of its client before it was asked anything.`);
    },
  },
);

export function defineSource<Group extends SettingGroup, Options extends object, Client extends object, Value>(
  descriptor: SourceDescriptor<Group, Options, Client, Value>,
) {
  const { settings, check, labelFor, entities, options, load, locator, subgraph, ...profile } = descriptor;
  const recorders = new WeakMap<object, Recorder>();
  async function loadIfOn(context: ModuleContext<Values<Group>>) {
    const given = options(context);
    return given && { given, code: await load() };
  }
  const module = defineModule<Client | undefined, Group, Awaited<ReturnType<typeof loadIfOn>>>({
    name: profile.name,
    settings,
    check,
    entities,
    things: profile.things,
    locator,
    load: loadIfOn,
    start(context, on) {
      const client = on?.code.connect(on.given, context);
      const connection = client && on?.code.answer(client, context);
      if (client) recorders.set(client, { clock: context.clock, history: connection?.history });
      const shaping = createHash('sha256')
        .update(JSON.stringify([version, context.settings]))
        .digest('base64url');
      const isSet = (name: string) => String((context.settings as Record<string, unknown>)[name] ?? '') !== '';
      context.use(sourceSet).add({
        ...profile,
        label: labelFor?.(context.settings) ?? profile.label,
        connection,
        missing: connection ? [] : setupBegun(profile.setup, isSet).missing,
        get fingerprint() {
          return shaping.slice(0, 12) + context.locale.zone;
        },
      });
      return client;
    },
    subgraph(kit, service) {
      const client = () => {
        const connected = service();
        if (connected === undefined) throw notConfigured(profile);
        return connected;
      };
      subgraph(kit, client, () => recorders.get(client()) as Recorder);
    },
  });
  async function loadDescribe(): Promise<Describe> {
    const { answer } = await load();
    return (context) => ({
      ...profile,
      connection: answer(absentClient as Client, { ...context, settings: context.config.of(settings) }),
    });
  }
  return { ...module, loadDescribe } as SourceModule<Client>;
}
