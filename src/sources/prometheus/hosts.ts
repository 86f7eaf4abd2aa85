import { isIP } from 'node:net';
import { hostsIn } from '../../things/addresses.ts';
import type { Labels, Sample } from './client.ts';
import type { Host, Part, Scraped, Target } from './model.ts';

/** One target's series. While it is down, these are its last ones, and serve only to name things. */
export interface Exporter extends Scraped {
  state: 'UP' | 'DOWN' | 'UNKNOWN';
  samples: Sample[];
}

/** Looks up a part as it was at the last poll. */
export type Earlier = (id: string) => Part | undefined;

/** Without the user, password and query that a probed address may have. */
export const plainAddress = (instance: string) => instance.replace(/[^/]*@|[?#].*/g, '');
export const keyOf = ({ job = '', instance = '' }: Labels | Scraped) => `${job}/${plainAddress(instance)}`;
export const named = (samples: Sample[], name: string) => samples.filter(({ labels }) => labels.__name__ === name);

/**
 * Hysteresis: a passed limit holds until the figure is clearly back, so that one near it is not reported repeatedly.
 */
export const isPast = (figure: number | null, limit: number, slack: number, was: boolean) =>
  figure !== null && figure >= limit - (was ? slack : 0);

/** A host that has never answered is known by its job or its port. */
export const isHost = ({ job, instance, samples }: Exporter) =>
  samples.length > 0 || /^nodes?$|node[-_]?exporter/i.test(job) || instance.endsWith(':9100');

/** An exporter in a container goes by the container's id or service, which is no name for the machine. */
const isTelling = (name: string) => !/^[\da-f]{12}$|exporter/i.test(name) && !isIP(name.replace(/^\[|\]$/g, ''));

export function hostOf(exporter: Exporter, earlier: Earlier): Host {
  const { job, instance, samples } = exporter;
  const id = keyOf(exporter);
  const nodeName = named(samples, 'node_uname_info')[0]?.labels.nodename;
  const addresses = [...new Set([instance, nodeName].flatMap(hostsIn))];
  const current = exporter.state === 'UP' ? samples : [];
  const figure = (name: string) =>
    current.find(({ labels }) => (labels.figure ?? labels.__name__) === name)?.value ?? null;
  const [memory, temperature, booted] = [figure('memory'), figure('temperature'), figure('node_boot_time_seconds')];
  const was = earlier(id)?.state;
  const strain = isPast(temperature, 90, 5, was === 'OVERHEATING')
    ? 'OVERHEATING'
    : isPast(memory, 95, 3, was === 'SHORT_OF_MEMORY') && 'SHORT_OF_MEMORY';
  return {
    ...{ type: 'Host', id, job, instance, addresses, memory, temperature },
    name: addresses.find(isTelling)?.replace(/\..*/, '') ?? addresses[0] ?? plainAddress(instance),
    state: strain || exporter.state,
    since: null,
    bootedAt: booted && Math.round(booted) * 1000,
    cpu: figure('cpu'),
    memoryBytes: figure('node_memory_MemTotal_bytes'),
    load: figure('load'),
  };
}

export const targetOf = ({ job, instance, state }: Exporter): Target => ({
  ...{ type: 'ScrapeTarget', id: `target:${keyOf({ job, instance })}`, job, instance, since: null },
  name: `${job} at ${plainAddress(instance)}`,
  address: plainAddress(instance),
  state: state === 'UP' ? 'UP' : 'DOWN',
});

/** Two jobs that scrape one exporter show one host, and two hosts of one name are told apart by their addresses. */
export function distinct(hosts: Host[]): Host[] {
  const isSame = (one: Host, other: Host) =>
    one.name === other.name && (one.instance === other.instance || one.state === 'UNKNOWN');
  const order = hosts.toSorted((one, other) => Number(one.state === 'UNKNOWN') - Number(other.state === 'UNKNOWN'));
  const kept = order.filter((host, at) => !order.slice(0, at).some((other) => isSame(host, other)));
  return kept.map((host) =>
    kept.some((other) => other !== host && other.name === host.name)
      ? { ...host, name: `${host.name} (${plainAddress(host.instance)})` }
      : host,
  );
}
