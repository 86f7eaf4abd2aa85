import { matchesIn } from '../platform/text/matches.ts';
import { patternOf, wordSet } from './words/table.ts';

const MACHINES = wordSet(
  'nas host hypervisor proxmox pve truenas unraid synology diskstation qnap esxi nuc router gateway firewall opnsense pfsense',
);
const BESIDE_MACHINES = wordSet('the my home main docker server node box web ui ssh smb');

/** "NAS" and "Proxmox host 2" name a machine. "Plex server" names one service on it. */
export function isMachineName(name: string): boolean {
  const words = name.toLowerCase().match(/\p{L}+/gu) ?? [];
  return (
    words.some((word) => MACHINES.has(word)) && words.every((word) => MACHINES.has(word) || BESIDE_MACHINES.has(word))
  );
}

const NEEDS = patternOf(`
  (depends|depend|relies|rely|is dependent|are dependent) (on|upon), needs, need, requires, require,
  (runs|run|is running|are running|lives|live|is hosted|are hosted|is installed) (on|in|inside),
  (is|are|sits|sit) behind, (is|are) (powered by|plugged into|served by),
  (can't|cannot|won't|doesn't|does not|don't|do not) (work|run|start) without,
  (mounts|stores|keeps|reads|gets) its (media|data|files|library|photos|database|storage) (on|from)`);
const SERVES = patternOf('hosts, powers, runs, is (needed|required) by');
const DENIAL = /\b(?:not|never|no longer|no more|any ?more|used to|formerly|stopped)\b|n't\b/;
const DOUBT =
  /\?|\b(?:if|whether|unless|maybe|perhaps|might|may|could|should|would|will|wonder|once|until|when|plan\w*|todo)\b/;
const EMPHASIS = /\b(?:does|do|did|also|still|now|both|all|only|really|actually|itself|too|as well)\b/g;
/** These words introduce a reason or a purpose, so what follows is not a dependency. */
const PURPOSE = / (?:for|because|since|so|to (?:work|run|start|be up)|being up)\b.*/;

/** Every statement of a dependency contains one of these, so notes are searched for them. */
export const DEPENDENCY_WORDS =
  'depends depend dependent relies rely needs need needed requires required runs run running lives hosted hosts installed behind powered powers plugged served without mounts stores keeps reads gets';

/** A statement that each of `dependents` needs each of `needed`. Both hold the words as written. */
export interface Dependence {
  dependents: string[];
  needed: string[];
  isDenied: boolean;
}

const namesIn = (words: string) =>
  words
    .split(/,| and | or | & /)
    .map((each) => each.trim().replace(/^(?:the|my|our) /, ''))
    .filter(Boolean);

function readClause(clause: string): Dependence[] {
  const [forward] = matchesIn(clause, NEEDS);
  const [verb] = forward ? [forward] : matchesIn(clause, SERVES);
  if (!verb) return [];
  const [before, after] = [clause.slice(0, verb.index), clause.slice(verb.index + verb[0].length)];
  // "…on the NAS, not the router" denies only what follows.
  const [affirmed = '', denied] = after.split(/,? (?:but |and )?not (?:on )?/);
  const bare = (words: string) =>
    words
      .replace(/\b(?:does|do|did|is|are)n't\b/, '')
      .replace(new RegExp(DENIAL, 'g'), '')
      .replace(EMPHASIS, '');
  const isDenied = DENIAL.test(before) || DENIAL.test(affirmed);
  const subjects = namesIn(bare(before));
  return [affirmed, denied].flatMap((words, at) => {
    const objects = namesIn(bare(words ?? '').replace(PURPOSE, ''));
    const [dependents, needed] = forward ? [subjects, objects] : [objects, subjects];
    return objects.length > 0 ? { dependents, needed, isDenied: isDenied || at > 0 } : [];
  });
}

/** The dependencies that a note states or denies. Questions, plans and guesses are skipped. */
export const readDependences = (text: string): Dependence[] =>
  text
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/(?<=[.!?])\s+|[\n;]/)
    .filter((sentence) => !DOUBT.test(sentence))
    .flatMap((sentence) =>
      readClause(
        sentence.replace(/^\W*(?:(?:note|remember|fyi)(?: that|:) *)?|[.!\s]+$/g, '').replace(/ \(.*?\)/g, ''),
      ),
    );
