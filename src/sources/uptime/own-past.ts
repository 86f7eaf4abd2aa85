import { and, desc, eq, gte, lt, lte, sql } from 'drizzle-orm';
import { joined } from '../../history/periods.ts';
import type { Period } from '../../history/series.ts';
import { DAY, HOUR } from '../../platform/clock.ts';
import type { Platform } from '../../platform/module.ts';
import type { Database } from '../../platform/storage/storage.ts';
import { WriteBehind } from '../../platform/storage/write-behind.ts';
import type { Check } from './model.ts';
import type { MonitorPast } from './past.ts';
import { responseRows, spellRows } from './tables.ts';

const KEPT_MS = 366 * DAY;
/** For each monitor, so that one that flaps all day cannot fill the disk. */
const MOST_SPELLS = 5000;

/** The past of the built-in checks. A longer silence than `usualMs` between two of them is a gap. */
export class OwnPast {
  private readonly database: Database;
  private readonly writer: WriteBehind<{ id: string; check: Check }>;
  private prunedAt = -Infinity;

  constructor(
    private readonly usualMs: number,
    private readonly platform: Pick<Platform, 'clock' | 'log' | 'storage'>,
  ) {
    const { storage, log } = platform;
    const told = (keptAs: string) => log.warn(`The history of the built-in checks was damaged, and is now ${keptAs}.`);
    this.database = storage.openOrSetAside('uptime', told, (database) => database);
    this.writer = new WriteBehind(this.database, log, (batch) => {
      for (const { id, check } of batch) this.store(id, check);
      this.prune();
    });
  }

  add(id: string, check: Check): void {
    this.writer.add({ id, check });
  }

  flush(): void {
    this.writer.flush();
  }

  /** `checks` are the latest, which are not stored one by one. */
  of(id: string, { from, to }: Period, checks: Check[]): MonitorPast {
    this.flush();
    const spells = this.spellsOf(id).all().reverse();
    const hours = this.database
      .select()
      .from(responseRows)
      .where(and(eq(responseRows.monitor, id), gte(responseRows.hour, from - HOUR), lt(responseRows.hour, to)))
      .orderBy(responseRows.hour)
      .all();
    const last = spells.at(-1);
    if (last && this.platform.clock.now() - last.to <= this.usualMs) last.to = Infinity;
    return {
      id,
      turns: spells.map(({ from: at, up, message }) => ({ at, status: up ? 'UP' : 'DOWN', message })),
      covered: joined(spells),
      checks,
      responses: hours.map(({ hour, count, sum, min, max }) => {
        return { from: Math.max(hour, spells[0]?.from ?? 0), to: hour + HOUR, mean: sum / count, min, max };
      }),
    };
  }

  /** Newest first. */
  private spellsOf(id: string, until = Number.MAX_SAFE_INTEGER) {
    return this.database
      .select()
      .from(spellRows)
      .where(and(eq(spellRows.monitor, id), lte(spellRows.from, until)))
      .orderBy(desc(spellRows.from));
  }

  private store(monitor: string, { at, status, message, responseMs }: Check): void {
    const { database } = this;
    const last = this.spellsOf(monitor, at).limit(1).get();
    const goesOn = last !== undefined && at - last.to <= this.usualMs;
    const save = (row: typeof spellRows.$inferInsert) =>
      database
        .insert(spellRows)
        .values(row)
        .onConflictDoUpdate({ target: [spellRows.monitor, spellRows.from], set: row })
        .run();
    if (goesOn) save({ ...last, to: Math.max(at, last.to) });
    const up = status === 'UP';
    if (status !== 'PENDING' && !(goesOn && last.up === up)) save({ monitor, from: at, to: at, up, message });
    if (responseMs === null) return;
    const { count, sum, min, max } = responseRows;
    database
      .insert(responseRows)
      .values({ monitor, hour: at - (at % HOUR), count: 1, sum: responseMs, min: responseMs, max: responseMs })
      .onConflictDoUpdate({
        target: [responseRows.monitor, responseRows.hour],
        set: {
          count: sql`${count} + 1`,
          sum: sql`${sum} + ${responseMs}`,
          min: sql`min(${min}, ${responseMs})`,
          max: sql`max(${max}, ${responseMs})`,
        },
      })
      .run();
  }

  private prune(): void {
    const { database, platform } = this;
    if (platform.clock.elapsed() - this.prunedAt < DAY) return;
    this.prunedAt = platform.clock.elapsed();
    const oldest = platform.storage.trustedNow() - KEPT_MS;
    database.delete(spellRows).where(lt(spellRows.to, oldest)).run();
    database.delete(responseRows).where(lt(responseRows.hour, oldest)).run();
    for (const { monitor } of database.selectDistinct({ monitor: spellRows.monitor }).from(spellRows).all()) {
      const surplus = this.spellsOf(monitor).limit(1).offset(MOST_SPELLS).get();
      const older = surplus && and(eq(spellRows.monitor, monitor), lte(spellRows.from, surplus.from));
      if (older) database.delete(spellRows).where(older).run();
    }
  }
}
