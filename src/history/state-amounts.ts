import { listOf } from '../platform/text/phrasing.ts';
import { conditionOf, isLength } from './conditions.ts';
import type { Inquiry, Reply } from './inquiry.ts';
import { lengthOf } from './periods.ts';
import { countedStays, describeStays, isOfAct, never, staysOf } from './state-evidence.ts';
import { CANNOT_TELL, lasting, sentence, times } from './wording.ts';

export function howLong(inquiry: Inquiry): Reply {
  const { clause, period } = inquiry;
  const stays = staysOf(inquiry, conditionOf(clause));
  const understood = `how long ${stays.names} was ${stays.state} ${period.label}`.trim();
  if (stays.all.some(({ isEvent }) => isEvent))
    return {
      opening: CANNOT_TELL,
      sentences: ['The record has only when it began.', stays.counted(stays.all, true)],
      understood,
    };
  const spent = stays.timelines
    .filter(([, { spells }]) => spells.length > 0)
    .sort(([, one], [, other]) => other.heldMs - one.heldMs);
  if (spent.length === 0) return { ...describeStays(stays, [], inquiry), ...never(stays, 'Not at all'), understood };
  const each = spent.map(([track, { heldMs, stretches, unknown }], at) => {
    const surely = lengthOf(stretches.filter(({ holds, isRough }) => holds && !isRough));
    const bounded = surely > 0 ? `between ${lasting(surely)} and ${lasting(heldMs)}` : `at most ${lasting(heldMs)}`;
    const length = surely < heldMs ? bounded : `${unknown.length > 0 ? 'at least ' : ''}${lasting(heldMs)}`;
    return `${track.thing.name} ${at === 0 ? `${stays.was(track)} ` : ''}for ${length}`;
  });
  const [only] = stays.all;
  const detail =
    spent.length > 1 || !only
      ? ''
      : stays.all.length > 1
        ? `, in ${stays.all.length} spells`
        : `, ${`from ${inquiry.moments.within(period, only.from)} to ${inquiry.moments.end(only)}`}`;
  return {
    sentences: [sentence(listOf(each, 4), period.label + detail), ...stays.gaps()],
    lines: stays.all.length > 1 ? stays.lines(stays.all) : [],
    understood,
  };
}

export function howOften(inquiry: Inquiry): Reply {
  const stays = staysOf(inquiry, conditionOf(inquiry.clause));
  const found = countedStays(stays, inquiry);
  const told = describeStays(stays, found, inquiry);
  const length = inquiry.clause.tests.find(isLength);
  const counted = stays.counted(found, isOfAct(inquiry));
  const sentences = found.length === 1 ? [counted, ...told.sentences, ...stays.gaps()] : told.sentences;
  if (length) sentences.unshift(`For ${length.range.label}: ${found.length > 0 ? times(found.length) : 'never'}.`);
  const understood = `how many times ${stays.names} was ${stays.state} ${inquiry.period.label}`.trim();
  return { ...told, ...(found.length === 0 && !length && never(stays, 'Not once')), sentences, understood };
}
