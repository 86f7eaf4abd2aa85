import type { Platform } from '../../platform/module.ts';
import type { Connection, Question } from '../contract.ts';
import { asksYesOrNo, isNotAboutNow, ONLY_NOW, VERDICT_WORDS } from '../shared/clauses.ts';
import { allOf, anyOf } from '../shared/conditions.ts';
import type { Feeds } from './feeds.ts';
import { servicesOf } from './model.ts';
import { serviceObserver } from './observer.ts';
import { coveredBy, readQuestion } from './question.ts';
import { hitOf, type ServiceReport, tellServices } from './telling.ts';
import { clauseInWords, isJudgeable, verdictOn, witnessesOf } from './verdicts.ts';
import { serviceVocabulary } from './vocabulary.ts';

/** "Is the website up" means one thing, which may not be among those that are monitored. */
const ONE_UNNAMED = /\b(?:the|my|our) (?:server|site|website|app|container|host|machine|box|vm)\b/i;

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
  const report: ServiceReport = {
    services: servicesOf(monitors).filter((monitor) => !excepted.includes(monitor)),
    excepted: excepted.map(({ name }) => name),
    named: [...new Set(clauses.flatMap(({ named }) => named))],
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
      const answer = verdict ? VERDICT_WORDS[verdict] : isNotAboutNow(text) ? ONLY_NOW : undefined;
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
