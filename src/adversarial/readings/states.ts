import type { Item } from '../../things/thing.ts';
import { type Check, type Home, isPlain, standing, stateFrom, the } from './check.ts';
import { idOf } from './home-snapshot.ts';
import * as say from './wordings.ts';

/** Nobody asks whether a motion sensor is on. */
const wordsFor = ({ status: { facts } }: Item) =>
  say.STATE_WORDS.find(({ fact }) => facts[fact] !== undefined && (fact !== 'on' || facts.detected === undefined));

export function thingState({ named, pick, now }: Home): Check | undefined {
  const item = pick(named.filter(wordsFor));
  const words = item && wordsFor(item);
  if (!words) return undefined;
  const { key, word, opposite, holds } = stateFrom(words, pick);
  if (holds(item) === undefined) return undefined;
  return {
    key: [idOf(item), key],
    wordings: say.isInState(the(item), word, opposite),
    expected: { form: 'whether', value: holds(item) },
    items: [item],
    because: standing([item], now),
  };
}

export function twoThings({ named, pick, now }: Home): Check | undefined {
  const one = pick(named.filter(wordsFor));
  const words = one && wordsFor(one);
  const other = pick(named.filter((each) => each !== one && each.source === one?.source && wordsFor(each) === words));
  if (!words || !other) return undefined;
  const { key, word, opposite, holds } = stateFrom(words, pick);
  const values = [holds(one), holds(other)];
  if (values.includes(undefined)) return undefined;
  return {
    key: [idOf(one), idOf(other), key],
    wordings: say.areBothInState(the(one), the(other), word, opposite),
    expected: { form: 'whether', value: values.includes(false) ? false : values.includes(null) ? null : true },
    items: [one, other],
    because: standing([one, other], now),
  };
}

/** Only what is beyond dispute is expected to spoil an all-clear. */
export function allClear({ all, now }: Home): Check {
  const items = all.filter((item) => {
    const { up, triggered, unlocked, jammed } = item.status.facts;
    return isPlain(item) && (up === false || triggered || unlocked || jammed);
  });
  const expected = { form: 'whether' as const, value: items.length > 0 ? false : undefined };
  return { key: [], wordings: say.IS_ALL_WELL, expected, items, because: standing(items.slice(0, 3), now) };
}
