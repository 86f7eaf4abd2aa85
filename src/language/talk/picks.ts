import type { Names } from '../tagging/names.ts';
import { is, said } from '../tagging/tagging.ts';
import { nameWords } from '../tagging/tokens.ts';
import { type Completion, type Context, called, unnamedFigure } from './last.ts';
import { exchanged, isName, outlineOf, spanOf, tidy, wordsAt } from './outline.ts';

const POINTER =
  /^(?:(?:which|what|who|whose)(?: ones?| rooms?)?(?: of (?:them|those|these|the (?:two|three|four|lot)))?(?:['’](s)\b)? )?(.+?)(?:,? (?:out )?of (?:them|those|these|the (?:two|three|four|lot)))?$/i;
const NEXT = /\b(?:next|second) (?=most |least |\w+est\b)/i;
const JUDGES = /\b(wors[et]|be(?:st|tter))(?: off)?\b/i;
const IN_TIME = /\b(?:(first|earliest|earlier|sooner)|last|latest|later|most recently|more recently)$/i;
const WORSE_WHEN: Record<string, 'lowest' | 'highest'> = { battery: 'lowest', co2: 'highest', air: 'highest' };
export const OF_A_ROOM = /^(?:temperature|humidity|co2)$/;

/** A question that ranks things and does not say which: "which is coldest", "the dimmer of the two", "who got in first". */
export interface Pick {
  /** What is asked of them: "is the dimmer". */
  predicate: string;
  /** It says "of those", and so cannot be asked of the whole home. */
  isOfThese: boolean;
  hasVerb: boolean;
  /** "The second coldest". */
  isNext: boolean;
}

export function pickIn(given: string, names: Names): Pick | undefined {
  const text = given
    .replace(NEXT, '')
    .replace(/ after that$/i, '')
    .replace(/^(?:out )?(of \w+(?: two| three)?), (.+)/i, '$2 $1');
  const [, short, rest = ''] = POINTER.exec(text) ?? [];
  const asksWhich = /^wh/i.test(text) && !/^wh(?:en|ere|y)/i.test(text);
  const plain = rest.replace(JUDGES, 'highest').replace(IN_TIME, 'longest');
  const { tags } = outlineOf(plain, names);
  const ranks = tags.find((tag) => is(tag, 'superlative', 'comparative', 'most', 'least', 'more', 'less'));
  const isOwn = tags.some((tag) => isName(tag) || is(tag, 'than', 'time', 'quantifier', 'number', 'range', 'speaker'));
  // "The cooler one is which?" has nothing else to it, but "is it warmer" asks of one thing.
  const isAlone =
    !is(tags[0], 'verb') &&
    tags.every((tag) => tag === ranks || is(tag, 'definite', 'pronoun', 'adjective', 'verb') || said(tag) === 'which');
  if (!ranks || isOwn || tags.some((tag) => said(tag) === 'it')) return undefined;
  if (isAlone ? !asksWhich && IN_TIME.test(rest) : !asksWhich || tags.some((tag) => is(tag, 'form'))) return undefined;
  const isOfThese = /\bof (?:them|those|these|the (?:two|three|four|lot))\b/i.test(text);
  const isNext = NEXT.test(given);
  // "Which room is warmest" stands alone, and "which room is warmer" does not.
  if (/^\w+ rooms?\b/i.test(text) && !isOfThese && !isNext && !is(ranks, 'comparative', 'more', 'less'))
    return undefined;
  const predicate =
    isAlone && !IN_TIME.test(rest)
      ? `is ${rest.replace(/ (?:one|is|would)\b.*/i, '')}`
      : `${short ? (/^been /i.test(rest) ? 'has ' : 'is ') : ''}${rest}`;
  return { predicate, isOfThese, isNext, hasVerb: asksWhich };
}

/** The runner-up of a ranking, or the next of a list that is being gone through. */
export function nextOne({ last, names }: Context): string[] {
  const [runnerUp] = last.runnersUp;
  if (runnerUp && last.measure === 'age') return [`how long has ${called(runnerUp.name, names)} been like that`];
  if (runnerUp) return [`what is the ${last.measure ?? 'status'} of ${called(runnerUp.name, names)}`];
  const at = last.focus.length === 1 ? last.group.findIndex(({ name }) => name === last.focus[0]?.name) : -1;
  const next = at < 0 ? undefined : last.group[at + 1];
  const { text, namings } = outlineOf(last.question, names);
  return next && namings[0] ? [exchanged(text, namings[0], called(next.name, names))] : [];
}

/** After an answer about several things, "the left one" or "down" asks the same of one of them. */
export function chosenBy(text: string, { last, outline, names }: Context): string | undefined {
  const [naming, another] = outline.namings;
  const words = nameWords(text.replace(/\b(?:the|ones?|hand|side)\b/gi, ''));
  const [word = '', second] = words;
  // An answer about "the doors" singles out only some of them, and the left one of a pair implies the right.
  const unsaid = naming?.words.some(({ plural }) => plural) || /^(?:left|right)$/.test(word) ? last.others : [];
  const all = [...new Set([...last.group.map(({ name }) => name), ...unsaid])];
  if (!naming?.isDefinite || another || second || all.length < 2 || names.placeWords.has(word)) return undefined;
  const [thing, rival] = all.filter((name) => nameWords(name).some((own) => own === word || own === `${word}stair`));
  return thing && !rival ? exchanged(outline.text, naming, called(thing, names)) : undefined;
}

function inPlainWords(predicate: string, names: Names, measure = ''): string | undefined {
  const inTime = IN_TIME.exec(predicate);
  if (inTime) {
    // Whoever is out did not get home first, however long they have been out.
    const tag = outlineOf(predicate.slice(0, inTime.index), names).tags.findLast((each) => is(each, 'state'));
    return `has been ${is(tag, 'state') ? tag.state : 'like that'} the ${inTime[1] ? 'longest' : 'shortest'}`;
  }
  const judged = JUDGES.exec(predicate)?.[1];
  if (!judged) return predicate;
  const worst = WORSE_WHEN[measure];
  return worst && `is ${/^w/i.test(judged) === (worst === 'lowest') ? 'lowest' : 'highest'}`;
}

/** It ranks the things of the last few turns, or else the rest of the one thing's kind. Undefined if it stands alone. */
export function fromPick(pick: Pick, context: Context): Completion | undefined {
  const { last, names } = context;
  if (!pick.isNext) return ranking(pick, context);
  if (last.runnersUp.length > 0) return { questions: nextOne(context) };
  const [thing, another] = last.focus;
  const found = thing && !another && ranking(pick, { ...context, last: { ...last, group: [] } });
  const questions = found && 'questions' in found ? found.questions : [];
  return { questions: questions.map((each) => `${each}, except ${called(thing?.name ?? '', names)}`) };
}

function ranking(pick: Pick, context: Context): Completion | undefined {
  const { last, outline, names } = context;
  if (last.about !== 'things') return pick.isOfThese || !pick.hasVerb ? { questions: [] } : undefined;
  const predicate = inPlainWords(pick.predicate, names, last.measure);
  if (!predicate) return { questions: [] };
  const own = outlineOf(predicate, names);
  const [ranks] = own.tags.filter((tag) => is(tag, 'superlative', 'comparative'));
  const measure = own.tags.flatMap((tag) => ('measure' in tag && tag.measure) || [])[0];
  const extreme = own.superlative && wordsAt(predicate, { start: own.superlative.start, end: predicate.length });
  // "Which room is coldest", and then "the warmest".
  if (
    outline.superlative &&
    extreme &&
    !is(outline.tags[0], 'verb') &&
    !pick.isNext &&
    !pick.isOfThese &&
    !own.test &&
    (!measure || measure === last.measure)
  ) {
    const { start, end } = outline.superlative;
    const next = outline.tags.find((tag) => spanOf(tag).start > end);
    const rest = outline.text.slice(is(next, 'adjective') && (measure || own.measure) ? spanOf(next).end : end);
    return { questions: [tidy(`${outline.text.slice(0, start)}${extreme}${rest}`)] };
  }
  // "How warm was the office yesterday", and then "the highest".
  if (outline.time && extreme && last.measure && !pick.isOfThese) {
    const things = outline.namings.map(({ written }) => written).join(' in ');
    const when = wordsAt(outline.text, outline.time);
    return { questions: [`what was the ${extreme} ${last.measure} of ${things} ${when}`] };
  }
  const { group } = last;
  const isOtherFigure = measure && measure !== 'age' && last.measure && measure !== last.measure;
  const things = isOtherFigure
    ? group.map(({ name, device, room }) => device ?? room ?? name)
    : group.map(({ name }) => name);
  // One that lacks the figure spoils a list, but not the kind that the list was drawn from.
  const isOfKind = last.focus.length > 1 && outline.namings.every(({ isList, words }) => !isList && words.length > 0);
  const drawnFrom = outline.namings.map(({ words }) => words.map(({ written }) => written).join(' ')).join(' in ');
  const unsaid = (!measure && !own.test && !own.measure && unnamedFigure(context)) || '';
  if (things.length > 1)
    return {
      questions: [
        things.map((name) => called(name, names)).join(' and '),
        ...(isOfKind && drawnFrom ? [`the ${drawnFrom}`] : []),
      ].map((each) => tidy(`which of ${each} ${predicate} ${unsaid}`)),
    };
  if (!extreme || is(ranks, 'comparative') || (pick.isOfThese && outline.namings.length === 0))
    return { questions: [] };
  const [naming] = outline.namings;
  const kinds = naming?.words.filter(({ isKind }) => isKind).map(({ written }) => written) ?? [];
  const figure = measure ?? last.measure ?? '';
  if (pick.isOfThese) return { questions: [`which of ${naming?.written} ${predicate}`] };
  if (OF_A_ROOM.test(figure))
    return { questions: [measure ? `which room ${predicate}` : `which room has the ${extreme} ${figure}`] };
  if (figure === 'battery' && !measure) return { questions: [`which battery ${predicate}`] };
  if (kinds.length > 0 && measure) return { questions: [`which ${kinds.join(' ')} ${predicate}`] };
  return pick.hasVerb && measure ? undefined : { questions: [] };
}

/** "The other one" and "the other pump": of the two that were spoken of, or else of its kind. */
export function othersCalled(noun: string | undefined, { last }: Context): string[] {
  const words = nameWords(noun ?? '');
  const rest = last.group.map(({ name }) => name).filter((name) => !last.focus.some((each) => each.name === name));
  const named = (all: string[]) => all.filter((name) => words.every((word) => nameWords(name).includes(word)));
  return [named(rest), named(last.others)].find((some) => some.length > 0) ?? [];
}
