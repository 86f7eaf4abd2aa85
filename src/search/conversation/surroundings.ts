import { inRoom } from '../../language/room.ts';
import { Names } from '../../language/tagging/names.ts';
import { nameWords } from '../../language/tagging/tokens.ts';
import type { Clock } from '../../platform/clock.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { thingsOf } from '../../things/connection.ts';
import type { Inventory } from '../../things/inventory.ts';

const NO_NAMES = new Names();

/** The home's things as last seen, for reading incomplete questions. It never waits for a backend. */
export class Surroundings {
  constructor(
    private readonly sources: SourceSet,
    private readonly clock: Clock,
  ) {}

  async inventories(): Promise<Array<{ source: string; inventory: Inventory }>> {
    const all = await Promise.all(
      this.sources.list().map(async ({ name, connection }) => {
        const inventory = await thingsOf(connection).things?.();
        return inventory ? { source: name, inventory } : [];
      }),
    );
    return all.flat();
  }

  /** The names of this source, or else of the one that knows the most places. */
  async names(source?: string): Promise<Names> {
    const all = await this.inventories();
    const own = all.filter((each) => each.source === source);
    const names = (own.length > 0 ? own : all).map(({ inventory }) => inventory.index.names);
    return names.sort((one, other) => other.placeWords.size - one.placeWords.size)[0] ?? NO_NAMES;
  }

  /** Whether some source reads every word of it, and has what it names. */
  async canAnswer(text: string): Promise<boolean> {
    const fits = await Promise.all(
      this.sources.list().map(({ connection }) => connection?.fit?.(text, this.clock.now(), false)),
    );
    return fits.some((fit) => fit?.level === 'whole' || fit?.level === 'past');
  }

  /** Whether the words are the name of a thing that another source has, and this one has not. */
  async isOnlyKnownOutside(source: string, name: string): Promise<boolean> {
    const words = nameWords(name).filter((word) => word !== 'the');
    const knowing = (await this.inventories()).filter(({ inventory }) => inventory.index.lookUp(words).length > 0);
    return knowing.length > 0 && !knowing.some((each) => each.source === source);
  }

  async inRoom(text: string, room: string): Promise<string> {
    const placed = inRoom(text, room, await this.names());
    return placed && (placed.isSure || (await this.canAnswer(placed.text))) ? placed.text : text;
  }
}
