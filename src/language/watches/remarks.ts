import { Names } from '../tagging/names.ts';
import { is, tagsOf } from '../tagging/tagging.ts';
import { joinWords, splitWords } from '../tagging/tokens.ts';
import { takeHours } from './hours.ts';

const NO_NAMES = new Names();

/** A clause with a subject of its own, which tells why the alert is wanted. */
const SPEAKER =
  /^(?:(?:worried|concerned|paranoid|nervous) about|i|we|my|he|she|they|it|that|this|some(?:one|body|thing)|you)\b/i;
const HABIT =
  /\b(?:keeps?|kept|always|never|tends?|forg[eo]ts?|lately|again|last (?:time|night|week|month|year|winter))\b/i;
const REASON =
  /^(?:so (?:that )?)?(?:(?:i|we) (?:can|could|know|remember|do)|because|cos|since|as (?:i|we|it|that)|otherwise|time (?:to|for)|tell me to|which (?:means|is)|(?:that |it |probably )?means|just in case|(?:could|might|may|must) be|(?:smells|sounds|looks) like|(?:some(?:thing|one|body))(?:['’]s| has| is) (?:wrong|up|broken|tripped|blown|\w+ed something)|probably|no ?(?:one|body)(?:['’]s| is)? (?:supposed|meant|should))\b/i;
const OPINION = /^(?:i|we|that|this|some(?:one|body) (?:needs|should|has to)|something['’]s|\w+ (?:me|us|an|some))\b/i;
export const GOVERNS =
  /^(?:on|at|in(?! my | our | or )|for|during|with|without|if|when|whenever|while|after|before|from|between|every|each|any|no|nobody|and|or|not|by|once|provided|assuming|given|plus|like|say|bar|minus)\b/i;
export const ANY_HOUR =
  /^(?:(?:i|we) (?:do not|don['’]?t) (?:care|mind) )?(?:what(?:ever)? (?:the )?(?:time|hour)(?: it is| of day)?|(?:at )?any (?:time|hour)(?: of (?:the )?day(?: or night)?)?|day (?:or|and) night|no matter what(?: time(?: it is)?)?|even (?:at night|in the (?:middle of the )?night|if (?:i['’]m|we['’]re) asleep)|24\/7)$/i;

/** With these, a remark may narrow or widen what is to be watched. */
const LIMITS =
  /^(?:never|do ?n[o'’]?t|stop|no need|forget)\b|\b(?:only|unless|except\w*|exclu\w+|inclu\w+|apart|aside|other than|besides|without|save|bar|barring|leav\w+ out|ignor\w+|skip|but|until|also|too$|same|as well|instead|mean|counts?|counting|repeat\w*|(?:next|this) (?:week|month|weekend))\b|(?:\bnot|n['’]t) (?:care|mind|matter|tell|bother|(?:want|need) (?:to (?:know|hear|be told)|an?\b|\w+s\b))/i;
export const TIMES =
  /\b(?:(?<!last )(?:over|to)?nights?|tomorrow|mornings?|afternoons?|evenings?|week(?:day|end|night)s?|\w+[^r]days?|day ?time|dark|asleep|bed|(?<!last )(?:winter|summer))\b/i;
/** Dates, seasons and occasions, none of which a watch can keep to. */
export const OCCASIONS =
  /(?<!\blast )\b(?:january|february|march|april|(?<=in |for |till |this )may|june|july|august|september|october|november|december|christmas|easter|autumn|spring|till?|(?:at|during|after|before) (?:breakfast|lunch|dinner|tea|supper|school|work(?<!at work))|(?<!\b(?:last|the|no|in|on|every|each|any|this|that|of|some|a|my|our|have|has)) \w*time(?! (?:to|for)\b))\b/i;
/** These say how long, how often or which ones, or ask for something more. */
const REFINES =
  /\b(?:ones|sustained|prolonged|persist\w*|long enough|(?:to|must|should) last|twice|repeatedly|quickly|suddenly|recover\w*|(?:want|need|like) (?:this|that|it) (?:for|on|in|at|to))\b/i;
export const PRESENCE =
  /\b(?:away|holiday|vacation|trip|(?:are|am|['’]re|['’]m|both|all) (?:out|home|in$)|no ?(?:one|body)|empty|alone|(?:am|are|is|['’](?:m|re|s)) at (?:work|school)|(?:have|has|['’]ve) (?:left|gone) (?:the|for|home|out))\b/i;
const FIGURE = /\d|\b(?:minute|hour|degree|percent)s?\b/i;
const COMMAND =
  /^(?:then |please )?(?:turn|switch|call|phone|ring|order|buy|add|restart|reboot|run|set|put|send|e-?mail|text|tell|flash|dim|sound)\b(?! (?:me|us)\b)/i;

export const tagged = (text: string) => tagsOf(joinWords(splitWords(text)), NO_NAMES);
export const saysState = (text: string) =>
  tagged(text).some((tag) => (is(tag, 'state') && !tag.weak) || is(tag, 'number', 'range'));

/** "The heating is on" and "it is raining" say how things stand, as a condition does. */
const saysHowThingsStand = (piece: string) =>
  !HABIT.test(piece) &&
  /(?:\b(?:is|are)|['’]s) (?:still |not |now )?(?:on|off|open|closed|shut|(?:un)?locked|(?:dis)?armed|running|down|up|raining|snowing|windy|freezing|dark)(?: now| out(?:side)?)?$/i.test(
    piece,
  );

const WEATHER = /\b(?:rain|snow|wind|storm|sun|frost|freez|fog|hail|weather)/i;

/** A statement on what no sensor reports: "my violin lives in there". One that names a thing is refused later. */
const isBackground = (piece: string, isApart: boolean) =>
  (isApart || !/\b(?:is|are)\b|['’]s /i.test(piece)) &&
  /^(?:the|my|our) \S+ \S+ \S/i.test(piece) &&
  !WEATHER.test(piece) &&
  !tagged(piece).some((tag) => is(tag, 'number', 'range', 'measure', 'comparative', 'than', 'except'));

/** Several words, of which none is a thing, a state or a figure: "mould risk". */
const namesNothing = (piece: string, names: ReadonlySet<string>) =>
  !splitWords(piece).some(({ word }) => names.has(word)) &&
  piece.includes(' ') &&
  !/^(?:it|there)\b|\bones?$|^the (?!.*\b(?:is|are)\b)/i.test(piece) &&
  !WEATHER.test(piece) &&
  !/ (?!I\b)[A-Z]/.test(piece) &&
  !saysState(piece) &&
  !tagged(piece).some(
    (tag) =>
      is(tag, 'measure', 'time', 'not', 'comparative', 'adjective', 'than', 'except', 'quantifier') ||
      (is(tag, 'name') && !/\b(?:is|are)\b/.test(piece)),
  );

/** What an alert is called, before its colon: "Too cold to work". */
export const isLabel = (piece: string) =>
  /^too \w+(?: to \w+)?$|^(?:mould|mold|frost|fire|flood|security|safety|burglar|intruder|new|urgent) (?:alert|warning|check|watch|risk)$/i.test(
    piece,
  );

/** Whether a piece is only a thing's name, given before the request about it. */
export const isTopic = (piece: string) =>
  piece.split(' ').length <= 4 &&
  !SPEAKER.test(piece) &&
  !HABIT.test(piece) &&
  !/['’]s \w+ing|\b(?:is|are|was|has|have|gets?)\b/i.test(piece);

export interface Surroundings {
  /** The request that the piece stands before or after. */
  core: string;
  side: 'before' | 'after';
  /** They are separated by more than a comma. */
  isApart: boolean;
  /** The request says "it" of something that was named before. */
  isReferredTo?: boolean;
  /** The home's names of one word, in lower case. */
  names: ReadonlySet<string>;
}

/** Whether the request means the same without this piece. */
export function isRemark(piece: string, { core, side, isApart, isReferredTo, names }: Surroundings): boolean {
  if (ANY_HOUR.test(piece)) return true;
  if (LIMITS.test(piece) || COMMAND.test(piece)) return false;
  const hasCondition = /\b(?:if|when|while)\b/i.test(piece);
  if (side === 'after' && REASON.test(piece)) return /^so /i.test(piece) || !(hasCondition || /\d/.test(piece));
  const adds =
    (side === 'after' && REFINES.test(piece)) ||
    (saysHowThingsStand(piece) && !isReferredTo) ||
    ((TIMES.test(piece) || OCCASIONS.test(piece)) && !takeHours(core).hours) ||
    (PRESENCE.test(piece) && !PRESENCE.test(core)) ||
    (FIGURE.test(piece) && !(side === 'before' && FIGURE.test(core)));
  if (adds || GOVERNS.test(piece)) return false;
  if (side === 'before')
    return SPEAKER.test(piece) || HABIT.test(piece) || (!isTopic(piece) && (isApart || namesNothing(piece, names)));
  // After "any service", a word about one of them may leave it out.
  const singlesOut = /\b(?:any|every)/i.test(core) && splitWords(piece).some(({ word }) => names.has(word));
  if (hasCondition || singlesOut) return false;
  // After a mere comma, "it's raining" and "we left it open" may be a second condition.
  const isOwn = isApart
    ? SPEAKER.test(piece) && !/^it(?:['’]s| is) (?:raining|snowing|windy|freezing)/i.test(piece)
    : OPINION.test(piece) && (/^th/i.test(piece) || !saysState(piece));
  const isOutcome = /(?:\bwill|['’]ll|\bwould) /i.test(piece) && !/\b(?:rain|snow|freeze|be)\b/i.test(piece);
  return (
    isOwn ||
    isOutcome ||
    HABIT.test(piece) ||
    (saysState(core) && (namesNothing(piece, names) || isBackground(piece, isApart)))
  );
}
