import { listOf, plural } from '../platform/text/phrasing.ts';
import { causeOf, type Incident, type Link, type Trouble } from './model.ts';

const MOST_NAMED = 5;

/** Each thing's latest trouble: the likely cause first, then the unreachable things. */
export function membersOf(incident: Incident): Trouble[] {
  const members = [...new Map(incident.troubles.map((trouble) => [trouble.key, trouble])).values()];
  return members.sort(
    (one, other) =>
      Number(other.key === incident.causeKey) - Number(one.key === incident.causeKey) ||
      Number(other.isLost) - Number(one.isLost),
  );
}

/** A container and its monitor often share a name, which is said once. */
export function namesOf(troubles: Array<{ name: string }>, but: typeof troubles = []): string[] {
  const said = new Set(but.map(({ name }) => name.toLowerCase()));
  return troubles.flatMap(({ name }) => (said.size < said.add(name.toLowerCase()).size ? name : []));
}

export const stateOf = ({ name, state, to }: Trouble) => `${name} ${to === null ? 'is' : 'was'} ${state}`;

/** What follows the cause's state: ", which likely took down Plex". */
export function effectsOf(incident: Incident): string {
  const [cause, ...rest] = membersOf(incident) as [Trouble, ...Trouble[]];
  // A container that is only unhealthy must not hide that its monitor is down.
  const names = namesOf(
    rest.filter((each) => each.isLost || namesOf([each], [cause]).length > 0),
    cause.isLost ? [cause] : [],
  );
  return names.length > 0 ? `, which likely took down ${listOf(names, MOST_NAMED)}` : '';
}

/** One line, with no full stop. */
export function summaryOf(incident: Incident): string {
  const members = membersOf(incident);
  const names = namesOf(members);
  return causeOf(incident) || names.length === 1
    ? stateOf(members[0] as Trouble) + effectsOf(incident)
    : `${listOf(names, MOST_NAMED)} failed together`;
}

const UNREADABLE = 'One link comes from a note that is gone, or that this key may not read.';

export function linkInWords({ from: { name: from }, to: { name: to }, basis, times = 0 }: Link): string {
  switch (basis) {
    case 'HOST':
      return `${from} runs on ${to}, or is checked there.`;
    case 'SAME':
      return from.toLowerCase() === to.toLowerCase()
        ? `Two sources report on ${from}.`
        : `${from} and ${to} report on the same thing.`;
    case 'BACKEND':
      return `${from} is set up to depend on ${to}.`;
    case 'OWNER':
      return `You have set that ${from} depends on ${to}.`;
    case 'NOTE':
      return `A note says that ${from} depends on ${to}.`;
    case 'POWER':
      return `${from} was lost while the power was out.`;
    case 'SHARED_HOST':
      return `${from} and ${to} are on one host, where everything failed.`;
    case 'HISTORY':
      return `${from} and ${to} have failed together ${plural(times, 'time')} before.`;
  }
}

/** Why its members belong together, and what speaks for or against a cause. */
export function evidenceOf(incident: Incident, mayRead: (noteId: string | undefined) => boolean): string[] {
  const members = membersOf(incident);
  if (members.length === 1) return ['No other trouble is known to be linked to it.'];
  const [cause, first] = [causeOf(incident), incident.troubles[0] as Trouble];
  const isOfPower = ({ basis }: Link) => basis === 'POWER';
  const unpowered = [...new Set(incident.links.filter(isOfPower).map(({ from }) => from.name))];
  const links = incident.links.filter((link) => !isOfPower(link));
  return [
    ...(unpowered.length > 0
      ? [`${listOf(unpowered, MOST_NAMED)} ${unpowered.length > 1 ? 'were' : 'was'} lost while the power was out.`]
      : []),
    ...new Set(links.map((link) => (link.basis === 'NOTE' && !mayRead(link.noteId) ? UNREADABLE : linkInWords(link)))),
    ...(cause && cause.from > first.from
      ? [`${first.name} was seen to fail before ${cause.name}, but things are checked in turn.`]
      : []),
    ...(cause ? [] : ['No one of them explains all that failed at the time, so no cause is named.']),
  ];
}
