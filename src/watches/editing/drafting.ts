import { type Clause, statesOf } from '../../language/reading.ts';
import { READING_VERSION } from '../../language/stored.ts';
import type { Arrival } from '../../language/watches/arrivals.ts';
import type { WatchReading } from '../../language/watches/read.ts';
import { readRoutine } from '../../language/watches/routine.ts';
import { holdsCode, mayHoldSecret } from '../../memory/guard/secrets.ts';
import type { Caller } from '../../platform/caller.ts';
import { DAY } from '../../platform/clock.ts';
import { refusal } from '../../platform/problem.ts';
import { listOf, plural } from '../../platform/text/phrasing.ts';
import type { Settled } from '../../search/model.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { measureAsked, measureName } from '../../things/wording/phrases.ts';
import { followsSun, hoursInWords, routineInWords } from '../evaluation/calendar.ts';
import type { PlanJudge } from '../evaluation/plan-judge.ts';
import type { Watch } from '../model.ts';
import {
  type ArrivalPlan,
  amended,
  type ConditionPlan,
  clausesIn,
  planOf,
  subjectsOf,
  type WatchPlan,
} from '../plan.ts';
import { cleaned, lengthInWords, readCondition, unwatchable, withHold } from './wording.ts';

/** What a watch's words come to. */
export type Draft = Pick<Watch, 'condition' | 'statement' | 'holdMs' | 'understood' | 'sources'> & {
  plan: WatchPlan;
  isUrgent?: boolean;
};

interface Core {
  plan: ConditionPlan | ArrivalPlan;
  understood: string;
  sources: string[];
  holdMs?: number;
}

const MOVES = { higher: 'rises', lower: 'falls', different: 'changes' };
const ANY_MOVES = { higher: 'grows', lower: 'shrinks', different: 'changes' };
const LASTING_STATES = /^(?:locked|closed|secure|off|armed.*|home|docked|plugged in)$/;
const ASKS_FOR_CODE = /\b(?:codes?|pins?|combination|pass(?:word|code|phrase)s?)\b/i;

const namesIn = ({ covered = [] }: Clause) =>
  covered.length > 1
    ? `any of ${covered.length > 4 ? `the ${covered.length} (${listOf(covered, 3)})` : listOf(covered)}`
    : covered.join();

/** Things of which nothing is said, a number that is said of nothing, or a thing that has both stopped and is at work. */
const isPointless = (clause: Clause) =>
  (Boolean(clause.about?.length) && clause.tests.length === 0 && !clause.than && !clause.aggregate) ||
  (clause.subjects.length === 0 &&
    !clause.measure &&
    clause.tests.some((test) => 'range' in test && !test.range.unit)) ||
  (clause.tests.every(({ negated }) => !negated) && /^(?:finished|stopped),/.test(statesOf(clause).join()));

function routineOf(condition: string): Draft | undefined {
  const { question, routine, isCondition } = readRoutine(condition) ?? {};
  if (question === undefined || (isCondition && routine?.minutes.length === 1 && !routine.dayOfMonth)) return undefined;
  if (!routine || !question || isCondition)
    throw refusal(
      'That schedule is not clear.',
      'Give a time and a question: "every weekday at 7 send me the briefing".',
    );
  if (holdsCode(question) || (ASKS_FOR_CODE.test(question) && mayHoldSecret(question)))
    throw refusal('A code or a password is never sent to a channel.', 'Ask for it when you need it.');
  const understood = `"${question}", asked ${routineInWords(routine)}`;
  return {
    condition,
    statement: question,
    holdMs: 0,
    understood,
    sources: [],
    plan: { version: READING_VERSION, question, routine },
  };
}

/** Reads a watch's words once, into the plan that is judged from then on. */
export class WatchDrafter {
  constructor(
    private readonly planJudge: PlanJudge,
    private readonly sources: SourceSet,
  ) {}

  /** Throws a Problem unless every word was read. */
  async draft(text: string, caller: Caller, now: number): Promise<Draft> {
    const scheduled = routineOf(cleaned(text));
    if (scheduled) return scheduled;
    const reading = readCondition(text);
    const { condition, statement, hours, arrival, isUrgent } = reading;
    const core = arrival ? this.ofArrival(arrival) : await this.ofCondition(reading, caller, now);
    const side = reading.proviso && (await this.settled(reading.proviso.statement, caller));
    const proviso = side && { alternatives: side.alternatives, denied: reading.proviso?.denied ?? false };
    const isLimited = Boolean(hours || proviso);
    if (isLimited && 'alternatives' in core.plan && core.plan.alternatives.length > 1)
      throw refusal('It is not clear which side of the "or" that limits.', 'Add a watch for each side.');
    const isOfOne = 'alternatives' in core.plan && subjectsOf(core.plan).length === 1;
    if (reading.isBothWays && (isLimited || !isOfOne))
      throw refusal('Both ways can be told only of one thing, at all hours.', 'Add a watch for each way.');
    if (hours && followsSun(hours) && !(await this.planJudge.place()))
      throw refusal(
        'It is not known where the home is, nor when the sun sets there.',
        'Set its location in Home Assistant, or FORECAST_LATITUDE and FORECAST_LONGITUDE.',
      );
    const atOnset = (isLimited && reading.atOnset) || undefined;
    const holdMs = core.holdMs ?? reading.holdMs;
    const limits = [hours && hoursInWords(hours), side && `${proviso?.denied ? 'unless' : 'while'} ${side.understood}`];
    const within = limits.filter(Boolean).join(', ');
    return {
      ...{ condition, statement, holdMs, isUrgent },
      understood:
        withHold(core.understood, holdMs) +
        (reading.isBothWays ? ', and when that ends' : '') +
        (within && `, ${atOnset ? 'beginning ' : ''}${within}`),
      sources: [...new Set([...core.sources, ...(side?.sources ?? [])])],
      plan: { ...core.plan, hours, proviso, ...(atOnset && { atOnset }) },
    };
  }

  private async settled(statement: string, caller: Caller, time?: string) {
    const ruling = await this.planJudge.settle(statement, caller);
    const { alternatives, understood, sources } = ruling;
    if (!alternatives || understood === null) throw unwatchable(ruling, time);
    if (clausesIn(alternatives).some(isPointless))
      throw refusal(
        `That was read as "${understood}", which cannot be meant.`,
        'Name a thing and one state or figure.',
      );
    return { alternatives, understood, sources };
  }

  private ofArrival(arrival: Arrival): Core {
    const topics = 'topics' in arrival ? arrival.topics : undefined;
    const able = this.sources
      .list()
      .filter(({ name, changes }) =>
        'topics' in arrival ? changes?.onlyKind === 'HEADLINE' : arrival.collections.includes(name),
      );
    const ready = able.filter(({ connection }) => connection);
    if (ready.length === 0)
      throw refusal(`${able[0]?.label ?? 'Its source'} is not configured.`, able[0]?.setup ?? 'Set it up first.');
    const arrivalsIn = ready.map(({ name }) => name);
    const understood =
      'topics' in arrival
        ? `a new story mentions ${arrival.topics.map((all) => all.map((each) => `"${each}"`).join(' and ')).join(' or ')}`
        : `a new ${arrival.noun} is added to ${listOf(ready.map(({ label }) => label))}`;
    return { plan: { version: READING_VERSION, arrivalsIn, topics }, understood, sources: arrivalsIn };
  }

  private async ofCondition(reading: WatchReading, caller: Caller, now: number): Promise<Core> {
    const { statement, course, time, hasNoSequel } = reading;
    const { alternatives, understood, sources } = await this.settled(statement, caller, time);
    const core = (said: string, more: Partial<ConditionPlan> = {}, own: Settled[][] = alternatives): Core => ({
      ...{ understood: said, sources },
      plan: { ...planOf(own), ...more },
    });
    if (!course) return core(understood, { hasNoSequel: hasNoSequel || undefined });
    const [clause, another] = clausesIn(alternatives);
    const isSingle = clause && !another && alternatives.flat().length === 1;
    const items = isSingle ? await this.planJudge.itemsOf(alternatives, { caller, now }) : [];
    if (course.type === 'absence') {
      const [test, more] = clause?.tests ?? [];
      const isDenial = test && 'state' in test && test.negated !== (clause?.quantifier === 'none');
      const length = course.forMs ? `for ${lengthInWords(course.forMs)}` : 'so far that day';
      // "Has not been locked by 11pm" asks how it stands then.
      if (!course.forMs && clause && LASTING_STATES.test(statesOf(clause).join())) return core(understood);
      if (clause && items.length > 0 && isDenial && !more) {
        // A job is "up" between its runs too, and tells of each one.
        const isJob =
          items.every(({ status }) => status.facts.reported !== undefined) &&
          /running|finished/.test(statesOf(clause).join());
        const unreported = (each: Clause): Clause => ({
          ...each,
          tests: [{ state: 'reported', negated: test.negated }],
        });
        return isJob
          ? core(`${namesIn(clause)} has not run ${length}`, { course }, amended(alternatives, unreported))
          : core(`${understood} ${length}`, { course });
      }
      if (course.forMs) return { ...core(understood), holdMs: course.forMs };
    } else if (course.type === 'run') {
      if (!clause || items.length === 0 || items.some(({ status }) => status.facts.reported === undefined))
        throw refusal('That does not report its runs.', 'Give the job a push monitor in Uptime Kuma.');
      return core(`${namesIn(clause)} reports a run`, { course });
    } else if (course.type === 'count' && alternatives.length === 1) {
      const times = `at least ${plural(course.atLeast, 'time')} within ${lengthInWords(course.withinMs)}`;
      return core(`${understood} ${times}`, { course });
    } else if (
      course.type === 'trend' &&
      clause &&
      items.length > 0 &&
      (clause.quantifier === 'any' || items.length === 1)
    ) {
      const measure = measureAsked(clause);
      const figure = measure && !items.every(({ status }) => status.isFigure) ? `the ${measureName(measure)} of ` : '';
      if (course.by.above === 0)
        return core(`${figure}${namesIn(clause)} ${ANY_MOVES[course.direction]}`, { course, hasNoSequel: true });
      const move =
        measure === 'restarts'
          ? `${namesIn(clause)} restarts by itself at least ${plural(course.by.atLeast ?? 1, 'time')}`
          : `${figure}${namesIn(clause)} ${MOVES[course.direction]} by ${course.by.label}`;
      return core(`${move} within ${lengthInWords(course.withinMs)}`, { course, hasNoSequel: true });
    } else if (course.type === 'full' && items.length > 0) {
      const range = {
        atMost: course.withinMs / DAY,
        unit: 'd',
        label: `full within ${lengthInWords(course.withinMs)}`,
      };
      const soon = (each: Clause): Clause => ({
        ...each,
        tests: [...each.tests, { range, measure: 'remaining', negated: false }],
      });
      return core(`${understood}, and at that rate ${range.label}`, {}, amended(alternatives, soon));
    }
    throw refusal('That cannot be followed over time.', 'Name one thing or kind, and one state or figure.');
  }
}
