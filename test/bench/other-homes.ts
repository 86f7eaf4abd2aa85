import { readFileSync } from 'node:fs';
import { freePort, referencePath } from '../support/reference.ts';

/** The reference data's stand-in for Home Assistant, which serves whichever home is loaded into it. */
export async function otherHomes() {
  // It imports `ws`, which it finds only from inside the project.
  const server = readFileSync(referencePath('homes/serve.mjs'), 'utf8').replace(
    "'ws'",
    `'${import.meta.resolve('ws')}'`,
  );
  const { serveHomes, TIME_ZONE } = await import(`data:text/javascript,${encodeURIComponent(server)}`);
  return Object.assign(await serveHomes(await freePort()), { zone: TIME_ZONE });
}
