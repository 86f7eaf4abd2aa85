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

export interface SourceDescriptor<Group extends SettingGroup, Client, Value> extends SourceProfile {
  settings: Group;
  check?(settings: Values<Group>): string[];
  /** Its label, where the settings make the usual one wrong. */
  labelFor?(settings: Values<Group>): string;
  /** The entity types of its subgraph. */
  entities: string[];
  /** Makes the backend's client without waiting for it, or returns nothing if the settings leave the source off. */
  connect(context: ModuleContext<Values<Group>>): Client | undefined;
  /** Builds the connection that answers questions. It must not call the client while building, or in `compare`. */
  answer(client: Client, context: ModuleContext<Values<Group>>): Connection<Value>;
  locator?: Module<Client | undefined, Group>['locator'];
  /** Its typed fields. `client` and `recorder` throw NOT_CONFIGURED while the source is off. */
  subgraph(kit: SubgraphKit, client: () => Client, recorder: () => Recorder): void;
}

export interface SourceModule<Client> extends Module<Client | undefined> {
  /** The source without a backend, for when it runs elsewhere: only its profile and its pure rules can be used. */
  describe(context: ModuleContext<unknown>): Source;
}

export const isSourceModule = (module: Module): module is SourceModule<unknown> => 'describe' in module;

const absentClient = new Proxy(
  {},
  {
    get(_, member) {
      throw new Error(`A source used ${String(member)} of its client before it was asked anything.`);
    },
  },
);

export function defineSource<Group extends SettingGroup, Client, Value>(
  descriptor: SourceDescriptor<Group, Client, Value>,
) {
  const { settings, check, labelFor, entities, connect, answer, locator, subgraph, ...profile } = descriptor;
  const recorders = new WeakMap<object, Recorder>();
  const module = defineModule<Client | undefined, Group>({
    name: profile.name,
    settings,
    check,
    entities,
    things: profile.things,
    locator,
    start(context) {
      const client = connect(context);
      const connection = client === undefined ? undefined : answer(client, context);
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
      subgraph(kit, client, () => recorders.get(client() as object) as Recorder);
    },
  });
  const describe = (context: ModuleContext<unknown>): Source => ({
    ...profile,
    connection: answer(absentClient as Client, { ...context, settings: context.config.of(settings) }),
  });
  return { ...module, describe } as SourceModule<Client>;
}
