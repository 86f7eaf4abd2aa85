// Recall quality and speed, through memorySave and memoryRecall over HTTP.
// Arguments: the path of a LoCoMo file (optional), and `quality` or `speed` to run one half.
import { readFileSync } from 'node:fs';
import { referencePath } from '../support/reference.ts';
import { benchApp, median, percentile, report, timed } from './measure.ts';

const SAVE =
  'mutation ($memories: [MemoryInput!]!) { memorySave(memories: $memories) { memories { id } userErrors { message } } }';
const RECALL = 'query ($query: String) { memoryRecall(query: $query, first: 10) { nodes { memory { id text } } } }';
const BATCH = 1000;

const path =
  process.argv.slice(2).find((argument) => argument.endsWith('.json')) ?? referencePath('memory/locomo-dev.json');
const conversations = JSON.parse(readFileSync(path, 'utf8'));

async function withStore(work) {
  const app = await benchApp({ TZ: 'UTC' });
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
    return ids;
  };
  const recall = async (query) => (await run(RECALL, { query })).memoryRecall.nodes.map(({ memory }) => memory.id);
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
    });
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

async function speed(kind, count) {
  const turns = conversations.flatMap(({ id, turns }) => turns.map((turn) => ({ turn, id })));
  const memories = Array.from({ length: count }, (_, index) => {
    const { turn, id } = turns[index % turns.length];
    return kind === 'notes'
      ? { text: `${turn.text} (${index})` }
      : episodeOf(turn, `${Math.floor(index / turns.length)} ${id} `);
  });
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

if (!process.argv.includes('speed')) await quality();
if (!process.argv.includes('quality')) {
  await speed('notes', 10_000);
  await speed('turns', 10_000);
  await speed('turns', 100_000);
}
