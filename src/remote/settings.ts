import { parseUrl, setting, splitList, type Values } from '../platform/config/setting.ts';

export interface RemoteAddress {
  name: string;
  url: string;
}

const NAMED = /^([a-z][a-z0-9_]*)\s*=\s*(.+)$/s;

function parseAddress(entry: string): RemoteAddress {
  const [, given, address = entry] = NAMED.exec(entry) ?? [];
  const url = parseUrl(address);
  const { hostname, pathname, port } = new URL(url);
  const fromHost = /^[a-z]/.test(hostname) ? hostname.split('.')[0] : `remote_${port}`;
  const name = given ?? /\/subgraphs\/(\w+)$/.exec(pathname)?.[1] ?? fromHost ?? '';
  return { name: name.replaceAll('-', '_'), url };
}

function parseKey(entry: string): [name: string, key: string] {
  const [, name, key] = NAMED.exec(entry) ?? [];
  if (!name || !key) throw new Error('a list of NAME=KEY');
  return [name, key];
}

export const remoteSettings = {
  REMOTE_SUBGRAPHS: {
    ...setting.custom<RemoteAddress[], RemoteAddress[]>(
      'Federation 2 subgraphs to compose in, as NAME=ADDRESS with commas between.',
      [],
      (text) => splitList(text).map(parseAddress),
    ),
    secret: true,
  },
  REMOTE_SUBGRAPH_KEYS: {
    ...setting.custom<Array<[string, string]>, Array<[string, string]>>(
      "Each remote subgraph's own key, as NAME=KEY. It is sent as Bearer.",
      [],
      (text) => splitList(text).map(parseKey),
    ),
    secret: true,
  },
};

export function checkRemotes({ REMOTE_SUBGRAPHS, REMOTE_SUBGRAPH_KEYS }: Values<typeof remoteSettings>): string[] {
  const names = REMOTE_SUBGRAPHS.map(({ name }) => name);
  return [
    ...names
      .filter((name, index) => names.indexOf(name) < index)
      .map((name) => `REMOTE_SUBGRAPHS has two subgraphs called ${name}. Write each as NAME=ADDRESS.`),
    ...REMOTE_SUBGRAPH_KEYS.filter(([name]) => !names.includes(name)).map(
      ([name]) => `REMOTE_SUBGRAPH_KEYS has a key for ${name}, which REMOTE_SUBGRAPHS does not name.`,
    ),
  ];
}
