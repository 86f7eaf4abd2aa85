// Three tests, from the narrowest to the widest: what is withheld from everyone, what is given only when asked for,
// and what is never volunteered.
import { secretIn } from '../../platform/text/secrets.ts';

const NAMED_SECRET =
  /(?:password|passwd|passphrase|secret|token|api[ _-]?key)["']?(?: (?:for|of|to)(?: [\w.-]{1,30}){1,3})? ?(:|=|is\b) ?["'`]?([^\s"'`]{6,64})/gi;
/** After "is", a plain word is most likely prose: "the password is written on the router". */
const looksSecret = ([, joiner, value = '']: RegExpMatchArray) =>
  !/^[$<{*]/.test(value) && (joiner === '=' || /[\d!@#%^&*_]|[a-z][A-Z]/.test(value.replace(/[.,;!]$/, '')));

/** The ways in which notes, unlike questions, write a secret down. */
const NOTED_SECRET = new RegExp(
  [
    /\b(?:log[ -]?[io]ns?|sign[ -]?in|credentials|creds|user(?:name)?(?: ?\/ ?pass\w*)?)\b[^\n:]{0,40}?(?::| is| are| as| with) ?[\w.@+-]{2,64}(?: \/ |\/| and |, |:)(?![$<{*/])(?=\S{6})\S{0,64}[\d!#%^&*]/,
    /\b(?:log[ -]?in|credentials|creds)(?: (?:for|to|of) [\w. -]{1,30})?(?::| is| are) [\w.@+-]{2,64} ?\/ ?\w{4}/,
    /\b(?:pass(?:word|phrase)|passwd|pwd?)(?: (?:for|to|of) [\w.' -]{1,40})? ?(?::| [-–—]) ?(?!(?:see|ask|on|in|at|under|same|the|none|not|no|as|it|is|stored|kept|written|changed?|reset)\b)[^\s$<{*]{4}/,
    /\b(?:seed|recovery|mnemonic) (?:phrase|words)(?: is| are|:) ?(?:[a-z]{3,8},? ){11}[a-z]{3}/,
    /\b(?:backup|recovery|2fa|two-factor) codes?\b[^\n\d]{0,40}\w*\d\w{2}/,
    /\b(?:security|memorable) (?:answer|word)(?: (?:for|to) [\w.' -]{1,40})?(?: is|:) ?\S{3}/,
    /\b(?:pin|puk)\b[^\n\d.]{0,40}?(?:\bis|\bto|:) ?\d{4}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

const OPENED =
  /\b(?:doors?|gates?|garage|(?:pad|bike )?lock(?:box|er)?s?|key ?(?:pad|safe|box)|alarm|safe|shed|entry|intercom)\b/i;
const BANKED = /\b(?:bank\w*|card|debit|credit|visa|mastercard|amex|atm|sim|phone|account)\b/i;
/** Values that look like secrets but unlock nothing: a policy number, a commit, a disk's UUID, a link. */
const LOOKED_UP =
  /\b(?:policy|member(?:ship)?|[\da-f]{20,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\b|(?<=https?:\/\/[^\s@/]{1,99})\/[^\s?]*/gi;
/** Most texts have none of these, and need no closer look. */
const WORTH_A_LOOK =
  /\d[\s\S]*\d|@|pass|pw|psk|secret|token|key|cred|log[ -]?[io]n|sign|user|phrase|words|answer|memorable|bearer|basic|[_-]\w{6}/i;

/**
 * Whether a text holds a password, a key, a bank card or its PIN. Door codes do not count, since the household asks for
 * them.
 */
export function holdsCredential(text: string): boolean {
  if (!WORTH_A_LOOK.test(text)) return false;
  if ([...text.matchAll(NAMED_SECRET)].some(looksSecret)) return true;
  const doorWords =
    OPENED.test(text) && !BANKED.test(text)
      ? /\b(?:pin|passcode|code|combination)\b/gi
      : /\b(?:(?<!(?:pin|2fa|backup|recovery|two-factor|sort|security|verification) )code|combination)\b/gi;
  const rest = text.replace(doorWords, '…').replace(LOOKED_UP, '…');
  return NOTED_SECRET.test(rest) || isGrave(rest);
}

const isGrave = (text: string) => /credential|card/.test(secretIn(text) ?? '');

const CODE =
  /\b(?:(?<!(?:error|exit|status|fault|post|zip|area|source|qr|colou?r|paint) )codes?|pins?|passcode|combination|combo|keypad)\b/i;
const SPOKEN_DIGITS = /(?:\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b[ ,-]*){3}/i;

/** A credential, or the code of a door, a lock or an alarm. */
export const holdsCode = (text: string) =>
  (CODE.test(text) && (/\d(?:[ -]?\d){2}/.test(text) || SPOKEN_DIGITS.test(text))) || holdsCredential(text);

const SPEAKS_OF_SECRETS =
  /\b(?:pass(?:word|wd|phrase|key)?s?|pwd?|psk|phrase|log[ -]?[io]ns?|(?:log|sign)(?:ging|ing)? in|user ?name|cred(?:ential)?s|secrets?|tokens?|(?:api|wi-?fi|access|private|licen[cs]e|spare) key|key (?:is|under))\b/i;
/** Numbers that say what they are: dates, times, versions, addresses, ports, quantities and models. */
const PLAIN_NUMBERS = new RegExp(
  [
    /\b\d{4}-\d\d-\d\d\b|\b\d\d?\/\d\d?\/\d{2,4}\b|\bv?\d+(?:[.:]\d+)+\b|(?:\bport |[a-z]:)\d{2,5}\b/,
    /\b(?:[Ii]n|[Ss]ince|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* (?:\d\d?,? )?20\d\d\b/,
    /\b\d+ ?(?:[KMGTkm]i?[Bb]|[MG]?Hz|mAh|rpm|ms|[pWV]|seconds?|minutes?|hours?)\b|\b[A-Z]{2,4} ?-?\d{3,4}[A-Z]?\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const LIKE_A_SECRET = /\d(?:[ -]?\d){3}|(?<!\S)(?=\S{7})(?=\S{0,64}[a-z])\S{0,64}(?:\d|[a-z][!#$%^&*]\w)/i;

/** Anything that a careful reader could not rule out as a secret. */
export const mayHoldSecret = (text: string) =>
  CODE.test(text) ||
  SPEAKS_OF_SECRETS.test(text) ||
  SPOKEN_DIGITS.test(text) ||
  LIKE_A_SECRET.test(text.replace(PLAIN_NUMBERS, ' ')) ||
  holdsCredential(text);
