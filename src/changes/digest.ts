import { partsInWords } from '../history/wording.ts';
import { capitalised, listOf, plural, speakable } from '../platform/text/phrasing.ts';
import type { Hit, Recap, Source, Telling } from '../sources/contract.ts';
import { TROUBLES } from '../things/trouble.ts';
import { type Period, subjectOf } from './model.ts';
import { lineOf, type Moments, rankOf, storiesOf, type Tally, type ThingChanges, total } from './tally.ts';

const MOST_LINES_A_GROUP = 12;
const MOST_SPOKEN = 3;

/** The times in which a source was not observed. */
export interface UnobservedTimes {
  source: string;
  label: string;
  configured: boolean;
  gaps: Period[];
  /** The backend's own record was used to fill those times. */
  isRecalled?: boolean;
}

/** The journal's changes in a period, and the times that it did not observe. */
export interface PeriodReport {
  period: Period;
  /** "in the last 3.0 hours", "today". */
  label: string;
  tallies: Tally[];
  blind: UnobservedTimes[];
}

export function inUsualOrder(names: string[], sources: readonly Source[]): string[] {
  const placeOf = (name: string) => sources.find((each) => each.name === name)?.changes?.place ?? Number.MAX_VALUE;
  return [...new Set(names)].sort((one, other) => placeOf(one) - placeOf(other));
}

export const lastHours = (hours: number) => `in the last ${Number(hours.toFixed(2))} hours`;

/** Sources with the same gaps share a sentence. */
function caveats({ blind, period }: PeriodReport, when: Moments): string[] {
  const labelsBy = new Map<string, string[]>();
  for (const each of blind) {
    const said = each.configured
      ? `not being observed ${partsInWords(each.gaps, period, when)}${each.isRecalled ? ', so that part is from the history kept there' : ''}`
      : 'not configured';
    labelsBy.set(said, [...(labelsBy.get(said) ?? []), each.label]);
  }
  return [...labelsBy].map(([said, labels]) => {
    const verb = said === 'not configured' ? ['is', 'are'] : ['was', 'were'];
    return capitalised(`${listOf(labels)} ${verb[labels.length === 1 ? 0 : 1]} ${said}.`);
  });
}

const isTroubled = ({ last }: ThingChanges) =>
  last.importance === 'CRITICAL' || ['OUTAGE', 'DEVICE_LOST', 'BATTERY_LOW'].includes(last.kind);

export const hitsOf = (stories: ThingChanges[], when: Moments): Hit[] =>
  stories.slice(0, 50).map((story) => ({
    title: story.last.name,
    snippet: lineOf(story, when),
    url: null,
    subject: subjectOf(story.last),
    troubled: isTroubled(story),
    trouble: TROUBLES[story.last.kind],
  }));

/** Groups keep their usual order, except that those with something critical come first. */
export function groupsOf(stories: ThingChanges[], sources: readonly Source[], when: Moments): string[] {
  const groups = new Map<string, ThingChanges[]>();
  for (const name of inUsualOrder(
    stories.map(({ last }) => last.source),
    sources,
  )) {
    const source = sources.find((each) => each.name === name);
    const heading = source?.connection?.observer?.heading ?? source?.label ?? name;
    groups.set(heading, [...(groups.get(heading) ?? []), ...stories.filter(({ last }) => last.source === name)]);
  }
  const urgency = (group: ThingChanges[]) => Number(group.some(({ rank }) => rank === rankOf('CRITICAL')));
  return [...groups]
    .sort(([, one], [, other]) => urgency(other) - urgency(one))
    .map(([heading, group]) => {
      const ranked = group.sort((one, other) => one.rank - other.rank);
      const lines = ranked.slice(0, MOST_LINES_A_GROUP).map((story) => lineOf(story, when));
      const rest = ranked.slice(MOST_LINES_A_GROUP);
      const names = listOf([...new Set(rest.map(({ last }) => last.name))], 3);
      if (rest.length > 0)
        lines.push(`${plural(total(rest.flatMap(({ tallies }) => tallies)), 'more change')}: ${names}`);
      return [`**${heading}:**`, ...lines.map((line) => `- ${line}`)].join('\n');
    });
}

function recapOf(report: PeriodReport, stories: ThingChanges[], sources: readonly Source[], when: Moments): Recap {
  const isOfHome = (name: string) => {
    const { changes } = sources.find((each) => each.name === name) ?? {};
    return changes?.areOfNow && changes.onlyKind !== 'WEATHER';
  };
  const blind = report.blind.filter(
    ({ source, configured, isRecalled }) => configured && !isRecalled && isOfHome(source),
  );
  return {
    events: stories.filter(({ last }) => isOfHome(last.source)).map((story) => `${lineOf(story, when)}.`),
    gaps: caveats({ ...report, blind }, when),
  };
}

/** Words the whole report as a grouped list. */
export function digest(report: PeriodReport, sources: readonly Source[], when: Moments): Telling {
  const stories = storiesOf(report.tallies);
  const recap = recapOf(report, stories, sources, when);
  if (stories.length === 0) {
    const notes = caveats(report, when);
    const speech = [`No significant changes detected ${report.label}.`, ...notes].join(' ');
    // Clients know this sentence from Mnemolis, where the hours have a decimal point.
    const text = speech.replace(/(?<=in the last -?\d+)(?= hours)/, '.0');
    return { text, speech, results: [], empty: notes.length === 0, recap };
  }
  // Sources that were never set up are left out of the caveats.
  const notes = caveats({ ...report, blind: report.blind.filter(({ configured }) => configured) }, when).join(' ');
  const spoken = stories.slice(0, MOST_SPOKEN).map((story) => `${lineOf(story, when)}.`);
  const unspoken = total(stories.slice(MOST_SPOKEN).flatMap(({ tallies }) => tallies));
  return {
    text: [...groupsOf(stories, sources, when), notes].filter(Boolean).join('\n\n'),
    speech: speakable([...spoken, unspoken > 0 ? `${plural(unspoken, 'other change')} too.` : '', notes].join(' ')),
    results: hitsOf(stories, when),
    recap,
  };
}
