import { read } from '../read.ts';
import { clausesOf } from '../reading.ts';
import type { Names } from '../tagging/names.ts';
import { is, type Tag } from '../tagging/tagging.ts';
import type { BareQuestion } from '../words/talk.ts';
import { besidesThose } from './besides.ts';
import { atTime, ofThings } from './exchanges.ts';
import { type Completion, type Context, called, listed, pairIn, unnamedFigure } from './last.ts';
import { exchanged, isName, type Naming, type Outline, outlineOf, spanOf, tidy, wordsAt } from './outline.ts';
import { nextOne } from './picks.ts';

const MOST_NAMED = 4;
const OPENERS = { since: 'how long', when: 'when', why: 'why', times: 'how many times', where: 'where' };

const isOfPerson = (naming: Naming | undefined, names: Names) =>
  naming !== undefined && naming.words.length > 0 && naming.words.every(({ base }) => names.isPerson(base));

/** "Did I leave the light on" asks how it is now. */
const looksBack = (text: string, names: Names) =>
  read(text, names).some(({ claim }) => clausesOf(claim).some(({ tense, withinMs }) => tense === 'past' || withinMs));

/** "By how much", after "is the hall warmer than the study" or "which is warmer, the hall or the study". */
function difference({ text, tags }: Outline): string[] {
  const comparative = tags.find((tag) => is(tag, 'comparative'));
  // "Is it above 20" was answered with its figure.
  if (!comparative) return tags.some((tag) => is(tag, 'range')) ? [text] : [];
  if (/^how much/i.test(text)) return [text];
  const span = spanOf(comparative);
  const [before, after] = [text.slice(0, span.start), text.slice(span.end)];
  const [, one, other] =
    /^(?:is|are) (.+) than (.+)/i.exec(tidy(before + after)) ??
    /^(.+) or (.+)/i.exec(tidy(after)) ??
    /^(?:is|are) (.+) or (.+)/i.exec(tidy(before)) ??
    [];
  return one ? [`how much ${wordsAt(text, span)} is ${one} than ${other}`] : [];
}

/** The same question with its rooms and floors taken out. */
function everywhere({ text, tags, namings, test }: Outline): string[] {
  if (!namings.some(({ words, isDefinite }) => !isDefinite || words.some(({ plural }) => plural))) return [];
  const places = namings.flatMap(({ words }) => words.filter(({ isPlace }) => isPlace).map(({ base }) => base));
  const dropped: Tag[] = [];
  for (let at = tags.length - 1; at >= 0; at--) {
    const tag = tags[at] as Tag;
    const next = tags.slice(at + 1).find((each) => !dropped.includes(each));
    const leadsToPlace =
      is(tag, 'preposition', 'definite') &&
      dropped.includes(tags[at + 1] as Tag) &&
      !isName(next) &&
      spanOf(tag).start !== test?.start;
    if (leadsToPlace || (isName(tag) && places.includes(tag.tokens[0]?.base ?? ''))) dropped.push(tag);
  }
  return [
    tidy(
      dropped.reduce(
        (rest, tag) => rest.slice(0, spanOf(tag).start) + rest.slice(spanOf(tag).end).replace(/^ room\b/i, ''),
        text,
      ),
    ),
  ];
}

/** "Which ones" after "are all the doors locked" and a No asks for those that are not. */
function picking({ last, outline, names }: Context, opener: string, isOthers: boolean): string[] {
  const { text, tags, namings, test } = outline;
  const [first] = tags;
  if (is(first, 'form') && /^(?:which|count)$/.test(first.form) && !isOthers && namings.length > 0)
    return [tidy(`${opener} ${text.slice(first.tokens.at(-1)?.end)}`)];
  const [naming] = namings;
  if (test && last.focus.length === 1 && last.group.length > 1 && !isOthers)
    return [`${opener} of ${listed(last.group, names)} are ${text.slice(test.start, test.end)}`];
  if (tags.some((tag) => is(tag, 'speaker')) && !test && naming)
    return [`${opener} ${naming.words.map((word) => word.written).join(' ')} do we have`];
  // The answer about the whole home names each thing already.
  if (
    !test ||
    (!naming?.words.length && tags.some((tag) => is(tag, 'state') && /^(?:fine|in trouble)$/.test(tag.state)))
  )
    return [];
  const isOfAll = tags.some((tag) => is(tag, 'quantifier') && tag.quantifier === 'all') || naming?.isDefinite;
  const tested = text.slice(test.start);
  const isDenied = isOthers || (isOfAll && last.wasDenied && opener !== 'how many');
  const state = !isDenied ? tested : /^not /i.test(tested) ? tested.slice(4) : `not ${tested}`;
  const isPast = looksBack(text, names);
  const ofPeople =
    is(first, 'who') || isOfPerson(naming, names) || tags.some((tag) => is(tag, 'quantifier') && tag.of === 'person');
  const named = naming && naming.start < test.start ? naming.words.map((word) => word.written).join(' ') : '';
  const figure = outline.measure && outline.measure.start < test.start ? wordsAt(text, outline.measure) : '';
  if (ofPeople && opener !== 'how many') return [`who ${isPast ? 'was' : 'is'} ${state}`];
  const things = ofPeople ? 'people' : `${named} ${figure}`.trim();
  const asked = things
    ? `${opener} ${things} ${isPast ? 'were' : 'are'}`
    : opener === 'which'
      ? `what ${isPast ? 'was' : 'is'}`
      : `${opener} things are`;
  return [`${asked} ${state}`];
}

/** "How many altogether" adds up the places that were asked about, or after only one, the whole home. */
function inTotal(context: Context, isOfAll: boolean): string[] {
  const { last, outline, names } = context;
  if (/^(?:power|energy)$/.test(last.measure ?? '') && last.group.length > 1 && !outline.time)
    return [
      `what is the total ${last.measure} of ${listed(
        last.group.map(({ name, device }) => ({ name: device ?? name })),
        names,
      )}`,
    ];
  const [counted] = picking(context, 'how many', false);
  const isOfSeveral = /^how many/i.test(outline.text) && !outline.namings.some(({ isList }) => isList);
  if (!counted || !(isOfAll || isOfSeveral)) return counted ? [counted] : [];
  const everyPlace = last.places.length > 1 && !isOfAll ? ` in ${last.places.join(' and ')}` : '';
  return everywhere(outlineOf(counted, names)).map((each) => each + everyPlace);
}

/** "How many of those are upstairs" keeps what was asked of them. */
export function inPlace(opener: string, place: string, context: Context): Completion {
  const [asked] = picking(context, opener === 'any' ? 'which' : opener, false);
  const [anywhere = asked] = asked ? everywhere(outlineOf(asked, context.names)) : [];
  const question = opener === 'any' ? anywhere?.replace(/^which (.+?) (are|were) /, '$2 any $1 ') : anywhere;
  if (!question) return { questions: [] };
  // After an exception, the place would be read as part of it.
  const { text, tags } = outlineOf(question, context.names);
  const except = tags.find((tag) => is(tag, 'except'));
  const at = except ? spanOf(except).start : text.length;
  return { questions: [tidy(`${tidy(text.slice(0, at))} ${place}, ${text.slice(at)}`)] };
}

/** Expands "since when", "why" or "which ones" into a full question. */
export function fromBare(asked: BareQuestion, context: Context): Completion {
  const { last, outline, names } = context;
  const { text, tags, namings, test, time } = outline;
  if (asked === 'web') return { questions: [`search the web for ${text}`] };
  if (asked === 'again') return { questions: [atTime(outline, '', true)] };
  // Every answer gives its figures.
  if (asked === 'amount') {
    const things = listed(last.focus, names);
    const ofThem =
      things && last.focus.length <= MOST_NAMED ? [`what is the ${last.measure ?? 'status'} of ${things}`] : [];
    return { questions: last.about === 'things' ? [...(time ? [] : ofThem), text] : [] };
  }
  if (last.about !== 'things') {
    if (asked === 'more') return { questions: last.topic ? [`tell me about ${last.topic}`] : [] };
    const opener = is(tags[0], 'verb') && OPENERS[asked as keyof typeof OPENERS];
    const rest = /^(?:when|where|why) (.+)/i.exec(text)?.[1];
    return {
      questions: opener ? [`${opener} ${text}`] : rest && /^wh(?:en|ere|y)$/.test(asked) ? [`${asked} ${rest}`] : [],
    };
  }
  const [naming] = namings;
  const isOfOne = naming?.isDefinite && !naming.words.some((word) => word.plural);
  if (asked === 'absent') {
    const isOfPeople = is(tags[0], 'who') || tags.some((tag) => is(tag, 'quantifier') && tag.of === 'person');
    return { questions: isOfPeople || isOfPerson(naming, names) ? ['who is away'] : [] };
  }
  if (asked === 'playing') {
    const [player, another] = last.focus;
    const isPlaying = player && !another && /playing|paused/.test(player.state ?? '');
    return { questions: isPlaying ? [`what is ${called(player.name, names)} playing`] : [] };
  }
  if (asked === 'difference') {
    // "Is the blind open" compares nothing, so it is the blind's own figure that is wanted.
    if (test && isOfOne && difference(outline).length === 0) return fromBare('amount', context);
    const figure = unnamedFigure(context);
    const pair = !test && pairIn(last, names)?.map((name) => (figure ? `the ${figure} of ${name}` : name));
    return { questions: [...difference(outline), ...(pair ? [`how much higher is ${pair.join(' than ')}`] : [])] };
  }
  if (asked === 'total' || asked === 'total everywhere') return { questions: inTotal(context, asked !== 'total') };
  if (asked === 'next') return { questions: nextOne(context) };
  if (asked === 'both' && last.group.length > 1 && last.focus.length === 1 && naming)
    return { questions: [exchanged(text, naming, listed(last.group, names))] };
  if (asked === 'both') return { questions: picking(context, 'which', false) };
  if (asked === 'doer') {
    if (/playing|paused/.test(last.focus[0]?.state ?? '')) return fromBare('playing', context);
    const things = listed(last.focus, names);
    return { questions: last.focus[0]?.state ? [`who left ${things} ${last.focus[0].state}`] : [] };
  }
  if (asked === 'everywhere') return { questions: everywhere(outline) };
  if (asked === 'else') {
    const all = picking({ ...context, last: { ...last, wasDenied: false } }, 'which', false);
    // Asked again, a Yes or No would be about the things that were told already.
    const again = is(tags[0], 'verb') ? [] : [text];
    return { questions: besidesThose({ opening: 'what is', state: '' }, context) ?? [...all, ...again] };
  }
  if (asked === 'others' && isOfOne) {
    // One Yes or No would not do for several.
    if (last.others.length > 1)
      return {
        questions: [
          `what is the ${last.measure ?? 'status'} of ${listed(
            last.others.map((name) => ({ name })),
            names,
          )}`,
        ],
      };
    const [other] =
      last.others.length > 0
        ? outlineOf(last.others.map((name) => called(name, names)).join(' and '), names).namings
        : [];
    return { questions: other ? ofThings(outline, other, names) : [] };
  }
  if (asked === 'which' || asked === 'who' || asked === 'others')
    return { questions: [...picking(context, 'which', asked === 'others'), ...(asked === 'which' ? [text] : [])] };
  if (asked === 'count') return { questions: picking(context, 'how many', false) };
  if (asked === 'more') return { questions: last.focus.slice(0, 1).map(({ name }) => `how is ${called(name, names)}`) };

  const isPast = looksBack(text, names);
  const verb = tags.find((tag) => is(tag, 'verb'))?.tokens[0];
  // "Did the door open today", and then "when" or "how many times".
  if (isPast && verb && (time || asked !== 'since') && asked !== 'where' && !/^how long ha/i.test(text))
    return { questions: [`${OPENERS[asked]} ${text.slice(verb.start)}`] };
  if (asked === 'times') return { questions: [] };
  const [only, second] = last.focus;
  const [before, after] =
    asked === 'where'
      ? ['where is', '']
      : asked === 'why'
        ? ['why is', only?.state ?? (last.wasDenied ? '' : wordsAt(text, test))]
        : ['how long has', 'been like that'];
  if (second && asked === 'why') return { questions: naming?.words.length ? picking(context, 'which', false) : [text] };
  if (last.focus.length > MOST_NAMED) return { gap: { before, after, choices: last.focus.map(({ name }) => name) } };
  const subjects = [
    last.focus.map(({ name, device }) => called((asked !== 'why' && device) || name, names)).join(' and '),
    naming?.words.length && `the ${naming.words.map((word) => word.written).join(' ')}`,
  ];
  return { questions: subjects.flatMap((each) => (each ? tidy(`${before} ${each} ${after}`) : [])) };
}
