import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { useEffect, useState } from 'preact/hooks';
import { DashboardStirredDocument } from '../../../generated/operations.ts';
import { MINUTE, SECOND } from '../format.ts';
import { type Reply, request, SERVER_LOST, type Trouble } from './http.ts';
import { generation, pulse, refreshAll } from './session.ts';
import { keepSubscribed } from './socket.ts';

export interface Loaded<Data> extends Reply<Data> {
  /** When `data` arrived. If `trouble` is set too, the data is the last that was known. */
  at?: number;
}

interface QueryOptions {
  /** How often to ask again. Zero is never. */
  everyMs?: number;
  /** Also asks again whenever the server reports an alert or a change: any change, or one in the source named. */
  live?: boolean | string;
  /** Also asks again when a reading of this source moves, which may be every second. For cheap queries. */
  reloadOnActivityOf?: string;
  skip?: boolean;
  /** Goes on showing the result for the old variables until the new one comes, as a search box should. */
  keepPrevious?: boolean;
}

type Known<Data> = Loaded<Data> & { asked?: string };

const OVERDUE: Trouble = { message: 'The server is slow to answer.' };
const OVERDUE_AFTER_MS = 10 * SECOND;
const UNCONFIRMED: Trouble = {
  message: 'Hearthgraph did not answer, so this may not have been done.',
  fix: 'Check when it is back.',
};

/** Runs a query and keeps it fresh. A failure or a long wait keeps the last good data, beside the trouble. */
export function useQuery<Data, Variables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  {
    live = false,
    everyMs = live ? MINUTE / 4 : MINUTE,
    reloadOnActivityOf,
    skip = false,
    keepPrevious = false,
  }: QueryOptions = {},
): Loaded<Data> {
  const [known, setKnown] = useState<Known<Data>>({});
  const asked = JSON.stringify(variables);

  useEffect(() => {
    if (skip) return;
    let [wanted, busy, askedAgain] = [true, false, false];
    let timer: ReturnType<typeof setTimeout>;
    let repliedAt: number | undefined;
    const markOverdue = () => setKnown((last) => ({ ...last, trouble: last.trouble ?? OVERDUE }));
    // One at a time, so that a burst of changes costs two requests and replies cannot overtake each other.
    async function load() {
      askedAgain = busy;
      if (busy || !wanted) return;
      busy = true;
      clearTimeout(timer);
      // After a sleep the data is long overdue, and gets only the moment that a quick reply needs.
      if (everyMs && repliedAt)
        timer = setTimeout(markOverdue, Math.max(SECOND, repliedAt + everyMs + OVERDUE_AFTER_MS - Date.now()));
      const { data, trouble } = await request(document, variables);
      clearTimeout(timer);
      [busy, repliedAt] = [false, Date.now()];
      if (!wanted) return;
      setKnown((last) => {
        const usable = data && Object.values(data).some((field) => field !== null);
        if (usable || !trouble) return { asked, data, trouble, at: Date.now() };
        return last.asked === asked ? { ...last, trouble } : { asked, trouble };
      });
      if (askedAgain) load();
      else if (everyMs) timer = setTimeout(loadIfSeen, trouble ? Math.min(everyMs, MINUTE / 4) : everyMs);
    }
    const loadIfSeen = () => window.document.hidden || load();
    const concernsUs = () => live === true || (live && (pulse.value.has(live) || pulse.value.has(undefined)));
    const stops = [generation.listen(loadIfSeen), pulse.listen(() => concernsUs() && loadIfSeen())];
    if (reloadOnActivityOf)
      stops.push(keepSubscribed(DashboardStirredDocument, { source: reloadOnActivityOf }, loadIfSeen));
    load();
    return () => {
      wanted = false;
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [document, asked, skip]);

  return !skip && (keepPrevious || known.asked === asked) ? known : {};
}

function firstUserError(data: unknown): Trouble | undefined {
  const payloads: { userErrors?: Trouble[] }[] = Object.values(data ?? {});
  return payloads.flatMap((payload) => payload?.userErrors ?? [])[0];
}

/** `run` resolves to the data if the mutation was accepted, and otherwise sets `trouble`. */
export function useMutation<Data, Variables>(document: TypedDocumentNode<Data, Variables>) {
  const [state, setState] = useState<{ busy: boolean; trouble?: Trouble }>({ busy: false });
  async function run(variables: Variables): Promise<Data | undefined> {
    setState({ busy: true });
    const reply = await request(document, variables);
    const trouble = reply.trouble === SERVER_LOST ? UNCONFIRMED : (reply.trouble ?? firstUserError(reply.data));
    setState({ busy: false, trouble });
    refreshAll();
    return trouble ? undefined : reply.data;
  }
  return { ...state, run };
}
