import { createClient } from 'graphql-ws';
import { onTestFinished } from 'vitest';
import { ClientSocket } from '../../src/platform/network/client-socket.ts';

/** graphql-ws's own client, until the test ends. `url` is the endpoint's HTTP address. */
export function connectSocket(url, { headers, ...options } = {}) {
  class WithHeaders extends ClientSocket {
    constructor(address, protocol) {
      super(address, protocol, { headers });
    }
  }
  const client = createClient({
    url: url.replace(/^http/, 'ws'),
    webSocketImpl: WithHeaders,
    retryAttempts: 0,
    ...options,
  });
  onTestFinished(() => Promise.resolve(client.dispose()).catch(() => {}));
  return {
    client,
    /** Fills `results` as they come. `ended` resolves to 'complete', or to the errors or the close event. */
    follow(query, variables) {
      const results = [];
      let stop;
      const ended = new Promise((resolve) => {
        stop = client.subscribe(
          { query, variables },
          { next: (result) => results.push(result), error: resolve, complete: () => resolve('complete') },
        );
      });
      return { results, ended, stop };
    },
  };
}

/** Follows a subscription as server-sent events, until the test ends. */
export async function followEvents(url, query, { variables, headers } = {}) {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'text/event-stream', ...headers },
    body: JSON.stringify({ query, variables }),
    signal: controller.signal,
  });
  const results = [];
  const read = async () => {
    let rest = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split('\n');
      rest = lines.pop();
      for (const line of lines) if (line.startsWith('data: ')) results.push(JSON.parse(line.slice(6)));
    }
  };
  return { status: response.status, results, ended: read().catch(() => {}), stop: () => controller.abort() };
}
