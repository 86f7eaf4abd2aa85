import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { phrases } from '../words/table.ts';
import { OWN_TOPICS } from '../words/talk.ts';
import { fromBare, inPlace } from './bare.ts';
import { askedIn } from './carried.ts';
import { atTime, ofThings, ofTopic } from './exchanges.ts';
import { ofWhatWasAsked } from './gists.ts';
import { type Completion, type Context, called, type Last } from './last.ts';
import { exchanged, isName, type Outline, outlineOf, tidy, withoutLead, wordsAt } from './outline.ts';
import { chosenBy, fromPick } from './picks.ts';
import { fromPronoun } from './pronouns.ts';
import { type FollowUp, isState, isUnit, SAYS_WHERE } from './read-follow-up.ts';
import { fromStandIn } from './stand-ins.ts';

const OWN_TOPIC = new RegExp(`^(?:the |my |our )?(?:${phrases(OWN_TOPICS).join('|')})\\b`, 'i');
const WEATHER = /\b(?:wind|rain|snow|sun|uv|frost|fog|cloud|storm|humid|temp|high|low|pollen)\w*/i;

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

function fromFragment(fragment: Outline, context: Context): string[] {
  const { last, outline, names } = context;
  const { text, tags } = fragment;
  const when = wordsAt(text, fragment.time);
  const timed = (question: string) =>
    when ? atTime(outlineOf(question, names), when, last.about === 'things') : question;
  const rest = fragment.time
    ? exchanged(text, fragment.time, '')
        .replace(/\b(?:for|on|at)$/i, '')
        .trim()
    : text;
  if (isUnit(fragment)) return [`${outline.text} ${text}`];
  if (!rest) return [timed(outline.text)];
  const [naming] = fragment.namings;
  if (last.about !== 'things') {
    const isOurs = naming?.words.every(({ base }) => names.words.has(base) || base === 'inside');
    if (isOurs && naming?.words.some((word) => word.isPlace || word.isKind))
      return outline.measure && last.about === 'place' ? ofThings(outline, naming, names) : [`how is ${rest}`];
    if (last.about === 'place' && WEATHER.test(rest) && rest.split(' ').length <= 2)
      return [
        tidy(
          `${rest} forecast ${/\bin \p{Lu}\p{L}+/u.exec(outline.text)?.[0] ?? ''} ${when || wordsAt(outline.text, outline.time)}`,
        ),
      ];
    const question = ofTopic(outline, rest, last.topic, last.about === 'place');
    return question ? [timed(question)] : [];
  }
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
  const asked = askedIn(base.text, names);
  // "The range hood", and then "the one in the bathroom": there it is only a fan.
  const [own] = base.namings;
  const kind =
    !naming.words.some(({ isKind }) => isKind) &&
    base.namings.length === 1 &&
    only &&
    (only.state ? only.kinds?.[0] : only.name.split(' ').at(-1));
  const ofKind =
    kind && own && !/^(?:sensor|switch|person)$/.test(kind)
      ? [exchanged(base.text, own, `${naming.written} ${kind}`)]
      : [];
  const ofDevice =
    last.measure && !base.test && !base.superlative && !base.time
      ? [`what is the ${last.measure} of ${naming.written}`]
      : [];
  return [...ofThings(base, naming, names), ...ofKind]
    .filter((question) => askedIn(question, names) === asked && !/^\w+ there the\b/i.test(question))
    .concat(ofDevice)
    .map(timed);
}

/** Fills a follow-up's gaps from the last question. Undefined if it turns out to have none. */
export function completed(followUp: FollowUp, last: Last, names: Names): Completion | undefined {
  const after = (question: string) => ({ last, names, outline: outlineOf(withoutLead(question).rest, names) });
  const isOfPerson = 'pronoun' in followUp && last.member;
  if (!last.question && !isOfPerson) return { questions: [] };
  // After "why" or "since when", continue from the asker's own earlier wording.
  const context = after(last.earlier ?? last.question);
  if ('bare' in followUp) return fromBare(followUp.bare, context);
  if ('others' in followUp) {
    // Asked about all of them, a Yes or No could be due to the one that was meant to be left out.
    const { text, test, namings } = context.outline;
    const [first] = namings;
    const asksOfState = last.about === 'things' && test && first?.isDefinite && test.start >= first.end;
    return { questions: asksOfState ? [`which ${followUp.others} are ${text.slice(test.start)}`] : [] };
  }
  if ('among' in followUp)
    return last.about === 'things' ? inPlace(followUp.among, followUp.place, context) : undefined;
  if ('figure' in followUp) return { questions: ofWhatWasAsked(followUp.figure, context) };
  if ('pick' in followUp) return fromPick(followUp.pick, context);
  if ('one' in followUp) return fromStandIn(followUp.text, followUp.one, context);
  if ('pronoun' in followUp) return fromPronoun(followUp.text, followUp.pronoun, context);
  const { fragment } = followUp;
  const isOfHome = followUp.isLoose || (!followUp.hasLead && (fragment.measure || isState(fragment)));
  if (isOfHome && last.about !== 'things') return undefined;
  if (OWN_TOPIC.test(fragment.text)) return { questions: [fragment.text] };
  if (followUp.isEcho && last.whether) return { questions: fromFragment(fragment, after(last.whether)) };
  const isStillSince = last.earlier && /^how long/.test(last.question) && context.outline.namings[0]?.isDefinite;
  return {
    questions: [
      ...(isStillSince && (fragment.namings.length > 0 || chosenBy(fragment.text, context))
        ? [after(last.question)]
        : []),
      context,
    ].flatMap((each) => fromFragment(fragment, each)),
  };
}
