// Random homelabs and their outages, as backends would report them. It knows nothing of how incidents are found.
const [SECOND, MINUTE, DAY] = [1000, 60_000, 86_400_000];

/** What really exists, and what it really needs. `isKnown` says that a backend or the owner tells of the need. */
interface Part {
  name: string;
  needs: Array<{ part: Part; isKnown: boolean }>;
  host?: Part;
  isMains?: boolean;
}

/** One source's view of a part. */
export interface Sensor {
  source: string;
  id: string;
  name: string;
  addresses?: string[];
  hosts?: string[];
  dependsOn?: string[];
  part: Part;
  everyMs: number;
  retries: number;
  /** It cannot report while this is down, as a container's engine cannot. */
  seenThrough?: Part;
}

export interface Spell {
  sensor: Sensor;
  from: number;
  to: number;
  role: 'cause' | 'effect' | 'unrelated';
}

export interface Outage {
  at: number;
  cause: Part;
  /** The cause, and all that it took down. */
  fallen: Set<Part>;
  spells: Spell[];
  /** The cause was seen, and so was something that is known to need it. */
  isLinkKnown: boolean;
  isCauseSeenFirst: boolean;
}

export interface Homelab {
  sensors: Sensor[];
  /** What the owner says: the first depends on the second. */
  said: Array<[Sensor, Sensor]>;
  outages: Outage[];
}

function dice(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (least: number, most: number) => least + Math.floor(next() * (most - least + 1));
  return {
    between,
    chance: (share: number) => next() < share,
    pick: <Item>(items: Item[]) => items[between(0, items.length - 1)] as Item,
  };
}
type Dice = ReturnType<typeof dice>;

function build({ between, chance, pick }: Dice) {
  const [parts, sensors, said] = [[] as Part[], [] as Sensor[], [] as Homelab['said']];
  const add = (name: string, more: Partial<Part> = {}) => parts[parts.push({ name, needs: [], ...more }) - 1] as Part;
  const sense = (part: Part, source: string, more: Partial<Sensor>) => {
    const pace =
      source === 'monitors'
        ? { everyMs: pick([20, 60, 60, 60, 120, 300]) * SECOND, retries: pick([0, 0, 1, 2]) }
        : { everyMs: source === 'metrics' ? MINUTE : SECOND, retries: 0 };
    return sensors[sensors.push({ source, id: `${sensors.length}`, name: part.name, part, ...pace, ...more }) - 1];
  };
  const seen = (part: Part) => sensors.filter((sensor) => sensor.part === part);
  const needs = (part: Part, other: Part, isTold: boolean) => {
    const isKnown = isTold && seen(part).length > 0 && seen(other).length > 0;
    if (isKnown) said.push([pick(seen(part)), pick(seen(other))]);
    part.needs.push({ part: other, isKnown });
  };

  const mains = add('mains', { isMains: true });
  const hasUps = chance(0.5);
  if (hasUps) sense(mains, 'house', { name: 'UPS status', everyMs: MINUTE });
  const router = add('router', { needs: [{ part: mains, isKnown: hasUps }] });
  if (chance(0.8)) sense(router, 'monitors', { addresses: ['10.0.0.1'] });
  const [tellsOfRouter, tellsOfHub, usesNames] = [chance(0.4), chance(0.4), chance(0.5)];
  const addressOf = new Map<Part, string>();
  const hosts = ['storage', ...Array.from({ length: between(1, 4) }, (_, at) => `node${at}`)].map((name, at) => {
    const host = add(name, { needs: [{ part: mains, isKnown: hasUps }] });
    const address = usesNames ? `${name}.lan` : `10.0.0.${10 + at}`;
    addressOf.set(host, address);
    if (chance(0.6)) sense(host, 'metrics', { addresses: [name, address] });
    if (chance(0.6)) sense(host, 'monitors', { name: `${name} ping`, addresses: [address] });
    needs(host, router, tellsOfRouter);
    return host;
  });
  const withEngine = hosts.filter(() => chance(0.7));
  const service = (name: string, host: Part, proxy?: Part) => {
    const part = add(name, { host });
    const address = addressOf.get(host) as string;
    const container = withEngine.includes(host)
      ? sense(part, 'containers', { addresses: [name], hosts: [address], dependsOn: [], seenThrough: host })
      : undefined;
    const target = proxy ? `${name}.example.org` : container && chance(0.2) ? name : address;
    // Owners do not always call a monitor what its container is called.
    const label = chance(0.75) ? name.toUpperCase() : `site ${parts.length}`;
    const monitor = chance(0.85) && sense(part, 'monitors', { name: label, hosts: [target] });
    const isPlaced = monitor ? target !== `${name}.example.org` || (container && label === name.toUpperCase()) : false;
    part.needs.push({ part: host, isKnown: Boolean(isPlaced) && seen(host).length > 0 });
    if (proxy) needs(part, proxy, chance(0.2));
    return { part, container };
  };
  const proxy = service('proxy', pick(hosts)).part;
  for (let at = between(5, 24); at > 0; at--) {
    const host = pick(hosts);
    const app = service(`app${at}`, host, chance(0.25) ? proxy : undefined);
    if (host !== hosts[0] && chance(0.3)) needs(app.part, hosts[0] as Part, chance(0.6));
    if (!chance(0.25)) continue;
    const database = service(`db${at}`, host);
    const isDeclared = Boolean(app.container) && chance(0.8);
    if (isDeclared) app.container?.dependsOn?.push(database.container?.id as string);
    app.part.needs.push({ part: database.part, isKnown: isDeclared });
  }
  const hub = service('hub', pick(hosts)).part;
  for (let at = between(0, 6); at > 0; at--) {
    const device = add(`device${at}`);
    sense(device, 'house', { everyMs: 2 * MINUTE });
    needs(device, hub, tellsOfHub);
  }
  return { parts, sensors, said };
}

export const reaches = (part: Part, other: Part, onlyKnown = false): boolean =>
  part.needs.some(
    (need) => (need.isKnown || !onlyKnown) && (need.part === other || reaches(need.part, other, onlyKnown)),
  );

function outageIn(home: ReturnType<typeof build>, random: Dice, at: number, hidesCause: boolean, flaky: Sensor[]) {
  const { between, chance, pick } = random;
  const { parts, sensors } = home;
  const cause = pick(parts.filter((part) => parts.some((other) => reaches(other, part))));
  const end = at + between(3, 90) * MINUTE;
  const times = new Map([[cause, { from: at, to: end }]]);
  // Twice over, since a part may come before one that it needs.
  for (const part of [...parts, ...parts]) {
    const lost = part.needs.flatMap((need) => times.get(need.part) ?? [])[0];
    if (!lost || times.has(part) || (!times.has(part.host ?? part) && chance(0.3))) continue;
    const onBattery = cause.isMains && lost.from === at && chance(0.5) ? between(2, 25) * MINUTE : 0;
    const from = lost.from + onBattery + between(0, 45) * SECOND;
    // Some stay down until somebody restarts them.
    const to = lost.to + (chance(0.1) ? between(10, 120) * MINUTE : between(0, 120) * SECOND);
    if (from < lost.to) times.set(part, { from, to });
  }
  const observed = (sensor: Sensor, real: { from: number; to: number }, role: Spell['role']): Spell[] => {
    const { everyMs, retries } = sensor;
    const from = real.from + between(0, everyMs) + retries * Math.min(everyMs, MINUTE);
    return from < real.to ? [{ sensor, role, from, to: real.to + between(0, everyMs) }] : [];
  };
  const spells = sensors.flatMap((sensor) => {
    const real = times.get(sensor.part);
    const isBlind = sensor.seenThrough && times.has(sensor.seenThrough);
    return real && !isBlind ? observed(sensor, real, sensor.part === cause ? 'cause' : 'effect') : [];
  });
  const first = spells.toSorted((one, other) => one.from - other.from)[0];
  const effects = spells.filter(({ role }) => role === 'effect');
  const isCauseSeenFirst = first?.role === 'cause';
  if (effects.length === 0 || isCauseSeenFirst === hidesCause) return undefined;

  const isSpared = (sensor: Sensor) => !times.has(sensor.part) && !spells.some((spell) => spell.sensor === sensor);
  for (const sensor of flaky.filter((each) => isSpared(each) && chance(0.7)))
    for (let from = at - between(30, 120) * MINUTE; from < end; from += between(4, 25) * MINUTE)
      spells.push({ sensor, role: 'unrelated', from, to: from + between(20, 150) * SECOND });
  const leaves = parts.filter((part) => !times.has(part) && !parts.some((other) => reaches(other, part)));
  for (let count = leaves.length > 0 ? between(0, 2) : 0; count > 0; count--) {
    const [part, from] = [pick(leaves), at + between(-300, 300) * SECOND];
    const real = { from, to: from + between(3, 90) * MINUTE };
    for (const sensor of sensors.filter((each) => each.part === part && isSpared(each)))
      spells.push(...observed(sensor, real, 'unrelated'));
  }
  const isLinkKnown =
    spells.some(({ role }) => role === 'cause') && effects.some(({ sensor }) => reaches(sensor.part, cause, true));
  return { at, cause, fallen: new Set(times.keys()), spells, isLinkKnown, isCauseSeenFirst };
}

/** One homelab, with an outage every three days. In every other one, the cause is not the first to be seen. */
export function simulate(seed: number, count: number): Homelab {
  const random = dice(seed);
  const home = build(random);
  const monitors = home.sensors.filter(({ source }) => source === 'monitors');
  const flaky = Array.from({ length: random.between(0, 3) }, () => random.pick(monitors));
  const outages: Outage[] = [];
  while (outages.length < count) {
    const at = Date.UTC(2026, 0, 1) + 3 * DAY * outages.length;
    const outage = outageIn(home, random, at, outages.length % 2 === 1, [...new Set(flaky)]);
    if (outage) outages.push(outage);
  }
  return { sensors: home.sensors, said: home.said, outages };
}
