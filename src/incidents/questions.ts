import { LRUCache } from 'lru-cache';
import { type IncidentReading, mayAskOfIncidents, readIncident } from '../language/incidents.ts';
import type { Day } from '../language/past/periods.ts';
import { Names } from '../language/tagging/names.ts';
import { nameWords } from '../language/tagging/tokens.ts';
import { DAY } from '../platform/clock.ts';
import type { Question, Telling } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Inventory } from '../things/inventory.ts';
import { select } from '../things/selection/select.ts';
import type { Incidents } from './incidents.ts';
import { namedOf } from './known-things.ts';
import { LAG_MS, type Named } from './model.ts';
import { type Asked, IncidentReplies } from './replies.ts';
import { namesOf } from './wording.ts';

const NO_NAMES = new Names();
const MOST_FOUND = 50;
const MOST_READINGS = 50;

/** Finds the incidents that a question means. */
export class IncidentQuestions {
  private readonly readings = new WeakMap<Names, LRUCache<string, { reading?: IncidentReading }>>();

  constructor(
    private readonly incidents: Incidents,
    private readonly sources: SourceSet,
    private readonly dayOf: (now: number) => Day,
  ) {}

  /** Whether this is a question about incidents. Undefined if its wording alone rules that out. */
  async takes(text: string, now: number): Promise<boolean | undefined> {
    return mayAskOfIncidents(text) ? (await this.locate(text, now)) !== undefined : undefined;
  }

  async answer({ text, now, caller }: Question): Promise<Telling | undefined> {
    const asked = mayAskOfIncidents(text) && (await this.locate(text, now));
    const voice = { now, caller, zone: this.dayOf(now).zone };
    return asked ? new IncidentReplies(this.incidents, this.sources, voice).to(asked) : undefined;
  }

  /** Cached, because a question is read to route it and again to answer it. Only its period depends on the time. */
  private readAmong(names: Names, text: string, now: number): IncidentReading | undefined {
    const kept = this.readings.get(names) ?? new LRUCache({ max: MOST_READINGS });
    const known = kept.get(text) ?? { reading: readIncident(text, names, this.dayOf(now)) };
    if (!known.reading?.period) this.readings.set(names, kept.set(text, known));
    return known.reading;
  }

  private async read(text: string, now: number): Promise<Omit<Asked, 'found'> | undefined> {
    const general = this.readAmong(NO_NAMES, text, now);
    if (general) return { reading: general, things: [], statuses: new Map() };
    const inventories = [...(await this.incidents.things.inventories()).values()];
    const words = nameWords(text);
    // Reading is costly, so sources that know none of the words are tried only as a fallback, for typos and synonyms.
    const likely = inventories.filter(({ index }) => words.some((word) => index.names.words.has(word)));
    return this.readIn(likely, text, now) ?? this.readIn(inventories, text, now);
  }

  private readIn(inventories: Inventory[], text: string, now: number): Omit<Asked, 'found'> | undefined {
    const [things, statuses] = [[] as Named[], new Map<string, string>()];
    let reading: IncidentReading | undefined;
    for (const inventory of inventories) {
      const own = this.readAmong(inventory.index.names, text, now);
      if (!own?.clause) continue;
      const { clause } = own;
      const chosen = clause.subjects.map((each) => select(inventory, each, { clause, rank: () => 0, isOfMany: false }));
      if (!chosen.every(({ named, things }) => named && things.length > 0)) continue;
      for (const thing of chosen.flatMap((each) => each.things)) {
        const [named, status] = [namedOf(thing), inventory.statusOf(thing)];
        reading ??= own;
        things.push(named);
        if (status.troubled) statuses.set(named.key, status.words(now));
      }
    }
    return reading && { reading, things, statuses };
  }

  /** Undefined if the thing's own source or its history can answer as well. */
  private async locate(text: string, now: number): Promise<Asked | undefined> {
    const read = await this.read(text, now);
    if (!read) return undefined;
    const { asks, period, looksBack, namesFailure, isOfPower, clause, guesses, asksIfEver } = read.reading;
    const keys = clause && read.things.map(({ key }) => key);
    const filter = { keys, from: period?.from, before: period && { startedAt: period.to, id: 0 } };
    const all = this.incidents.store
      .list(filter, MOST_FOUND)
      .filter(({ troubles }) => !isOfPower || troubles.some(({ isPowerCut }) => isPowerCut));
    const open = all.filter(({ troubles }) =>
      troubles.some(({ key, to }) => to === null && (keys?.includes(key) ?? true)),
    );
    if (asks === 'list') return { ...read, found: looksBack ? all : open };
    // "It" means the latest incident, or the largest of several at once.
    const latest = all
      .filter(({ startedAt }) => (all[0]?.startedAt ?? 0) - startedAt <= LAG_MS)
      .filter(({ endedAt }) => namesFailure || clause || now - (endedAt ?? now) <= DAY);
    if (asksIfEver && clause && open.length === 0) return undefined;
    const isPresent = !looksBack && asks !== 'before';
    const found = (
      period ? all : open.length > 0 && (isPresent || clause) ? open : isPresent && namesFailure ? [] : latest
    ).toSorted((one, other) => other.troubles.length - one.troubles.length);
    const [first] = found;
    if (!first) return !clause && (namesFailure || asks === 'before') ? { ...read, found } : undefined;
    // An incident that holds only some of the things named would leave the rest unanswered.
    if (clause && namesOf(read.things, first.troubles).length > 0 && clause.subjects.length > 1) return undefined;
    if (clause && asks === 'cause') {
      const isPlain = first.troubles.length === 1 && this.incidents.beside(first).length === 0;
      if (!namesFailure || (isPlain && isPresent && !guesses)) return undefined;
    }
    return { ...read, found };
  }
}
