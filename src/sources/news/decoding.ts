import { isUtf8 } from 'node:buffer';

const PIECE_BYTES = 8192;
const MONTHS = 'jan|ene f[eé][bv] m[aä]r a[pbv]r ma[iy]|mei jun|juin jul|juil aug|ao[uû]|ago sep o[ck]t nov d[eéi][cz]'
  .split(' ')
  .map((spellings) => new RegExp(`^(?:${spellings})`, 'i'));
/** The zones that feeds name and JavaScript does not know. */
const ZONES: Record<string, string> = {
  BST: '+0100',
  CET: '+0100',
  MEZ: '+0100',
  CEST: '+0200',
  MESZ: '+0200',
  EET: '+0200',
  EEST: '+0300',
  MSK: '+0300',
  IST: '+0530',
  JST: '+0900',
  KST: '+0900',
  AEST: '+1000',
  AEDT: '+1100',
  NZST: '+1200',
  NZDT: '+1300',
};

function encodingOf(bytes: Buffer, contentType: string): string {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0) return 'utf-16le';
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0) return 'utf-16be';
  // Labels are often wrong, and text in another encoding is next to never valid UTF-8.
  if (isUtf8(bytes)) return 'utf-8';
  const labels = [
    /charset="?([\w-]+)/i.exec(contentType),
    /encoding=["']([\w-]+)/i.exec(bytes.toString('latin1', 0, 200)),
  ];
  const declared = labels.map((match) => match?.[1]).find((label) => label && !/^utf/i.test(label));
  const isMostlyUtf8 = /[\xc2-\xdf][\x80-\xbf]|\xe2\x80/.test(bytes.toString('latin1', 0, 1_000_000));
  return declared ?? (isMostlyUtf8 ? 'utf-8' : 'windows-1252');
}

function decoderFor(encoding: string) {
  try {
    return new TextDecoder(encoding);
  } catch {
    return new TextDecoder('windows-1252');
  }
}

/** The text of a feed or an OPML file, however it was saved, a piece at a time. */
export function* decodedPieces(bytes: Buffer, contentType = ''): Generator<string> {
  const decoder = decoderFor(encodingOf(bytes, contentType));
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    yield decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true });
}

/** A feed's date: ISO 8601, or RFC 822 as it is really written. One with no zone is in UTC. */
export function readDate(written: string): number | undefined {
  const text = written
    .trim()
    .slice(0, 80)
    .replace(/\b[A-Z]{3,4}$/, (zone) => ZONES[zone] ?? zone);
  if (/^\d{10}$/.test(text)) return Number(text) * 1000;
  const english = text.replace(/^\p{L}+\.?, ?/u, '').replace(/^(\d\d?)\.? (\p{L}+)\.?/u, (all, day, name) => {
    const month = MONTHS.findIndex((spellings) => spellings.test(name));
    return month < 0 ? all : `${day} ${'JanFebMarAprMayJunJulAugSepOctNovDec'.slice(3 * month, 3 * month + 3)}`;
  });
  const hasZone = /\d:\d\d.*(?:Z|UTC?|GMT|[ECMP][SD]T|[+-]\d\d:?\d\d)$/.test(english);
  const isIso = /^\d{4}-\d\d-\d\dT/.test(english);
  const at = Date.parse(hasZone ? english : english + (isIso ? 'Z' : ' UTC'));
  // JavaScript finds a date in almost anything, and reads 01/02/2027 the American way.
  return at > 0 && /^\d{4}[-/]|\d.*[a-z]{3}.*\d\d|^[a-z]{3,9} \d.*\d{4}/i.test(english) ? at : undefined;
}
