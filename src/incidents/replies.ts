import type { IncidentReading } from '../language/incidents.ts';
import type { Caller } from '../platform/caller.ts';
import { duration, listOf, moment, plural, speakable } from '../platform/text/phrasing.ts';
import type { Hit, Telling } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Incidents } from './incidents.ts';
import { causeOf, type Incident, type Named, subjectAt, type Trouble } from './model.ts';
import { effectsOf, evidenceOf, membersOf, namesOf, stateOf, summaryOf } from './wording.ts';

const MOST_TOLD = 3;
const MOST_LINES = 20;
const MOST_EARLIER = 50;
const ONLY_WATCHED = 'That covers only what Hearthgraph saw while it was running.';
const FURTHER_UP = 'With so much failing at once, it may have begun further up, such as in the network or the power.';
const UNDERSTOOD = {
  cause: 'the likely cause of',
  others: 'what else failed in',
  before: 'earlier incidents like',
} as const;

/** A question, with the incidents that it means, the likeliest first. */
export interface Asked {
  reading: IncidentReading;
  things: Named[];
  /** The present state of those of its things that are in trouble, in their sources' words. */
  statuses: Map<string, string>;
  found: Incident[];
}

const section = (heading: string, lines: string[]) =>
  lines.length === 0
    ? []
    : [`**${heading}:**`, ...lines.slice(0, MOST_LINES).map((line) => `- ${line}`)].join('\n') +
      (lines.length > MOST_LINES ? `\nAnd ${lines.length - MOST_LINES} more.` : '');

/** Puts incidents into words, for one caller at one time. */
export class IncidentReplies {
  constructor(
    private readonly incidents: Incidents,
    private readonly sources: SourceSet,
    private readonly voice: { now: number; zone: string; caller: Caller },
  ) {}

  to(asked: Asked): Telling {
    const { reading, found, things } = asked;
    const { asks, period, looksBack, isOfPower } = reading;
    const [incident, ...more] = found;
    const when = period ? ` ${period.label}` : '';
    const what = things.length > 0 ? `the trouble of ${listOf(namesOf(things), 3)}` : 'the incident';
    const understood = (asks === 'list' ? 'the incidents' : `${UNDERSTOOD[asks]} ${what}`) + when;
    const told = (sentences: string[], sections: string[] = [], results: Hit[] = []): Telling => ({
      text: [sentences.join(' '), ...sections].join('\n\n'),
      ...{ speech: speakable(sentences.slice(0, 3).join(' ')), results, understood },
    });
    if (!incident) {
      const none = `${isOfPower ? 'power cut' : 'incident'} is ${looksBack || asks === 'before' ? 'on record' : 'known to be under way'}${when}.`;
      return told([`${asks === 'list' ? 'No' : "I can't tell: no"} ${none}`, ONLY_WATCHED]);
    }
    if (asks === 'list') {
      const count = `${found.length === MOST_EARLIER ? 'At least ' : ''}${plural(found.length, 'incident')}${when}.`;
      return told(
        [count, `The latest: ${this.line(incident)}.`],
        [
          section(
            'Incidents',
            more.map((each) => this.line(each)),
          ),
        ].flat(),
      );
    }
    const members = membersOf(incident);
    const own = members.filter(({ key }) => things.some((thing) => thing.key === key));
    const earlier = asks === 'before' ? this.earlierThan(incident, own) : [];
    const lead =
      asks === 'before'
        ? reading.asksFix
          ? this.fix(incident, earlier)
          : this.before(incident, own, earlier)
        : asks === 'others'
          ? this.others(incident, own)
          : this.cause(incident, own, asked);
    const beside = asks === 'before' ? [] : this.incidents.beside(incident);
    const apart = more.filter(({ id }) => !beside.some((each) => each.id === id));
    const unheard = new Set(
      members.flatMap(({ source, to }) => (to === null && !this.incidents.heard.has(source) ? source : [])),
    );
    const evidence = evidenceOf(incident, (id) => this.incidents.notes.mayRead(this.voice.caller, id));
    const sentences = [
      ...lead,
      ...[...unheard].map(
        (source) => `${this.sources.get(source)?.label ?? source} is not answering, so this may have changed.`,
      ),
      ...(beside.length > 0
        ? [
            `At about the same time, with no known link: ${beside.slice(0, MOST_TOLD).map(summaryOf).join('; ')}${beside.length > MOST_TOLD ? `; and ${beside.length - MOST_TOLD} more` : ''}.`,
          ]
        : []),
      ...(asks === 'cause' && beside.length > 1 ? [FURTHER_UP] : []),
      ...(apart.length > 0 && asks !== 'before'
        ? [`There ${apart.length > 1 ? 'were' : 'was'} ${plural(apart.length, 'other incident')}${when}.`]
        : []),
    ];
    const hits = members.slice(0, MOST_LINES).map((member) => this.hitOf(member));
    const sections =
      asks === 'before'
        ? [
            section(
              'Earlier',
              earlier.map((each) => this.line(each)),
            ),
          ]
        : [
            section('Evidence', evidence),
            section(
              'In this incident',
              members.length > 1 ? members.map((each) => `${each.name}: ${this.hitOf(each).snippet}`) : [],
            ),
            section(
              'Other incidents',
              apart.map((each) => this.line(each)),
            ),
          ];
    return told(sentences, sections.flat(), hits);
  }

  private cause(incident: Incident, own: Trouble[], { statuses }: Asked): string[] {
    const [cause, members, [asked]] = [causeOf(incident), membersOf(incident), own];
    const status = (trouble: Trouble) =>
      trouble.to === null && statuses.has(trouble.key)
        ? `${trouble.name} is ${statuses.get(trouble.key)}.`
        : `${stateOf(trouble)} ${this.span(trouble)}.`;
    if (cause && !own.includes(cause)) {
      const rest = namesOf(members, [cause, ...own]);
      const also = rest.length > 0 ? [`${listOf(rest, 5)} went down with it.`] : [];
      return [
        `The likely cause is ${cause.name}, which ${cause.to === null ? 'has been' : 'was'} ${cause.state} ${this.span(cause)}.`,
        ...own.slice(0, MOST_TOLD).map(status),
        ...also,
      ];
    }
    if (cause) {
      const effects = effectsOf(incident).replace(', which', 'That');
      // A container and its monitor often share a name.
      const isTwice = own.some(({ source }) => source !== cause.source);
      return [
        isTwice
          ? `The likely cause is in ${this.sources.get(cause.source)?.label ?? cause.source}: ${status(cause)}`
          : status(cause),
        ...(effects ? [`${effects}.`] : []),
        'Nothing that it is known to depend on failed with it.',
      ];
    }
    const first = asked ?? (members[0] as Trouble);
    const rest = namesOf(members, [first]);
    const views = members.filter((each) => each !== first && namesOf([each], [first]).length === 0);
    return [
      'No cause stands out.',
      ...[first, ...views].slice(0, MOST_TOLD).map(status),
      ...(rest.length > 0 ? [`${listOf(rest, 5)} failed with it.`] : []),
    ];
  }

  private others(incident: Incident, own: Trouble[]): string[] {
    const [cause, members] = [causeOf(incident), membersOf(incident)];
    const first = own[0] ?? (members[0] as Trouble);
    const rest = namesOf(members, [first]);
    if (rest.length === 0) return [`Nothing is known to have gone down with ${first.name}.`];
    return [
      `${listOf(rest, 10)} went down with ${first.name}.`,
      cause ? `The likely cause is ${cause.name}.` : 'No cause stands out.',
    ];
  }

  /** Earlier incidents with the same cause or, failing that, with the thing that was asked about. */
  private earlierThan(incident: Incident, own: Trouble[]): Incident[] {
    const keys = (own.length > 0 ? own : [causeOf(incident) ?? incident.troubles].flat()).map(({ key }) => key);
    return this.incidents.store.list(
      { keys, before: { startedAt: incident.startedAt, id: incident.id } },
      MOST_EARLIER,
    );
  }

  private before(incident: Incident, own: Trouble[], earlier: Incident[]): string[] {
    const [last] = earlier;
    const first = own[0] ?? (membersOf(incident)[0] as Trouble);
    const who =
      own.length > 0 || incident.causeKey
        ? first.name
        : listOf(namesOf(incident.troubles), 3).replace(/ and (?=[^,]*$)/, ' or ');
    const relapses =
      first.relapses > 0 ? [`Within this one, it came back and failed again ${plural(first.relapses, 'time')}.`] : [];
    if (!last) return [`No earlier incident of ${who} is on record.`, ...relapses, ONLY_WATCHED];
    const count = `${earlier.length === MOST_EARLIER ? 'at least ' : ''}${plural(earlier.length, 'earlier incident')}`;
    const alike = earlier.filter(({ causeKey }) => causeKey === incident.causeKey).length;
    const cause = causeOf(incident);
    const same = cause && alike < earlier.length ? `, ${alike || 'none'} with ${cause.name} as the likely cause` : '';
    return [
      `${cause && alike === 0 ? 'Partly' : 'Yes'}. ${who} was in ${count}${same}.`,
      `The last: ${this.line(last)}.`,
      ...relapses,
    ];
  }

  /** The note itself is added to any answer about a thing in trouble. */
  private fix(incident: Incident, earlier: Incident[]): string[] {
    const last = incident.endedAt === null ? earlier[0] : incident;
    return [
      last ? `The last time: ${this.line(last)}.` : 'No earlier incident like this one is on record.',
      'How something was fixed is known only from a note.',
    ];
  }

  private span({
    from,
    to,
    beganUnseen,
    endedUnseen,
  }: Pick<Trouble, 'from' | 'to' | 'beganUnseen' | 'endedUnseen'>): string {
    const { now, zone } = this.voice;
    const start = moment(from, now, zone) + (beganUnseen ? ' or earlier' : '');
    if (to === null) return `since ${start}`;
    if (beganUnseen) return `from ${start}, until ${endedUnseen ? 'at most ' : ''}${moment(to, now, zone)}`;
    return `from ${start}, for ${endedUnseen ? 'at most ' : ''}${duration(to - from)}`;
  }

  private line(incident: Incident): string {
    const { startedAt: from, endedAt: to, troubles } = incident;
    const endedUnseen = troubles.some((each) => each.endedUnseen);
    return `${summaryOf(incident)} (${this.span({ from, to, beganUnseen: troubles[0]?.beganUnseen, endedUnseen })})`;
  }

  /** Marked as troubled even when it is over, so that the note on how it was fixed is attached. */
  private hitOf(trouble: Trouble): Hit {
    const { name, state, key, url, isLost } = trouble;
    return {
      title: name,
      snippet: `${state} ${this.span(trouble)}`,
      url,
      subject: subjectAt(key),
      troubled: true,
      trouble: isLost ? 'lost' : undefined,
    };
  }
}
