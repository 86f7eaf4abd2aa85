import type { Day } from '../language/past/periods.ts';
import { mayLookBack, type PastReading, readPast } from '../language/past/read.ts';
import { type Clause, clausesOf, statesOf } from '../language/reading.ts';
import type { Fit, Question, Telling } from '../sources/contract.ts';
import type { Finding } from '../things/finding.ts';
import type { Inventory } from '../things/inventory.ts';
import { isExact } from '../things/selection/fit.ts';
import type { Thing } from '../things/thing.ts';
import type { Evaluated, ThingSource } from '../things/thing-source.ts';
import { withAbsence } from './absence.ts';
import { type Fetch, inquire } from './inquiring.ts';
import { merged } from './merge.ts';
import { measureOf, suits } from './replies.ts';
import { type Lack, type Scope, scopeOf } from './scope.ts';
import type { HistoryRequest, HistorySupplier, Period, Series } from './series.ts';
import type { Recalled } from './telling.ts';
import { tellReplies } from './telling.ts';

/** Our own record of a source's things. */
export interface Journal {
  day: Pick<Day, 'morningHour' | 'workHour'>;
  series(things: Thing[], period: Period, inventory: Inventory, signal: AbortSignal): Promise<Series[]>;
}

/** A question, read against a source's things. */
export interface Located {
  reading: PastReading;
  scopes: Scope[];
  /** Set when a subject matches none of the source's things. */
  lack?: Lack;
}

/** Answers questions about the past from the backend's history, with the journal filling its gaps. */
export class Past {
  constructor(
    readonly source: ThingSource,
    public journal?: Journal,
  ) {}

  /** History by thing id, for the graph and other features. */
  readonly history: HistorySupplier = async ({ ids, ...request }, signal) => {
    const inventory = await this.source.known();
    if (!inventory) return this.source.history?.({ ids, ...request }, signal) ?? [];
    return this.series(
      ids.flatMap((id) => inventory.index.get(id) ?? []),
      request,
      inventory,
      signal,
    );
  };

  private async series(
    things: Thing[],
    request: Omit<HistoryRequest, 'ids'>,
    inventory: Inventory,
    signal: AbortSignal,
  ): Promise<Series[]> {
    const [theirs, ours] = await Promise.allSettled([
      this.source.history?.({ ...request, ids: things.map(({ id }) => id) }, signal),
      request.measure ? undefined : this.journal?.series(things, request, inventory, signal),
    ]);
    if (ours.status === 'rejected') throw ours.reason;
    const all = new Map(ours.value?.map((series) => [series.id, series]));
    // The journal goes on answering while the backend is away.
    if (theirs.status === 'rejected' && all.size === 0) throw theirs.reason;
    for (const series of (theirs.status === 'fulfilled' && theirs.value) || []) {
      const own = all.get(series.id);
      all.set(series.id, own ? merged(series, own) : series);
    }
    return [...all.values()];
  }

  locate(text: string, inventory: Inventory, now: number): Located | undefined {
    const all = readPast(text, inventory.index.names, this.dayOf(now)).map((reading): Located => {
      const found = clausesOf(reading.claim).map((clause) => scopeOf(clause, reading, inventory));
      return { reading, scopes: found.filter((each) => 'items' in each), lack: found.find((each) => 'unfit' in each) };
    });
    const isSound = ({ reading, scopes, lack }: Located) =>
      !lack && reading.unread.length === 0 && scopes.every((scope) => suits(scope, reading));
    return all.find(isSound) ?? all[0];
  }

  /** Reads the text against the source's things, if it is a question about the past. */
  private lookingBack(text: string, inventory: Inventory, now: number): Located | undefined {
    const located = mayLookBack(text) ? this.locate(text, inventory, now) : undefined;
    return located?.reading.looksBack ? located : undefined;
  }

  /** Answers from history. Undefined if the question is not about the past, or the present state answers it better. */
  async insteadOf({ evaluations, inventory }: Evaluated, question: Question): Promise<Telling | undefined> {
    const read = this.lookingBack(question.text, inventory, question.now);
    const isPlain = read && !read.reading.against && [...read.reading.cues].every((cue) => cue === 'throughout');
    if (
      isPlain &&
      evaluations.every(({ findings }) =>
        findings.every((each) => each.type === 'report' && each.clause.measure === 'energy'),
      ) &&
      evaluations[0]?.findings[0]
    )
      return undefined;
    const located = read && this.answerable(read);
    const recalled = located && (await this.answer(located, inventory, question));
    const isDated = ({ type, clause }: Finding) =>
      type === 'since' || type === 'report' || (type === 'test' && clause.withinMs);
    const isSettled = evaluations.every(
      ({ findings, understood, verdict }) => understood && verdict !== 'UNKNOWN' && findings.every(isDated),
    );
    const isWorse = recalled?.isBlind || (recalled?.unread?.length ?? 0) > 0;
    // With no record at all, the present state is the closest thing to an answer.
    const isNearer = recalled?.isUnkept && evaluations.every(({ findings }) => findings[0]?.type === 'unsupported');
    return (isWorse && isSettled) || isNearer ? undefined : recalled;
  }

  /** When some words were not understood, falls back to when the things were last in the state. */
  answerable(located: Located): Located | undefined {
    const { reading, scopes, lack } = located;
    if (lack || !scopes.every((scope) => suits(scope, reading))) return undefined;
    if (reading.unread.length === 0) return located;
    const nearest = scopes.map((scope) => {
      const tests = scope.clause.tests.flatMap((test) => ('state' in test ? { ...test, negated: false } : []));
      return {
        ...scope,
        clause: { ...scope.clause, tests, quantifier: 'unsaid' as const, aggregate: undefined, than: undefined },
      };
    });
    if (nearest.some(({ clause }) => clause.tests.length !== 1 || clause.subjects.length === 0)) return undefined;
    const plain = {
      ...reading,
      form: 'when' as const,
      cues: new Set(['last' as const]),
      against: undefined,
      times: undefined,
    };
    return { reading: plain, scopes: nearest };
  }

  /** Handles "what happened to the desk lamp" when the journal lists no change for it. */
  storyOf(reading: PastReading, inventory: Inventory): Located | undefined {
    const scopes = clausesOf(reading.claim).map((clause) => scopeOf({ ...clause, tests: [] }, reading, inventory));
    const isKept = this.source.history && scopes.every((scope) => 'items' in scope);
    return isKept ? { reading: { ...reading, looksBack: true }, scopes } : undefined;
  }

  fit(text: string, inventory: Inventory, now: number, present: Fit): Fit {
    const located = this.lookingBack(text, inventory, now);
    // "What went offline today" is not answered by what is offline now.
    if (
      located?.lack &&
      present.level === 'whole' &&
      present.names.length === 0 &&
      !located.reading.unread.length &&
      !located.lack.subject &&
      statesOf(clausesOf(located.reading.claim)[0] as Clause).length > 0
    )
      return { ...present, level: 'vague' };
    const { reading, scopes = [] } = (located?.reading.unread.length === 0 && this.answerable(located)) || {};
    const isFigure = scopes.some((scope) =>
      scope.items.some((item) => measureOf(scope, item) || scope.clause.measure === 'uptime'),
    );
    if (!reading || (isFigure && !this.source.history && scopes.every(({ clause }) => clause.measure !== 'uptime')))
      return present;
    // "How cold did it get" may be for the forecast.
    const isVague = scopes.some(
      ({ clause }) =>
        clause.subjects.length === 0 &&
        !clause.byRoom &&
        !clause.indoors &&
        /^(?:temperature|humidity|pressure|speed|air|brightness)$/.test(clause.measure ?? ''),
    );
    return {
      level: isVague ? 'vague' : isFigure || (present.level === 'whole' && present.changeable) ? 'whole' : 'past',
      changeable: present.changeable,
      isExact: scopes.every(({ clause }) => isExact(clause, inventory)),
      rank: Math.max(...scopes.map(({ rank }) => rank)),
      names: scopes.flatMap(({ named, items }) => (named ? items.map(({ thing }) => thing.name) : [])),
      hadAside: reading.hadAside,
    };
  }

  async answer(located: Located, inventory: Inventory, question: Question): Promise<Recalled> {
    const { scopes } = located;
    const { zone } = this.source.locale;
    const reading = await withAbsence(located.reading, { history: this.history, zone }, inventory, question);
    const fetch: Fetch = (things, request) => this.series(things, request, inventory, question.signal);
    const answers = await Promise.all(
      scopes.map((scope) => inquire(reading, scope, inventory, this.dayOf(question.now), fetch)),
    );
    return tellReplies(reading, scopes, answers);
  }

  private dayOf(now: number): Day {
    return { zone: this.source.locale.zone, ...this.journal?.day, now };
  }
}
