import { accessSettings, isLoopback, keysRequired } from '../platform/config/access.ts';
import type { Config } from '../platform/config/load.ts';
import { parseUrl } from '../platform/config/setting.ts';
import { defineModule } from '../platform/module.ts';
import { withoutCredentials } from '../platform/network/backend.ts';
import { Problem } from '../platform/problem.ts';
import { type ClientSetup, clientSetups, KEY_PLACEHOLDER } from './recipes.ts';

/** An address fit to be shown: a caller may have reached us with a key in it. */
export function shownAddress(address: string): string {
  try {
    return withoutCredentials(parseUrl(address.trim())).replace(/\/k\/[^/]+$/, '');
  } catch (error) {
    throw new Problem('BAD_INPUT', 'That is not an address.', `Give ${(error as Error).message}.`);
  }
}

/** Even a server for this machine alone will want a key of a client that comes by another address. */
export function setupsFor(config: Config, base: string, tools: string[], keyed = keysRequired(config)) {
  const fromElsewhere = !config.of(accessSettings).ANONYMOUS_ROLE && !isLoopback(new URL(base).hostname);
  return clientSetups(base, keyed || fromElsewhere, tools);
}

export const clients = defineModule({
  name: 'clients',
  start: ({ config }) => config,
  subgraph({ builder }, service) {
    const SetupRef = builder.objectRef<ClientSetup>('ClientSetup').implement({
      description: 'How to connect one client.',
      fields: (t) => ({
        id: t.exposeID('id', { description: 'Its name for `hearthgraph mcp-config`.' }),
        name: t.exposeString('name', { description: 'The client, and what Hearthgraph is to it.' }),
        instructions: t.exposeString('instructions', { description: 'Where the snippet goes.' }),
        format: t.exposeString('format', { description: "The snippet's language: text, json, yaml or shell." }),
        snippet: t.exposeString('snippet', { description: `What to paste. A key is written as ${KEY_PLACEHOLDER}.` }),
      }),
    });
    builder.queryField('clientSettings', (t) =>
      t.field({
        type: [SetupRef],
        description: 'Settings to paste into each client.',
        args: {
          baseUrl: t.arg.string({ required: true, description: 'The address at which clients reach this server.' }),
          tools: t.arg.stringList({ description: 'MCP tool sets to add: watches, memory, catalog or graph.' }),
        },
        resolve: (_, { baseUrl, tools }) => setupsFor(service(), shownAddress(baseUrl), tools ?? []),
      }),
    );
  },
});
