import { isIPv4, isIPv6 } from 'node:net';
import { Problem } from '../problem.ts';
import { memoize } from './memoize.ts';

/** Worded to fit a sentence: "It holds a credential". */
export type SecretKind = 'a credential' | 'an account or card number' | 'an address of the home network';

/** Finds a kind of secret: any match of the pattern, or only one that passes the test. */
type Sign = [pattern: RegExp, test?: (match: RegExpExecArray) => boolean];

const PASSWORD = 'pass(?:word|wd|phrase|code)|pwd?|psk|(?:wi-?fi|wpa2?|licen[cs]e|recovery) key';
const TOKEN = 'secret|token|(?:api|access|auth|private)[ _-]?key|credentials?|login|pass';
const OF_WHAT = `["']?(?: (?:for|of|to|on)(?: [\\w.'-]{1,30}){1,4}?)?`;
const VALUE = `["'\`]?([^\\s"'\`]{4,128})`;
const NUMBER_FOLLOWS = '(?: (?:number|num|no|id))?(?: is| was)?[ .:=#]{0,3}';

/** Words that describe a password without being one. */
const PROSE =
  /^(?:\w+(?:ed|ing)|wrong|incorrect|correct|invalid|valid|weak|strong(?:est|er)?|safe(?:st|r)?|secure|best|good|lost|stolen|forgotten|blank|empty|null|none|true|false|what|long|short|visible|hidden|case.sensitive)$/i;
const PLACEHOLDER = /^[$<{*[%]/;
/** Terms that mix letters and digits, and often stand beside "password" or "token". */
const TERM =
  /^(?:1password|(?:sha|aes|rsa|hs|rs|md|base|argon|pbkdf|oauth|wpa|fido|erc|win|windows|ubuntu|ipv|utf|log4j)-?[\d.]{0,5}(?:id)?)$/i;

const bare = (value: string) => value.replace(/[.,;:!?)]{1,3}$/, '');
const isUnlikeAWord = (value: string) =>
  !PLACEHOLDER.test(value) && !TERM.test(bare(value)) && /[\d!@#$%^&*_]|[a-z][A-Z]/.test(bare(value));
const mixesLettersAndDigits = (value: string) =>
  bare(value).length >= 6 && /[a-z]/i.test(value) && /\d/.test(value) && isUnlikeAWord(value);

/** Words and version numbers change between letters and digits once or twice. A random string keeps changing. */
const isRandom = (run: string) => (run.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0) >= 4;

/** Base64 keeps changing between capitals, small letters and digits. A name in camel case does so only between its words. */
function isScrambled(run: string): boolean {
  const stretches = run.match(/[A-Z]+|[a-z]+|\d+/g) ?? [];
  const { length } = stretches.join('');
  const humps = run.match(/[a-z\d][A-Z]/g)?.length ?? 0;
  return length >= 16 && humps >= 3 && stretches.length >= length * (/\d/.test(run) || length >= 28 ? 0.48 : 0.6);
}

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, at) => Number(digit) * (at % 2 ? 2 : 1));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

const SIGNING_IN = /\b(?:pass(?:word|wd)?|log[ -]?(?:in|on)|sign[ -]?in|auth\w{0,12}|denied|credentials?)\b/i;
const LOCKS = /lock|door|alarm|keypad|disarm|user_? ?code|\bslot\b/i;

const CREDENTIALS: Sign[] = [
  [/[\w+/-]{16,}/g, ([run]) => isScrambled(run)],
  // A password's hash, a HomeKit code, and a Zigbee key.
  [/\$(?:2[aby]|[156y]|apr1|argon2id?)\$\S{8}|\b\d{3}-\d\d-\d{3}\b|key\W{1,4}(?:(?:0x)?[\da-f]{1,3}[ ,:-]{1,3}){8}/gi],
  [
    /\b(?:seed|mnemonic|(?:recovery|backup|wallet) (?:phrase|words))(?: phrase| words)?(?: is| are|:)?(?: (?!(?:the|and|for|how|with|that|from)\b)[a-z]{3,8}\b,?){12}/gi,
  ],
  [/<(?:\w{0,20}(?:password|secret|token|key)|pass)>[^<\s$]{4}|\bcookie: ?[\w.-]{1,40}=\S{6}/gi],
  // On a command line.
  [
    /\b(?:mysql\w{0,5}|mariadb)\b.{0,80} -p[^\s$<]{3}|\b(?:sshpass -p|(?:mosquitto_[ps]ub|ipmitool)\b.{0,80} -P|redis-cli\b.{0,80} -a|docker login\b.{0,80} -p) ?[^\s$<-]{3}/g,
  ],
  [/\b(?:identified by|with password) ["'][^\s"'$<]{3}/gi],
  [/\s--(?:pass(?:word)?|token|secret|(?:api|auth)-?key) (\S{4,128})/gi, ([, value = '']) => isUnlikeAWord(value)],
  // With no label, "Maple#1986" is a password where signing in is spoken of.
  [
    /(?<!\S)["']?[a-z][a-z\d]{2,30}[!#$%*][\w!#$%*]{0,30}/gi,
    ({ 0: word, input }) => word.length >= 8 && /\d/.test(word) && SIGNING_IN.test(input),
  ],
  [
    /(?<!(?:error|fault|exit|status|zip|post|area|model|product)[ _]?)code\W{1,3}(?:is |to )?(?!20[12]\d\b)\d{4,8}\b/gi,
    ({ input }) => LOCKS.test(input),
  ],
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY|\b(?:AKIA[A-Z\d]{16}|AIza[\w-]{30}|eyJ[\w-]{10,200}\.[\w-]{10})/g],
  [
    /\b(?:gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_|xox[abprs]-|tskey-)[\w-]{6}|\b(?:sk-|hf_|npm_|pypi-Ag|whsec_|tk_|hvs\.|ya29\.|SG\.)(?=[\w-]{0,40}[A-Z\d])[\w-]{20}/g,
  ],
  [/\b(?:bearer|basic) ([\w.~+/=-]{12,})/gi, ([, value = '']) => /\d|=$/.test(value)],
  [/:\/\/[^\s/:@]{0,64}:[^\s@]{1,128}@|\b[\w.-]{1,64}:[^\s/@:]{3,128}@\w|\s(?:-u|--user) \w{1,64}:\S/g],
  [
    /[a-z\d]{20,}|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?:[a-z\d]{5}-){4}[a-z\d]{5}\b/gi,
    ([run]) => isRandom(run),
  ],
  [
    new RegExp(
      `(?:${PASSWORD}|${TOKEN}|[?&_]key|(?:account|shared|preshared|app|master|encryption)key)["']? ?= ?${VALUE}`,
      'gi',
    ),
    ([, value = '']) => !PLACEHOLDER.test(value),
  ],
  [
    new RegExp(`(?<![a-z])(?:${PASSWORD}|${TOKEN})${OF_WHAT} ?(?::|\\b(?:is|was)\\b) ?${VALUE}`, 'gi'),
    ([, value = '']) => isUnlikeAWord(value),
  ],
  // A plain word counts only where it ends the clause: "the password is sunshine", but not "is written on the box".
  [
    new RegExp(
      `\\b(?:${PASSWORD})${OF_WHAT} ?(?::|\\b(?:is|was)\\b) ?(?:["'].{4,64}["']|([a-z-]{4,64})(?=[.,;]| (?:and|but|is|how|why|what)\\b|\\W{0,3}$))`,
      'gi',
    ),
    ([, word = '']) => !PROSE.test(word),
  ],
  [
    new RegExp(`\\b(?:${PASSWORD}|${TOKEN})(?: to)?,? ${VALUE}`, 'gi'),
    ([, value = '']) => mixesLettersAndDigits(value) || /^\d{6,}$/.test(bare(value)),
  ],
  // "Wrong password, I typed …" has it some way from its label.
  [
    new RegExp(`\\b(?:${PASSWORD})\\b.{0,80}\\b(?:typed|typing|tried|entered|used|using|it'?s|it is) ${VALUE}`, 'gi'),
    ([, value = '']) => mixesLettersAndDigits(value) || /^\w+(?:-\w+){2}/.test(value),
  ],
  [/\bapp password:?(?: [a-z]{4}){4}\b/gi],
  [/\bis (\S{6,64}) an? (?:\w+ ){1,2}pass(?:word|phrase)/gi, ([, value = '']) => isUnlikeAWord(value)],
  [
    new RegExp(
      `\\b(?:pin|passcode|combination|otp|(?:alarm|door|gate|garage|lock|safe|keypad|entry|access|security|verification|2fa|pin) code)${OF_WHAT}${NUMBER_FOLLOWS}\\d(?:[ -]?\\d){3}|\\bcv[vc]${NUMBER_FOLLOWS}\\d{3}`,
      'gi',
    ),
  ],
];

const ACCOUNT_NUMBERS: Sign[] = [
  [/(?<![\d.])[2-6](?:[ -]?\d){12,18}(?!\d)/g, ([number]) => passesLuhn(number.replace(/\D/g, ''))],
  [/\b[2-6]\d{3}(?:[ -]\d{4}){3}\b|\b\d{3}-\d\d-\d{4}\b|\b[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d]\b/gi],
  // An IBAN.
  [/\b[a-z]{2}\d\d ?[a-z\d]{4}(?: ?\d{4}){2,6}/gi],
  [
    new RegExp(
      `\\b(?:account|acct|a/c|card|sort code|routing|iban|bsb|policy|passport|ssn|social security|nhs|medicare|national insurance|tax|member(?:ship)?|licen[cs]e)${NUMBER_FOLLOWS}[a-z]{0,4}-?\\d(?:[ -]?\\d){5}`,
      'gi',
    ),
    ([found]) => !/\b20\d\d[ -]\d\d$/.test(found),
  ],
];

const HOME_RANGES = /^(?:10|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\./;
const HOME_DOMAINS =
  /\b([\w-]{1,63})\.(?:lan|local|localdomain|internal|intranet|home|home\.arpa|fritz\.box|ts\.net|duckdns\.org|ddns\.net|dyndns\.org|synology\.me|nabu\.casa|myfritz\.net|dynv6\.net|no-ip\.org|hopto\.org|myqnapcloud\.com|quickconnect\.to|tplinkdns\.com|asuscomm\.com)(?![\w(-]|\.\w)/gi;
/** Names of files and settings that end as a home's host does. */
const NOT_A_HOST = /^(?:rc|env|jail|docker|java|user|path|threading)$/i;

const HOME_ADDRESSES: Sign[] = [
  [/(?<!\d\.?)\d{1,3}(?:\.\d{1,3}){3}(?!\d)/g, ([address]) => isIPv4(address) && HOME_RANGES.test(address)],
  // As spoken, or with its last part left open.
  [/\b192(?: dot | point |[ -])168(?: dot | point |[ -])\d|\b192\.168\.\d{1,3}\.[x*]/gi],
  [/\b(?:my|our|home|wan)(?: \w{1,10})? (?:ip|address)(?: address)?(?: is|:)? \d{1,3}(?:\.\d{1,3}){3}/gi],
  // Every device at home has a global IPv6 address too, so none is taken for a public one.
  [
    /(?<![\da-z])[\da-f]{3,4}(?::[\da-f]{0,4}){2,7}(?![\da-z])/gi,
    ([address]) => /\d/.test(address) && (isIPv6(address) || isIPv6(address.slice(0, -1))),
  ],
  [/\b[\da-f]{2}([:-])(?:[\da-f]{2}\1){4}[\da-f]{2}\b/gi],
  [HOME_DOMAINS, ([, host = '']) => !NOT_A_HOST.test(host)],
];

const SIGNS: Array<[SecretKind, Sign[]]> = [
  ['a credential', CREDENTIALS],
  ['an account or card number', ACCOUNT_NUMBERS],
  ['an address of the home network', HOME_ADDRESSES],
];

/** The gravest kind of secret in the text, if any. It goes by shapes and labels, so a bare password looks like any word. */
export const secretIn = memoize((written): SecretKind | undefined => {
  const text = written
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ');
  const shows = ([pattern, test]: Sign) =>
    text.search(pattern) >= 0 && (!test || [...text.matchAll(pattern)].some(test));
  return SIGNS.find(([, signs]) => signs.some(shows))?.[0];
});

/** The text, or a placeholder if it holds a secret. Home network addresses may be stored. */
export function fitToKeep(text: string): string {
  const kind = secretIn(text);
  return kind && kind !== 'an address of the home network' ? `[Not kept, as it held ${kind}]` : text;
}

/** Why the text may not leave the home, whoever asks for that. It does not repeat the secret. */
export function refusalToSend(text: string): Problem | undefined {
  const kind = secretIn(text);
  return (
    kind && new Problem('BAD_INPUT', `This was not sent out of the home, as it holds ${kind}.`, 'Ask again without it.')
  );
}
