import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { stringify } from 'yaml';
import { MINUTE, systemClock } from '../../../src/platform/clock.ts';
import { startLab } from '../../support/lab.ts';
import { freePort } from '../../support/reference.ts';
import { onboard, User } from './user.ts';

/** For a start, which takes seconds on an idle machine and minutes on a busy one. */
export const START_MS = 10 * MINUTE;

const HOME = { latitude: 40.7484, longitude: -73.9857, time_zone: 'America/New_York', unit_system: 'metric' };
const ALWAYS = ['recorder', 'history', 'logbook', 'energy', 'conversation'];

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** A real Home Assistant on loopback. `admin` arranges things, and `resident`, whose token we get, is no admin. */
export class RealHomeAssistant {
  output = '';

  /**
   * `configuration` is added to configuration.yaml, and `files` are written beside it.
   * `http` is added to its server's settings. `demo: false` leaves out the demo's devices, and starts sooner.
   */
  async start({ configuration = {}, files = {}, http = {}, demo = true } = {}) {
    this.python = (await promisify(execFile)(beside('install'))).stdout.trim();
    this.folder = mkdtempSync(join(tmpdir(), 'hearthgraph-ha-'));
    const port = await freePort();
    this.url = `http://127.0.0.1:${port}`;
    // An `http:` block is only tried for five minutes, after which it would listen on every interface.
    const stable = { ...HTTP_DEFAULTS, ...http, server_host: ['127.0.0.1'], server_port: port };
    const data = { stable, pending: null, yaml_migration_done: true };
    this.write('.storage/http', JSON.stringify({ version: 3, minor_version: 2, key: 'http', data }));
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    this.configuration = Object.fromEntries([...ALWAYS, ...(demo ? ['demo'] : [])].map((name) => [name, null]));
    this.configure(configuration);
    await this.launch();
    const tokens = await onboard(this.url);
    this.admin = new User(this.url, tokens.admin);
    this.resident = new User(this.url, tokens.resident);
    await this.running();
    return this;
  }

  /** Our settings for it. Its location would turn the weather on, which calls out. */
  get settings() {
    return { HA_URL: this.url, HA_TOKEN: this.resident.token, FORECAST_USE_HA_LOCATION: 'false' };
  }

  /** A server of ours on it, in real time, until the test ends. It takes the options of `startLab`. */
  lab({ settings = {}, only = [], ...options } = {}) {
    const own = (backends) => (typeof settings === 'function' ? settings(backends) : settings);
    return startLab({
      clock: systemClock,
      only,
      settings: (backends) => ({ TZ: HOME.time_zone, ...this.settings, ...own(backends) }),
      ...options,
    });
  }

  write(path, text) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  /** Adds to configuration.yaml. It counts from the next reload or restart. */
  configure(more) {
    this.configuration = { ...this.configuration, ...more };
    const homeassistant = { ...HOME, ...this.configuration.homeassistant };
    // It reads YAML 1.1, where a bare `on` is true.
    this.write('configuration.yaml', stringify({ ...this.configuration, homeassistant }, { version: '1.1' }));
  }

  /** Starts the process, and waits for its port, which opens before its integrations have loaded. */
  async launch(flags = []) {
    this.child = spawn(this.python, [beside('offline.py'), '--config', this.folder, '--skip-pip', ...flags]);
    this.exited = once(this.child, 'exit');
    for (const stream of [this.child.stdout, this.child.stderr]) stream.on('data', (text) => (this.output += text));
    await this.until('open its port', async () => (await fetch(`${this.url}/manifest.json`)).ok);
  }

  running() {
    return this.until('start', async () => (await this.admin.rest('/api/config')).state === 'RUNNING');
  }

  /** Stops it as a service manager would, so that it saves its state. */
  async stop() {
    this.child.kill();
    await this.exited;
  }

  async restart(flags) {
    await this.stop();
    await this.launch(flags);
    await this.running();
  }

  async close() {
    this.child?.kill('SIGKILL');
    await this.exited;
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  async until(what, check) {
    const end = Date.now() + START_MS - MINUTE;
    while (Date.now() < end && this.child.exitCode === null && !this.child.signalCode) {
      if (await check().catch(() => false)) return;
      await delay(200);
    }
    throw new Error(`Home Assistant did not ${what}.\n${this.output.slice(-5000)}`);
  }
}

const HTTP_DEFAULTS = {
  cors_allowed_origins: [],
  login_attempts_threshold: -1,
  ip_ban_enabled: true,
  ssl_profile: 'modern_v4',
  ssl_peer_certificate_remote: false,
  use_x_frame_options: true,
  created_at: '2026-01-01T00:00:00+00:00',
  error: null,
  error_message: null,
};

/** One Home Assistant for all the tests of a file. It takes the options of `start`. */
export function useHomeAssistant(options) {
  const ha = new RealHomeAssistant();
  beforeAll(() => ha.start(options).then(() => undefined), 2 * START_MS);
  afterAll(() => ha.close());
  return ha;
}
