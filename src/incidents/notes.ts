import { DEPENDENCY_WORDS, type Dependence, readDependences } from '../language/dependencies.ts';
import { LIVE, type Memory } from '../memory/model.ts';
import type { Store } from '../memory/store/store.ts';
import { asAgent } from '../memory/store/viewer.ts';
import type { Caller } from '../platform/caller.ts';
import { MINUTE } from '../platform/clock.ts';
import { pacer } from '../platform/pacing.ts';
import { indexTerms } from '../platform/text/search-terms.ts';
import type { ThingIndex } from '../things/selection/thing-index.ts';
import { thingsCalled } from './known-things.ts';
import type { Link } from './model.ts';

const MOST_NOTES = 5000;
/** A note can expire without a write. */
const KEPT_MS = MINUTE;

type Found = Pick<Memory, 'id' | 'digest' | 'namespace' | 'seq'>;

const rootOf = (namespace: string) => namespace.split('/')[0];

/** The links that the household's notes make. A note that is challenged, superseded or held back makes none. */
export class NotedLinks {
  private statements = new Map<string, Dependence[]>();
  private latest?: { indexes: ThingIndex[]; until: number; links: Promise<Link[]> };

  constructor(
    private readonly store: Store,
    onChange: () => void,
  ) {
    const forget = () => {
      this.latest = undefined;
      onChange();
    };
    store.replaced.add(forget);
    store.committed.add((written) => written.some(({ kind }) => kind === 'NOTE' || kind === 'FACT') && forget());
  }

  among(indexes: ThingIndex[]): Promise<Link[]> {
    const now = this.store.clock.elapsed();
    // If the notes cannot be read, only their links are lost. The storage fault is reported elsewhere.
    if (this.latest?.indexes !== indexes || this.latest.until <= now)
      this.latest = { indexes, until: now + KEPT_MS, links: this.read(indexes).catch(() => []) };
    return this.latest.links;
  }

  mayRead(caller: Caller, id: string | undefined): boolean {
    const note = this.store.find(asAgent(caller), id ?? null);
    return note !== undefined && note.state !== 'ERASED' && note.state !== 'TRASHED';
  }

  private async read(indexes: ThingIndex[]): Promise<Link[]> {
    const match = [...new Set(indexTerms(DEPENDENCY_WORDS))].map((term) => `"${term}"`).join(' OR ');
    const notes = this.store
      .sql<Found>(`select m.id, m.digest, m.namespace, m.seq from words join memories m on m.seq = words.rowid
        where words match @match and m.kind in ('NOTE', 'FACT') and m.state = 'CURRENT' and ${LIVE} and m.validFrom <= @now
        and not m.withheld and m.warning is null order by m.occurredAt desc, m.seq desc limit ${MOST_NOTES}`)
      .all({ match, now: this.store.clock.now() });
    const [links, statements, pace] = [new Map<string, Link>(), new Map<string, Dependence[]>(), pacer()];
    const things = (names: string[]) => names.flatMap((name) => thingsCalled(indexes, name));
    // Oldest first, so that a later denial takes a link away.
    for (const { id, digest, namespace, seq } of notes.reverse()) {
      const stated = this.statements.get(id + digest) ?? readDependences(this.store.bySeq(seq)?.text ?? '');
      statements.set(id + digest, stated);
      for (const { dependents, needed, isDenied } of stated)
        for (const from of things(dependents))
          for (const to of things(needed)) {
            const pair = [rootOf(namespace), from.key, to.key].join('\n');
            if (isDenied) links.delete(pair);
            else if (from.key !== to.key) links.set(pair, { from, to, basis: 'NOTE', noteId: id });
          }
      await pace();
    }
    this.statements = statements;
    return [...links.values()];
  }
}
