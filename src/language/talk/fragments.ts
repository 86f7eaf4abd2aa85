import { isBuiltin } from '../builtin/read.ts';
import { is } from '../tagging/tagging.ts';
import { askedIn } from './carried.ts';
import { atTime, ofThings } from './exchanges.ts';
import { type Context, called } from './last.ts';
import { ofOtherTopic } from './other-topics.ts';
import { exchanged, isName, type Naming, type Outline, outlineOf, tidy, wordsAt } from './outline.ts';
import { chosenBy } from './picks.ts';
import { isState, isUnit, SAYS_WHERE } from './read-follow-up.ts';

function ofFigure({ outline, last }: Context, fragment: Outline, extreme = ''): string[] {
  const { text, tags, namings, time } = outline;
  const figure =
    wordsAt(fragment.text, fragment.measure) || tags.flatMap((tag) => ('measure' in tag && tag.measure) || [])[0];
  const words = (fragment.namings.length > 0 ? fragment.namings : namings).flatMap((naming) => naming.words);
  const places = words.filter((word) => word.isPlace);
  const when = wordsAt(fragment.text, fragment.time) || wordsAt(text, time);
  const asked = `what ${when ? 'was' : 'is'} the ${extreme}${figure}`;
  const of = (some: typeof words) =>
    tidy(`${asked} ${some.length > 0 ? `of the ${some.map((word) => word.written).join(' ')}` : ''} ${when}`);
  const inRoom = last.room && fragment.namings.length === 0 && !when ? [`${asked} in the ${last.room}`] : [];
  return [of(words), ...(places.length > 0 ? [of(places)] : []), ...inRoom];
}

/** "Is there a leak by the boiler", and then "under the sink": only the place changes. */
function elsewhere({ text, namings, tags, test }: Outline, fragment: Outline): string | undefined {
  const [naming] = namings;
  const [given] = fragment.namings;
  const saysWhere = SAYS_WHERE.exec(fragment.text)?.index === 0;
  if (!naming || !given || fragment.test || fragment.measure || fragment.time) return undefined;
  const isPlace = given.words.every((word) => word.isPlace);
  const asksIfThere = tags.some((tag) => is(tag, 'there'));
  if (isPlace || !(saysWhere || (asksIfThere && given.isDefinite))) return undefined;
  const where = saysWhere ? fragment.text : `at ${given.written}`;
  const old = SAYS_WHERE.exec(text);
  const end = namings.at(-1)?.end ?? 0;
  const swallowsTest = old && test && test.start >= old.index && test.start < end;
  if (old && old.index < end && !swallowsTest) return exchanged(text, { start: old.index, end }, where);
  return asksIfThere ? exchanged(text, naming, `${naming.written} ${where}`) : undefined;
}

/** The same question of something else, in the ways that still ask the same. */
function ofOtherThing(base: Outline, naming: Naming, { last, names }: Context): string[] {
  const [only] = last.focus;
  const asked = askedIn(base.text, names);
  // "The range hood", and then "the one in the bathroom": there it is only a fan.
  const [own] = base.namings;
  const kind =
    !naming.words.some(({ isKind }) => isKind) &&
    base.namings.length === 1 &&
    only &&
    (only.state ? only.kinds?.[0] : only.name.split(' ').at(-1));
  const ofKind =
    kind && own && !/^(?:sensor|switch|person|appliance)$/.test(kind)
      ? [exchanged(base.text, own, `${naming.written} ${kind}`)]
      : [];
  const ofDevice =
    last.measure && !base.test && !base.superlative && !base.time
      ? [`what is the ${last.measure} of ${naming.written}`]
      : [];
  return [...ofThings(base, naming, names), ...ofKind]
    .filter((question) => askedIn(question, names) === asked && !/^\w+ there the\b/i.test(question))
    .concat(ofDevice);
}

/** Puts a few words, such as "the bedroom" or "yesterday", in their place in the last question. */
export function fromFragment(fragment: Outline, context: Context): string[] {
  const { last, outline, names } = context;
  const { text, tags } = fragment;
  if (isUnit(fragment) && !isBuiltin(outline.text)) return [`${outline.text} ${text}`];
  if (last.about !== 'things') return ofOtherTopic(fragment, context);
  const when = wordsAt(text, fragment.time);
  const timed = (question: string) => (when ? atTime(outlineOf(question, names), when, true) : question);
  const rest = fragment.time
    ? exchanged(text, fragment.time, '')
        .replace(/\b(?:for|on|at)$/i, '')
        .trim()
    : text;
  // After the front door, "back" is the back door, though it could be a state.
  const isNamePart = outline.namings.some(({ words }) =>
    words.some(({ base }) => names.hasPair(text.toLowerCase(), base)),
  );
  const asName = isState(fragment) && isNamePart && outlineOf(`the ${text}`, names);
  if (asName && !isState(asName) && asName.namings.length > 0) return fromFragment(asName, context);
  if (!rest) return [timed(outline.text)];
  const [naming] = fragment.namings;
  if (is(tags[0], 'except')) return [`${outline.text}, ${text}`];
  // "Is it above 20", and then "what about 25".
  const figures = outline.test ? [...wordsAt(outline.text, outline.test).matchAll(/-?\d+(?:\.\d+)?/g)] : [];
  if (outline.test && figures.length === 1 && /^-?\d+(?:\.\d+)?$/.test(text))
    return [
      exchanged(outline.text, outline.test, wordsAt(outline.text, outline.test).replace(figures[0]?.[0] ?? '', text)),
    ];
  const chosen = chosenBy(text, context);
  if (chosen) return [chosen];
  const moved = elsewhere(outline, fragment);
  if (moved) return [moved];
  const [only, second] = last.focus;
  const asksWhether = is(outline.tags[0], 'verb') || outline.namings.some(({ isDefinite }) => !isDefinite);
  if (isState(fragment) && !(outline.test && asksWhether))
    return only && !second ? [`is ${called(only.device ?? only.name, names)} ${text}`] : [];
  // Every word must fit into the last question, or the answer would be to a different one.
  const hasPlace = tags.every(
    (tag) =>
      isName(tag) ||
      is(tag, 'definite', 'indefinite', 'preposition', 'for', 'and', 'or', 'quantifier', 'time', 'hint', 'room') ||
      [fragment.test, fragment.measure, fragment.superlative].some(
        (span) => span && span.start <= (tag.tokens[0]?.start ?? 0) && span.end >= (tag.tokens.at(-1)?.end ?? 0),
      ),
  );
  if (!hasPlace || fragment.namings.length > 1) return [];
  if (fragment.measure && !fragment.test && !fragment.superlative) {
    const isSameFigure =
      naming && wordsAt(text, fragment.measure).toLowerCase() === wordsAt(outline.text, outline.measure).toLowerCase();
    if (!isSameFigure) return ofFigure(context, fragment);
  }
  if (fragment.superlative && !outline.superlative && outline.measure && !naming && !fragment.measure)
    return when
      ? ofFigure(context, { ...outline, measure: undefined }, `${wordsAt(text, fragment.superlative)} `).map(timed)
      : [];
  let base = outline;
  for (const part of ['test', 'superlative'] as const) {
    const [given, own] = [fragment[part], base[part]];
    if (given && (!own || fragment.measure)) return naming || fragment.measure ? [text] : [];
    if (given && own) base = outlineOf(exchanged(base.text, own, wordsAt(text, given)), names);
  }
  if (!naming) return base === outline ? [] : [timed(base.text)];
  return ofOtherThing(base, naming, context).map(timed);
}
