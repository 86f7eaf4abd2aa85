import { type Request, readReply, readRequest } from '../language/talk/requests.ts';
import type { Store } from '../memory/store/store.ts';
import { viewerOf } from '../memory/store/viewer.ts';
import { checkedText } from '../memory/writing/drafting.ts';
import { save } from '../memory/writing/saving.ts';
import { type Caller, hasRole } from '../platform/caller.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import { Problem } from '../platform/problem.ts';
import { readingOf } from '../watches/model.ts';
import type { WatchesService } from '../watches/service.ts';

export const OFFER_STATES = {
  OPEN: 'It says what was understood, and awaits a yes or a no.',
  ACCEPTED: 'The user said yes. Pass their request to `offerAccept`.',
  CLOSED: 'Nothing follows: it was done, declined or refused.',
} as const;

export interface Offer {
  text: string;
  state: keyof typeof OFFER_STATES;
}

/** The exchange before this message. */
export interface Before {
  request?: string | null;
  shown?: string | null;
}

const closed = (text: string): Offer => ({ text, state: 'CLOSED' });
const NOTHING_KEPT = 'Nothing was saved.';

/** In a conversation, a refusal is a reply like any other. */
async function orRefusal(work: () => Promise<Offer>): Promise<Offer> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Problem && error.code !== 'INTERNAL') return closed(`${NOTHING_KEPT} ${error.text}`);
    throw error;
  }
}

/**
 * Handles "remember that…" and "alert me if…": repeats the request back, and acts on a yes. It keeps no state in
 * between.
 */
export class Offers {
  constructor(
    private readonly store: Store,
    private readonly watches: WatchesService,
  ) {}

  /** Null if the message neither asks to keep something nor replies to an offer. */
  async consider(message: string, before: Before, caller: Caller): Promise<Offer | null> {
    const reply = readReply(message);
    const request = readRequest(reply ? (before.request ?? '') : message);
    if (!request) return null;
    if (reply === 'no') return closed(`All right. ${NOTHING_KEPT}`);
    const offer = await orRefusal(() => this.offerFor(request, caller));
    // A yes counts only for the very words that were shown.
    const isAccepted = reply && offer.state === 'OPEN' && before.shown?.trim() === offer.text;
    return isAccepted ? { ...offer, state: 'ACCEPTED' } : offer;
  }

  accept(message: string, context: GraphContext): Promise<Offer> {
    return orRefusal(async () => {
      const request = readRequest(message);
      if (!request) return closed(`${NOTHING_KEPT} Start with "remember that" or "alert me if".`);
      if ('remember' in request) {
        const [saved] = await save(this.store, viewerOf(context), [{ text: request.remember }]);
        return closed(saved?.created ? 'Done. I will remember that.' : 'I had that already.');
      }
      const understood = readingOf(await this.watches.editor.add({ condition: request.watch }, context.caller));
      const unsent =
        this.watches.channels.length === 0 ? ' No channel is set up, so alerts show only on the dashboard.' : '';
      return closed(`Done. I am watching for this: ${understood}.${unsent}`);
    });
  }

  private async offerFor(request: Request, caller: Caller): Promise<Offer> {
    if (!hasRole(caller, 'agent'))
      return closed(`${NOTHING_KEPT} This key can only read. Use one from AGENT_API_KEYS or API_KEYS.`);
    if ('remember' in request)
      return { text: `Shall I remember this: "${checkedText(request.remember)}"?`, state: 'OPEN' };
    const understood = readingOf(await this.watches.editor.draft(request.watch, caller));
    return { text: `Shall I watch for this: ${understood}?`, state: 'OPEN' };
  }
}
