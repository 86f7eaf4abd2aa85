import type { Platform } from '../../platform/module.ts';
import { pacer } from '../../platform/pacing.ts';
import type { Connection, Question, Term } from '../contract.ts';
import { asksYesOrNo, isNotAboutNow, ONLY_NOW, VERDICT_WORDS } from '../shared/clauses.ts';
import { allOf, anyOf } from '../shared/conditions.ts';
import type { HomeAssistant } from './client.ts';
import { examine } from './examine.ts';
import { loadNames } from './names.ts';
import { houseObserver } from './observer.ts';
import { readQuestion } from './question.ts';
import { summarise } from './summary.ts';
import { type HouseReport, tellHouse } from './telling.ts';
import { houseVocabulary } from './vocabulary.ts';

const NO_TERMS: Term[] = [];
const READ_ONLY = 'Hearthgraph only reads, so nothing was changed.';

export function houseAnswers(
  client: HomeAssistant,
  platform: Pick<Platform, 'clock' | 'locale' | 'log'>,
): Connection<HouseReport> {
  const tell = (report: HouseReport) => tellHouse(report, (id) => client.linkTo(id));

  async function inquire(question: Question, claims: boolean) {
    const home = await client.home(question.signal);
    // The first question also indexes the names and compiles the reader's patterns.
    const pace = pacer();
    const names = await loadNames(home, pace);
    const { clauses, joint, command, loose, hedged, hours } = readQuestion(question.text, names);
    await pace();
    const inquiry = { client, home, question, zone: platform.locale.zone, claims, command };
    const examined = await Promise.all(clauses.map((clause) => examine(inquiry, clause)));
    const findings = examined.length > 0 ? examined : [summarise(home, undefined, question.now)];
    const verdicts = findings.flatMap(({ verdict }) => verdict ?? []);
    const isEnergy = clauses.every(({ subject }) => subject.kind === 'energy');
    const isSettled =
      !hedged && joint !== null && verdicts.length === findings.length && (isEnergy || !isNotAboutNow(question.text));
    const verdict = isSettled ? (joint === 'or' ? anyOf : allOf)(verdicts) : undefined;
    // The part that decided it is told first.
    const deciding = findings.filter((finding) => finding.verdict === verdict);
    return {
      findings,
      told: [...new Set([...deciding, ...findings])],
      joint,
      command,
      loose,
      hours,
      unread: examined.some((finding) => finding.loose),
      verdict,
    };
  }

  return {
    async probe(signal) {
      const { entities, version } = await client.home(signal);
      return { entities: entities.size, version };
    },
    vocabulary: () => client.known()?.derived(houseVocabulary) ?? NO_TERMS,
    observer: houseObserver(client, platform),
    tell,

    async ask(question) {
      const claims = asksYesOrNo(question.text);
      const { told: findings, command, hours, unread, verdict } = await inquire(question, claims);
      const isMixed = verdict === 'UNKNOWN' && findings.some(({ partly }) => partly);
      // A word that was passed over may be what is asked: "is the TV playing Netflix".
      const answer = claims && verdict && !unread ? (isMixed ? 'Partly.' : VERDICT_WORDS[verdict]) : undefined;
      const isOfAnotherTime = hours || ((claims || /^will\b/i.test(question.text)) && isNotAboutNow(question.text));
      const caveat = isOfAnotherTime && !findings.every(({ missing }) => missing) ? ONLY_NOW : undefined;
      return { value: { findings, opening: command ? READ_ONLY : (answer ?? caveat) } };
    },

    async judge(condition) {
      const { findings, told, joint, loose, hours, unread, verdict } = await inquire(condition, true);
      const evidence = tell({
        findings: told,
        opening: hours && `Only the present state can be judged, so leave out "${hours}".`,
      });
      const parts = findings.flatMap(({ understood }) => understood ?? []);
      if (!verdict || loose || unread || parts.length < findings.length)
        return { verdict: 'UNKNOWN', understood: null, evidence };
      return { verdict, understood: parts.join(` ${joint} `), evidence };
    },
  };
}
