import { capitalised, duration } from '../../platform/text/phrasing.ts';
import type { Question } from '../contract.ts';
import type { HomeAssistant } from './client.ts';
import { withDoubts, withLowBatteries } from './doubts.ts';
import { energyUsed, mainsPower } from './energy.ts';
import { describe, type Finding, namesIn, notFound, test } from './finding.ts';
import type { Home } from './home.ts';
import { type KindName, kindOf } from './kinds.ts';
import { hasReading } from './model.ts';
import { nameWords } from './names.ts';
import { type PredicateName, predicateOf } from './predicates.ts';
import type { HouseClause } from './question.ts';
import { everyOne, type Selection, select, withoutExceptions } from './select.ts';
import { summarise } from './summary.ts';

export interface Inquiry {
  client: HomeAssistant;
  home: Home;
  question: Question;
  zone: string;
  /** It puts a claim to the test, and does not only ask how things are. */
  claims: boolean;
  command: boolean;
}

/** What people want to know of a whole kind, when they do not say: of "the lights", which are on. */
const OF_INTEREST: Partial<Record<KindName, PredicateName>> = {
  lock: 'locked',
  security: 'secure',
  door: 'open',
  window: 'open',
  opening: 'open',
  cover: 'open',
  light: 'on',
  switch: 'on',
  fan: 'on',
  media: 'playing',
  leak: 'wet',
  smoke: 'detected',
};

const OVER_TIME = /\b(?:today|yesterday|week|month|year|overnight|night|morning|since|used|did)\b/i;

function overview(home: Home, clause: HouseClause, selection: Selection, now: number): Finding {
  const described = describe(home, clause, selection, now);
  const predicate = selection.kind && OF_INTEREST[selection.kind];
  if (!predicate || selection.entities.length <= 3 || clause.extreme) return described;
  const quantifier = predicateOf(predicate).safe ? 'all' : 'any';
  return {
    ...described,
    gist: test(home, { ...clause, quantifier, negated: false, comparison: undefined }, selection, predicate, now).gist,
  };
}

/** A thermostat that is cooling is on, but "the heating" is not. */
function aboutMode(clause: HouseClause, { kind, entities }: Selection): HouseClause {
  const { predicate, negated, subject, quantifier } = clause;
  const word = subject.kindWords.join(' ');
  const mode = /^(?:heat|furnace)/.test(word) ? 'set to heat' : /^(?:ac|air)/.test(word) ? 'set to cool' : undefined;
  if (kind !== 'climate' || !mode || (predicate !== 'on' && predicate !== 'off')) return clause;
  if (entities.every(({ name }) => nameWords(name).join(' ').includes(word))) return clause;
  const unsaid = (predicate === 'on') === negated ? 'all' : 'any';
  return {
    ...clause,
    predicate: mode,
    negated: negated !== (predicate === 'off'),
    quantifier: quantifier === 'unsaid' ? unsaid : quantifier,
  };
}

function conclude({ home, question, claims, command }: Inquiry, clause: HouseClause, selection: Selection): Finding {
  const { kind, entities } = selection;
  const predicate =
    clause.predicate ?? (claims && kind ? (kindOf(kind).implies as PredicateName | undefined) : undefined);
  const counted =
    kind && /\bhow many\b/i.test(question.text) && (!kindOf(kind).measure || kind === 'battery') && kindOf(kind).noun;
  if (command || !(predicate || clause.comparison)) {
    const finding = overview(home, clause, selection, question.now);
    return counted ? { ...finding, gist: [`${capitalised(counted)}: ${entities.length}.`, ...finding.gist] } : finding;
  }
  if (predicate && !clause.comparison && !entities.some(predicateOf(predicate).fits)) {
    const { gist, ...finding } = describe(home, clause, selection, question.now);
    return {
      ...finding,
      verdict: 'UNKNOWN',
      gist: [...gist, `Home Assistant does not report whether it is ${predicate}.`],
    };
  }
  const lists =
    !claims && clause.quantifier === 'unsaid' && /\b(?:which|what|who|how many|list)\b/i.test(question.text);
  const finding = test(home, lists ? { ...clause, quantifier: 'any' } : clause, selection, predicate, question.now);
  if (!counted || /^(?:\d|All|Both|No )/.test(finding.gist[0] ?? '')) return finding;
  return { ...finding, gist: [`${finding.count} of ${entities.length} ${counted}.`, ...finding.gist] };
}

function howLong({ home, question: { text, now } }: Inquiry, { entities: [entity, other] }: Selection): string[] {
  if (!entity || other || !hasReading(entity) || entity.value !== null) return [];
  if (!/\b(?:how long (?:has|have)|since when|been .* for)\b/i.test(text)) return [];
  return [
    `That has been so for ${home.changedByItself(entity) ? '' : 'at least '}${duration(now - entity.changedAt)}.`,
  ];
}

export async function examine(inquiry: Inquiry, asked: HouseClause): Promise<Finding & { loose?: boolean }> {
  const { client, home, question, zone } = inquiry;
  const { text, now, signal } = question;
  const isEnergy = asked.subject.kind === 'power' && OVER_TIME.test(text);
  const isPowerNow =
    asked.subject.kind === 'energy' && /\b(?:now|currently|moment)\b/i.test(text) && !OVER_TIME.test(text);
  const clause: HouseClause =
    isEnergy || isPowerNow ? { ...asked, subject: { ...asked.subject, kind: isEnergy ? 'energy' : 'power' } } : asked;
  const { kind, qualifiers, place } = clause.subject;
  const namesNothing = !kind && !(clause.predicate && predicateOf(clause.predicate).kind);
  if (namesNothing && qualifiers.length === 0)
    return { ...summarise(home, clause, now), ...(clause.exceptions?.length && { verdict: undefined }) };

  let selection = select(home, clause);
  const { loose } = selection;
  const isMissing = selection.entities.length === 0;
  if (
    namesNothing &&
    (isMissing || loose) &&
    qualifiers.every(({ firm }) => !firm) &&
    (place || /\b(?:house|home)\b/i.test(text))
  )
    return { ...summarise(home, clause, now), loose: true };
  if (selection.kind === 'energy' && (!isMissing || qualifiers.length === 0)) {
    const used = await energyUsed(client, home, clause, selection.entities, question, zone);
    if (used) return { ...used, loose };
    if (!isMissing) {
      const { gist, ...totals } = describe(home, clause, selection, now);
      return {
        ...totals,
        gist: ['Home Assistant has no energy statistics for that time, only what the meters read now.', ...gist],
      };
    }
  }
  if (isMissing) {
    const isThing = selection.kind && !kindOf(selection.kind).measure;
    return notFound(home, clause, selection, isThing && selection.kind ? everyOne(home, selection.kind) : []);
  }
  const narrowed = withoutExceptions(home, clause, selection);
  if (!narrowed) return { ...conclude(inquiry, clause, selection), verdict: undefined };
  const leftOut = selection.entities.filter((entity) => !narrowed.entities.includes(entity));
  selection = narrowed;
  if (selection.kind === 'power' && qualifiers.length === 0 && !place) {
    const mains = await mainsPower(client, home, selection.entities, signal);
    const loads = selection.entities.filter(({ id }) => !mains.some((meter) => meter.id === id));
    if (mains.length > 0)
      selection = {
        ...selection,
        ...(clause.extreme && loads.length > 0 ? { entities: loads } : { entities: mains, related: loads }),
      };
    else if (loads.length > 1 && !clause.extreme && clause.quantifier !== 'any') {
      const { gist, ...each } = describe(home, { ...clause, extreme: 'highest' }, selection, now);
      return { ...each, gist: ['No meter is known to measure the whole house.', ...gist] };
    }
  }
  const plain = conclude(inquiry, aboutMode(clause, selection), selection);
  const finding = withLowBatteries(home, clause, selection, withDoubts(home, clause, selection, plain, now), now);
  const aside = finding.verdict === 'YES' && leftOut.length > 0 ? [`That leaves out ${namesIn(home, leftOut)}.`] : [];
  return { ...finding, gist: [...finding.gist, ...aside, ...howLong(inquiry, selection)], loose };
}
