import { parseZone, setting } from './setting.ts';

const LOG_LEVELS: Record<string, string> = {
  trace: 'debug',
  debug: 'debug',
  info: 'info',
  warn: 'warn',
  warning: 'warn',
  error: 'error',
  critical: 'fatal',
  silent: 'silent',
};

export const generalSettings = {
  PORT: setting.integer('The port that serves everything.', 8888, { min: 0, max: 65535 }),
  HOST: setting.text('The address to listen on. 0.0.0.0 opens it to the network, behind a key.', '127.0.0.1'),
  DATA_DIR: setting.text('The folder for everything that is stored.', 'data'),
  UNITS: setting.choice("metric or imperial. Unset, it follows Home Assistant, else the time zone's country.", [
    'metric',
    'imperial',
  ]),
  // A leading colon is the C library's way to name a zone file, which the system's own zone already reflects.
  TZ: setting.custom("The time zone. Unset or UTC, it is Home Assistant's, else the system's.", undefined, (text) =>
    /^:?\//.test(text) ? undefined : parseZone(text.replace(/^:/, '')),
  ),
  LOCAL_TIMEZONE: setting.zone("The time zone, in preference to TZ and to Home Assistant's."),
  LOG_LEVEL: setting.custom('debug, info, warning, error, critical or silent.', 'info', (text) => {
    const level = LOG_LEVELS[text.toLowerCase()];
    if (!level) throw new Error(`one of ${Object.keys(LOG_LEVELS).join(', ')}`);
    return level;
  }),
};

export const commandSettings = {
  HEARTHGRAPH_URL: setting.url('The server that commands talk to. Unset, it is the one on this machine.'),
  HEARTHGRAPH_KEY: setting.secret(
    'The key that commands send. Unset, it is the first of API_KEYS, or the one that the server made.',
  ),
};
