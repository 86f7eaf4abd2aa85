// Preloaded into the server: logs each long turn of the event loop once the port is open. It counts the main thread's
// own time on a core (Linux only), so that other work on the machine does not add to it.
import { readFileSync } from 'node:fs';
import { Server } from 'node:net';

const onCoreMs = () => Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'latin1'), 10) / 1e6;
let last;

function check() {
  const now = onCoreMs();
  if (now - last > 5) console.error('blocked', now - last);
  last = now;
}

const { listen } = Server.prototype;
Server.prototype.listen = function (...options) {
  return listen.apply(this, options).once('listening', () => {
    check();
    setInterval(check, 1).unref();
  });
};
