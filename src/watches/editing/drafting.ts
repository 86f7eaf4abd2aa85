import { READING_VERSION } from '../../language/stored.ts';
import type { Arrival } from '../../language/watches/arrivals.ts';
import { declines, isPressing, takesOf } from '../../language/watches/frame.ts';
import type { WatchReading } from '../../language/watches/read.ts';
import { downward, saysReach } from '../../language/watches/terms.ts';
import type { Caller } from '../../platform/caller.ts';
import { Problem, refusal } from '../../platform/problem.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { followsSun, hoursInWords } from '../evaluation/calendar.ts';
import type { PlanJudge } from '../evaluation/plan-judge.ts';
import { clausesIn, subjectsOf } from '../plan.ts';
import { ofAgenda } from './agenda.ts';
import { withCourse } from './courses.ts';
import { isMisread, isOfEitherFigure, isSelfDefeating, narrowed } from './doubts.ts';
import type { Core, Draft, Settlement } from './draft.ts';
import { reachesDownward } from './reaching.ts';
import { mayMatter, withRemarks } from './remarks.ts';
import { routineOf } from './routines.ts';
import { CANNOT, cleaned, NOT_NOW, readCondition, unkeptTime, unwatchable, withHold } from './wording.ts';

type Settle = (statement: string, time?: string) => Promise<Settlement>;

/** Reads a watch's words once, into the plan that is judged from then on. */
export class WatchDrafter {
  constructor(
    private readonly planJudge: PlanJudge,
    private readonly sources: SourceSet,
  ) {}

  /** Throws a Problem unless every word was read. */
  async draft(text: string, caller: Caller, now: number): Promise<Draft> {
    const condition = cleaned(text);
    if (declines(condition)) throw refusal('That asks not to be told.', 'Remove or pause the watch instead.');
    const scheduled = routineOf(condition);
    if (scheduled) return scheduled;
    let failure: unknown;
    const terms = this.sources.list().flatMap(({ connection }) => connection?.vocabulary?.() ?? []);
    const names = new Set(terms.map(({ phrase }) => phrase.toLowerCase()));
    const framed = takesOf(condition, names);
    const { all, core, asides } = framed;
    for (const takes of all) {
      const outcomes = await Promise.allSettled(takes.map((take) => this.draftTake(take, condition, caller, now)));
      const drafts = outcomes.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
      const [draft] = drafts;
      if (drafts.some(({ understood }) => understood !== draft?.understood))
        throw refusal('It is not clear what "it" stands for.', 'Name the thing.');
      if (draft)
        return { ...withRemarks(draft, framed, names), condition, isUrgent: draft.isUrgent || isPressing(condition) };
      failure = outcomes.find((each) => each.status === 'rejected')?.reason;
      // A backend that is down must not make another meaning of it.
      if (!(failure instanceof Problem) || failure.message.startsWith(NOT_NOW)) break;
    }
    const isUnread = asides.length > 0 && failure instanceof Problem && failure.message.startsWith(CANNOT);
    if (isUnread && (await this.draftTake(core, condition, caller, now).catch(() => undefined)))
      throw mayMatter(asides);
    throw failure;
  }

  /** `written` is all that was said, of which `text` is the request. */
  private async draftTake(text: string, written: string, caller: Caller, now: number): Promise<Draft> {
    const reading = readCondition(text);
    const { condition, statement, hours, arrival, agenda, isUrgent } = reading;
    const settle: Settle = (said, time) => this.settled(said, written, caller, now, time);
    const core = agenda
      ? await ofAgenda(agenda, this.sources)
      : arrival
        ? this.ofArrival(arrival)
        : await this.ofCondition(reading, settle, caller, now);
    const side = reading.proviso && (await settle(reading.proviso.statement));
    const proviso = side && { alternatives: side.alternatives, denied: reading.proviso?.denied ?? false };
    const isLimited = Boolean(hours || proviso);
    if (isLimited && 'alternatives' in core.plan && core.plan.alternatives.length > 1)
      throw refusal('It is not clear which side of the "or" that limits.', 'Add a watch for each side.');
    if (
      proviso &&
      !proviso.denied &&
      'alternatives' in core.plan &&
      isSelfDefeating(core.plan.alternatives, proviso.alternatives)
    )
      throw refusal('Whoever comes home is then home, so that would never be so.', 'Leave out the empty house.');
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
    const joint = proviso?.denied ? 'unless' : reading.isHeldAlone ? 'and at that time' : 'while';
    const limits = [hours && hoursInWords(hours), side && `${joint} ${side.understood}`];
    const within = limits.filter(Boolean).join(', ');
    // A hold that began only with a moment's few minutes might never run out.
    const course =
      (reading.isHeldAlone || hours?.isMoment) && holdMs > 0 ? ({ type: 'held', forMs: holdMs } as const) : undefined;
    return {
      ...{ condition, statement, holdMs: course ? 0 : holdMs, isUrgent },
      understood:
        withHold(core.understood, holdMs) +
        (reading.isBothWays ? ', and when that ends' : '') +
        (within && `, ${atOnset && !(hours ? hours.isInverse : proviso?.denied) ? 'beginning ' : ''}${within}`),
      sources: [...new Set([...core.sources, ...(side?.sources ?? [])])],
      plan: { ...core.plan, hours, proviso, ...(atOnset && { atOnset }), ...(course && { course }) },
    };
  }

  private async settled(
    statement: string,
    written: string,
    caller: Caller,
    now: number,
    time?: string,
  ): Promise<Settlement> {
    const first = await this.planJudge.settle(statement, caller);
    const closer = narrowed(statement, written, first.alternatives ?? []);
    const ruling = closer === statement ? first : await this.planJudge.settle(closer, caller);
    const { alternatives, understood, sources } = ruling;
    if (!alternatives || understood === null) {
      const timeless = time ? await this.planJudge.settle(statement.replace(time, ''), caller) : undefined;
      throw time && timeless?.alternatives ? unkeptTime(time) : unwatchable(ruling, time);
    }
    if (saysReach(statement) && (await reachesDownward(alternatives, this.planJudge, { caller, now })))
      return this.settled(downward(statement), written, caller, now, time);
    if (isMisread(statement, alternatives))
      throw refusal(
        `That was read as "${understood}", which cannot be meant.`,
        'Name a thing and one state or figure.',
      );
    if (isOfEitherFigure(statement, alternatives))
      throw refusal(
        'It is not clear whether that is what the thermostat is set to, or what it reads.',
        'Say "is set above" or "reads above".',
      );
    return { alternatives, understood, sources };
  }

  private ofArrival(arrival: Arrival): Core {
    const { topics, without } = 'topics' in arrival ? arrival : {};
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
        ? `a new story mentions ${arrival.topics.map((all) => all.map((each) => `"${each}"`).join(' and ')).join(' or ')}${without?.map((each) => `, and not "${each}"`).join('') ?? ''}`
        : `a new ${arrival.noun} is added to ${listOf(ready.map(({ label }) => label))}`;
    return { plan: { version: READING_VERSION, arrivalsIn, topics, without }, understood, sources: arrivalsIn };
  }

  private async ofCondition(reading: WatchReading, settle: Settle, caller: Caller, now: number): Promise<Core> {
    const settlement = await settle(reading.statement, reading.time);
    const { alternatives } = settlement;
    const isSingle = reading.course && clausesIn(alternatives).length === 1 && alternatives.flat().length === 1;
    return withCourse(settlement, reading, isSingle ? await this.planJudge.itemsOf(alternatives, { caller, now }) : []);
  }
}
