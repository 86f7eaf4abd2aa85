import { causeOf, type Incident, LAG_MS } from '../../incidents/model.ts';
import { effectsOf, membersOf, stateOf } from '../../incidents/wording.ts';
import { idOf } from '../evaluation/standing.ts';
import type { Alert } from '../model.ts';
import { type Headline, isAlarm } from './notification.ts';

/** A thing that an alert names, with when its trouble began if it is in an incident. */
interface Culprit {
  key: string;
  from?: number;
  incident?: Incident;
}

const causeKeyOf = ({ id, causeKey }: Incident) => `${id} ${causeKey}`;

/** Puts the likely cause of an incident at the top of one channel's notifications, and tracks what was already sent. */
export class IncidentHeadlines {
  /** By watch: the things in its last alarm, and the likely causes of their incidents then. */
  private readonly told = new Map<number, { culprits: Culprit[]; causes: string[] }>();

  constructor(private readonly incidents: () => Incident[]) {}

  of(alerts: Alert[]): Headline | undefined {
    const latest = [...new Map(alerts.map((alert) => [alert.watchId, alert])).values()];
    const isOver = latest.every(({ kind }) => kind === 'CLEARED');
    const culprits = isOver
      ? [...latest.flatMap(({ watchId }) => this.told.get(watchId)?.culprits ?? []), ...this.newsIn(alerts)]
      : this.newsIn(latest);
    // An alarm also lists things that have long been down, which must not become the headline.
    const newest = Math.max(...culprits.map(({ from = 0 }) => from));
    const involved = culprits.flatMap(
      ({ key, from = 0 }) => (newest - from <= LAG_MS && this.culpritAt(key).incident) || [],
    );
    const [incident] = involved
      .filter((each) => causeOf(each) && isOver === (each.endedAt !== null))
      .sort((one, other) => other.troubles.length - one.troubles.length);
    const [cause] = incident ? membersOf(incident) : [];
    if (!incident || !cause) return undefined;
    const hasMore = !isOver && involved.some((each) => each !== incident);
    return {
      title: `${isOver ? 'Over' : 'Likely cause'}: ${stateOf(cause)}${hasMore ? ' (and other trouble)' : ''}`,
      line: `${stateOf(cause)}${effectsOf(incident)}.`,
    };
  }

  /** Whether these alerts only add members to an incident whose cause was already sent. */
  onlyRepeat(alerts: Alert[]): boolean {
    return alerts.every((alert) => {
      const [news, causes] = [this.newsIn([alert]), this.told.get(alert.watchId)?.causes];
      const isTold = ({ incident }: Culprit) => incident && causes?.includes(causeKeyOf(incident));
      return alert.kind === 'SPREAD' && news.length > 0 && news.every(isTold);
    });
  }

  noteTold(alerts: Alert[]): void {
    for (const { watchId, kind, evidence } of alerts) {
      if (kind === 'CLEARED') this.told.delete(watchId);
      if (kind !== 'FIRED' && kind !== 'SPREAD') continue;
      const culprits = evidence.map((hit) => this.culpritAt(idOf(hit)));
      const causes = culprits.flatMap(({ incident }) => (incident?.causeKey ? causeKeyOf(incident) : []));
      this.told.set(watchId, { culprits, causes });
    }
  }

  private newsIn(alerts: Alert[]): Culprit[] {
    return alerts.filter(isAlarm).flatMap(({ watchId, evidence }) => {
      const told = this.told.get(watchId)?.culprits ?? [];
      return evidence
        .map((hit) => this.culpritAt(idOf(hit)))
        .filter(({ key, from }) => !told.some((each) => each.key === key && each.from === from));
    });
  }

  private culpritAt(key: string): Culprit {
    const all = this.incidents().flatMap((incident) =>
      incident.troubles.flatMap((trouble) => (trouble.key === key ? { key, from: trouble.from, incident } : [])),
    );
    return all.sort((one, other) => other.from - one.from)[0] ?? { key };
  }
}
