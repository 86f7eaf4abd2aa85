import type { Platform } from '../../platform/module.ts';
import type { Connection, Question } from '../contract.ts';
import { asksYesOrNo, isNotAboutNow, ONLY_NOW, VERDICT_WORDS } from '../shared/clauses.ts';
import { allOf, anyOf } from '../shared/conditions.ts';
import type { Feeds } from './feeds.ts';
import { type Monitor, servicesOf } from './model.ts';
import { serviceObserver } from './observer.ts';
import { coveredBy, readQuestion } from './question.ts';
import { hitOf, type ServiceReport, tellServices } from './telling.ts';
import { clauseInWords, isJudgeable, verdictOn, witnessesOf } from './verdicts.ts';
import { serviceVocabulary } from './vocabulary.ts';

/** "Is the website up" means one thing, which may not be among those that are monitored. */
const ONE_UNNAMED = /\b(?:the|my|our) (?:server|site|website|app|container|host|machine|box|vm)\b/i;

/** A name that several services have is told apart by its group, else by its number. */
function toldApart(monitors: Monitor[]): (monitor: Monitor) => Monitor {
  const counts = new Map<string, number>();
  for (const { name } of servicesOf(monitors)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const markOf = ({ id, name, groupId }: Monitor) => {
    const isAlone = !monitors.some((other) => other.id !== id && other.name === name && other.groupId === groupId);
    return (isAlone && monitors.find((group) => group.id === groupId)?.name) || `monitor ${id}`;
  };
  const twins = monitors.filter(({ name }) => (counts.get(name) ?? 0) > 1);
  const renamed = new Map(twins.map((twin) => [twin, { ...twin, name: `${twin.name} (${markOf(twin)})` }]));
  return (monitor) => renamed.get(monitor) ?? monitor;
}

async function examine(feeds: Feeds, { text, signal }: Question) {
  const { monitors, shortfall } = await feeds.survey(signal);
  const { clauses, joint } = readQuestion(text, monitors);
  const verdicts = clauses.map((clause) => {
    const verdict = verdictOn(clause, coveredBy(clause, monitors));
    if (!shortfall || clause.named.length > 0) return verdict;
    // With monitors missing from the list, only a service that was seen can settle a claim about them all.
    return verdict === (clause.quantifier === 'any' ? 'YES' : 'NO') && !clause.comparison ? verdict : 'UNKNOWN';
  });
  const excepted = clauses[0]?.excepted ?? [];
  const shown = toldApart(monitors);
  const report: ServiceReport = {
    services: servicesOf(monitors)
      .filter((monitor) => !excepted.includes(monitor))
      .map(shown),
    excepted: excepted.map(({ name }) => name),
    named: [...new Set(clauses.flatMap(({ named }) => named))].map(shown),
    missing: clauses.flatMap(({ missing }) => missing ?? []),
    general: clauses.length === 0 || clauses.some(({ named, missing }) => named.length === 0 && !missing),
    partial: shortfall !== undefined,
    status: clauses[0]?.status,
    figure: clauses[0]?.figure,
  };
  const judgeable =
    joint !== null &&
    clauses.length > 0 &&
    clauses.every(isJudgeable) &&
    !(report.general && ONE_UNNAMED.test(text)) &&
    (report.figure === 'certificate' || !isNotAboutNow(text));
  const verdict = judgeable ? (joint === 'or' ? anyOf : allOf)(verdicts) : undefined;
  return { report, shortfall, clauses, joint, verdict };
}

export function serviceAnswers(
  feeds: Feeds,
  { clock, locale }: Pick<Platform, 'clock' | 'locale'>,
): Connection<ServiceReport> {
  return {
    probe: async (signal) => ({ monitors: (await feeds.monitors(signal)).length }),
    vocabulary: serviceVocabulary(feeds),
    observer: serviceObserver(feeds, clock),
    tell: (report, now) => tellServices(report, now, locale.zone),

    async ask(question) {
      const { report, shortfall, clauses, verdict } = await examine(feeds, question);
      // Monitors that could not be listed may have the name.
      if (shortfall && report.missing.length > 0) throw shortfall;
      const { text } = question;
      const isMixed =
        clauses.length === 1 &&
        (['UP', 'DOWN'] as const).every((each) => report.named.some(({ status }) => status === each));
      // A word that was passed over may be what is asked: "is Plex up externally".
      const isRead = verdict && !clauses.some(({ loose, named }) => loose && named.length > 0);
      const reply = isRead && (verdict === 'UNKNOWN' && isMixed ? 'Partly.' : VERDICT_WORDS[verdict]);
      const answer = reply || (isNotAboutNow(text) ? ONLY_NOW : undefined);
      const counting =
        report.general && (/\bhow many\b/i.test(text) || (report.status === 'UP' && clauses[0]?.quantifier !== 'all'));
      const asksForUp = report.status === (clauses[0]?.negated ? 'DOWN' : 'UP');
      const listsUp = report.general && asksForUp && /^(?:which|list|what (?:services|is|are))\b/i.test(text);
      return { value: { ...report, counting, listsUp, opening: asksYesOrNo(text) ? answer : undefined }, shortfall };
    },

    async judge(condition) {
      const { report, shortfall, clauses, joint, verdict } = await examine(feeds, condition);
      if (shortfall && report.missing.length > 0) throw shortfall;
      const evidence = tellServices(report, condition.now, locale.zone);
      // "It is down" names nothing, and must not be taken for every service.
      const isVague = clauses.some(
        ({ loose, named, general, quantifier }) => loose || (named.length === 0 && !general && quantifier === 'unsaid'),
      );
      if (!verdict || isVague) return { verdict: 'UNKNOWN', understood: null, evidence };
      if (verdict === 'YES') {
        // A watch compares these from one time to the next, to tell of a second outage.
        const witnesses = new Set(clauses.flatMap((clause) => witnessesOf(clause, coveredBy(clause, report.services))));
        evidence.results = [...witnesses].map((monitor) => hitOf(monitor, condition.now, locale.zone));
      }
      return { verdict, understood: clauses.map(clauseInWords).join(` ${joint} `), evidence };
    },
  };
}
