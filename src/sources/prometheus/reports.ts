import { type Clause, statesOf } from '../../language/reading.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { asksIfWell } from '../../things/concerns.ts';
import type { Finding } from '../../things/finding.ts';
import type { Inventory } from '../../things/inventory.ts';
import type { Doubt, Thing } from '../../things/thing.ts';
import { type Disk, ofType, type Part } from './model.ts';
import { fullIn, memoryInGib, memoryInWords, stateInWords, tenths } from './wording.ts';

const MOST_TOLD = 3;

/** Doubts a reassuring answer about disks if some hosts' disks are unknown. */
export function doubtsAbout(
  things: Thing[],
  clause: Clause,
  { index }: Inventory,
  partOf: (thing: Thing) => Part,
): Doubt | undefined {
  if (!things.every(({ type }) => type === 'Disk' || type === 'DiskArray')) return undefined;
  const isOfAll = clause.subjects.every(({ words }) => words.every((word) => index.kindWords.has(word)));
  const withDisks = new Set(index.things.flatMap(({ dependsOn = [] }) => dependsOn));
  const unlisted = isOfAll ? index.things.filter(({ type, id }) => type === 'Host' && !withDisks.has(id)) : [];
  const note = `Prometheus lists no disks of ${listOf(
    unlisted.map(({ name }) => name),
    MOST_TOLD,
  )}.`;
  // A host that answers and lists none may have none of its own.
  const harmless = unlisted.every((host) => !['DOWN', 'UNKNOWN'].includes(partOf(host).state));
  if (unlisted.length > 0) return { things: [], note, harmless };
  const nearly = statesOf(clause).includes('full') ? things.filter((each) => partOf(each).state === 'NEARLY_FULL') : [];
  if (nearly.length > 0) return { things: nearly, harmless: true };
  return asksIfWell(clause) && things.some(({ type }) => type === 'Disk')
    ? { things: [], note: "That covers space and arrays, and not the drives' own SMART health.", harmless: true }
    : undefined;
}

function forecastOf(disk: Disk): string {
  const { name, trend, daysUntilFull, state } = disk;
  const now = `${name} is ${stateInWords(disk)}`;
  if (daysUntilFull !== null || state === 'UNKNOWN' || disk.free === 0) return `${now}.`;
  if (trend === 'filling') return `${now}, and at this rate has more than three months to go.`;
  if (trend === 'steady') return `${now}, and has not been filling up.`;
  return `${now}. ${trend ? 'Its use is too uneven' : 'Prometheus has too little of its past'} to say when it will be full.`;
}

/** "When will the disk be full": a date only where the fit is good, and otherwise the reason that there is none. */
export function fullDateReport(finding: Finding, partOf: (thing: Thing) => Part): Promise<Finding> | undefined {
  const { clause, items, form } = finding;
  const parts = items.map(({ thing }) => partOf(thing));
  const disks = ofType(parts, 'Disk').sort((one, other) => (one.daysUntilFull ?? 1e9) - (other.daysUntilFull ?? 1e9));
  if (clause.measure !== 'remaining' || clause.tests.length > 0 || disks.length === 0) return undefined;
  const dated = disks.filter(({ daysUntilFull }) => daysUntilFull !== null);
  const told = disks.length > MOST_TOLD ? dated.slice(0, MOST_TOLD) : disks;
  const rest = disks.length - dated.length;
  return Promise.resolve({
    ...{ type: 'report', clause, form, items, named: finding.named },
    sentences: [
      ...told.map(forecastOf),
      ...(disks.length > MOST_TOLD && rest > 0
        ? [`${rest} of the ${disks.length} disks give no steady trend to go by.`]
        : []),
    ],
    hits: disks.map(({ type, id, name, daysUntilFull }) => ({
      ...{ title: name, url: null, subject: { type, id } },
      snippet: daysUntilFull === null ? 'no date' : fullIn(daysUntilFull),
    })),
    understood: `when ${listOf(
      disks.map(({ name }) => name),
      MOST_TOLD,
    )} will be full`,
  });
}

/** "How much memory has the NAS got" may mean in all, in use or free, so all three are told. */
export function memoryReport(finding: Finding, partOf: (thing: Thing) => Part): Promise<Finding> | undefined {
  const { clause, items, form, type, named } = finding;
  const [host, another] = ofType(
    items.map(({ thing }) => partOf(thing)),
    'Host',
  );
  const gib = host && memoryInGib(host);
  if (type !== 'facts' || clause.measure !== 'memory' || another || !host?.memory || !gib) return undefined;
  const snippet = memoryInWords(`${tenths(host.memory)}%`, gib);
  return Promise.resolve({
    ...{ type: 'report', clause, form, items, named, understood: `the memory of ${host.name}` },
    sentences: [`${host.name} is ${snippet}.`],
    hits: [{ title: host.name, snippet, url: null, subject: { type: host.type, id: host.id } }],
  });
}
