import { duration, listOf, moment, plural, speakable } from '../../platform/text/phrasing.ts';
import { type Hit, nothingFound, type Telling } from '../contract.ts';
import type { Monitor, MonitorStatus } from './model.ts';
import type { Figure } from './question.ts';
import { figureOf, STATUS_WORDS } from './verdicts.ts';

export interface ServiceReport {
  /** Every service, and those that were asked about by name. */
  services: Monitor[];
  named: Monitor[];
  missing: string[];
  /** Whether the question is also about services in general. */
  general: boolean;
  /** Some monitors could not be listed. */
  partial: boolean;
  status?: MonitorStatus;
  figure?: Figure;
  /** What comes first: "Yes.", or that only the present is known. */
  opening?: string;
  /** It asks how many. */
  counting?: boolean;
  /** It asks which are up. */
  listsUp?: boolean;
  /** The names of those that the question leaves out. They are not among `services`. */
  excepted: string[];
}

const MOST_LINES = 25;
const WORST_FIRST = Object.keys(STATUS_WORDS);
const namesOf = (monitors: Monitor[], most = MOST_LINES) =>
  listOf(
    monitors.map(({ name }) => name),
    most,
  );
const having = (monitors: Monitor[], wanted: MonitorStatus) => monitors.filter(({ status }) => status === wanted);
const worstFirst = (monitors: Monitor[]) =>
  monitors.toSorted((one, other) => WORST_FIRST.indexOf(one.status) - WORST_FIRST.indexOf(other.status));

function describe({ name, status, since, reason }: Monitor, now: number, zone: string): string {
  if (status === 'PAUSED') return `${name} is paused, so it is not being checked.`;
  if (status === 'NO_DATA') return `${name} has no recent check, so its state is unknown.`;
  if (status === 'PENDING')
    return `${name} is pending: a check failed${reason ? ` (${reason})` : ''} and is being retried.`;
  const time = since === null ? '' : `, since ${moment(since, now, zone)} (${duration(now - since)})`;
  return `${name} is ${STATUS_WORDS[status]}${time}${reason ? `: ${reason.replace(/\.$/, '')}` : ''}.`;
}

export const hitOf = (monitor: Monitor, now: number, zone: string): Hit => ({
  title: monitor.name,
  snippet: describe(monitor, now, zone),
  url: monitor.url,
  subject: { type: 'Monitor', id: monitor.id },
  troubled: monitor.status === 'DOWN' || monitor.status === 'PENDING' || monitor.status === 'NO_DATA',
});

function describeFigure(monitor: Monitor, figure: Figure): string {
  const [value] = figureOf(monitor, figure);
  const { name } = monitor;
  if (value === null) return `${name} has no ${figure === 'response' ? 'response time' : figure} on record.`;
  if (figure === 'response') return `${name} answered in ${Math.round(value)} ms.`;
  if (figure === 'uptime') return `${name} was up for ${Number(value.toFixed(2))}% of the last 24 hours.`;
  return `The certificate of ${name} ${value < 0 ? 'has expired' : `expires in ${plural(value, 'day')}`}.`;
}

function byFigure(monitors: Monitor[], figure: Figure): Monitor[] {
  const size = (monitor: Monitor) => (figureOf(monitor, figure)[0] ?? 0) * (figure === 'response' ? -1 : 1);
  return monitors.filter((each) => figureOf(each, figure)[0] !== null).sort((one, other) => size(one) - size(other));
}

/** The wording that Mnemolis's users match on. */
function tally(services: Monitor[], partial: boolean): string {
  const part = (status: MonitorStatus, label: string, counted = true) => {
    const some = having(services, status);
    const names = some.map(({ name }) => name).join(', ');
    return some.length === 0 ? [] : [`${label}${counted ? ` (${some.length})` : ''}: ${names}.`];
  };
  return [
    ...part('DOWN', 'DOWN'),
    ...part('PENDING', 'PENDING'),
    ...part('MAINTENANCE', 'In maintenance', false),
    ...part('NO_DATA', 'No heartbeat data yet'),
    total(services, partial),
    ...part('PAUSED', 'Paused, and not counted', false),
  ].join(' ');
}

function total(services: Monitor[], partial: boolean): string {
  const [up, checked] = [having(services, 'UP').length, services.length - having(services, 'PAUSED').length];
  if (checked === 0) return 'No service is being checked.';
  if (partial) return `${plural(up, 'service is', 'services are')} up, but not all could be listed.`;
  if (up < checked) return `${up} of ${checked} services ${up === 1 ? 'is' : 'are'} up.`;
  return up === 1 ? 'The one monitored service is up.' : `All ${up} monitored services are up.`;
}

function countOf(services: Monitor[], status: MonitorStatus | undefined, partial: boolean): string {
  if (!status || status === 'UP' || partial) return total(services, partial);
  return `${plural(having(services, status).length, 'service is', 'services are')} ${STATUS_WORDS[status]}.`;
}

const statusSentence = (monitors: Monitor[], status: MonitorStatus) =>
  monitors.length === 0
    ? `No service is ${STATUS_WORDS[status]}.`
    : `${namesOf(monitors, 5)} ${monitors.length === 1 ? 'is' : 'are'} ${STATUS_WORDS[status]}.`;

export function tellServices(report: ServiceReport, now: number, zone: string): Telling {
  const { services, named, missing, general, partial, status, figure, counting, listsUp, excepted } = report;
  if (services.length + excepted.length === 0) return nothingFound('No monitors found in Uptime Kuma.');
  const unmonitored = missing.map((name) => `"${name}" is not monitored, so its state is unknown.`);
  if (named.length === 0 && !general) {
    const speech = speakable(unmonitored.join(' '));
    return { ...nothingFound(`${unmonitored.join(' ')}\nMonitored: ${namesOf(services)}.`), speech };
  }
  const line = (monitor: Monitor) => describe(monitor, now, zone);
  const troubled = worstFirst(services.filter((each) => each.status !== 'UP' && each.status !== 'PAUSED'));
  const asked = status && status !== 'UP' && status !== 'DOWN' ? having(services, status) : troubled;
  const ranked = figure && figure !== 'uptime' && general ? byFigure(services, figure) : undefined;
  const shown = ranked ?? [...new Set([...worstFirst(named), ...(general ? asked : [])])];
  const lines = shown
    .slice(0, MOST_LINES)
    .map((monitor) =>
      figure && (ranked || !general)
        ? `${describeFigure(monitor, figure)}${ranked ? '' : ` ${line(monitor)}`}`
        : line(monitor),
    );
  const inShort = WORST_FIRST.flatMap((each) => {
    const some = having(shown, each as MonitorStatus);
    return some.length > 0 ? statusSentence(some, each as MonitorStatus) : [];
  });
  const isOneLine = lines.length === 1 || ranked !== undefined;
  const nothing = ranked
    ? `No ${figure} figures are on record.`
    : asked === troubled || !status
      ? total(services, partial)
      : statusSentence([], status);
  const gist = lines.length === 0 ? [nothing] : isOneLine ? lines.slice(0, 1) : inShort;
  const opening = [
    report.opening ?? [],
    unmonitored,
    counting && lines.length > 0 ? countOf(services, status, partial) : [],
    listsUp ? statusSentence(having(services, 'UP'), 'UP') : [],
  ].flat();
  const counts = general && !ranked ? tally(services, partial) : '';
  const aside = excepted.length > 0 ? [`That leaves out ${listOf(excepted)}.`] : [];
  const first = [...opening, ...gist, ...aside].join(' ');
  const body = [...(isOneLine ? lines.slice(1) : lines.map((each) => `- ${each}`)), counts];
  const text =
    lines.length === 0 && counts.startsWith(nothing)
      ? [...opening, counts, ...aside].join(' ')
      : [first, ...body].join('\n');
  const spoken = [...opening, ...[...gist, ...aside].slice(0, 2)].join(' ').replace(/^(Yes|No|Can't tell)\. /, '$1: ');
  return {
    text: text.trimEnd(),
    speech: speakable(spoken),
    results: shown.slice(0, MOST_LINES).map((monitor) => hitOf(monitor, now, zone)),
  };
}
