import type { Names } from '../../language/tagging/names.ts';
import { nameWords } from '../../language/tagging/tokens.ts';
import type { Measure } from '../../language/words/measures.ts';
import type { State } from '../../language/words/states.ts';
import type { Part } from './model.ts';

const ANY_STORAGE = ['disk', 'drive', 'storage', 'volume', 'filesystem', 'partition', 'mount'];

/** What people call any thing of each sort. */
export const ANY: Record<Part['type'], string[]> = {
  Host: ['host', 'machine', 'server', 'computer', 'node', 'box', 'target', 'exporter', 'prometheus'],
  Disk: [...ANY_STORAGE, 'prometheus'],
  DiskArray: ['array', 'mirror', 'disk', 'drive', 'storage', 'prometheus'],
  ScrapeTarget: ['target', 'exporter', 'job', 'prometheus'],
  AlertRule: ['alert', 'rule', 'prometheus'],
};

const SPACE = '(disk|drive|storage|) (space|room|capacity)';

const MEASURE_WORDS: Partial<Record<Measure, string>> = {
  cpu: '(cpu|processor) (use|usage|load|utilisation|utilization|)',
  memory: '(memory|ram) (use|usage|utilisation|utilization|in use|)',
  load: '(system|) load (average|averages|avg|)',
  temperature: '(cpu|processor|core) (temperature|temperatures|temp|temps)',
  space: `(disk|drive|storage|space) (use|usage|utilisation|utilization), used ${SPACE}, ${SPACE} (is|) (used|in use|taken)`,
  free: `(free|spare|available|remaining|) (disk|drive|storage|) space, ${SPACE} (is|is there|do i have|do we have|) (free|left|available|remaining),
    (free|spare|available) (disk|storage), (disk|storage) (is|) (free|left), free, left, remaining,
    (enough|) (free|) ${SPACE} for, enough (free|) ${SPACE}, fit, fits, to spare`,
  spare: '(free|available|spare|unused) (memory|ram), (memory|ram) (is|) (free|available|spare|unused)',
  boot: 'uptime, reboot, rebooted, boot, booted',
  size: '(total|) (size|capacity), total (disk|storage|) space',
};

const STATE_WORDS: Partial<Record<State, string>> = {
  full: `full, filled (up|), (run|ran|) out of ${SPACE}`,
  'running low': `(nearly|almost|close to) full, (low|short) (on|of) ${SPACE}, low (disk|storage|) space`,
  'running out of space': `(getting|about to be) full, (running|getting) (low|short) (on|of) ${SPACE}, ${SPACE} (is|) running (low|out),
    (running|about to run) out of ${SPACE}`,
  'filling up': '(filling|fill|fills) (up|), growing',
  'out of memory': `(run|ran|running|) out of (memory|ram), (running|getting|) (low|short) (on|of) (memory|ram)`,
  overheating: 'overheating, overheated, overheat, (running|) too hot, running hot',
  degraded: 'degraded',
  firing: 'firing, fire, fires, fired, active, triggered, going off',
};

/** Teaches the reader how machines are spoken of. */
export function defineMachineWords(names: Names): void {
  for (const [measure, list] of Object.entries(MEASURE_WORDS))
    names.define(list, { is: 'measure', measure: measure as Measure });
  for (const [state, list] of Object.entries(STATE_WORDS)) names.define(list, { is: 'state', state: state as State });
  names.define('alert, alerts, target, targets, volume, volumes', { is: 'name', known: true });
  names.define('down to', { is: 'operator', operator: 'atMost' });
  names.define('scrape, hard, alerting, in use', { is: 'hint' });
  names.define('busy', { is: 'adjective', measure: 'cpu', direction: 'higher' });
  names.define('busier', { is: 'comparative', measure: 'cpu', direction: 'higher' });
  names.define('busiest', { is: 'superlative', measure: 'cpu', direction: 'higher' });
  names.define('big, large', { is: 'adjective', measure: 'size', direction: 'higher' });
  names.define('bigger, larger', { is: 'comparative', measure: 'size', direction: 'higher' });
  names.define('smaller', { is: 'comparative', measure: 'size', direction: 'lower' });
  names.define('how full', { is: 'measure', measure: 'space' });
  names.define('fuller, more full', { is: 'comparative', measure: 'space', direction: 'higher' });
  names.define('fullest, most full', { is: 'superlative', measure: 'space', direction: 'higher' });
  names.define('emptiest, least full', { is: 'superlative', measure: 'space', direction: 'lower' });
}

const TELLING = new Set([...Object.values(ANY).flat(), ...'cpu raid zfs zpool pool overheating firing'.split(' ')]);
const PAIRS = [
  /\bram\b.*\b(?:use|free)\b|\b(?:use|free|on|of|most)\b.*\bram\b/,
  /\b(?:room|space) for \d+ ?[gt]b\b|\b\d+ ?[gt]b (?:free|left)\b/,
  /\bload (?:average|avg)\b/,
  /\b(?:free|much|out of|on|most|least|total) space\b|\bspace (?:is )?(?:left|free|use)\b/,
];

/** "Am I free", "what is in my memory" and "is the load done" can be read as figures, and are not about machines. */
export function speaksOfMachines(text: string): boolean {
  const words = nameWords(text);
  return words.some((word) => TELLING.has(word)) || PAIRS.some((pair) => pair.test(words.join(' ')));
}

const LISTS_HOSTS =
  /^\W*(?:list|show(?: me)?|name|what|which)(?: (?:all|of|the|my|our))* (?:hosts|machines|nodes)(?: do (?:i|we) have| are there)?\W*$/i;

/** A monitor may be called a host too, but the hosts themselves are listed here. */
export const asksForHosts = (text: string) => LISTS_HOSTS.test(text);
