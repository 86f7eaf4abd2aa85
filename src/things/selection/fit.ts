import { asksIfAllIsWell, type Clause, clausesOf, isOfNow, isOfPastTime, statesOf } from '../../language/reading.ts';
import { NOUNS } from '../../language/tagging/corrections.ts';
import type { Fit } from '../../sources/contract.ts';
import type { Evaluation } from '../answer.ts';
import type { Finding } from '../finding.ts';
import type { Inventory } from '../inventory.ts';

/** States and measures that apply almost only to devices, so the question is ours whatever the name. */
const OF_DEVICES = /^(?:battery|setpoint|(?:un)?locked|charging|plugged in|armed|docked|muted)$/;
/** These have a source of their own, which knows who is using them. */
const KNOWS_USERS = /^(?:jellyfin|navidrome)$/;
const LEVELS: Array<Fit['level']> = ['whole', 'lacking', 'vague', 'past', 'partial', 'none'];

/** Whether other sources might answer too, as for "what's the temperature" and "what is playing". */
function isVague({ subjects, measure, aggregate, byRoom, than, detail, ...clause }: Clause): boolean {
  if (clause.except.length > 0) return false;
  const isOutdoors = subjects.every(({ words }) => words.every((word) => word === 'outside' || word === 'weather'));
  const isWeather =
    /^(?:temperature|humidity|pressure|speed|air)$/.test(measure ?? '') || (measure === 'brightness' && !aggregate);
  if (isOutdoors && isWeather) return !(aggregate && byRoom) && !than?.subject && !clause.indoors;
  const states = statesOf({ ...clause, subjects });
  return (
    isOutdoors &&
    (detail !== undefined ||
      (states.length === 0 ? !measure && !byRoom : states.includes('playing') || clause.vague === true))
  );
}

function levelOf(finding: Finding, inventory: Inventory): Fit['level'] {
  const { index } = inventory;
  const { clause, form, items } = finding;
  const { subjects, tests, measure, detail, tense, time } = clause;
  const asks = tests.length > 0 || [measure, detail, clause.than, clause.aggregate].some(Boolean);
  const isOurs = subjects.some(({ definite, words }) => definite || words.length > 1);
  if (subjects.length === 0 && statesOf(clause).length === 0 && !measure && !detail && finding.type !== 'concerns')
    return 'none';
  if (clause.vague && statesOf(clause)[0] === 'up') return 'none';
  // No one source can say that everything is fine.
  if (asksIfAllIsWell(clause) && isOfNow(clause)) return 'vague';
  if (asksIfAllIsWell(clause) && isOfPastTime(clause)) return 'past';
  // A bare "music" or "quietest ceiling fan" may be a topic to look up.
  const isTopic =
    form !== 'whether' &&
    clause.isBare &&
    !subjects.some(({ definite }) => definite) &&
    ((clause.aggregate && subjects.some(({ words, head }) => words.join() !== head && !index.isPlace(words))) ||
      (!measure &&
        detail !== 'location' &&
        subjects.every(({ words }) => words.length === 1) &&
        statesOf(clause).every((state) => state === 'playing')));
  if (isTopic) return finding.type === 'missing' ? 'none' : 'vague';
  // A sensor in the garden knows better than a forecast for the town, and a speaker knows what song this is.
  const isMeasuredHere = items.some(({ status }) =>
    subjects.length > 0 ? status.known && status.isFigure : detail === 'playing' && status.facts.playing,
  );
  if (isVague(clause) && form !== 'command' && !(isMeasuredHere && tense === 'present' && !time))
    return finding.type === 'missing' || tense !== 'present' || time ? 'none' : 'vague';
  if (finding.type === 'missing') {
    const words = finding.subject?.words ?? [];
    const isHousehold =
      index.isPlace(['inside']) &&
      words.length > 0 &&
      !words.includes('service') &&
      words.every((word) => NOUNS.has(word) || index.names.words.has(word) || /^\d+$/.test(word));
    if (tense !== 'present' || time) return 'none';
    const isOfDevice = [measure, ...statesOf(clause)].some((each) => each && OF_DEVICES.test(each));
    return isHousehold && (asks || form === 'command') ? 'lacking' : isOfDevice && isOurs ? 'partial' : 'none';
  }
  if (finding.type === 'unsupported')
    return measure && measure !== 'age' && measure !== 'battery' ? 'whole' : tense === 'past' ? 'past' : 'partial';
  if (finding.type === 'unreported' && statesOf(clause).includes('in use') && isExact(clause, inventory))
    return subjects.some(({ words }) => KNOWS_USERS.test(words.join())) ? 'lacking' : 'whole';
  if (finding.type === 'unreported') return isOurs && tense === 'present' ? 'lacking' : 'partial';
  if (
    clause.withinMs &&
    finding.type === 'test' &&
    ((finding.unknown.length > 0 && finding.yes.length === 0) ||
      subjects.length === 0 ||
      items.some(({ status }) => 'up' in status.facts))
  )
    return 'past';
  if (finding.type === 'since') {
    // The present state does not date the last outage, and its own date may only be that of a restart.
    const isDated = items.some(({ status }) => status.known && status.sinceIsExact && !status.facts.up);
    return isDated || (form === 'how-long' && tense === 'present') ? 'whole' : 'past';
  }
  if (subjects.length === 0 && statesOf(clause)[0] === 'online' && finding.type === 'concerns') return 'vague';
  const listsAll = form === 'which' && clause.quantifier === 'all';
  if (asks || listsAll || form === 'count' || finding.type === 'concerns') return 'whole';
  // "Where is Sam" asks for a state, "where is the router" for a note, and "what is Proxmox" for an article.
  if (form === 'where') return items.some(({ status }) => status.details?.location !== undefined) ? 'whole' : 'partial';
  return isOurs && form !== 'why' && form !== 'whether' ? 'whole' : clause.exists ? 'vague' : 'partial';
}

/** Whether the source has things with exactly these names, or the names contain one of its `ownWords`. */
export const isExact = ({ subjects }: Clause, { index, ownWords }: Inventory) =>
  subjects.length > 0 &&
  subjects.every(
    ({ words }) =>
      words.some((word) => ownWords?.includes(word)) ||
      index
        .lookUp(words)
        .some((thing) =>
          index
            .namesOf(thing)
            .some((name) => name.length === words.length && name.every((word, at) => word === words[at])),
        ),
  );

/** How much of a question a source's things account for. */
export function fitOf(evaluations: Evaluation[], inventory: Inventory): Fit {
  const findings = evaluations.flatMap((each) => each.findings);
  const clauses = evaluations.flatMap(({ reading }) => clausesOf(reading.claim));
  const unread = evaluations.flatMap(({ reading }) => reading.unread);
  const names = [
    ...new Set(
      findings.flatMap(
        ({ named }) => named?.flatMap((ids) => ids?.map((id) => inventory.index.get(id)?.name ?? id) ?? []) ?? [],
      ),
    ),
  ];
  const rank = Math.max(0, ...findings.map((finding) => finding.rank ?? 0));
  const excepts = evaluations.length === 1 && clauses.length === 1 && (clauses[0]?.except.length ?? 0) > 0;
  if (evaluations.some(({ reading }) => reading.general)) {
    const words = clauses.flatMap(({ subjects }) => subjects.flatMap((subject) => subject.words));
    return { level: 'general', rank, names, isOfHomes: words.some((word) => word !== 'outside' && NOUNS.has(word)) };
  }
  if (unread.length > 0) {
    const namesOurs =
      findings.length > 0 &&
      clauses.some(({ subjects }) =>
        subjects.some(({ definite, words }) => definite || words.some((word) => inventory.index.names.isPerson(word))),
      );
    return { level: namesOurs && unread.length <= 2 ? 'partial' : 'none', rank, names, excepts, hasUnread: true };
  }
  const level = LEVELS[Math.max(...findings.map((finding) => LEVELS.indexOf(levelOf(finding, inventory))))] ?? 'none';
  const hadAside = evaluations.some(({ reading }) => reading.hadAside);
  return {
    level,
    isOfAll: clauses.every(asksIfAllIsWell),
    rank,
    names,
    hadAside,
    excepts,
    isExact: findings.every(({ clause }) => isExact(clause, inventory)),
    changeable: findings.some(({ type, clause }) => type === 'since' || clause.withinMs),
  };
}
