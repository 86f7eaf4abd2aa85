import { isDeepStrictEqual } from 'node:util';
import type { Clock } from '../../platform/clock.ts';
import { ownTurn } from '../../platform/pacing.ts';
import type { SearchService } from '../../search/service.ts';
import { dryRun } from '../dry-run.ts';
import type { Verdict } from '../store.ts';
import type { Check } from './check.ts';
import { faultIn, type Reply } from './grading.ts';
import { type HomeSnapshot, idOf, snapshotHome } from './home-snapshot.ts';
import { checkFor } from './recipes.ts';

export interface Turn {
  turn: number;
  /** The sources that listed their things in the last round. One that was down is not waited for again. */
  sources?: string[];
}

export interface Examined {
  sources: string[];
  /** Absent if the home has no things, or they changed while it was asking. */
  verdict?: Verdict;
}

async function repliesTo({ wordings }: Check, pipeline: SearchService): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const wording of wordings) {
    await ownTurn();
    replies.push({ wording, outcome: await dryRun(pipeline, wording.text) });
  }
  return replies;
}

function isUnchanged({ items }: Check, snapshot: HomeSnapshot): boolean {
  const statuses = new Map(snapshot.items.map((item) => [idOf(item), item.status]));
  return items.every((item) => {
    const now = statuses.get(idOf(item));
    return isDeepStrictEqual([item.status.facts, item.status.measures], [now?.facts, now?.measures]);
  });
}

/** Asks one question about the home in several wordings, and checks the answers against its state and each other. */
export async function runCheck(
  pipeline: SearchService,
  clock: Clock,
  { turn, sources: heard }: Turn,
  random = Math.random,
): Promise<Examined> {
  const suppliers = pipeline.sources.list().filter(({ name }) => heard?.includes(name) ?? true);
  const { items, sources } = await snapshotHome(suppliers, clock.now());
  await ownTurn();
  const check = items.length > 0 ? checkFor(turn, items, clock.now(), random) : undefined;
  if (!check) return { sources: [] };
  const replies = await repliesTo(check, pipeline);
  // The home keeps changing, so a fault counts only if it repeats and the state has not changed.
  const fault = faultIn(check, replies) && faultIn(check, await repliesTo(check, pipeline));
  if (fault && !isUnchanged(check, await snapshotHome(suppliers, clock.now()))) return { sources };
  const { wording, outcome } = fault?.reply ?? (replies[0] as Reply);
  const { recipe, key } = check;
  const trial = { recipe, text: wording.text, fingerprint: JSON.stringify([recipe, ...key].sort()) };
  return { sources, verdict: { trial, outcome, reason: fault?.reason } };
}
