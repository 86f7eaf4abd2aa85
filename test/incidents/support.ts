import { expect } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { SECOND } from '../../src/platform/clock.ts';
import { testClock } from '../support/lab.ts';
import { notifyingLab } from '../watches/support.ts';

const up = (name, more = {}) => ({ name, status: 'up', forMinutes: 600, ...more });

/** Plex and Photos are checked at the NAS's address. Nothing shows what the others need. */
const usual = () => [
  up('NAS', { ping: '192.0.2.10' }),
  up('Plex', { url: 'http://192.0.2.10:32400' }),
  up('Photos', { url: 'http://192.0.2.10:2283' }),
  up('Jellyfin', { url: 'http://192.0.2.20:8096' }),
  up('Wiki', { url: 'http://192.0.2.20:3000' }),
  up('Mail', { url: 'https://mail.example.org' }),
];

export const incidentsOf = async (client) =>
  (
    await client.data(`{ incidents { nodes {
      id summary startedAt endedAt evidence atTheSameTime likelyCause { name } members { name endedAt subject { __typename } }
    } } }`)
  ).incidents.nodes;

export const summariesOf = async (client) => (await incidentsOf(client)).map(({ summary }) => summary);

export const saveNote = async (client, text) =>
  (
    await client.data('mutation ($text: String!) { memorySave(memories: [{ text: $text }]) { memories { id } } }', {
      text,
    })
  ).memorySave.memories[0].id;

/** `fail` and `mend` turn monitors ten seconds apart, and wait until the incidents show it. */
export async function outageLab({ backends, monitors = usual(), ...options } = {}) {
  const clock = testClock();
  const uptime = new KumaStandIn(clock, monitors);
  const lab = await notifyingLab({ clock, only: ['uptime'], backends: { uptime, ...backends?.(clock) }, ...options });
  const isOpen = async (name) =>
    (await incidentsOf(lab)).some(({ members }) => members.some((each) => each.name === name && !each.endedAt));
  const turn = async (names, status) => {
    for (const name of names) {
      clock.advance(10 * SECOND);
      uptime.report(name, status, status === 'down' ? 'timeout' : undefined);
      await expect.poll(() => isOpen(name)).toBe(status === 'down');
    }
  };
  return Object.assign(lab, { fail: (...names) => turn(names, 'down'), mend: (...names) => turn(names, 'up') });
}
