import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readConfig } from '../../src/app.ts';
import { accessSettings } from '../../src/platform/config/access.ts';
import { readEnvFile } from '../../src/platform/config/load.ts';
import { packagePath } from '../../src/platform/package.ts';
import { temporaryFolder } from '../support/lab.ts';

function saved(content) {
  const path = join(temporaryFolder(), '.env');
  writeFileSync(path, content);
  return path;
}

const CLEAN = 'FORECAST_LOCATION_NAME=Köln Süd\n# The house\nHA_TOKEN=ab#cd$e=\n';

it.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['bare CR', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
  ['a comment in Windows-1252', Buffer.concat([Buffer.from('# Küche\n', 'latin1'), Buffer.from(CLEAN)])],
  ['export, quotes and comments', `export forecast_location_name = "Köln Süd" # here\n  HA_TOKEN='ab#cd$e='`],
  ['curly quotes', 'FORECAST_LOCATION_NAME=“Köln Süd”\nHA_TOKEN=ab#cd$e=  # from the profile page'],
  ["a compose file's lines", '  - FORECAST_LOCATION_NAME=Köln Süd\n  HA_TOKEN: ab#cd$e='],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a .env file's own syntax
  ['variables', 'HA_TOKEN=Köln\nFORECAST_LOCATION_NAME="${HA_TOKEN} ${NO_SUCH_NAME:-Süd}"\nHA_TOKEN=ab#cd$e='],
])('reads a file with %s', (_, content) => {
  expect(readEnvFile(saved(content))).toEqual({ FORECAST_LOCATION_NAME: 'Köln Süd', HA_TOKEN: 'ab#cd$e=' });
});

it.each([
  ['HA_TOKEN=hunter2 #x', /Line 2 of .env: HA_TOKEN has a #/],
  ['HA_TOKEN="hunter2\nTZ=UTC"', /Line 2 of .env: HA_TOKEN has a quote/],
  ['HA_TOKEN hunter2', /Line 2 of .env is not NAME=value/],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a .env file's own syntax
  ['API_KEYS=${hunter2}', /Line 2 of .env: API_KEYS refers to a variable/],
])('stops at %j, and names the line but not the value', (line, message) => {
  const read = () => readEnvFile(saved(`PORT=1\n${line}\n`));
  expect(read).toThrow(message);
  expect(read).not.toThrow('hunter2');
});

it('stops at a value in another encoding, and does not run with a wrong one', () => {
  expect(() => readEnvFile(saved(Buffer.from(CLEAN, 'latin1')))).toThrow(/Line 1 of .env: .* Save the file as UTF-8/);
  expect(() => readEnvFile(saved(Buffer.from(CLEAN, 'utf16le')))).toThrow('Save it as UTF-8');
  expect(() => readConfig({ API_KEYS_FILE: saved(Buffer.from('schlüssel', 'latin1')) })).toThrow('Save it as UTF-8');
});

it('accepts the example file with every line switched on', () => {
  const example = readFileSync(packagePath('.env.example'), 'utf8').replace(/^#(?=[A-Z_\d]+=)/gm, '');
  const environment = readEnvFile(saved(example));
  expect(environment.PORT).toBe('8888');
  expect(() => readConfig(environment)).not.toThrow();
});

it('reads a secret from a file, and never runs open because that file is missing or empty', () => {
  const keysOf = (settings) =>
    readConfig(settings)
      .of(accessSettings)
      .API_KEYS.map(({ key }) => key);
  expect(keysOf({ API_KEYS_FILE: saved('\uFEFFone\r\ntwo\r\n') })).toEqual(['one', 'two']);
  expect(() => keysOf({ API_KEYS_FILE: saved('\n') })).toThrow('API_KEYS_FILE names an empty file');
  expect(() => keysOf({ API_KEYS_FILE: `${saved('')}-missing` })).toThrow(
    'API_KEYS_FILE names a file that could not be read',
  );
  expect(() => keysOf({ API_KEYS: 'a', API_KEYS_FILE: saved('b') })).toThrow('both set');
});
