import type { Clause } from '../language/reading.ts';
import type { Problem } from '../platform/problem.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Checkup, Telling, Verdict } from '../sources/contract.ts';
import type { Item, Thing } from '../things/thing.ts';
import { troubleOf } from '../things/trouble.ts';
import { not } from '../things/verdicts.ts';
import { VERDICT_WORDS, worded } from '../things/wording/telling.ts';
import type { Linked, View } from './links.ts';

const MOST_TOLD = 4;

interface Circle {
  /** The same service or machine as each source sees it, monitors first. */
  selves: Thing[];
  host?: Thing;
  /** What runs on it, if it is a machine. */
  guests: Thing[];
}

function circleOf(thing: Thing, { matching }: Linked): Circle {
  const { id, type } = thing;
  const machine =
    type === 'Host' ? thing : type === 'Monitor' && matching.ofMachines.has(id) && matching.hostOfMonitor.get(id);
  if (machine) {
    const all = matching.monitorsOn(machine.id).filter((monitor) => matching.ofMachines.has(monitor.id));
    return { selves: [...(type === 'Host' ? all : [thing]), machine], guests: matching.containersOn(machine.id) };
  }
  if (type === 'Container')
    return { selves: [...matching.monitorsOfContainer(id), thing], host: matching.hostOfContainer.get(id), guests: [] };
  const container = matching.containerOf.get(id);
  return { selves: container ? [thing, container] : [thing], host: matching.hostOfMonitor.get(id), guests: [] };
}

/** A monitor is the best evidence that something is up, but it lags a crash and misses internal faults. */
function isWell(selves: Item[], asks: Checkup['asks']): Verdict | undefined {
  const checks = selves.filter(({ thing, status }) => thing.type === 'Monitor' && status.known);
  const isBad = ({ status }: Item) =>
    status.troubled && status.facts.up === false && (asks !== 'up' || status.facts.running === false);
  if (selves.some(isBad) || checks.some(({ status }) => !status.facts.up)) return 'NO';
  return checks.length > 0 ? 'YES' : undefined;
}

/** Healthy things are described without dates. */
function aside({ thing: { type, name }, status }: Item, now: number): string {
  const words = status.facts.up && !status.troubled ? status.brief + (status.caveat ?? '') : status.words(now);
  return `Its ${type.toLowerCase()}, ${name}, is ${words}.`;
}

/** Combines a thing's monitor, container and host into one answer. Undefined if no other source adds anything. */
export function joined(checkup: Checkup, linked: Linked, now: number): (Telling & { problem?: Problem }) | undefined {
  const { views } = linked;
  const { subject, asks, claimsWell } = checkup;
  const asked = views.get(subject.type)?.inventory?.index.get(subject.id);
  if (!asked || !views.get(subject.type)?.isCurrent) return undefined;
  const tests = asks ? [{ state: asks, negated: false }] : [];
  const clause: Clause = { subjects: [], except: [], quantifier: 'unsaid', tense: 'present', tests };
  const circle = circleOf(asked, linked);
  const itemsOf = (things: Thing[], asWhole = false): Item[] =>
    things.flatMap((thing) => {
      const { inventory, isCurrent } = views.get(thing.type) ?? {};
      const seen = asWhole ? (inventory?.within?.(clause) ?? inventory) : inventory;
      return seen && isCurrent ? { thing, status: seen.statusOf(thing) } : [];
    });
  const [selves, hosts] = [itemsOf(circle.selves, true), itemsOf(circle.host ? [circle.host] : [])];
  const ailing = itemsOf(circle.guests).filter(({ status }) => status.troubled);
  // A source that was never reached might also know the thing.
  const bears = (type: string, { inventory }: View) =>
    !inventory?.index.things.length || [...circle.selves, circle.host].some((each) => each?.type === type);
  const problem = [...views].find(([type, view]) => view.problem && bears(type, view))?.[1].problem;
  if (selves.length + hosts.length + ailing.length < 2 && !problem) return undefined;

  const well = asks && isWell(selves, asks);
  const verdict = well && checkup.verdict ? (claimsWell ? well : not(well)) : checkup.verdict;
  // The thing that decided the verdict comes first.
  const lead = selves.find(({ thing, status }) => (asks ? well === 'NO' && status.troubled : thing === asked));
  const order = [...new Set([lead ?? [], selves].flat())];
  const sentences = [
    ...order
      .slice(0, MOST_TOLD)
      .map((item, at) => (at === 0 ? `${item.thing.name} is ${item.status.words(now)}.` : aside(item, now))),
    ...hosts.map((item) => aside(item, now)),
    ...(ailing.length > 0
      ? [
          `On it, ${listOf(
            ailing.map(({ thing, status }) => `${thing.name} is ${status.brief}`),
            3,
          )}.`,
        ]
      : []),
  ];
  const results = [...order, ...hosts, ...ailing].map(({ thing: { type, id, name }, status }) => ({
    ...{ title: name, snippet: status.words(now), url: status.url, subject: { type, id } },
    ...{ troubled: status.troubled, trouble: troubleOf(status) },
  }));
  return { ...worded(verdict && VERDICT_WORDS[verdict], sentences, []), results, problem };
}
