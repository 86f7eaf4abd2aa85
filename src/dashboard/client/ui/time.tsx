import { ago, dateAndTime, type Instant, SECOND } from '../format.ts';
import { Store, useStore } from '../store.ts';

const tick = new Store(0);
setInterval(() => tick.set(Date.now()), 15 * SECOND);

/** The time, drawing the component again often enough for ages to stay true. */
export function useNow(): number {
  useStore(tick);
  return Date.now();
}

export const Ago = ({ at }: { at: Instant }) => (
  <time dateTime={new Date(at).toISOString()} title={dateAndTime(at)}>
    {ago(at, useNow())}
  </time>
);
