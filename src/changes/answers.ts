import { duration, listOf, speakable } from '../platform/text/phrasing.ts';
import type { Source, Telling } from '../sources/contract.ts';
import { caveats, digest, groupsOf, hitsOf, isWhollyBlind } from './digest.ts';
import type { Findings, Spell } from './findings.ts';
import { type Moments, storiesOf, times } from './tally.ts';

const sentence = (...parts: Array<string | false | null>) => `${parts.filter(Boolean).join(' ')}.`;

function spellInWords({ name, state, from, to }: Spell, when: Moments): string {
  if (to === null) return `${name} is ${state} now${from === null ? '' : `, and has been since ${when(from)}`}`;
  return `${name} was ${state} ${from === null ? 'until' : `from ${when(from)} to`} ${when(to)}`;
}

/** The answer when it did happen, or nothing. */
function affirmed(findings: Findings, when: Moments): string | undefined {
  const { form, count, latest, carried, ofState, label, spentMs, tallies } = findings;
  const opening = form === 'whether' ? 'Yes.' : form === 'throughout' ? 'No.' : null;
  const spent = form === 'how long' && sentence(`${duration(spentMs).replace(/^u/, 'U')} in all`, label);
  if (!latest) return carried && ofState ? sentence(opening, spent, spellInWords(carried, when)) : undefined;
  const last = `${latest.summary} (${when(latest.at)})`;
  if (form === 'how often')
    return sentence(
      sentence(
        times(count).replace(/^./, (first) => first.toUpperCase()),
        label,
      ),
      'The latest:',
      last,
    );
  if (form === 'how long') return sentence(spent, 'The latest:', last);
  const next = tallies.find(
    (tally) => tally.last.key === latest.key && tally.last.at >= latest.at && tally.last.id > latest.id,
  );
  const then =
    next && form === 'when' && tallies.length <= 2
      ? `, then ${next.last.summary.replace(`${latest.name} `, '')} (${when(next.last.at)})`
      : '';
  if (form === 'when' || count === 1) return sentence(opening, last + then);
  return sentence(opening, `It happened ${sentence(times(count), label)}`, 'The latest:', last);
}

/** The answer when nothing was recorded. It is a plain No only if all of the period was in sight. */
function denied(findings: Findings, when: Moments): string {
  const { form, names, doing, label, blind, mute, period, sources, carried, observable } = findings;
  const off = blind.filter(({ configured }) => !configured);
  // With Uptime Kuma in sight, "did anything go down" is not in doubt for want of a Home Assistant.
  const doubtful = off.length < sources.length ? blind.filter(({ configured }) => configured) : blind;
  const notes = [
    ...caveats({ ...findings, blind: doubtful }, when),
    ...(mute.length > 0
      ? [sentence(listOf(mute, 3), mute.length === 1 ? 'was' : 'were', 'not reporting for some of that time')]
      : []),
  ];
  const inSight = sources.length - blind.filter((each) => !each.configured || isWhollyBlind(each, period)).length;
  const still = carried ? [sentence(spellInWords(carried, when))] : [];
  if (sources.length > 0 && inSight === 0) return ["I can't tell.", ...notes, ...still].join(' ');
  if (!observable)
    return names.length > 0
      ? `I can't tell. I have no way to see ${listOf(names, 3)} ${doing}.`
      : "I can't tell. Nothing of that sort is being observed.";
  const plain = form === 'whether' ? 'No' : form === 'throughout' ? 'Yes' : null;
  const opening = plain && (notes.length === 0 ? `${plain}.` : `${plain}, as far as I saw.`);
  const what = names.length > 0 ? listOf(names, 3).replace(/ and (?!.* and )/, ' or ') : 'anything';
  return [sentence(opening, `There is no record of ${what} ${doing ?? 'changing'}`, label), ...still, ...notes].join(
    ' ',
  );
}

function leadOf(findings: Findings, when: Moments): string | undefined {
  const { form, doing, strangers, names } = findings;
  if (strangers.length > 0 && names.length === 0 && (doing || form !== 'summary'))
    return `I can't tell. Nothing that I keep a history of is called "${strangers[0]}".`;
  if (form !== 'summary' && form !== 'when' && !doing)
    return "I can't tell. I keep a history of outages, doors, windows, locks, alarms, leaks, motion and batteries, but not of that.";
  if (form === 'summary' && !doing)
    return names.length > 0 && findings.count === 0 ? denied(findings, when) : undefined;
  if (form === 'summary' && findings.count > 0) return undefined;
  const answer = affirmed(findings, when) ?? denied(findings, when);
  const unknown = strangers.map((name) => `Nothing that I keep a history of is called "${name}".`);
  return [answer, ...unknown].join(' ');
}

/** The answer first, then the changes that bear on it. */
export function tellFindings(findings: Findings, sources: readonly Source[], when: Moments): Telling {
  const lead = leadOf(findings, when);
  if (lead === undefined) return digest({ ...findings, label: findings.label || 'on record' }, sources, when);
  const stories = storiesOf(findings.tallies);
  const isSaid = findings.count === 1 && findings.tallies.length === 1 && !lead.startsWith("I can't");
  const counted = findings.count > 0 && (findings.form === 'how often' || findings.form === 'how long');
  const notes = counted
    ? caveats({ ...findings, blind: findings.blind.filter(({ configured }) => configured) }, when)
    : [];
  const answer = [lead, ...notes].join(' ');
  return {
    text: [answer, ...(isSaid ? [] : groupsOf(stories, sources, when))].join('\n\n'),
    speech: speakable(answer),
    results: hitsOf(stories, when),
  };
}
