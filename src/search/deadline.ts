import { setMaxListeners } from 'node:events';

/** The one time limit of an answer. Its timer starts only if something has to wait, which a cached answer never does. */
export class Deadline {
  readonly at: number;
  private readonly started = performance.now();
  private controller?: AbortController;
  private timer?: NodeJS.Timeout;

  constructor(
    now: number,
    private readonly ms: number,
  ) {
    this.at = now + ms;
  }

  get elapsedMs(): number {
    return performance.now() - this.started;
  }

  get signal(): AbortSignal {
    if (!this.controller) {
      const controller = new AbortController();
      setMaxListeners(0, controller.signal);
      this.controller = controller;
      this.timer = setTimeout(() => controller.abort(), this.ms - this.elapsedMs);
    }
    return this.controller.signal;
  }

  release(): void {
    clearTimeout(this.timer);
  }
}
