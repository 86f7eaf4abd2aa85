import type { Run } from '../gateway/graph.ts';
import { ListSourcesDocument } from '../generated/operations.ts';

/** With the schemas around it, this keeps the tool's definition under 300 tokens. */
const MAX_LIST_CHARS = 480;

/** `about`, less the topics at its end that do not fit. */
function topicsOf(about: string, maxChars: number): string {
  if (about.length <= maxChars) return about;
  // Inside a clause, "and" may join parts of one topic, so it is not a place to cut.
  const seam = /^wh(at|ether) /.test(about) ? /[,;:] /g : /[,;:] | and /g;
  const cuts = [...about.matchAll(seam)].map(({ index }) => index).filter((index) => index <= maxChars);
  return about.slice(0, cuts.at(-1) ?? 0);
}

/** What a model is told of searching: only the sources that are on, more briefly the more there are. */
export async function describeSearch(run: Run): Promise<{ description: string; names: string[] }> {
  const sources = (await run(ListSourcesDocument, {})).sources.filter(({ configured }) => configured);
  const listWithin = (maxChars: number) =>
    sources
      .map(({ name, about }) => ({ name, topics: topicsOf(about, maxChars) }))
      .map(({ name, topics }) => (topics ? `${name} (${topics})` : name))
      .join(', ');
  let maxChars = 100;
  while (maxChars > 0 && listWithin(maxChars).length > MAX_LIST_CHARS) maxChars -= 2;
  return {
    description: `Answers a question from the user's homelab. Pass it whole, in plain words. Sources: ${listWithin(maxChars) || 'none yet'}.`,
    names: sources.map(({ name }) => name),
  };
}
