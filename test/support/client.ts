/** Talks to a server the way its clients do. */
export function clientOf(url, headers = {}) {
  const request = (path, init = {}) => fetch(url + path, { ...init, headers: { ...headers, ...init.headers } });
  const post = (path, body) =>
    request(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
  const graphql = async (query, variables) => (await post('/graphql', { query, variables })).json();
  /** The data of an operation that must succeed. */
  const data = async (query, variables) => {
    const result = await graphql(query, variables);
    if (result.errors) throw new Error(JSON.stringify(result.errors));
    return result.data;
  };
  const ask = async (query, options = {}) => {
    const { search } = await data(
      `query ($query: String!, $source: String, $fusionSources: [String!], $maxChars: Int, $deadlineMs: Int, $conversation: String, $room: String) {
        search(query: $query, source: $source, fusionSources: $fusionSources, maxChars: $maxChars, deadlineMs: $deadlineMs, conversation: $conversation, room: $room) {
          text speech success cached sourceUsed verdict understood unread
          plan { condition steps { question sources reason } }
          sections { source status cached fetchedAt fallbackFrom problem { code message fix } results { title snippet url } }
        }
      }`,
      { query, ...options },
    );
    return search;
  };
  return { url, request, post, graphql, data, ask, get: async (path) => (await request(path)).json() };
}
