import { HOUR } from '../platform/clock.ts';
import { fold, words } from '../platform/text/words.ts';
import type { SpanOptions } from '../platform/time/spans.ts';
import { lastHours } from './digest.ts';
import type { Kind, Period } from './model.ts';
import { findPeriod } from './periods.ts';
import { HAPPENINGS, type Happening, SORTS } from './topics.ts';

const USUAL_HOURS = 24;

/** `unrecorded` asks after something that the journal does not hold, such as a light being switched, and `ahead` after a time to come. */
export type Form = 'summary' | 'whether' | 'throughout' | 'when' | 'how often' | 'how long' | 'unrecorded' | 'ahead';

/** A question about the past, taken apart. */
export interface Inquiry {
  form: Form;
  period: Period;
  /** Empty when all that is kept is searched. */
  label: string;
  happening?: Happening;
  /** It asks about a state ("was it open"), which may have begun before the period, and not an act ("did it open"). */
  ofState: boolean;
  /** Whether a bare Yes or No would answer what was asked. If not, the facts are given alone. */
  plain: boolean;
  wantsFirst: boolean;
  /** It points at something ("what happened to the shed"), so words that are not known were meant as a name. */
  pointed: boolean;
  kinds?: Kind[];
  /** The sort of thing asked about, if the question says: "window". */
  sort: string | null;
  /** What is left for names to be found in. */
  rest: string;
}

const ANY_CHANGE =
  /\b(?:chang|happen|occur|activit|event|miss|new\b|different|incident|update|shift|revis|move|wrong|odd|unusual|surpris|quiet|add|problem|issue|trouble|ok(?:ay)?\b|fine\b|drama|sle(?:ep|pt) through|should know|kick off|go(?:ing)? on\b)/;
const COUNTABLE = /^(door|window|blind|shutter|curtain|cover|shade|lock|alarm|battery|service|device)$/;
/** "While the kids were out" is no time that we know, and names nothing that is asked about. */
const ASIDE = /\b(?:while|whilst|during|since|after|before|until)\b[^,]{0,120}?(?=,|\b(?:did|has|what)\b|$)/g;
const NEGATION = /\b(?:not|never|no|nothing|nobody|fail(?:ed)? to)\b|n't\b/;
/** Counts, lengths, ranks and mealtimes. They name nothing, and that it happened at all does not settle them. */
const QUALIFIER =
  /\b(?:(?:for |more than |longer than |less than |over |under |at least ){1,3}(?:\w+ ){1,3}?(?:seconds?|min(?:ute)?s?|hours?|days?)|(?:(?:more than|at least) )?(?:once|twice|(?!many|what|which)\w+ times)|(?:at|around|over) (?:breakfast|lunch|dinner)(?: ?time)?|(?:but|except)(?= *\??$)|both|first(?! floor)|longest|shortest|again|why|fail(?:ed)? to)\b/g;
const EVERY = /\b(?:and|all|every\w*|each|only)\b/;
const PRESENT = /^(?:is|are) (?!there)|\bstill\b/;
const HOW_LONG_AGO = /\bhow long (?:ago(?: did| was| were)?|(?:has it been |is it )?since)\b/;
/** With no period named, this asks when the present state began. */
const HOW_LONG_YET = /\bhow long (?:has|have)\b(?=.{1,80} been )/;
const THROUGHOUT =
  /\b(?:stay\w*|remain\w*|ke(?:ep|pt)|throughout|(?:all|whole|entire) (?:night|day|week\w*|morning|afternoon|evening|time))\b/;

function formOf(text: string): Form {
  if (/\bhow (?:many|often)\b/.test(text)) return 'how often';
  if (/\bhow (?:long|much)\b/.test(text)) return 'how long';
  if (/\b(?:when (?:did|was|were|has|have)|what time|last time)\b/.test(text)) return 'when';
  if (/\b(?:what|whats|which|who|how|list|show)\b/.test(text)) return 'summary';
  if (!/\b(?:did|didn't|was|were|has|have|had|is|are|any\w*|if|whether)\b/.test(text)) return 'summary';
  return THROUGHOUT.test(text) ? 'throughout' : 'whether';
}

type Sort = [word: string, kinds: Kind[]];

/** Not by stems, which take "new" for "news". */
function sortsIn(text: string): Sort[] {
  const said = new Set(words(text).flatMap((word) => [word, word.replace(/ies$/, 'y').replace(/s$/, '')]));
  return SORTS.flatMap(([names, kinds]) => {
    const word = names.split(' ').find((name) => said.has(name));
    return word && kinds.length > 0 ? [[word, kinds]] : [];
  });
}

/** "Smoke alarm" and "door lock" are one sort each; "doors or windows" are two, and share no kind. */
const sharedKinds = (sorts: Sort[]) =>
  sorts[0]?.[1].filter((kind) => sorts.every(([, kinds]) => kinds.includes(kind))) ?? [];

function sortInWords(sorts: Sort[], kinds: Kind[] | undefined): string | null {
  const meant = sorts.filter(([, own]) => own.some((kind) => kinds?.includes(kind)));
  const names = meant.map(([word]) => word);
  return names.some((word) => COUNTABLE.test(word)) ? names.join(sharedKinds(meant).length > 0 ? ' ' : ' or ') : null;
}

function kindsOf(sorts: Sort[], happening: Happening | undefined): Kind[] | undefined {
  const shared = sharedKinds(sorts);
  const named = shared.length > 0 ? shared : [...new Set(sorts.flatMap(([, kinds]) => kinds))];
  const narrowed = happening ? happening.kinds.filter((kind) => named.includes(kind)) : named;
  return narrowed.length > 0 ? narrowed : happening?.kinds;
}

export function readInquiry(question: string, options: Omit<SpanOptions, 'lean'>): Inquiry {
  const { now } = options;
  const whole = fold(question).replace(HOW_LONG_AGO, 'when did');
  const span = findPeriod(whole, options);
  const timeless = (span?.rest ?? whole).replace(/\b(?:catch|bring) \w+ up\b/, '');
  const text = timeless.replace(ASIDE, '').replace(QUALIFIER, '');
  let form = formOf(span ? whole : whole.replace(HOW_LONG_YET, 'when did'));
  const sorts = sortsIn(text);
  // A forecast's high may drop, and a story may break, with no outage.
  const isAbstract = sorts.some(([, [kind]]) => kind === 'WEATHER' || kind === 'HEADLINE');
  const said = isAbstract ? undefined : Object.values(HAPPENINGS).find((each) => each.words.test(text));
  // "What's up" and "what changed with the lock" name no happening.
  const isIdle = form === 'summary' && (said === HAPPENINGS.up || (said === HAPPENINGS.lock && !/locked/.test(text)));
  let happening = isIdle ? undefined : said;
  const isAct =
    /\b(?:opened|unlock|go|goes|gone|went|did)\b/.test(text) && !/\b(?:left|leave|outages?|down ?time)\b/.test(text);
  // "Was it locked last night" seeks comfort, which a minute of being locked must not give.
  const seeksComfort = said === HAPPENINGS.up || (said?.undoneBy && said !== HAPPENINGS.open && !isAct);
  if (form === 'whether' && seeksComfort) form = 'throughout';
  // Yes or No to a negative question can be heard either way, so it gets the facts alone.
  if (said && NEGATION.test(timeless.replace(ASIDE, '')) && (form === 'whether' || form === 'throughout'))
    form = 'summary';
  if (form === 'throughout') {
    if (said?.undoneBy) happening = HAPPENINGS[said.undoneBy];
    else form = 'summary';
  }
  if (!happening && form !== 'summary')
    form = !ANY_CHANGE.test(text) && !isAbstract ? 'unrecorded' : form === 'when' ? form : 'summary';
  const everything = form === 'when' || /\b(?:ever|history)\b/.test(text);
  const usual = everything
    ? { from: 0, to: now + 1, label: '' }
    : { from: now - USUAL_HOURS * HOUR, to: now + 1, label: lastHours(USUAL_HOURS) };
  const ofState = form === 'throughout' || form === 'how long' || !isAct;
  // "Was it open at 8" is about that minute, unlike "did it open at 8".
  const isOfInstant = ofState && happening?.into && !/\b(?:there|around|about)\b/.test(text);
  const named = (isOfInstant && span?.instant) || span;
  // "Tomorrow's forecast" names what changed, and not when.
  const { from, to, label } = named && named.from <= now ? named : usual;
  if (named && named.from > now && happening) form = 'ahead';
  // "Everything is up" is said of services.
  const kinds = kindsOf(
    said === HAPPENINGS.up && happening && sorts.length === 0 ? sortsIn('service') : sorts,
    happening,
  );
  // One outage is not "all of them", nor "while we were out", nor "now".
  const asksMore = text !== timeless || span?.loose || PRESENT.test(text) || (form === 'whether' && EVERY.test(text));
  return {
    form,
    plain: (form === 'whether' || form === 'throughout') && !asksMore,
    wantsFirst: /\bfirst\b(?! floor)/.test(timeless),
    pointed: /\b(?:did|has|have|was|were|to|with|in|of) (?:the|my|our) /.test(text),
    period: { from, to },
    label,
    happening,
    ofState,
    kinds,
    sort: sortInWords(sorts, kinds),
    rest: said
      ? text.replace(new RegExp(said.words, 'g'), (word) => (/^(lock|motion|leak)$/.test(word) ? word : ' '))
      : text,
  };
}
