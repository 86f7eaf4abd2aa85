import { expect } from 'vitest';
import { changes } from '../../src/changes/index.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { registry } from '../../src/registry.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { startLab } from '../support/lab.ts';

export const CHANGE = 'cursor source kind importance name summary before after durationSeconds at';

export const snapshot = async (lab, sources) =>
  (
    await lab.data(
      'mutation ($sources: [String!]) { snapshotsTrigger(sources: $sources) { source changes problem { code } } }',
      { sources },
    )
  ).snapshotsTrigger;

/** The whole journal, oldest first. */
export const journal = async (lab) =>
  (await lab.data(`{ changes(first: 1000) { nodes { ${CHANGE} } } }`)).changes.nodes.reverse();

export const summaries = async (lab) => (await journal(lab)).map(({ summary }) => summary);

/** Resolves once both sockets are being followed, and the server has read all that was pushed on them. */
export async function settled(lab) {
  const read = () => lab.graphql('{ changeSummary(hours: 0.0000001) { gaps { source to } } }');
  const sources = [lab.environment.HA_URL && 'ha', lab.environment.UPTIME_KUMA_URL && 'uptime'];
  lab.clock.advance?.(100);
  await expect
    .poll(async () => (await read()).data.changeSummary.gaps.filter(({ source }) => sources.includes(source)))
    .toEqual([]);
}

/**
 * A serving lab whose house and services are being followed. The test clock jumps, so the jobs' grace is long.
 * `after` moves the clock, changes something, and waits for that to be in the journal.
 */
export async function followedLab({ settings = {}, ...options } = {}) {
  const lab = await startLab({
    serving: true,
    only: ['ha', 'uptime'],
    settings: { SNAPSHOT_STALE_GRACE_MULTIPLIER: '100000', ...settings },
    ...options,
  });
  await settled(lab);
  const end = async () => (await lab.data('{ changeCursor }')).changeCursor;
  lab.after = async (minutes, change) => {
    const before = await end();
    lab.clock.advance(minutes * MINUTE);
    change();
    await expect.poll(end).not.toBe(before);
  };
  return lab;
}

export const pastChange = (number, at, more = {}) => ({
  source: 'ha',
  key: `binary_sensor.door_${number % 100}`,
  name: `Door ${number % 100}`,
  subject: { type: 'HomeEntity', id: `binary_sensor.door_${number % 100}` },
  kind: 'DOOR',
  importance: 'NOTABLE',
  summary: `Door ${number % 100} opened`,
  before: 'closed',
  after: 'open',
  at,
  ...more,
});

/** A source whose snapshots and pushes the test writes. Every difference is a change. */
export function scriptedSource(observer = {}) {
  const script = { states: [], push: undefined };
  script.source = {
    ...{ name: 'scripted', label: 'Scripted', about: '', heading: '', setup: '', examples: [], private: true },
    connection: {
      probe: async () => ({}),
      observer: {
        heading: 'Script',
        everyMinutes: 5,
        snapshot: async () => script.states,
        follow(push) {
          script.push = push;
          return () => {};
        },
        compare: (before, { name, state }) => ({
          change: {
            kind: 'OTHER',
            importance: 'ROUTINE',
            summary: `${name} ${state}`,
            before: before?.state ?? null,
            after: state,
          },
        }),
        ...observer,
      },
    },
  };
  return script;
}

export const seen = (name, state, at) => ({ key: name, name, subject: null, state, at });

/** Options for `startLab` that add sources, and hand over the changes service as `tap.changes`. */
export function tapped(...sources) {
  const tap = {};
  const start = ({ use }) => {
    tap.changes = use(changes);
    for (const source of sources) use(sourceSet).add(source);
  };
  return Object.assign(tap, { options: { modules: [...registry, { name: 'tap', start }] } });
}
