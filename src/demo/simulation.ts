import { SECOND } from '../platform/clock.ts';
import type { Backends } from './homelab.ts';

const ROUND_SECONDS = 15 * 60;

type Home = Pick<Backends, 'ha' | 'uptime' | 'docker'>;

/** Something that begins `at` seconds into each `every`, and ends `lasts` seconds later. */
interface Habit {
  at: number;
  lasts: number;
  every: number;
  begin(home: Home): void;
  end(home: Home): void;
}

const flips = (id: string, to: string, back: string) => ({
  begin: ({ ha }: Home) => ha.set(id, to),
  end: ({ ha }: Home) => ha.set(id, back),
});

const jellyfin = (status: 'up' | 'down') => (home: Home) => {
  const isDown = status === 'down';
  home.docker.check('jellyfin', isDown ? 'unhealthy' : 'healthy');
  home.uptime.report('Jellyfin', status, isDown ? 'Request failed with status code 502' : undefined);
  home.uptime.report('Media', status, isDown ? 'Child monitors down: Jellyfin' : undefined);
};

/** A busier day than most, so that there is always something to see. Each habit leaves the home as it found it. */
const HABITS: Habit[] = [
  { at: 2, lasts: 3, every: 6, ...flips('binary_sensor.hallway_motion', 'on', 'off') },
  { at: 10, lasts: 8, every: 150, ...flips('binary_sensor.back_door', 'on', 'off') },
  { at: 25, lasts: 40, every: 180, ...flips('cover.garage_door', 'open', 'closed') },
  { at: 50, lasts: 20, every: 180, ...flips('lock.front_door_lock', 'unlocked', 'locked') },
  { at: 54, lasts: 9, every: 180, ...flips('binary_sensor.front_door', 'on', 'off') },
  { at: 75, lasts: 60, every: 300, ...flips('switch.coffee_machine', 'on', 'off') },
  { at: 76, lasts: 60, every: 300, ...flips('sensor.mains_power', '1890', '640') },
  { at: 200, lasts: 400, every: ROUND_SECONDS, ...flips('binary_sensor.office_window', 'off', 'on') },
  { at: 320, lasts: 340, every: ROUND_SECONDS, ...flips('sensor.office_temperature', '23.1', '22.4') },
  // A cascade: the database is killed, Nextcloud's container fails its health check, and then its monitor notices.
  {
    ...{ at: 108, lasts: 80, every: ROUND_SECONDS / 2 },
    begin: ({ docker }) => docker.exit('db', 137, true),
    end: ({ docker }) => docker.run('db'),
  },
  {
    ...{ at: 114, lasts: 78, every: ROUND_SECONDS / 2 },
    begin: ({ docker }) => docker.check('nextcloud', 'unhealthy'),
    end: ({ docker }) => docker.check('nextcloud', 'healthy'),
  },
  {
    at: 120,
    lasts: 75,
    every: ROUND_SECONDS / 2,
    begin: ({ uptime }) => uptime.report('Nextcloud', 'down', 'timeout of 48000ms exceeded'),
    end: ({ uptime }) => uptime.report('Nextcloud', 'up'),
  },
  { at: 600, lasts: 240, every: ROUND_SECONDS, begin: jellyfin('up'), end: jellyfin('down') },
];

/** Plays one second of the sample home's day. */
export function playSecond(home: Home, second: number): void {
  for (const { at, lasts, every, begin, end } of HABITS) {
    if (second % every === at) begin(home);
    if (second % every === at + lasts) end(home);
  }
}

/** Makes the sample home change by itself. Returns a function that stops it. */
export function startSimulation(home: Home): () => void {
  let second = 0;
  const timer = setInterval(() => playSecond(home, ++second), SECOND);
  return () => clearInterval(timer);
}
