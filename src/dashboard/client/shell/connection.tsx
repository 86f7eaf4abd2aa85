import { RefreshCw, WifiOff } from 'lucide';
import { clockTime } from '../format.ts';
import { access } from '../graph/http.ts';
import { checkSession, lastHeardAt } from '../graph/session.ts';
import { socket } from '../graph/socket.ts';
import { useStore } from '../store.ts';
import { Button } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

export function ConnectionLight() {
  const [state, live] = [useStore(access), useStore(socket)];
  if (state === 'lost')
    return (
      <Status tone="bad" icon={WifiOff}>
        Offline
      </Status>
    );
  if (live) return <span class="status live">Live</span>;
  return (
    <span title="There is no WebSocket, so changes arrive late. A proxy has to pass upgrades on to /graphql.">
      <Status tone="idle" icon={RefreshCw}>
        Polling
      </Status>
    </span>
  );
}

export const LostBanner = () => (
  <div class="banner" role="alert">
    <Icon of={WifiOff} />
    <p>
      <strong>Lost the server.</strong> It last answered at {clockTime(lastHeardAt)} (<Ago at={lastHeardAt} />
      ), so what you see may no longer be true. Reconnecting…
    </p>
    <Button onClick={checkSession}>Try now</Button>
  </div>
);
