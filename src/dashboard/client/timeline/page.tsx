import { Alerts } from './alerts.tsx';
import { Journal } from './journal.tsx';
import { Watches } from './watches.tsx';

export const TimelinePage = () => (
  <div class="split">
    <Journal />
    <div class="column">
      <Watches />
      <Alerts />
    </div>
  </div>
);
