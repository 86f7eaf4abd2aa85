import type { Clause } from '../../language/reading.ts';
import type { Quantity } from '../../language/units.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { asksIfFine } from '../../things/concerns.ts';
import type { Status } from '../../things/status.ts';
import { isFaulty, isTroubled, type Part } from './model.ts';
import { BRIEFLY, faultOf, inBytes, inWords, tenths } from './wording.ts';

export function factsOf(type: Part['type'], state: Part['state']): Status['facts'] {
  const is = (...states: Array<Part['state']>) => (state === 'UNKNOWN' ? null : states.includes(state));
  const up = is('UP', 'OVERHEATING', 'SHORT_OF_MEMORY');
  const healthy = is('HEALTHY');
  return {
    Host: { up, 'out of memory': is('SHORT_OF_MEMORY'), overheating: is('OVERHEATING') },
    Disk: {
      fine: is('FINE'),
      working: is('FINE', 'FILLING', 'NEARLY_FULL'),
      full: is('FULL'),
      low: is('FULL', 'NEARLY_FULL'),
      'running out': is('FULL', 'NEARLY_FULL', 'FILLING'),
    },
    DiskArray: {
      ...{ fine: healthy, working: healthy, degraded: is('DEGRADED', 'FAILED') },
      reachable: is('HEALTHY', 'DEGRADED'),
    },
    ScrapeTarget: { up },
    AlertRule: { firing: is('FIRING'), pending: is('PENDING'), fine: is('QUIET', 'PENDING') },
  }[type];
}

const figure = (value: number | null, unit: string | null): Quantity | null =>
  value === null ? null : { value: unit ? tenths(value) : value, unit };

export function figuresOf(part: Part): Pick<Status, 'measures' | 'main'> {
  if (part.type === 'Host') {
    const { cpu, memory, load, temperature, state } = part;
    const measures = { cpu: figure(cpu, '%'), memory: figure(memory, '%'), load: figure(load, null) };
    // A virtual machine has no thermometer, which is not the same as a silent one.
    const hasNone = temperature === null && state !== 'DOWN' && state !== 'UNKNOWN';
    return { measures: hasNone ? measures : { ...measures, temperature: figure(temperature, '°C') } };
  }
  if (part.type !== 'Disk') return { measures: {} };
  const [free, size] = [part.free, part.size].map((each) => (each === null ? null : inBytes(each)));
  return { measures: { space: figure(part.space, '%'), free, size }, main: 'space' };
}

/** `own` are a host's disks and arrays, whose troubles are reported with it. */
export function statusOf(part: Part, own: Part[], zone: string): Status {
  const faults = own.filter(isTroubled).map(faultOf);
  const caveat = faults.length > 0 ? `, but ${listOf(faults, 3)}` : '';
  const { measures, main } = figuresOf(part);
  const isDisk = part.type === 'Disk';
  const isBooted = part.type === 'Host' && part.state === 'UP';
  const since = isBooted ? part.bootedAt : part.since;
  return {
    words: (now) => inWords(part, now, zone) + caveat,
    brief: BRIEFLY[part.state],
    caveat,
    known: part.state !== 'UNKNOWN',
    facts: {
      ...factsOf(part.type, part.state),
      ...(!('temperature' in measures) && { overheating: undefined }),
      ...(isDisk && { filling: part.trend === null || part.trend === 'uneven' ? null : part.daysUntilFull !== null }),
    },
    measures: {
      ...measures,
      ...(isDisk && { remaining: figure(part.daysUntilFull, 'd') }),
    },
    main,
    since: since ?? undefined,
    sinceIsExact: isBooted || part.type === 'AlertRule',
    troubled: isTroubled(part),
    url: null,
  };
}

/** A host that answers is not "ok" while it overheats or a disk fills, nor "healthy" while its pool is degraded. */
export function asWhole(status: Status, part: Part, own: Part[], clause: Clause): Status {
  const spoils = asksIfFine(clause) ? isTroubled : isFaulty;
  if (part.type !== 'Host' || !status.facts.up || ![part, ...own].some(spoils)) return status;
  const facts = { ...status.facts, up: false };
  return { ...status, facts, brief: status.brief + status.caveat, caveat: '', troubled: true };
}
