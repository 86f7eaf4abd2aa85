import { read } from './read.ts';
import { clausesOf } from './reading.ts';
import type { Names } from './tagging/names.ts';

const THIS_ROOM = /\b(?:(in|of|for) )?this room\b|\b(in) here\b/gi;
const HERE = /\b(?:(?:a?round|over|up|down) )?here\b/i;
/** Kinds for which "the light" means the one in the speaker's room. Doors, locks and alarms concern the whole home. */
const OF_A_ROOM = /^(?:window|blind|curtain|shutter|light|lamp|fan|radiator|ac|humidifier|speaker|tv)$/;
const OF_ITS_AIR = /^(?:temperature|humidity|co2|air)$/;

const placeOf = (room: string) => `the ${room.replaceAll('_', ' ').replace(/^the /i, '')}`;

export const withRoomNamed = (text: string, room: string) =>
  text.replace(THIS_ROOM, (_, one, other) => [one ?? other, placeOf(room)].filter(Boolean).join(' '));

/**
 * Adds the speaker's room to the question. Unless `isSure`, use the result only if that room has what is asked about.
 */
export function inRoom(text: string, room: string, names: Names): { text: string; isSure: boolean } | undefined {
  const [place, named] = [placeOf(room), withRoomNamed(text, room)];
  if (named !== text) return { text: named, isSure: true };
  const [reading, another] = read(text, names);
  const [clause, second] = reading ? clausesOf(reading.claim) : [];
  if (!reading || !clause || another || second || reading.general || reading.unread.length > 0) return undefined;
  const { subjects, measure = '', quantifier } = clause;
  const [subject] = subjects;
  const isOfRoom = subject
    ? subjects.length === 1 && OF_A_ROOM.test(subject.words.join(' '))
    : OF_ITS_AIR.test(measure) && !clause.aggregate && !clause.byRoom;
  if (!isOfRoom) return undefined;
  if (HERE.test(text)) return { text: text.replace(HERE, () => `in ${place}`), isSure: subject !== undefined };
  // "Are the windows shut" means all of them, whichever room the speaker is in.
  const isOne = subject ? subject.definite && subject.plurals.length === 0 : clause.tense === 'present' && !clause.time;
  return isOne && quantifier === 'unsaid' && !clause.indoors
    ? { text: `${text.replace(/[\s.!?]+$/, '')} in ${place}`, isSure: false }
    : undefined;
}
