import { isKind } from '../language/words/nouns.ts';
import { paced } from '../platform/pacing.ts';
import type { Source } from '../sources/contract.ts';
import type { Inventory } from '../things/inventory.ts';
import { ThingIndex } from '../things/selection/thing-index.ts';
import type { Status } from '../things/status.ts';
import type { Thing } from '../things/thing.ts';
import type { History, Observed } from './history.ts';
import { factsOf } from './series.ts';

function thingOf(all: Observed[], aliases: string[]): Thing {
  const { subjectId, subjectType, name, room, topic } =
    all.find((each) => each.topic !== 'device' && each.topic !== 'battery') ?? (all[0] as Observed);
  const kind = topic ?? 'service';
  return {
    ...{ id: subjectId ?? '', type: subjectType ?? '', name, names: [name, ...aliases] },
    ...{ places: room ? [room] : [], room: room ?? undefined },
    kinds: [isKind(kind) ? kind : 'device'],
    labels: kind === 'lock' ? ['door'] : [],
  };
}

/** A source's things as the journal last knew them, for when the source itself cannot list them. */
export async function journalledThings(history: History, { name, label, connection }: Source): Promise<Inventory> {
  const bySubject = new Map<string, Observed[]>();
  for await (const observed of history.things(name))
    if (observed.subjectId) bySubject.set(observed.subjectId, [...(bySubject.get(observed.subjectId) ?? []), observed]);
  const aliases = new Map<string | undefined, string[]>();
  for (const { subject, phrase } of connection?.vocabulary?.() ?? [])
    aliases.set(subject?.id, [...(aliases.get(subject?.id) ?? []), phrase]);
  const index = await paced(ThingIndex.of([...bySubject].map(([id, all]) => thingOf(all, aliases.get(id) ?? []))));
  const statusOf = ({ id, kinds }: Thing): Status => {
    const facts: Status['facts'] = Object.assign(
      {},
      ...(bySubject.get(id) ?? []).map(({ state }) => factsOf(state, connection?.observer?.meanings)),
    );
    if (kinds[0] === 'door' || kinds[0] === 'window')
      for (const fact of ['locked', 'unlocked', 'raised', 'extended'] as const) delete facts[fact];
    return { words: () => 'unknown', brief: 'unknown', known: false, facts, measures: {}, url: null };
  };
  return { label, index, statusOf };
}
