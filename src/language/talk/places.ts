import type { Names } from '../tagging/names.ts';
import { nameWords } from '../tagging/tokens.ts';
import { wordSet } from '../words/table.ts';
import { ENCLOSURES, OUT_OF_DOORS } from '../words/talk.ts';
import { called, type Last } from './last.ts';
import { exchanged, type Outline, outlineOf } from './outline.ts';

const [INSIDES, OUTSIDES] = [wordSet(ENCLOSURES), wordSet(OUT_OF_DOORS)];
const THERE =
  /\b(?:in|inside|up|down|over|out) there\b|\b(?:in|inside(?: of)?|next to|beside) it(?=\W*$)|\b(?:(in|of|for|about) )?(?:that|the same) room\b|(?<!\b(?:is|are|was|were|been|be|isn['’]?t|aren['’]?t|hi|hello|hey|gets?|got) )\bthere(?=(?: too| as well| then| now)?\W*$|,)/i;
const INSIDE = /\binside(?=\W*$)/i;
const THAT_ONE = /\b(the|that|this) (\p{L}+)\b(?!['’])/giu;

export const pointsBack = (text: string) => THERE.test(text) || INSIDE.test(text) || /\bthat \p{L}+/iu.test(text);

/** The rooms and floors that a question names. */
export const placesIn = ({ namings }: Outline, names: Names) =>
  namings
    .flatMap(({ words }) => words.filter(({ isPlace, base }) => isPlace && !names.isPerson(base)))
    .map(({ written }) => written)
    .join(' ');

/** Where "there" would be after this answer. The shed is a place of its own, though its door is filed under the garden. */
export function roomAfter(question: string, focus: Last['focus'], names: Names): string | undefined {
  const outline = outlineOf(question, names);
  const [room, another] = new Set(focus.map((thing) => thing.room));
  if (outline.namings.some(({ isList }) => isList)) return another ? undefined : room;
  const named = placesIn(outline, names);
  const enclosure = outline.namings.flatMap(({ words }) => words).find(({ base }) => INSIDES.has(base));
  if (enclosure && room && nameWords(room).includes(enclosure.base)) return room;
  return enclosure?.written ?? (focus.length === 1 ? (room ?? named) : named || (another ? '' : room)) ?? undefined;
}

const placeCalled = (room: string) =>
  /^(?:\w+stairs|outside)$/i.test(room) || /['’]s?(?: |$)/.test(room) ? room : `the ${room}`;

/** The rooms that "in them" would be: those that were asked about in turn, or else those of the things just told. */
export function roomsMeant({ places, focus, question }: Last, saysRooms: boolean): string | undefined {
  const areTold = saysRooms || /rooms\b|^where\b/i.test(question);
  const rooms = places.length > 1 ? places : areTold ? [...new Set(focus.map(({ room }) => room ?? ''))] : [];
  return rooms.length > 0 && rooms.every(Boolean) ? rooms.map(placeCalled).join(' and ') : undefined;
}

/** "Is the lamp on in there", with the room named. After a room indoors, "out there" is outside. */
export function withThereNamed(given: string, { room, focus }: Last, names: Names): string {
  // After the door of the fridge or the shed, "inside" is behind that door.
  const isBehindDoor = INSIDES.has(room?.toLowerCase() ?? '') && focus.every(({ kinds }) => kinds?.includes('door'));
  const text = isBehindDoor ? given.replace(INSIDE, 'in there') : given;
  if (!room || !THERE.test(text)) return text;
  // No home says what stands next to what, so only a kind of thing can be looked for in the same room.
  const namesKind = outlineOf(text, names).namings.some(({ words }) => words.some(({ isKind }) => isKind));
  if (/\b(?:next to|beside) it\b/i.test(text) && !namesKind) return text;
  // In "the cellar, any there?" it is the place just named.
  if (placesIn(outlineOf(text.slice(0, text.search(THERE)).replace(/[^,]*$/, ''), names), names)) return text;
  const isOutside = room.split(' ').some((word) => OUTSIDES.has(word.toLowerCase()));
  return text.replace(THERE, (all, preposition) => {
    if (/^out/i.test(all) && !isOutside) return all;
    if (/^(?:\w+stairs|outside)$/i.test(room)) return room;
    const lead = preposition ?? (/room$/i.test(all) ? '' : 'in');
    return `${lead} ${placeCalled(room)}`.trim();
  });
}

/** "Is the door locked" and "is that light on", with the door or the light that was just spoken of. */
export function withThingNamed(text: string, last: Last, names: Names): string {
  const [thing, another] = last.focus;
  if (!thing || another || /\b(?:here|this room|other)\b/i.test(text)) return text;
  const { namings } = outlineOf(text, names);
  const [word, second] = namings.flatMap(({ words }) => words);
  const found = [...text.matchAll(THAT_ONE)].find((each) => each[2] === word?.written);
  if (!word?.isKind || word.plural || second || !found) return text;
  const span = { start: found.index, end: found.index + found[0].length };
  const [asked] = outlineOf(last.earlier ?? last.question, names).namings;
  const isSame = asked?.isDefinite && !asked.isList && asked.words.at(-1)?.base === word.base;
  if (isSame && asked.words.length > 1) return exchanged(text, span, asked.written);
  const isPointedAt = found[1]?.toLowerCase() === 'that' && thing.kinds?.includes(word.base);
  return isPointedAt ? exchanged(text, span, called(thing.name, names)) : text;
}

/** The room that the last question was about, which "the light" is then in. "Here" is never that room. */
export function roomSpokenOf(text: string, last: Last | undefined, names: Names): string | undefined {
  if (last?.about !== 'things' || /\b(?:here|this room)\b/i.test(text)) return undefined;
  const outline = outlineOf(last.question, names);
  const isOfRoom = outline.namings.every(({ words }) => words.every(({ isPlace }) => isPlace));
  if ((last.focus.length !== 1 && !isOfRoom) || outline.namings.some(({ isList }) => isList)) return undefined;
  return placesIn(outline, names) || (/\broom\b/i.test(last.question) ? last.room : undefined);
}
