import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { NtfyStandIn } from '../../src/demo/servers/ntfy.ts';
import { StandIn } from '../../src/demo/stand-in.ts';
import { registry } from '../../src/registry.ts';
import { watches } from '../../src/watches/index.ts';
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

export const untilReason = (client, words) =>
  expect.poll(async () => (await client.data('{ watches { reason } }')).watches[0].reason).toContain(words);

/** Moves the clock, and makes the rounds that a server makes each minute. */
export async function pass(lab, ms) {
  lab.clock.advance(ms);
  lab.app.graph.services.use(watches).makeRounds();
  await delay(150);
}

/** A followed lab with an ntfy that wants a token, as `lab.ntfy`. */
export async function notifyingLab({ settings, ...options } = {}) {
  const ntfy = await new NtfyStandIn('tk_secret').start();
  onTestFinished(() => ntfy.close());
  const own = { NTFY_URL: `${ntfy.url}/hidden-topic`, NTFY_TOKEN: ntfy.token, ...settings };
  return Object.assign(await followedLab({ settings: own, ...options }), { ntfy });
}

/** A webhook that answers with its `status`, or with what `statusFor` says. */
export async function receiver(statusFor = () => undefined) {
  const [posts, accepted] = [[], []];
  const server = await new StandIn(({ body }) => {
    const post = JSON.parse(body);
    const status = statusFor(post) ?? server.status ?? 204;
    posts.push(post);
    if (status < 300) accepted.push(post);
    return { status };
  }).start();
  onTestFinished(() => server.close());
  return Object.assign(server, { posts, accepted });
}

/** Options for a lab whose databases take no write while `disk.fill(true)` stands, also after a restart. */
export function fillableDisk(names = ['watches', 'changes']) {
  let [isFull, storage] = [false, undefined];
  const fill = (full) => {
    isFull = full;
    for (const name of names) storage.open(name).$client.pragma(`query_only = ${Number(full)}`);
  };
  const start = (context) => {
    storage = context.storage;
    fill(isFull);
  };
  return { fill, options: { modules: [{ name: 'disk', start }, ...registry] } };
}

/** Gives the Home Assistant stand-in a recorder of what is `set` from now on. */
export function record(ha) {
  const rowOf = ({ state, last_changed }) => ({ s: state, lu: Date.parse(last_changed) / 1000 });
  const rows = new Map([...ha.states].map(([id, state]) => [id, [rowOf(state)]]));
  const set = ha.set.bind(ha);
  ha.set = (id, ...rest) => {
    set(id, ...rest);
    rows.get(id).push(rowOf(ha.states.get(id)));
  };
  ha.commands['history/history_during_period'] = ({ start_time, entity_ids }) => {
    const start = Date.parse(start_time) / 1000;
    const since = (all) => [
      ...all
        .filter(({ lu }) => lu <= start)
        .slice(-1)
        .map(({ s }) => ({ s, lu: start })),
      ...all.filter(({ lu }) => lu > start),
    ];
    return Object.fromEntries(entity_ids.map((id) => [id, since(rows.get(id))]));
  };
}
