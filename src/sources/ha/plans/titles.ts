import { mentionsAll, respelt, stemsOf } from '../../../language/plans/matching.ts';
import { type Clock, DAY, MINUTE } from '../../../platform/clock.ts';
import type { Home } from '../entities/home.ts';
import type { PlanReader } from './fetching.ts';
import { type CalendarOrList, holdersOf, YEAR_MS } from './model.ts';

const PAST_MS = 92 * DAY;
/** A calendar reports no change when an event is added beyond its next one. */
const FRESH_MS = 5 * MINUTE;

interface Known {
  titles: Map<string, Set<string>>;
  loadedAt: number;
  loading?: Promise<void>;
}

/**
 * The last seen titles in each calendar and list. They only route questions such as "when is the recital", and are
 * never quoted.
 */
export class Titles {
  private readonly known = new Map<string, Known>();

  constructor(
    private readonly reader: PlanReader,
    private readonly clock: Clock,
  ) {}

  /** Follows a change of one entity, or with no id, a new connection. */
  changed(home: Home | undefined, id?: string): void {
    if (!home || (id && !/^(?:calendar|todo)\./.test(id))) return;
    void this.refresh(
      home.derived(holdersOf).filter((each) => !id || each.id === id),
      true,
    );
  }

  /** Reads those that are old, or all if `force`. It never fails: what cannot be read keeps its titles. */
  async refresh(holders: CalendarOrList[], force = false): Promise<void> {
    await Promise.all(
      holders.map((holder) => {
        const known: Known = this.known.get(holder.id) ?? { titles: new Map(), loadedAt: Number.NEGATIVE_INFINITY };
        this.known.set(holder.id, known);
        if (force || this.clock.elapsed() - known.loadedAt > FRESH_MS) {
          known.loadedAt = this.clock.elapsed();
          known.loading = this.load(holder, known).catch(() => {});
        }
        return known.loading;
      }),
    );
  }

  /** The titles that mention every word. */
  matching(holders: CalendarOrList[], topic: string[]): string[] {
    const all = holders.flatMap(({ id }) => [...(this.known.get(id)?.titles ?? [])]);
    const mended = respelt(
      topic,
      all.map(([title]) => title),
    );
    return all.filter(([, stems]) => mentionsAll(stems, mended)).map(([title]) => title);
  }

  private async load(holder: CalendarOrList, known: Known): Promise<void> {
    const now = this.clock.now();
    const entries: Array<{ title: string; location?: string | null }> =
      holder.kind === 'list'
        ? await this.reader.items(holder)
        : await this.reader.events(holder, { from: now - PAST_MS, to: now + YEAR_MS });
    const places = new Map(entries.map(({ title, location }) => [title, location ?? null]));
    known.titles = new Map([...places].map(([title, place]) => [title, stemsOf(title, place, holder.name)]));
  }
}
