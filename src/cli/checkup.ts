import { suggestionList } from 'graphql/jsutils/suggestionList.js';
import type { Run } from '../gateway/graph.ts';
import { ListSourcesDocument, ReportHealthDocument } from '../generated/operations.ts';
import { accessSettings, isExposed } from '../platform/config/access.ts';
import { type Declaration, type Environment, loadConfig } from '../platform/config/load.ts';
import { nearMisses } from '../platform/config/near-misses.ts';
import { setupBegun } from '../platform/config/setup.ts';

export interface Check {
  name: string;
  status: 'ok' | 'off' | 'note' | 'failed';
  message: string;
  fix?: string;
}

const SAFEKEEPING_JOBS = ['backup', 'memory_snapshot', 'storage_check'];

const isSet = (environment: Environment, name: string) =>
  Boolean((environment[name] || environment[`${name}_FILE`])?.trim());

/** A source that is off although some of the settings in its set-up line are there. */
function offCheck(name: string, setup: string, environment: Environment): Check {
  const { given, missing } = setupBegun(setup, (each) => isSet(environment, each));
  if (given.length === 0) return { name, status: 'off', message: setup };
  if (missing.length === 0)
    return {
      name,
      status: 'failed',
      message: 'Its settings are there, but it is off.',
      fix: 'Restart the server, which reads them at start.',
    };
  const message = `Half set up: ${given.join(' and ')} ${given.length > 1 ? 'are' : 'is'} set.`;
  return {
    name,
    status: 'failed',
    message,
    fix: `Set ${missing.join(' and ')} too, or blank ${given[0]} to leave it off.`,
  };
}

/** Tries each backend afresh. `environment` is empty for a server elsewhere, whose settings cannot be seen. */
export async function checkBackends(run: Run, environment: Environment): Promise<Check[]> {
  const [{ health }, { sources }] = await Promise.all([
    run(ReportHealthDocument, { thorough: true }),
    run(ListSourcesDocument, {}),
  ]);
  const backends = health.sources.map(({ name, label, status, problem, facts }): Check => {
    if (status === 'ERROR') return { name, status: 'failed', message: problem?.message ?? label, fix: problem?.fix };
    if (status === 'NOT_CONFIGURED')
      return offCheck(name, sources.find((each) => each.name === name)?.setup ?? problem?.fix ?? '', environment);
    if (problem) return { name, status: 'note', message: problem.message, fix: problem.fix };
    const told = facts.map((fact) => `${fact.name} ${fact.value}`).join(', ');
    return { name, status: 'ok', message: told ? `${label}: ${told}` : label };
  });
  const explained = backends.filter(({ status }) => status === 'failed').map(({ name }) => `snapshot:${name}`);
  const jobs = health.jobs
    .filter(({ name, status }) => status === 'FAILING' && !explained.includes(name))
    .map(
      ({ name, lastError }): Check => ({
        name,
        status: SAFEKEEPING_JOBS.includes(name) ? 'failed' : 'note',
        message: `Its last run failed: ${lastError}`,
      }),
    );
  const zone: Check =
    health.timeZone === 'UTC'
      ? {
          name: 'time zone',
          status: 'note',
          message: 'Times are told in UTC.',
          fix: 'If the home is elsewhere, set TZ.',
        }
      : { name: 'time zone', status: 'ok', message: health.timeZone };
  return [...backends, ...jobs, zone];
}

/** What is allowed, but probably not meant. `written` are the names in the .env file. */
export function checkSettings(declarations: Declaration[], environment: Environment, written: string[]): Check[] {
  const known = declarations.flatMap(({ settings = {} }) => Object.keys(settings));
  const unset = known.filter((each) => !isSet(environment, each));
  // A name in our own .env file was meant for us, so a looser match is enough there.
  const inFile = written
    .filter((name) => !known.includes(name) && !known.includes(name.replace(/_FILE$/, '')))
    .flatMap((given) =>
      suggestionList(given, unset)
        .slice(0, 1)
        .map((meant) => ({ given, meant })),
    );
  const meanings = new Map(
    [...inFile, ...nearMisses(environment, declarations)].map(({ given, meant }) => [given, meant]),
  );
  const misspelt = [...meanings].map(
    ([given, meant]): Check => ({
      name: written.includes(given) ? '.env' : 'settings',
      status: 'note',
      message: `${given} is not a setting.`,
      fix: `Did you mean ${meant}?`,
    }),
  );
  const config = loadConfig(environment, declarations);
  const open: Check = {
    name: 'access',
    status: 'note',
    message: 'Anyone who reaches the port is an operator.',
    fix: 'Remove ANONYMOUS_ROLE, unless you trust the whole network.',
  };
  const isOpen = isExposed(config) && config.of(accessSettings).ANONYMOUS_ROLE === 'operator';
  return [...misspelt, ...(isOpen ? [open] : [])];
}
