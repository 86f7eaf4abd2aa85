import { capitalised, duration, listOf, speakable } from '../platform/text/phrasing.ts';
import type { Source, Telling } from '../sources/contract.ts';
import { caveats, digest, groupsOf, hitsOf, isWhollyBlind } from './digest.ts';
import type { Findings, Spell } from './findings.ts';
import type { Change } from './model.ts';
import { type Moments, noted, storiesOf, times } from './tally.ts';

const MOST_SPELLS = 2;
const CANNOT_TELL = "I can't tell.";
const RECORDED = 'outages, doors, windows, locks, alarms, leaks, motion, batteries and lost devices';

const joined = (...parts: Array<string | false | null | undefined>) => parts.filter(Boolean).join(' ');
const sentence = (...parts: Parameters<typeof joined>) => `${joined(...parts)}.`;
const unheardOf = (name: string) => `Nothing that I keep a history of is called "${name}".`;
const eitherOf = (names: string[]) => listOf(names, 3).replace(/ and (?!.* and )/, ' or ');

function spellInWords({ name, state, from, to }: Spell, when: Moments): string {
  if (to === null) return `${name} is ${state} now${from === null ? '' : `, and has been since ${when(from)}`}.`;
  return `${name} was ${state} ${from === null ? 'until' : `from ${when(from)} to`} ${when(to)}.`;
}

function spellsInWords(spells: Spell[], when: Moments): string {
  const others = spells.slice(MOST_SPELLS).map(({ name }) => name);
  const told = spells.slice(0, MOST_SPELLS).map((spell) => spellInWords(spell, when));
  return joined(...told, others.length > 0 && `Likewise ${listOf(others, 5)}.`);
}

/** The answer when it did happen, or nothing. */
function affirmed(findings: Findings, when: Moments): string | undefined {
  const { form, plain, count, latest, first, shares, carried, ofState, label, spentMs, tallies, blind } = findings;
  const opening = plain && (form === 'whether' ? 'Yes.' : 'No, not the whole time.');
  const dated = ({ summary, at }: Change) => noted(summary, when(at));
  // A count or a total is only a lower bound if part of the period went unseen.
  const notes = caveats({ ...findings, blind: blind.filter(({ configured }) => configured) }, when);
  const spent = form === 'how long' && sentence(capitalised(duration(spentMs)), 'in all', label);
  const already = ofState && spellsInWords(carried, when);
  if (!latest) return already ? joined(opening, spent, already) : undefined;
  const each = shares.map(([name, share]) => `${name} ${times(share)}`);
  const counted = sentence(capitalised(times(count)), label, each.length > 1 && `(${listOf(each, 3)})`);
  if (first && count > 1) return joined(`The first: ${dated(first)}.`, counted, ...notes);
  if (form === 'how often' || form === 'how long')
    return joined(spent || counted, `The latest: ${dated(latest)}.`, already, ...notes);
  if (count > 1) return joined(opening, counted, `The latest: ${dated(latest)}.`, already);
  const next = tallies.find(({ last }) => last.key === latest.key && last.id > latest.id)?.last;
  const ending = next && !plain ? `, then ${dated(next).replace(`${latest.name} `, '')}` : '';
  return joined(opening, `${dated(latest)}${ending}.`, form !== 'when' && already);
}

/** The answer when nothing was recorded. It is a plain No only if all of the period was in sight. */
function denied(findings: Findings, when: Moments): string {
  const { form, plain, names, sort, doing, label, blind, mute, period, sources, carried, observable } = findings;
  const off = blind.filter(({ configured }) => !configured);
  // With Uptime Kuma in sight, "did anything go down" is not in doubt for want of a Home Assistant.
  const doubtful = off.length < sources.length ? blind.filter(({ configured }) => configured) : blind;
  const doubts = joined(
    ...caveats({ ...findings, blind: doubtful }, when),
    mute.length > 0 && `${listOf(mute, 3)} ${mute.length === 1 ? 'was' : 'were'} not reporting for some of that time.`,
  );
  const unseen = blind.filter((each) => !each.configured || isWhollyBlind(each, period));
  const still = spellsInWords(carried, when);
  if (sources.length > 0 && unseen.length === sources.length) return joined(CANNOT_TELL, doubts, still);
  if (!observable && names.length === 0) return joined(CANNOT_TELL, 'Nothing of that sort is being observed.');
  if (!observable && doing) return joined(CANNOT_TELL, `I have no way to see ${eitherOf(names)} ${doing}.`);
  if (!observable) return joined(CANNOT_TELL, `Of ${listOf(names, 3)} I record only a lost connection.`);
  const verdict = form === 'whether' ? 'No' : 'Yes';
  const opening = plain && (doubts ? `${verdict}, as far as I saw.` : `${verdict}.`);
  const record = sentence(
    'There is no record of',
    eitherOf(names) || (sort ? `any ${sort}` : 'anything'),
    doing ?? 'changing',
    label,
  );
  return joined(opening, record, still, doubts);
}

/** Nothing, when the list of changes is itself the answer. */
function leadOf(findings: Findings, when: Moments): string | undefined {
  const { form, doing, strangers, names, count, carried } = findings;
  if (form === 'ahead') return joined(CANNOT_TELL, 'That time has not come yet.');
  if (form === 'unrecorded') return joined(CANNOT_TELL, `I keep a history of ${RECORDED}, but not of that.`);
  if (form === 'summary' && !doing) return names.length > 0 && count === 0 ? denied(findings, when) : undefined;
  if (strangers.length > 0 && names.length === 0) return joined(CANNOT_TELL, ...strangers.map(unheardOf));
  if (form === 'summary' && count > 0 && carried.length === 0) return undefined;
  return joined(affirmed(findings, when) ?? denied(findings, when), ...strangers.map(unheardOf));
}

/** The list alone, unless it is wider than was asked for. */
function listed(findings: Findings, sources: readonly Source[], when: Moments): Telling {
  const { pointed, names, strangers, label } = findings;
  const telling = digest({ ...findings, label: label || 'on record' }, sources, when);
  if (!pointed || names.length > 0 || strangers.length === 0) return telling;
  const note = `I could not narrow this down to "${strangers.join('" or "')}".`;
  return { ...telling, text: `${note}\n\n${telling.text}`, speech: `${note} ${telling.speech}` };
}

/** The answer first, then the changes that bear on it. */
export function tellFindings(findings: Findings, sources: readonly Source[], when: Moments): Telling {
  const lead = leadOf(findings, when);
  if (lead === undefined) return listed(findings, sources, when);
  const stories = storiesOf(findings.tallies);
  const isAllSaid = !lead.startsWith(CANNOT_TELL) && findings.count === 1 && findings.tallies.length === 1;
  return {
    text: [lead, ...(isAllSaid || findings.form === 'when' ? [] : groupsOf(stories, sources, when))].join('\n\n'),
    speech: speakable(lead),
    results: hitsOf(stories, when),
  };
}
