import { expect, onTestFinished } from 'vitest';
import { NtfyStandIn } from '../../src/demo/servers/ntfy.ts';
import { followedLab } from '../changes/support.ts';

const OUTCOME = 'watch { id understood holdSeconds status verdict reason sources channels } userErrors { message }';

export const addWatch = async (client, condition, channels) =>
  (
    await client.data(
      `mutation ($condition: String!, $channels: [String!]) { watchAdd(condition: $condition, channels: $channels) { ${OUTCOME} } }`,
      { condition, channels },
    )
  ).watchAdd;

export const changeWatch = (action, id) => `mutation { outcome: watch${action}(id: "${id}") { ${OUTCOME} } }`;

/** Oldest first. */
export const alertsOf = async (client) =>
  (
    await client.data('{ alerts(first: 1000) { nodes { kind title message evidence { title } remarks { snippet } } } }')
  ).alerts.nodes.reverse();

export const kindsOf = async (client) => (await alertsOf(client)).map(({ kind }) => kind);

export const deliveriesOf = async (client) =>
  (await client.data('{ deliveries { id channel status attempts lastError alerts { kind } } }')).deliveries.reverse();

/** Waits until the first watch has this status, so that what it did not raise can be asserted too. */
export const untilStatus = (client, status) =>
  expect.poll(async () => (await client.data('{ watches { status } }')).watches[0].status).toBe(status);

/** A followed lab with an ntfy that wants a token, as `lab.ntfy`. */
export async function notifyingLab({ settings, ...options } = {}) {
  const ntfy = await new NtfyStandIn('tk_secret').start();
  onTestFinished(() => ntfy.close());
  const own = { NTFY_URL: `${ntfy.url}/hidden-topic`, NTFY_TOKEN: ntfy.token, ...settings };
  return Object.assign(await followedLab({ settings: own, ...options }), { ntfy });
}
