import { useEffect, useState } from 'preact/hooks';
import {
  AcceptOfferDocument,
  ConsiderOfferDocument,
  type ConsiderOfferQuery,
  type DashboardAnswerFragment,
  DashboardAskDocument,
  DashboardAskLiveDocument,
} from '../../../generated/operations.ts';
import { request, SERVER_LOST, type Trouble } from '../graph/http.ts';
import { generation } from '../graph/session.ts';
import { socket, subscribe } from '../graph/socket.ts';

export interface Asked {
  query: string;
  source: string | null;
  /** The earlier questions of its thread, and the offer that the last one got. */
  history: string[];
  shown?: string;
}

export interface Progress extends Partial<DashboardAnswerFragment> {
  offer?: ConsiderOfferQuery['offer'];
  trouble?: Trouble;
  /** Set once it is over, however it ended. */
  tookMs?: number;
  answeredAt?: number;
}

/** Asks a question. Sections stream over the socket; without one, they all come together. */
export function useAnswer({ query, source, history, shown }: Asked): Progress {
  const [state, setState] = useState<Progress>({});

  useEffect(() => {
    const variables = { query, source: source ?? 'auto', history };
    let startedAt = performance.now();
    let progress: Progress = {};
    let wanted = true;
    const advance = (step: Progress) => {
      progress = { ...progress, ...step };
      if (wanted) setState(progress);
    };
    const finish = (step: Progress) =>
      advance({ ...step, tookMs: performance.now() - startedAt, answeredAt: Date.now() });
    const askPlainly = () =>
      request(DashboardAskDocument, variables).then(({ data, trouble }) => finish({ ...data?.search, trouble }));

    const askLive = () =>
      socket.value &&
      subscribe(socket.value, DashboardAskLiveDocument, variables, {
        next({ searchSections: { plan, section, answer } }) {
          if (plan) advance({ plan });
          if (section) advance({ sections: [...(progress.sections ?? []), section] });
          if (answer) finish(answer);
        },
        end(trouble) {
          if (trouble) finish({ trouble });
          else if (progress.tookMs === undefined) askPlainly();
        },
      });
    let stop: ReturnType<typeof askLive>;
    async function begin() {
      const before = history.at(-1);
      const { data, trouble } = await request(ConsiderOfferDocument, { message: query, request: before, shown });
      if (!wanted) return;
      if (trouble) return finish({ trouble });
      if (before && data?.offer?.state === 'ACCEPTED') {
        const done = await request(AcceptOfferDocument, { request: before });
        return finish({ offer: done.data?.offerAccept, trouble: done.trouble });
      }
      if (data?.offer) return finish({ offer: data.offer });
      stop = askLive();
      if (!stop) askPlainly();
    }
    begin();
    const stopRetrying = generation.listen(() => {
      if (progress.trouble !== SERVER_LOST) return;
      [progress, startedAt] = [{}, performance.now()];
      begin();
    });
    return () => {
      wanted = false;
      stopRetrying();
      stop?.();
    };
  }, []);

  return state;
}
