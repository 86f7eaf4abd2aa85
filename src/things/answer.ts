import { type Claim, type Clause, clausesOf, type Reading } from '../language/reading.ts';
import type { Verdict } from '../sources/contract.ts';
import { evaluate } from './evaluation/evaluate.ts';
import { type Finding, isAnswered } from './finding.ts';
import type { Inventory } from './inventory.ts';
import { allOf, anyOf } from './verdicts.ts';
import { understoodOf } from './wording/understood.ts';

/** One question, as it was read, with what was found for each of its clauses. */
export interface Evaluation {
  reading: Reading;
  findings: Finding[];
  /** Absent when it claims nothing, or was not wholly understood. */
  verdict?: Verdict;
  understood: string | null;
}

function folded<T>(claim: Claim, ofClause: (clause: Clause) => T, join: (parts: T[], joint: 'and' | 'or') => T): T {
  if ('all' in claim)
    return join(
      claim.all.map((each) => folded(each, ofClause, join)),
      'and',
    );
  return 'any' in claim
    ? join(
        claim.any.map((each) => folded(each, ofClause, join)),
        'or',
      )
    : ofClause(claim);
}

/** With a word unread, nothing is claimed or counted: only the named things' present state is offered. */
function nearest({ subjects, measure, tests }: Clause): Clause {
  const hasSubject = subjects.length > 0 || measure;
  return {
    subjects,
    measure: measure === 'age' ? undefined : measure,
    tests: tests.filter((test) => 'state' in test && (!hasSubject || tests.length === 1)),
    except: [],
    quantifier: 'unsaid',
    tense: 'present',
  };
}

export function evaluateReading(given: Reading, inventory: Inventory, now: number): Evaluation {
  const reading = inventory.restate?.(given) ?? given;
  const clauses = clausesOf(reading.claim);
  if (reading.unread.length === 0)
    return concluded(
      reading,
      clauses.map((clause) => evaluate(clause, reading.form, inventory, now)),
    );
  const findings = clauses.map(nearest).flatMap((clause) => {
    const finding = clause.subjects.length > 0 || clause.measure ? evaluate(clause, 'why', inventory, now) : undefined;
    return finding && finding.items.length > 0 && finding.type !== 'concerns'
      ? { ...finding, type: 'facts' as const, verdict: undefined }
      : [];
  });
  return { reading, findings, understood: null };
}

/** The source has taken a time such as "this month" for a deadline, so it is no question about the past. */
export const hasDeadline = (evaluations: Evaluation[]) =>
  evaluations.some(({ findings }) => findings.some(({ clause }) => clause.by));

/** Joins the findings of a reading's clauses, which are in the same order. */
function concluded(reading: Reading, findings: Finding[]): Evaluation {
  const clauses = clausesOf(reading.claim);
  const findingOf = (clause: Clause) => findings[clauses.indexOf(clause)] as Finding;
  const isClaim = findings.every((finding) => finding.verdict !== undefined);
  const understood = folded<string | null>(
    reading.claim,
    (clause) => understoodOf(findingOf(clause)),
    (parts, joint) => (parts.includes(null) ? null : parts.join(` ${joint} `)),
  );
  const verdict =
    isClaim && findings.every(isAnswered)
      ? folded(
          reading.claim,
          (clause) => findingOf(clause).verdict ?? 'UNKNOWN',
          (parts, joint) => (joint === 'and' ? allOf : anyOf)(parts),
        )
      : undefined;
  return { reading, findings, verdict, understood };
}

/** Replaces each finding that needs more than the present state with the source's own report. */
export async function withReports(evaluation: Evaluation, inventory: Inventory): Promise<Evaluation> {
  const { reading, findings } = evaluation;
  if (!inventory.report || reading.unread.length > 0) return evaluation;
  const reports = await Promise.all(findings.map((finding) => inventory.report?.(finding)));
  return reports.some(Boolean)
    ? concluded(
        reading,
        findings.map((finding, at) => reports[at] ?? finding),
      )
    : evaluation;
}
