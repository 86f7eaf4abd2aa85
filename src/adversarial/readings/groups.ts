import { KINDS, type Kind } from '../../language/words/nouns.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import type { Fact } from '../../things/status.ts';
import type { Item } from '../../things/thing.ts';
import { type Check, type Home, isPlain, standing, stateFrom, the } from './check.ts';
import { idOf } from './home-snapshot.ts';
import * as say from './wordings.ts';

/** Kinds that people ask about as a group, and the fact that they ask. */
const GROUPS: Partial<Record<Kind, Fact>> = {
  light: 'on',
  switch: 'on',
  fan: 'on',
  lock: 'locked',
  door: 'open',
  window: 'open',
  blind: 'open',
  leak: 'wet',
  person: 'home',
  service: 'up',
};

const namesOf = (items: Item[]) =>
  listOf(
    items.map(({ thing }) => thing.name),
    4,
  );
const anyOf = (values: Array<boolean | null | undefined>) =>
  values.includes(true) ? true : values.every((value) => value === false) ? false : null;

/**
 * The things of a kind, in the home or in one room. People would differ on some: a switch called Porch Light, a hidden
 * lamp, a paused service. So a value is expected only if it is the same with and without those.
 */
function groupFrom({ all: things, pick, now }: Home) {
  // Containers and hosts are asked for by those words, and are not among "the services".
  const all = things.filter(({ thing }) => !thing.plural);
  const seed = pick(all.filter((item) => isPlain(item) && GROUPS[item.thing.kinds[0] as Kind]));
  const kind = seed?.thing.kinds[0] as Kind;
  const words = say.STATE_WORDS.find(({ fact }) => fact === GROUPS[kind]);
  if (!seed || !words) return undefined;
  const room = kind === 'person' ? undefined : pick([undefined, seed.thing.room]);
  const mentions = (texts: string[], word: string) => texts.join(' ').toLowerCase().includes(word.toLowerCase());
  const possible = all.filter(
    ({ thing, status }) =>
      status.facts[words.fact] !== undefined &&
      (thing.kinds.includes(kind) || mentions([thing.name, ...thing.labels, ...(thing.looseLabels ?? [])], kind)) &&
      (!room || mentions([thing.name, ...thing.places], room)),
  );
  const certain = possible.filter(
    (item) =>
      isPlain(item) && item.thing.kinds[0] === kind && (!room || item.thing.room === room) && !item.status.facts.paused,
  );
  const state = stateFrom(words, pick);
  if (certain.length < 2 || possible.some((item) => state.holds(item) === undefined)) return undefined;
  const them = `${KINDS[kind][0]}${room ? ` in the ${room}` : ''}`;
  function about<Value>(valueFor: (items: Item[]) => Value, except?: Item) {
    const [few = [], many = []] = [certain, possible].map((items) => items.filter((item) => item !== except));
    const [holding, silent] = [few.filter(state.holds), few.filter((item) => state.holds(item) === null)];
    const found = `${holding.length} of ${few.length}${except ? ` besides ${except.thing.name}` : ''} ${holding.length === 1 ? 'is' : 'are'} ${state.word}`;
    return {
      value: String(valueFor(few)) === String(valueFor(many)) ? valueFor(few) : undefined,
      key: [them, state.key, ...(except ? [idOf(except)] : [])],
      items: possible,
      because: `${found}${holding.length > 0 ? ` (${namesOf(holding)})` : ''}${silent.length > 0 ? `, and ${standing(silent.slice(0, 2), now)}` : ''}`,
    };
  }
  return { ...state, them, certain, about };
}

export function anyOfKind(home: Home): Check | undefined {
  const group = groupFrom(home);
  if (!group) return undefined;
  const { value, ...check } = group.about((items) => anyOf(items.map(group.holds)));
  const wordings = say.isAnyInState(group.them, group.word, group.opposite);
  return { ...check, wordings, expected: { form: 'whether', value } };
}

export function allButOne(home: Home): Check | undefined {
  const group = groupFrom(home);
  // An exception matters only if it is in the state that is asked about.
  const except = group && home.pick(group.certain.filter((item) => group.holds(item) && home.named.includes(item)));
  if (!except) return undefined;
  const { value, ...check } = group.about((items) => anyOf(items.map(group.holds)), except);
  const wordings = say.isAnyOtherInState(group.them, the(except), group.word, group.opposite);
  return { ...check, wordings, expected: { form: 'whether', value } };
}

export function countOfKind(home: Home): Check | undefined {
  const group = groupFrom(home);
  if (!group?.certain.some(({ status }) => status.known)) return undefined;
  const { value, ...check } = group.about((items) => items.filter(group.holds).length);
  return { ...check, wordings: say.howMany(group.them, group.word), expected: { form: 'count', value } };
}

/** An answer names only so many. */
const MOST_LISTED = 5;

export function whichOfKind(home: Home): Check | undefined {
  const group = groupFrom(home);
  const holding = group?.certain.filter(group.holds).length ?? 0;
  if (!group || holding === 0 || holding > MOST_LISTED) return undefined;
  const { value, ...check } = group.about((items) => items.filter(group.holds).map(idOf).sort());
  return { ...check, wordings: say.whichOnes(group.them, group.word), expected: { form: 'which', value } };
}
