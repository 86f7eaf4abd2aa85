import { within } from '../waiting.ts';

/**
 * Ollama drops a half-loaded model when its caller hangs up, so one that loads slowly would never be ready.
 * One call at a time is therefore left to finish. The others are cut short, so that none pile up at a slow server.
 */
export class ModelCalls {
  private isOneRunning = false;

  constructor(
    private readonly longestMs: number,
    private readonly late: () => Error,
  ) {}

  async run<T>(call: (signal?: AbortSignal) => Promise<T>): Promise<T> {
    if (this.isOneRunning) return within(this.longestMs, this.late, call);
    this.isOneRunning = true;
    try {
      return await call();
    } finally {
      this.isOneRunning = false;
    }
  }
}
