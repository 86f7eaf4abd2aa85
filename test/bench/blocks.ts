import { setTimeout as delay } from 'node:timers/promises';
import { report, timed } from './measure.ts';
import { startServer } from './server-process.ts';

const WATCHDOG = new URL('watchdog.js', import.meta.url).href;

/** The built server under the watchdog. `measure` reports how long some work takes, and its longest turn of the event loop. */
export async function startWatched(settings = {}) {
  const server = await startServer(settings, ['--import', WATCHDOG]);
  const blocks = () => [...server.log().matchAll(/^blocked (\S+)/gm)].map(([, ms]) => Number(ms));
  return {
    ...server,
    async run(query, variables) {
      const { data, errors } = await server.graphql(query, variables);
      const [result] = Object.values(data ?? {});
      if (errors || result.userErrors?.length)
        throw new Error(JSON.stringify(errors ?? result.userErrors), {
          cause: server.log().replace(/^blocked.*\n/gm, ''),
        });
      return result;
    },
    async measure(name, work) {
      const before = blocks().length;
      const took = await timed(work);
      await delay(300);
      const longest = Math.round(Math.max(0, ...blocks().slice(before)));
      report(name, `${Math.round(took)} ms; loop blocked ${longest ? `${longest} ms` : 'under 5 ms'}`);
    },
  };
}
