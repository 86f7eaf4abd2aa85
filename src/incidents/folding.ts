import { listOf } from '../platform/text/phrasing.ts';
import type { Concern } from '../sources/concern.ts';
import { isTrouble } from './incidents.ts';
import { causeOf, file, type Incident, keyOf } from './model.ts';
import { namesOf } from './wording.ts';

/** Lists each incident once, in the place and with the urgency of its worst concern. `concerns` are worst first. */
export function folded<Each extends Concern>(concerns: Each[], incidents: Incident[]): Each[] {
  const open = incidents.filter(({ endedAt }) => endedAt === null);
  const incidentAt = new Map(open.flatMap((incident) => incident.troubles.map(({ key }) => [key, incident] as const)));
  const parts = new Map<Incident | Each, Each[]>();
  for (const concern of concerns)
    file(parts, (concern.subject && isTrouble(concern) && incidentAt.get(keyOf(concern.subject))) || concern, concern);
  return [...parts].map(([incident, own]) => {
    const [worst] = own as [Each];
    if (own.length === 1 || !('troubles' in incident)) return worst;
    const cause = own.find(({ subject }) => subject && keyOf(subject) === causeOf(incident)?.key);
    // An unhealthy container must not hide that its monitor is down.
    const twins = own.filter((each) => namesOf([each], [cause ?? worst]).length === 0);
    const lead = [cause ?? worst, ...twins].find(({ failure }) => failure === 'lost') ?? cause ?? worst;
    // Only what is still in trouble is named, and all of it.
    const others = listOf(namesOf(own, [lead]));
    const more = others && (cause ? ` (and likely took down ${others})` : ` (along with ${others})`);
    return { ...lead, severity: worst.severity, summary: lead.summary + more, state: lead.state + more, parts: own };
  });
}
