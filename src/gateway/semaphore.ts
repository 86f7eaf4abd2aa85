/** Limits how many may run at once. The newest waiter goes first, so that stalled ones hold nobody up for long. */
export class Semaphore {
  private taken = 0;
  private readonly line: Array<{ admit(): void; turnAway(): void }> = [];

  constructor(
    private readonly size: number,
    private readonly longestLine: number,
    private readonly turnedAway: () => Error,
  ) {}

  /** Whether someone is waiting. */
  get wanted(): boolean {
    return this.line.length > 0;
  }

  /** Resolves once the caller has a slot. Aborting `until` releases it, or leaves the queue. */
  take(until: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      until.throwIfAborted();
      let admitted = false;
      const waiter = {
        admit: () => {
          admitted = true;
          this.taken++;
          resolve();
        },
        turnAway: () => reject(this.turnedAway()),
      };
      until.addEventListener('abort', () => {
        if (this.line.includes(waiter)) this.line.splice(this.line.indexOf(waiter), 1);
        reject(until.reason);
        if (!admitted) return;
        this.taken--;
        this.line.pop()?.admit();
      });
      if (this.taken < this.size) waiter.admit();
      else if (this.line.push(waiter) > this.longestLine) this.line.shift()?.turnAway();
    });
  }
}
