/** Lets callers go one at a time, in the order in which they came. Each key is a lock of its own. */
export class Mutex {
  private readonly lastInLine = new Map<string, Promise<void>>();

  /** Resolves when it is the caller's turn, to the function that ends it. */
  async acquire(key = ''): Promise<() => void> {
    const before = this.lastInLine.get(key);
    let release = () => {};
    const mine = new Promise<void>((resolve) => {
      release = resolve;
    });
    this.lastInLine.set(key, mine);
    mine.then(() => this.lastInLine.get(key) === mine && this.lastInLine.delete(key));
    await before;
    return release;
  }

  /** Runs the work in its turn. A failure is its caller's alone, and holds up nobody. */
  async run<Result>(work: () => Result | Promise<Result>, key?: string): Promise<Result> {
    const release = await this.acquire(key);
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Resolves once everyone who is in line now has finished. */
  async drained(key = ''): Promise<void> {
    await this.lastInLine.get(key);
  }
}
