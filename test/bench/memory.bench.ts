// Recall quality and speed over HTTP, and the longest turns of the event loop among 100,000 memories.
// Arguments: the path of a LoCoMo file (optional), and `quality`, `speed` or `blocks` to run one part.
// With EMBEDDING_URL and its fellow settings in the environment, `quality` searches by meaning too.
import { readFileSync } from 'node:fs';
import { referencePath } from '../support/reference.ts';
import { startWatched } from './blocks.ts';
import { benchApp, embedding, median, percentile, report, timed } from './measure.ts';

const SAVE =
  'mutation ($memories: [MemoryInput!]!) { memorySave(memories: $memories) { memories { id } userErrors { message } } }';
const RECALL =
  'query ($query: String) { memoryRecall(query: $query, first: 10) { notice nodes { memory { id text } } } }';
const EMBED = 'mutation { memoryRunJob(job: EMBED) { run { effects { what } } } }';
const BATCH = 1000;

const path =
  process.argv.slice(2).find((argument) => argument.endsWith('.json')) ?? referencePath('memory/locomo-dev.json');
const conversations = JSON.parse(readFileSync(path, 'utf8'));

async function withStore(work, settings = {}) {
  const app = await benchApp({ TZ: 'UTC', ...settings });
  const url = `${await app.listen()}/graphql`;
  const run = async (query, variables) => {
    const reply = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = await reply.json();
    if (errors || data.memorySave?.userErrors.length)
      throw new Error(JSON.stringify(errors ?? data.memorySave.userErrors));
    return data;
  };
  const save = async (memories) => {
    const ids = [];
    for (let from = 0; from < memories.length; from += BATCH) {
      ids.push(
        ...(await run(SAVE, { memories: memories.slice(from, from + BATCH) })).memorySave.memories.map(({ id }) => id),
      );
    }
    for (let left = settings.EMBEDDING_URL ? ids.length : 0; left > 0; ) {
      const { length } = (await run(EMBED)).memoryRunJob.run.effects;
      if (length === 0) throw new Error(`${left} memories were not embedded.`);
      left -= length;
    }
    return ids;
  };
  const recall = async (query) => {
    const { nodes, notice } = (await run(RECALL, { query })).memoryRecall;
    if (notice) throw new Error(notice);
    return nodes.map(({ memory }) => memory.id);
  };
  await recall('The graph is built on first use.');
  await work(save, recall).finally(app.close);
}

function episodeOf({ id, speaker, text, date }, prefix = '') {
  const [thread, position] = id.split(':');
  return {
    kind: 'EPISODE',
    text: `${speaker}: ${text}`,
    speaker,
    thread: prefix + thread,
    position: Number(position),
    occurredAt: `${date}:00Z`,
  };
}

async function quality() {
  const rows = [];
  for (const { id: conversation, turns, questions } of conversations) {
    await withStore(async (save, recall) => {
      const turnOf = new Map(
        (await save(turns.map((turn) => episodeOf(turn)))).map((id, index) => [id, turns[index].id]),
      );
      for (const { question, evidence } of questions) {
        const found = (await recall(question)).map((id) => turnOf.get(id));
        const rank = found.findIndex((turn) => evidence.includes(turn)) + 1;
        const share = evidence.filter((turn) => found.includes(turn)).length / evidence.length;
        rows.push({ conversation, figures: [rank > 0 && rank <= 5, rank > 0, share, rank && 1 / rank] });
      }
    }, embedding);
  }
  const means = (some) =>
    [0, 1, 2, 3]
      .map((index) => (some.reduce((sum, row) => sum + row.figures[index], 0) / some.length).toFixed(3))
      .join(' / ');
  report(`hit@5 / hit@10 / recall@10 / MRR, ${rows.length} questions`, means(rows));
  for (const { id } of conversations) report(`  ${id}`, means(rows.filter(({ conversation }) => conversation === id)));
}

/** Wall time, and this process's CPU time, which includes the client's. */
async function measured(work) {
  const before = process.cpuUsage();
  const wall = await timed(work);
  const { user, system } = process.cpuUsage(before);
  return { wall, cpu: (user + system) / 1000 };
}

function many(kind, count) {
  const turns = conversations.flatMap(({ id, turns }) => turns.map((turn) => ({ turn, id })));
  return Array.from({ length: count }, (_, index) => {
    const { turn, id } = turns[index % turns.length];
    return kind === 'notes'
      ? { text: `${turn.text} (${index})` }
      : episodeOf(turn, `${Math.floor(index / turns.length)} ${id} `);
  });
}

async function speed(kind, count) {
  const memories = many(kind, count);
  const questions = conversations.flatMap((each) => each.questions).filter((_, index) => index % 4 === 0);
  const among = `${count.toLocaleString('en')} ${kind}`;
  await withStore(async (save, recall) => {
    const saving = await measured(() => save(memories));
    report(`Saving ${among} in batches of ${BATCH}`, `${saving.wall.toFixed(0)} ms (CPU ${saving.cpu.toFixed(0)} ms)`);
    report('  the first recall afterwards', `${(await timed(() => recall('first'))).toFixed(0)} ms`);
    const times = [];
    for (const { question } of questions) times.push(await measured(() => recall(question)));
    const [walls, cpus] = [times.map(({ wall }) => wall), times.map(({ cpu }) => cpu)];
    report(
      `Recall among ${among}, median / p95`,
      `${median(walls).toFixed(1)} / ${percentile(walls, 0.95).toFixed(1)} ms (CPU median ${median(cpus).toFixed(1)} ms)`,
    );
  });
}

async function blocks() {
  const { run, measure, ask, stop } = await startWatched();
  const change = (field) => run(`mutation { ${field} { userErrors { message } } }`);
  const turns = many('turns', 90_000);
  const notes = many('notes', 10_000).map((note, index) => ({ ...note, tags: [`tag${index % 100}`] }));
  await run(SAVE, { memories: [{ text: 'The graph is built on first use.' }] });
  await ask('what did I note about the planner');
  await measure(`Saving 90,000 turns in batches of ${BATCH}`, async () => {
    for (let from = 0; from < turns.length; from += BATCH)
      await run(SAVE, { memories: turns.slice(from, from + BATCH) });
  });
  await measure('Saving 10,000 notes in one batch', () => run(SAVE, { memories: notes }));
  await measure('The first recall', () => run(RECALL, { query: 'first' }));
  const long = notes.slice(0, 60).map(({ text }) => text);
  await measure('Recall by a query of 8,000 characters', () => run(RECALL, { query: long.join(' ') }));
  await measure('Recall by stop words alone', () => run(RECALL, { query: 'it is a and the of to I you that my' }));
  await measure('Recall by a tag', () => run('{ memoryRecall(tag: "tag7") { nodes { excerpt } } }'));
  await measure('The brief', () => run('{ memoryBrief { text } }'));
  await measure('A question', () => ask('what did I note about my family and friends'));
  const lines = [];
  await measure('Exporting 10,000', async () => {
    for (let after = ''; lines.length < 10_000; ) {
      const page = await run(`{ memoryExport(after: "${after}") { lines endCursor } }`);
      lines.push(...page.lines);
      after = page.endCursor;
    }
  });
  const copies = lines.map((line) => line.replace('"id":"', '"id":"copy-').replace('"home"', '"copy"'));
  await measure('Importing 10,000 in one call', () =>
    run('mutation ($lines: [String!]!) { memoryImport(lines: $lines) { userErrors { message } } }', { lines: copies }),
  );
  await measure('The tidy', () => change('memoryRunJob(job: TIDY)'));
  const { name } = await run('mutation { memorySnapshotTake { name } }');
  await measure('Purging one', () => change(`memoryPurge(ids: ["${JSON.parse(lines[0]).id}"])`));
  await measure('Restoring a snapshot', () => change(`memorySnapshotRestore(name: "${name}")`));
  await measure('The first recall after that', () => run(RECALL, { query: 'first' }));
  await stop();
}

const parts = {
  quality,
  async speed() {
    await speed('notes', 10_000);
    await speed('turns', 10_000);
    await speed('turns', 100_000);
  },
  blocks,
};
const named = Object.keys(parts).filter((name) => process.argv.includes(name));
for (const name of named.length > 0 ? named : Object.keys(parts)) await parts[name]();
