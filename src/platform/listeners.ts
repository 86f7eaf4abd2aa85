/** Callbacks for one kind of event. Adding one returns the function that removes it. */
export class Listeners<Arguments extends unknown[]> {
  private readonly all = new Set<(...args: Arguments) => void>();

  add(listener: (...args: Arguments) => void): () => void {
    this.all.add(listener);
    return () => this.all.delete(listener);
  }

  emit(...args: Arguments): void {
    for (const listener of this.all) listener(...args);
  }
}
