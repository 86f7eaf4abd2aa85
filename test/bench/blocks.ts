import { setTimeout as delay } from 'node:timers/promises';
import { report, timed } from './measure.ts';
import { startServer } from './server-process.ts';

const WATCHDOG = new URL('watchdog.js', import.meta.url).href;

/** The built server under the watchdog. `measure` reports how long some work takes, and its longest turn of the event loop. */
export async function startWatched(settings = {}, nodeFlags = []) {
  const server = await startServer(settings, [...nodeFlags, '--import', WATCHDOG]);
  let counted = 0;

  /** Since it was last called, in words. */
  async function longestBlock() {
    await delay(300);
    const blocks = [...server.log().matchAll(/^blocked (\S+)/gm)].map(([, ms]) => Number(ms));
    const longest = Math.round(Math.max(0, ...blocks.slice(counted)));
    counted = blocks.length;
    return `loop blocked ${longest ? `${longest} ms` : 'under 5 ms'}`;
  }

  return {
    ...server,
    longestBlock,
    async run(query, variables) {
      const { data, errors } = await server.graphql(query, variables);
      const [result] = Object.values(data ?? {});
      if (errors || result?.userErrors?.length) throw new Error(JSON.stringify(errors ?? result.userErrors));
      return result;
    },
    measure: async (name, work) => report(name, `${Math.round(await timed(work))} ms; ${await longestBlock()}`),
  };
}
