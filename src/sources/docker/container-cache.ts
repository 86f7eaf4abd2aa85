import type { Clock } from '../../platform/clock.ts';
import { diagnosed, type EventHistory, idOf, restartsItself, withEvent } from './diagnosis.ts';
import { type Container, isTroubled } from './model.ts';
import type { EngineEvent, Inspection } from './wire.ts';

/** A container before and after a change. One side is absent when it appeared or was removed. */
export type ContainerListener = (before: Container | undefined, after: Container | undefined) => void;

/** One engine's containers as last seen. It outlives a lost connection, so that their names stay known. */
export class ContainerCache {
  readonly containers = new Map<string, Container>();
  /** These two are by the engine's own ids, which change when a container is recreated. */
  readonly inspections = new Map<string, Inspection>();
  private readonly witnessed = new Map<string, EventHistory>();

  constructor(
    private readonly engine: string,
    private readonly clock: Clock,
    private readonly changed: ContainerListener,
  ) {}

  note(event: EngineEvent): void {
    const { engineId, action, at, exitCode } = event;
    const seen = this.witnessed.get(engineId) ?? { ends: [] };
    this.witnessed.set(engineId, seen);
    withEvent(seen, event);
    const found = this.inspections.get(engineId);
    // Podman reports every health check, not only changes.
    if (action === 'health_status' && found?.health !== 'unhealthy') seen.healthChangedAt = at;
    if (action !== 'die' || found?.status !== 'running' || at < (found.startedAt ?? 0)) return;
    // It may be running again before it can be inspected, and the crash would pass unseen.
    const status = seen.ends.at(-1) === at && restartsItself(found, exitCode) ? 'restarting' : 'exited';
    this.put(engineId, { ...found, status, exitCode, finishedAt: at });
  }

  put(engineId: string, found: Inspection | undefined): void {
    const before = this.inspections.get(engineId);
    if (found) this.inspections.set(engineId, found);
    else for (const each of [this.inspections, this.witnessed]) each.delete(engineId);
    for (const id of new Set([before, found].flatMap((each) => (each ? idOf(this.engine, each) : [])))) this.settle(id);
  }

  /** A crash loop ends by time alone. */
  review(): void {
    for (const { id, state } of this.containers.values()) if (state === 'CRASH_LOOPING') this.settle(id);
  }

  private settle(id: string): void {
    const isRunning = ({ status }: Inspection) => Number(status === 'running');
    // While one is being recreated, the old and the new exist side by side. `compose run` makes no lasting thing.
    const [found] = [...this.inspections.values()]
      .filter((each) => !each.isOneOff && idOf(this.engine, each) === id)
      .sort((one, other) => isRunning(other) - isRunning(one) || other.createdAt - one.createdAt);
    const before = this.containers.get(id);
    const now = this.clock.now();
    const after = found && diagnosed(this.engine, found, this.witnessed.get(found.engineId) ?? { ends: [] }, now);
    if (after && before && after.since === null)
      after.since = before.state === after.state ? before.since : isTroubled(after) ? now : null;
    if (JSON.stringify(before) === JSON.stringify(after)) return;
    if (after) this.containers.set(id, after);
    else this.containers.delete(id);
    this.changed(before, after);
  }
}
