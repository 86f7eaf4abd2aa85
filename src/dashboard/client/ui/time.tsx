import { ago, dateAndTime, type Instant, SECOND } from '../format.ts';
import { Store, useStore } from '../store.ts';

const tick = new Store(0);
const advance = () => tick.set(Date.now());
setInterval(advance, 15 * SECOND);
// A hidden tab's timers stand still.
document.addEventListener('visibilitychange', advance);

/** The time, drawing the component again often enough for ages to stay true. */
export function useNow(): number {
  useStore(tick);
  return Date.now();
}

export const Ago = ({ at, worded = ago }: { at: Instant; worded?: typeof ago }) => (
  <time dateTime={new Date(at).toISOString()} title={dateAndTime(at)}>
    {worded(at, useNow())}
  </time>
);
