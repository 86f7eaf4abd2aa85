// GraphiQL's page is 9 MB. Made in the server, it would stall requests and hold 70 MB for good.
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { renderGraphiQL } from '@graphql-yoga/render-graphiql';

const defaultQuery = `{
  search(query: "is everything up") {
    text
    sections { source status }
  }
}
`;

/** Returns the files that went in. */
export function writeGraphiqlPage() {
  // Headers hold keys, which must not outlast a sign-out in the browser's storage.
  const page = renderGraphiQL({ title: 'Hearthgraph', defaultQuery, shouldPersistHeaders: false });
  writeFileSync('dist/graphiql.html.gz', gzipSync(page));
  return ['node_modules/@graphql-yoga/render-graphiql/esm/index.js'];
}
