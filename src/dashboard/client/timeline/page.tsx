import { ArrowDown } from 'lucide';
import { Button } from '../ui/controls.tsx';
import { Alerts } from './alerts.tsx';
import { Incidents } from './incidents.tsx';
import { Journal } from './journal.tsx';
import { Watches } from './watches.tsx';

export const TimelinePage = () => (
  <div class="split">
    <div class="when-narrow">
      <Button icon={ArrowDown} onClick={() => document.getElementById('watches')?.focus()}>
        Watches and alerts
      </Button>
    </div>
    <div class="column">
      <Incidents />
      <Journal />
    </div>
    <div class="column" id="watches" tabIndex={-1}>
      <Watches />
      <Alerts />
    </div>
  </div>
);
