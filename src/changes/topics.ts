import type { Kind } from './model.ts';

/** Something that can happen, in the words people use for it. */
export interface Happening {
  words: RegExp;
  kinds: Kind[];
  /** The states that it leads to. Absent if every change of those kinds counts. */
  into?: RegExp;
  /** The kinds of change that end it. */
  endedBy?: Kind[];
  /** For "no record of the door …". */
  doing: string;
  /** The name of the happening that must not occur for this state to have held throughout. */
  undoneBy?: string;
}

const OPENINGS: Kind[] = ['DOOR', 'WINDOW', 'COVER'];

/** The first that fits is taken, so "come back up" is listed before "up", and "Open WebUI" can go down. */
export const HAPPENINGS: Record<string, Happening> = {
  recover: {
    words:
      /\b(?:(?:c[oa]me|comes|get|got|gets) (?:back(?: up| on ?line| on)?|up|on ?line)|back (?:up|on ?line)|recover\w*|reconnect\w*|restored)\b/,
    kinds: ['RECOVERY', 'DEVICE_BACK'],
    doing: 'coming back',
  },
  down: {
    words:
      /\b(?:down ?time|down|off ?line|outages?|crash\w*|drop(?:s|ped|outs?)?(?: off| out)?|unreachable|unavailable|fail\w*|died?|dead|broke|break|blips?|cut out|f[ae]ll(?:en)?(?: over)?|flap\w*|interrupt\w*|disconnect\w*|los[et] connection|stop(?:ped)? (?:responding|working))\b/,
    kinds: ['OUTAGE', 'DEVICE_LOST'],
    into: /^(down|unreachable)/,
    endedBy: ['RECOVERY', 'DEVICE_BACK'],
    doing: 'going down',
  },
  jam: { words: /\bjam(?:s|med)?\b/, kinds: ['LOCK'], into: /^jammed/, doing: 'jamming' },
  unlock: { words: /\bunlock\w*/, kinds: ['LOCK'], into: /^(unlocked|open)/, doing: 'being unlocked' },
  open: {
    words: /\b(?:open(?:s|ed|ings?)?|used)\b/,
    kinds: OPENINGS,
    into: /^open/,
    doing: 'opening',
    undoneBy: 'close',
  },
  close: {
    words: /\b(?:clos(?:e[sd]?|ing)|shut)\b/,
    kinds: OPENINGS,
    into: /^closed/,
    doing: 'closing',
    undoneBy: 'open',
  },
  disarm: { words: /\bdisarm\w*/, kinds: ['ALARM'], into: /^disarmed/, doing: 'being disarmed' },
  arm: { words: /\barm(?:ed)?\b/, kinds: ['ALARM'], into: /^armed/, doing: 'being armed', undoneBy: 'disarm' },
  lock: {
    words: /\blocked(?: up)?\b|\block(?: up)?\b(?!.{0,120}\b(?:chang|histor|activit|event|batter|go|went|gone))/,
    kinds: ['LOCK'],
    into: /^locked/,
    doing: 'being locked',
    undoneBy: 'insecure',
  },
  insecure: {
    words: /\b(?:insecure|unsecured)\b/,
    kinds: ['LOCK'],
    into: /^(unlocked|open|jammed)/,
    doing: 'being unlocked or jamming',
  },
  motion: { words: /\b(?:motion|movement)\b|(?<=\bany\w+ )moved?\b/, kinds: ['MOTION'], doing: 'detecting motion' },
  leak: { words: /\b(?:leak|flood)(?:s|ed|ing)?\b|\bwet\b/, kinds: ['LEAK'], into: /^wet/, doing: 'detecting water' },
  trigger: {
    words: /\b(?:(?:go|goes|gone|went|set) off|trigger\w*|trip(?:s|ped)?|sound(?:ed)?|detect(?:ed)?)\b/,
    kinds: ['ALARM', 'SMOKE', 'LEAK', 'MOTION'],
    into: /^(triggered|detected|wet)/,
    doing: 'going off',
  },
  low: { words: /\b(?:r[au]n|go|gone|went|get|got) (?:low|flat)\b/, kinds: ['BATTERY_LOW'], doing: 'running low' },
  up: {
    words: /\b(?:up|on ?line|running|reachable)\b/,
    kinds: ['RECOVERY', 'DEVICE_BACK'],
    into: /^(up|reachable)/,
    doing: 'being up',
    undoneBy: 'down',
  },
};

/** Words for a sort of thing, which narrow the kinds without naming anything in particular. */
export const SORTS: Array<[words: string, kinds: Kind[]]> = [
  ['door', ['DOOR', 'LOCK']],
  ['window', ['WINDOW']],
  ['blind shutter curtain cover shade', ['COVER']],
  ['lock', ['LOCK']],
  ['smoke fire', ['SMOKE']],
  ['water leak', ['LEAK']],
  ['alarm', ['ALARM', 'SMOKE']],
  ['motion', ['MOTION']],
  ['battery', ['BATTERY_LOW']],
  ['service server monitor container homelab network outage downtime', ['OUTAGE', 'RECOVERY', 'SERVICE_STATUS']],
  ['device', ['DEVICE_LOST', 'DEVICE_BACK']],
  ['forecast weather outlook', ['WEATHER']],
  ['news headline feed story article', ['HEADLINE']],
  ['sensor detector', []],
];

const SOURCE_OF: Partial<Record<Kind, string>> = {
  OUTAGE: 'uptime',
  RECOVERY: 'uptime',
  SERVICE_STATUS: 'uptime',
  WEATHER: 'forecast',
  HEADLINE: 'news',
};

/** Whose silence would hide a change of these kinds. */
export const sourcesOf = (kinds: Kind[]) => [...new Set(kinds.map((kind) => SOURCE_OF[kind] ?? 'ha'))];

/** Words of asking, which name nothing. */
export const FILLER = `anyone anybody someone somebody nobody everything everyone thing stuff ever last latest recent
  recently lately time many long often number go goes gone went going got gotten come came happen happened occur change
  changed different new event activity history log list timeline recap summary summarise summarize report rundown miss
  missed catch fill bring date since ago today yet still away out left leave home house place around here point one
  stay stayed remain remained keep kept whole entire throughout seen see saw record recorded state status update check
  incident unusual odd important wrong quiet exactly roughly actually total up off bed sleep asleep work holiday move
  moved shift revised night day week month take took over past between within around near nearby anywhere restart reboot
  predicted high low tomorrow added surprise rundown diff looked checked breakfast lunch dinner run uptime
  now start begin began problem issue trouble ok okay fine`;
