import { applied, droppedBy, ERRAND_FIRST, type Rewording, rule } from '../words/watch-patterns.ts';
import { ASKS_WHEN, SHORTHAND } from '../words/watch-shorthand.ts';
import { takeHours } from './hours.ts';
import { errandIn } from './left-out.ts';
import { ANY_HOUR, GOVERNS, isLabel, isRemark, isTopic } from './remarks.ts';

/** Between sentences, at marks and commas, and before a reason or a request that runs on. Not within quotes. */
const BREAKS =
  /((?:(?<!\b(?:[ap]\.m|e\.g|i\.e))[.!?;]+ |[,:] (?:so )?| [-–—]+ | ?— ?| so (?=tell me|if |when |as soon as )|(?<=^(?:if|when) .*)(?<!\b(?:and|or|if|when|while|unless|but|that|before|after|until|so|than|as|since|time|where|what)) (?=I['’](?:ve|m|ll)\b|some(?:thing|one|body)['’]s (?:wrong|up|broken|\w+ed something))| (?=means\b|no ?(?:one|body)['’]s (?:supposed|meant)|so (?:that )?(?:i|we)\b|because |cos |tell me (?:if|when|to)))(?=(?:[^"]*"[^"]*")*[^"]*$))/i;
const GREETING = /^(?:(?:hey|hi|hello|ok(?:ay)?|so|um+|uh+|erm|right|also|oh|well|yo|hearthgraph|quick one)\b[,!]? )+/i;
const THANKS = /[,.!]? (?:thanks|thank you|thx|cheers|ta|please|pls)[.!]*$/i;

/** Rewrites "check that X is so" as an alert for when it is not. */
const EXPECTATIONS: Rewording[] = [
  rule(
    '^(while|when|whenever|unless|if) ([^,]+), tell me (?:if|when|whenever) (?!(?:it|they|s?he)\\b)(.+)$',
    (_, joint, proviso, main) => `tell me if ${main} ${/unless/i.test(joint) ? 'unless' : 'while'} ${proviso}`,
  ),
  rule(
    "^(.*?)\\b(?:check|make sure|verify|see)(?: that| if| whether)? (.+?) (?:is|are) (.+?)[,.;]? (?:(?:and|so) )?(?:tell me if (?:not|(?:it|they)(?:['’]s|['’]re| is| are) ?n[o'’]t)|if not,? tell me)$",
    '$1tell me if $2 is not $3',
  ),
  rule(
    "^(.+?) (?:should|ought to|must|needs? to|(?:is|are) (?:meant|supposed) to)(?: always)? (?:be|stay) (.+?)[,.;]? (?:(?:and|so|-) )?(?:tell me (?:if|when) (?:not|(?:it|they|s?he)(?:['’]s|['’]re| is| are| does| do) ?n[o'’]t)|if not,? tell me|tell me otherwise)$",
    (_, thing, state) => `${thing} is not ${state.replace(/^(off|shut|closed) by /, '$1 after ')}`,
  ),
  rule(
    "^(.+?) (?:should|must)(?: never| not|n['’]t(?: ever)?) (?:be|go|get|drop|fall|rise) (.+?)[,.;]? (?:(?:and|so|-) )?tell me (?:if|when) (?:it|they) (?:is|are|does|do)$",
    '$1 is $2',
  ),
  rule(
    '^(?:keep an eye on|watch|monitor|scan|follow) (?:the|my|our) (?:rss |news )?(?:news|feeds?|headlines) for (?:(?:anything|stories|news) (?:about|on) |(?:any )?mentions? of )?',
    'a story mentions ',
  ),
  rule(
    '^(?:tell me about|watch|monitor|keep an eye on) (.+?)[,.;]? (?:(?:and|but) )?(?:only )?(?:tell me )?(?:if|when|whenever) (?:it|they)(?=\\W)',
    '$1',
  ),
  rule(
    "^tell me the (?:night|evening|day) before (?:if |when )?it(?: is|['’]s| will)?(?: going to)? (rain|snow|freeze)s?$",
    'every evening at 6 tell me if it will $1 tomorrow',
  ),
  rule(
    "^(?:do not|don['’]?t) tell me about (?:\\w+ )?(?:blips|hiccups|glitches|spikes|\\w+ outages)[,.;] (?:only|just) (?=(?:tell me )?(?:if|when) .*\\b(?:min|hour))",
    '',
  ),
  rule(
    "[,.;] (?:but )?(?:do not|don['’]?t) (?:tell me|bother) (?:if|when|while) (.+?)(?: too| as well)?(?=$|,)",
    ' unless $1',
  ),
  rule("[,.;] (?:but )?(?:do not|don['’]?t) (?:tell me|bother) (?=at |on |between |during |overnight)", ', except '),
  rule(
    "(?<=\\b(?:except|apart from|other than|besides) [^,.;]+)[,.;] (?<aside>(?:(?:i|we) )?(?:do not|don['’]?t) (?:care about|mind|need|use) (?:it|them|th(?:at|ose)(?: ones?)?))$",
    '',
  ),
  rule(
    "[,.;] (?:but )?(?:never mind|forget(?: about)?|not counting|(?:i )?(?:do not|don['’]?t) (?:care|tell me) about|ignor(?:e|ing)|skip) (?!.*\\b(?:blips?|under|less|shorter|from|between|week\\w+|nights?)\\b)(.+?)(?:['’]s)?$",
    ' except $1',
  ),
  rule(
    '^(?<aside>.+?) ((?:from|between) \\d[^,]*?|on week(?:days|ends)|at night),? so (tell me .+) (?:then|in those hours|during that time)$',
    '$3 $2',
  ),
  rule(
    '^(?:is|will) (tomorrow|today) (?:going to )?be [\\w ]*(?:hot|scorch|warm)\\w*\\? (?:if )?((?:over|above) \\d+[^,]*), tell me$',
    'the high will be $2 $1',
  ),
  rule(
    "^(?!.*\\b(?:if|when|tell me|night|away|week\\w+)\\b.* if )(?<aside>[^,.\\d]+? (?:must|will|might|could|would)(?:['’]ve)? [^,.\\d]+?) (?=if )",
    '',
  ),
  rule('^(?!.*\\b(?:if|when|tell me|night|away|week\\w+)\\b.* if )(?<aside>[^,.\\d]+?) (if .+?),? so tell me$', '$2'),
  rule(
    '\\bat bed ?time,? \\(?(?:which is|say|i\\.?e\\.?|that is) (?:at )?(\\d\\d?(?:[:.]\\d\\d)?) ?(?:pm)?\\)?',
    'at $1pm',
  ),
  rule('^(?:keep an eye out|watch out|look out|watch) for ', 'tell me about '),
];

const PRONOUN =
  /(?<=^(?:tell me )?(?:if|when|whenever|once|as soon as|the moment|(?:any|every|each) ?time) )(?:it|they|s?he)(?=\W)/i;
const OPENING_ERRAND = new RegExp(`\\b${ERRAND_FIRST}`, 'i');
const OF_WEATHER = /\b(?:rain|snow|freez|frost|hail|wind|storm|outside|outdoors|dark|in the \w+)/i;
const NOUN_PHRASES =
  /(?<!\b(?:next to|near|by|behind|beside|under|above) )\b(?:the|our|my|a) ((?:(?!(?:is|are|was|were|has|have|had|keeps?|gets?|got|on|off|open|unlocked|running|in|at|and|to|for|from|when|again|now|all|always|never|last|tends?|a|the|\w+ly)\b)[\w-]+\b ?){1,3})/gi;

/** What "it" may stand for in a remark: each thing that is named there, whole and without a verb that follows. */
function antecedentsIn(remark: string): string[] {
  const things = [...remark.matchAll(NOUN_PHRASES)].flatMap(([, phrase = '']) => {
    const words = phrase.trim().split(' ');
    return [words, ...(/(?:s|ed)$/.test(words.at(-1) ?? '') ? [words.slice(0, -1)] : [])];
  });
  const names = remark.match(/\b(?!(?:I|We|The|My|Our|It|A|There|That|This)\b)[A-Z][\w-]+/g) ?? [];
  return [...things.filter((words) => words.length > 0).map((words) => `the ${words.join(' ')}`), ...names];
}

/** Interpretations of a request, the likeliest first. Of those in one list, only one may make sense in the home. */
type Takes = string[][];

export interface Framed {
  all: Takes;
  /** The request alone, and the pieces around it that could not be set aside as remarks. */
  core: string;
  asides: string[];
  /** What was taken for a remark, and is in none of the takes. */
  leftOut: string[];
  /** What the owner means to do on being told. */
  errands: string[];
}

/** Phrases that a home may report in either of two ways. */
const SIGNS: Array<[RegExp, string[]]> = [
  [/\b(?:an?|any|one of (?:the|my|our)) servers?\b/i, ['any host', 'any server']],
  [
    /\b(?:the (?:power|electricity|mains) (?:goes (?:out|off|down)|(?:is|gets) (?:out|cut)|fails|cuts out)|(?:there(?: is|['’]s) |we have )?(?:an? )?(?:power ?(?:cut|outage|failure)|blackout)s?(?! (?:blind|curtain|shade|roller))|we lose (?:power|electricity))\b/i,
    ['the UPS is running on battery', 'the mains power is 0 W or the mains power is offline'],
  ],
  [
    /(?<!host|server|machine|box|container) (?:reboots|(?:(?:is|gets|has|just) )*rebooted)\b/i,
    [' host reboots', ' reboots'],
  ],
];

/** Finds the request among greetings, reasons and remarks. A remark that could change its meaning is kept. */
export function takesOf(given: string, names: ReadonlySet<string>): Framed {
  const plain = given.replace(GREETING, '').replace(THANKS, '');
  const [, label = '', labelled = ''] = /^([^:]+): (.*\b(?:the|any|over|under|above|below) .*)$/i.exec(plain) ?? [];
  const isSelfContained = /^(?!over|under|above|below|tell|if it|when it)\p{L}+ \S+ /iu.test(labelled);
  const isLabelled = isSelfContained && isLabel(label);
  const spelt = applied(SHORTHAND, isLabelled ? labelled : plain);
  const sentences = spelt.replace(/[.!?]+$/, '');
  const parts = applied(EXPECTATIONS, sentences).split(BREAKS);
  const pieces = parts.flatMap((text, at) =>
    at % 2 ? [] : { text, before: parts[at - 1] ?? '', after: parts[at + 1] ?? '' },
  );
  // With no "if", it is the sentence that ends in asking.
  const askedAt = pieces.findIndex(({ text }, at) => text === 'tell me' && pieces[at - 1]?.after === ', ');
  const sentenceAt = pieces.findLastIndex(({ before }, at) => at < askedAt && /[.!]/.test(before));
  const coreAt = [pieces.findIndex(({ text }) => ASKS_WHEN.test(text)), sentenceAt].find((at) => at >= 0) ?? 0;
  const core = pieces[coreAt]?.text ?? '';
  const said = (from: number, to?: number) =>
    pieces
      .slice(from, to)
      .map(({ text }) => text)
      .join(', ');
  const remarks = pieces.filter(({ text, before, after }, at) =>
    at < coreAt
      ? isRemark(text, {
          core: said(coreAt),
          side: 'before',
          isReferredTo: PRONOUN.test(core),
          isApart: /[^, ]/.test(after) || PRONOUN.test(core),
          names,
        })
      : at > coreAt &&
        text !== 'tell me' &&
        isRemark(text, { core: said(0, at), side: 'after', isApart: /[^, ]/.test(before), names }),
  );
  const lead = pieces[coreAt - 1];
  // "Office CO2: tell me if it is over 1200".
  const topic =
    lead &&
    !remarks.includes(lead) &&
    isTopic(lead.text) &&
    !GOVERNS.test(lead.text) &&
    PRONOUN.test(core) &&
    !takeHours(lead.text).hours
      ? lead
      : undefined;
  const kept = pieces.filter((piece) => !remarks.includes(piece) && piece !== topic);
  const joined = (own: string) =>
    kept
      .map(
        (piece, at) =>
          (at > 0 ? piece.before.replace(/^.*[^ ].*$/, ', ') : '') + (piece.text === core ? own : piece.text),
      )
      .join('');
  const scene = remarks.filter((piece) => pieces.indexOf(piece) < coreAt).map(({ text }) => text);
  const refersBack = (PRONOUN.test(core) && !OF_WEATHER.test(core)) || /\bin there\b/i.test(core);
  const things = topic ? [topic.text] : refersBack ? scene.flatMap(antecedentsIn) : [];
  const named = (thing: string) =>
    PRONOUN.test(core)
      ? core.replace(PRONOUN, () => thing).replace(/ in there\b/i, '')
      : core.replace(/(?<=\bin )there\b/i, () => thing);
  const asides = kept.map(({ text }) => text).filter((text) => text !== core && text !== 'tell me');
  const dropped = remarks
    .map(({ text }) => text)
    .filter((text) => !ANY_HOUR.test(text) && !/^\w+ tell me$/i.test(text));
  const leftOut = [
    ...(isLabelled ? [label] : []),
    ...droppedBy(EXPECTATIONS, sentences),
    ...dropped.filter((text) => !errandIn(text)),
  ];
  const errands = [OPENING_ERRAND.exec(joined(core))?.[1], ...dropped.map(errandIn)].flatMap((each) => each ?? []);
  const framed = (all: Takes) => ({ all, core, asides, leftOut, errands });
  if (things.length > 0) return framed([[...new Set(things)].map((thing) => joined(named(thing)))]);
  if (refersBack && scene.length > 0) return { ...framed([[spelt]]), leftOut: [], errands: [] };
  const text = joined(core);
  const [pattern, signs] =
    SIGNS.find(([each]) => each.test(text) && !/\b(?:news|stor(?:y|ies)|headlines?|feeds?)\b/i.test(text)) ?? [];
  return framed(pattern && signs ? signs.map((sign) => [text.replace(pattern, sign)]) : [[text]]);
}

/** Whether the request asks to be alerted at once, even in quiet hours. */
export const isPressing = (given: string) =>
  /\b(?:immediately|right away|straight away|(?<=(?:me|us|know) )at once|asap|wake (?:me|us))\b/i.test(given) ||
  given
    .replace(/[.!]+$/, '')
    .split(BREAKS)
    .some((piece) => ANY_HOUR.test(piece));

/** "I don't want to know when…" asks for the very opposite of a watch. */
export const declines = (given: string) =>
  /^(?:(?:please|i|we|you|there['’]s) )*(?:do ?n[o'’]?t|never|no need|no longer|stop|quit)\b(?: \w+){0,4} (?:if|when|whenever)\b/i.test(
    given,
  );
