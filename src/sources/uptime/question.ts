import { STOP_WORDS, words } from '../../platform/text/words.ts';
import {
  CHATTER,
  type Clause,
  readClauses,
  splitException,
  withNamesTied,
  withoutPreamble,
} from '../shared/clauses.ts';
import { respell } from '../shared/spelling.ts';
import { type Monitor, type MonitorStatus, servicesOf } from './model.ts';

/** Figures that can be asked for in the place of a status. */
export type Figure = 'certificate' | 'response' | 'uptime';

const meaning = <T extends string>(table: Record<T, string>) =>
  new Map(Object.entries<string>(table).flatMap(([key, all]) => all.split(/\s+/).map((word) => [word, key as T])));

const STATUS_WORDS = meaning<MonitorStatus>({
  UP: `up online running working reachable alive ok okay fine healthy available responding operational accessible good
    work works green normal fixed`,
  DOWN: `down offline broken failing failed unreachable dead unavailable outage outages crashed unhealthy unresponsive
    problem problems issue issues wrong trouble red incident incidents fails crashes stopped off`,
  PENDING: 'pending retrying',
  MAINTENANCE: 'maintenance',
  PAUSED: 'paused',
  NO_DATA: 'silent',
});

const FIGURE_WORDS = meaning<Figure>({
  certificate: 'certificate certificates cert certs ssl tls expire expires expiring expiry',
  response: 'response latency ping slow slowest fast',
  uptime: 'uptime availability',
});

const FILLER = new Set([
  ...STOP_WORDS,
  ...CHATTER,
  ...`service services server servers monitor monitors monitored monitoring system systems site sites website websites app
    apps application applications container containers host hosts machine machines homelab lab home network infrastructure
    stack self hosted selfhosted kuma health group tagged tag back since time times reason cause instance soon went
    under box boxes vm vms rundown page dashboard reach load log connect access even recovered restored`.split(/\s+/),
]);

const BEFORE_A_NAME = new Set('is are the my our of about with has did does'.split(' '));
/** Parts of names that pick out nothing by themselves: "the web server" is not "NAS (Web UI)". */
const COMMON_PARTS = new Set('web ui api admin http https local remote com org net www'.split(' '));
const LONGEST_NAME = 8;

export interface ServiceClause extends Clause {
  /** The services that it names, groups and tags opened up. Empty when it is about them all. */
  named: Monitor[];
  /** The services that it leaves out: "except Plex". */
  excepted?: Monitor[];
  /** A name that nothing here has. */
  missing?: string;
  /** Some words were passed over. */
  loose: boolean;
  status?: MonitorStatus;
  figure?: Figure;
  /** It says "services" or "everything", and so does not borrow the subject of the clause before. */
  general: boolean;
}

type Names = Map<string, Monitor[]>;

/** An address such as 10.0.0.2 is one word. */
const wordsOf = (text: string) =>
  words(text.replace(/(?<=\d)\.(?=\d)/g, '&')).map((word) => word.replace(/(?<=\d)&(?=\d)/g, '.'));

function namesOf(monitors: Monitor[]): { whole: Names; parts: Names } {
  const [whole, parts]: [Names, Names] = [new Map(), new Map()];
  const add = (names: Names, key: string, monitor: Monitor) =>
    names.get(key)?.push(monitor) ?? names.set(key, [monitor]);
  for (const monitor of monitors) {
    const own = wordsOf(monitor.name);
    add(whole, own.join(''), monitor);
    // People leave out hyphens and spaces: "pihole" for "pi-hole DNS".
    const pairs = own.slice(1).map((word, at) => own[at] + word);
    for (const part of new Set([...own, ...pairs])) add(parts, part, monitor);
  }
  const taken = new Set(whole.keys());
  for (const monitor of monitors)
    for (const tag of monitor.tags.map((each) => wordsOf(each).join(''))) if (!taken.has(tag)) add(whole, tag, monitor);
  // A name of symbols alone would otherwise answer to every unknown word.
  whole.delete('');
  return { whole, parts };
}

function membersOf(monitor: Monitor, monitors: Monitor[], depth = 0): Monitor[] {
  if (!monitor.isGroup) return [monitor];
  const children = depth < 10 ? monitors.filter(({ groupId }) => groupId === monitor.id) : [];
  return children.flatMap((child) => membersOf(child, monitors, depth + 1));
}

function readSubject(clause: Clause, monitors: Monitor[], { whole, parts }: ReturnType<typeof namesOf>): ServiceClause {
  const said = wordsOf(clause.rest).slice(0, 60);
  const read: ServiceClause = { ...clause, named: [], loose: false, general: false };
  const unknown: number[] = [];
  let partly: Monitor[] | undefined;
  for (let at = 0; at < said.length; at++) {
    const word = said[at] ?? '';
    const runs = said.slice(at, at + LONGEST_NAME).map((_, last) => said.slice(at, at + last + 1).join(''));
    const length = runs.findLastIndex((run) => whole.has(run)) + 1;
    if (length > 1 || (length === 1 && !STOP_WORDS.has(word) && !STATUS_WORDS.has(word))) {
      read.named.push(...(whole.get(runs[length - 1] ?? '') ?? []));
      at += length - 1;
    } else if (STATUS_WORDS.has(word)) {
      // "What's up with Plex" asks for no status, and "up and running" names one twice.
      if (said[at + 1] === 'with') continue;
      // "Plex is up while Sonarr is down" cannot be given one status.
      read.loose ||= (read.status ?? STATUS_WORDS.get(word)) !== STATUS_WORDS.get(word);
      read.status = STATUS_WORDS.get(word);
    } else if (FIGURE_WORDS.has(word)) read.figure = FIGURE_WORDS.get(word);
    else if (FILLER.has(word) && !(word === 'home' && said[at + 1] === 'assistant'))
      read.general ||= /^(?:servi|every|any|monitor)/.test(word);
    else {
      const meant = parts.has(word)
        ? word
        : (respell(word, [...whole.keys(), ...parts.keys(), 'services', 'everything']) ?? '');
      const sharing = parts.get(meant)?.filter((monitor) => partly?.includes(monitor) ?? true);
      if (whole.has(meant)) read.named.push(...(whole.get(meant) ?? []));
      else if (
        sharing?.length &&
        (partly || !COMMON_PARTS.has(meant) || (parts.has(said[at + 1] ?? '') && !FILLER.has(said[at + 1] ?? '')))
      )
        partly = sharing;
      else if (!FILLER.has(meant)) unknown.push(at);
    }
  }
  const named = [...read.named, ...(partly ?? [])];
  const standsAlone = named.length === 0 && !read.general && !read.status;
  const isName = (at: number) =>
    standsAlone ||
    BEFORE_A_NAME.has(said[at - 1] ?? 'the') ||
    STATUS_WORDS.has(said[at + 1] ?? '') ||
    said[at + 1] === 'is';
  const first = unknown.find(isName);
  const missing = unknown.filter((at, index) => first !== undefined && at - first === index - unknown.indexOf(first));
  return {
    ...read,
    named: [...new Set(named.flatMap((monitor) => membersOf(monitor, monitors)))],
    missing:
      missing.map((at) => said[at]).join(' ') || named.find((each) => membersOf(each, monitors).length === 0)?.name,
    loose: read.loose || unknown.length > 0,
  };
}

const IDIOMS: Array<[RegExp, string]> = [
  [/\bstop(?:s|ped)? (?:responding|working|running)\b|\b(?:acting|playing) up\b/gi, 'down'],
  [/\balive and well\b/gi, 'up'],
  [/\bthe (?:whole )?lot\b/gi, 'everything'],
];

export function readQuestion(text: string, monitors: Monitor[]) {
  const names = namesOf(monitors);
  const plain = IDIOMS.reduce((rest, [idiom, meant]) => rest.replace(idiom, meant), withoutPreamble(text));
  const [main, exception = ''] = splitException(
    withNamesTied(
      plain,
      monitors.map(({ name }) => name),
    ),
  );
  const { clauses, joint } = readClauses(main);
  const exceptions = readClauses(exception).clauses.map((clause) => readSubject(clause, monitors, names));
  const excepted = exceptions.flatMap(({ named }) => named);
  const read = clauses.map((clause): ServiceClause => {
    const own = readSubject(clause, monitors, names);
    // In "is everything except Plex up", the status follows the exception.
    const { status, negated } = (own.status ? undefined : exceptions.find((each) => each.status)) ?? own;
    const named = own.named.filter((monitor) => !excepted.includes(monitor));
    const loose = own.loose || exceptions.some((each) => each.named.length === 0);
    return { ...own, named: named.length > 0 ? named : own.named, status, negated, excepted, loose };
  });
  const hasSubject = ({ named, missing, general }: ServiceClause) => named.length > 0 || missing || general;
  const [first, ...others] = read;
  // "Is Plex up or down" asks for its status, whichever it is.
  const open = joint === 'or' && others.some((clause) => !hasSubject(clause));
  const kept = first ? [open ? { ...first, status: undefined } : first, ...others.filter(hasSubject)] : [];
  const dropped = others.filter((clause) => !hasSubject(clause));
  const shared = kept.map((clause, index) => {
    const teller = clause.status || clause.comparison ? clause : kept.slice(index).find(({ status }) => status);
    return teller ? { ...clause, status: teller.status, negated: teller.negated } : clause;
  });
  const agrees = dropped.every(
    ({ status, loose, negated, comparison }) =>
      !loose && !negated && !comparison && (!status || status === first?.status),
  );
  return { clauses: shared, joint: agrees ? joint : null };
}

/** What a clause covers. Paused services are in no one's "everything", unless it is they that are asked about. */
export const coveredBy = ({ named, missing, status, excepted }: ServiceClause, monitors: Monitor[]): Monitor[] =>
  named.length > 0 || missing
    ? named
    : servicesOf(monitors).filter(
        (monitor) => !excepted?.includes(monitor) && (monitor.status !== 'PAUSED' || status === 'PAUSED'),
      );
