const FIELDS = 'text verdict sections { source status problem { message fix } }';

/** A JSON string is also a GraphQL string, so a question stays text whatever it holds. */
export function asGraphql(query: string, source: string | null): string {
  const chosen = source ? `, source: ${JSON.stringify(source)}` : '';
  return `{\n  search(query: ${JSON.stringify(query)}${chosen}) {\n    ${FIELDS}\n  }\n}`;
}

const shellWord = (text: string) => `'${text.replace(/'/g, `'\\''`)}'`;

/** The key is left as a variable, even one in the page's own address: what is copied gets pasted in public. */
export function asCurl(endpoint: string, query: string, source: string | null, keyed: boolean): string {
  const body = JSON.stringify({ query: asGraphql(query, source).replace(/\n */g, ' ') });
  return [
    `curl ${shellWord(endpoint.replace(/\/k\/[^/]+(?=\/graphql$)/, ''))}`,
    "-H 'content-type: application/json'",
    ...(keyed ? ['-H "x-api-key: $HEARTHGRAPH_KEY"'] : []),
    `-d ${shellWord(body)}`,
  ].join(' \\\n  ');
}
