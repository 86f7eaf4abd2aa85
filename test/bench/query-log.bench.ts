// How long the log's routes take, and so hold the event loop, with a million questions logged.
import { createLog } from '../../src/platform/log.ts';
import { QueryLog } from '../../src/search/query-log.ts';
import { benchApp, median, report, timed } from './measure.ts';

const ROWS = Number(process.argv[2] ?? 1_000_000);
const SOURCES = ['kiwix', 'forecast', 'news', 'web', 'uptime', 'ha', 'fusion'];

const app = await benchApp();
const log = new QueryLog(app.platform.storage.open('search'), createLog('error'), ROWS);

/** Half of the questions are new, and they come half a minute apart. */
function logBatch(from) {
  for (let n = from; n < from + 999; n++) {
    log.record({
      at: Date.now() - (ROWS - n) * 30_000,
      query: `question number ${n % 2 ? (n * 7919) % ROWS : n % 200}`,
      face: 'rest',
      sourceRequested: 'auto',
      sourceUsed: SOURCES[n % SOURCES.length],
      cached: n % 3 === 0,
      success: true,
      fellBack: false,
      latencyMs: n % 900,
    });
  }
  log.flush();
}

for (let from = 0; from < ROWS; from += 999) logBatch(from);

async function measure(name, work) {
  const times = [];
  for (let round = 0; round < 9; round++) times.push(await timed(() => work(round)));
  report(`${name}, ${ROWS} rows`, `${median(times).toFixed(1)} ms`);
}

async function call(request) {
  const reply = await app.server.inject(request);
  if (reply.statusCode !== 200 || reply.json().errors) throw new Error(reply.body);
}

const query = '{ queryStats { count p95LatencyMs volume(hours: 744) { at count } } }';
await measure('GET /logs/stats', () => call('/logs/stats'));
await measure('GET /logs?limit=1000', () => call('/logs?limit=1000'));
await measure('queryStats with a month of volume', () => call({ method: 'POST', url: '/graphql', body: { query } }));
await measure('Writing a full batch, and dropping as many', (round) => logBatch(ROWS + 999 * (round + 1)));
await app.close();
