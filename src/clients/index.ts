import { withoutCredentials } from '../platform/backend.ts';
import { accessSettings, keysRequired } from '../platform/config/access.ts';
import { parseUrl } from '../platform/config/setting.ts';
import { defineModule } from '../platform/module.ts';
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

export const clients = defineModule({
  name: 'clients',
  start: ({ config }) => ({ keyed: keysRequired(config.of(accessSettings)) }),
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
          tools: t.arg.stringList({ description: 'MCP tool sets to add: watches, memory or catalog.' }),
        },
        resolve: (_, { baseUrl, tools }) => clientSetups(shownAddress(baseUrl), service().keyed, tools ?? []),
      }),
    );
  },
});
