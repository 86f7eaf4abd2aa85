import { useEffect, useState } from 'preact/hooks';
import {
  type DashboardAnswerFragment,
  DashboardAskDocument,
  DashboardAskLiveDocument,
} from '../../../generated/operations.ts';
import { request, SERVER_LOST, type Trouble } from '../graph/http.ts';
import { generation } from '../graph/session.ts';
import { socket, subscribe } from '../graph/socket.ts';
import type { Route } from '../route.ts';

export interface Progress extends Partial<DashboardAnswerFragment> {
  trouble?: Trouble;
  /** Set once it is over, however it ended. */
  tookMs?: number;
  answeredAt?: number;
}

/** Asks the route's question. Sections stream over the socket; without one, they all come together. */
export function useAnswer(route: Route): Progress {
  const [state, setState] = useState<Progress & { route?: Route }>({});

  useEffect(() => {
    const variables = { query: route.params.get('q') ?? '', source: route.params.get('source') ?? 'auto' };
    let startedAt = performance.now();
    let progress: Progress = {};
    let wanted = true;
    const advance = (step: Progress) => {
      progress = { ...progress, ...step };
      if (wanted) setState({ ...progress, route });
    };
    const finish = (step: Progress) =>
      advance({ ...step, tookMs: performance.now() - startedAt, answeredAt: Date.now() });
    const askPlainly = () =>
      request(DashboardAskDocument, variables).then(({ data, trouble }) => finish({ ...data?.search, trouble }));

    const stop =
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
    if (!stop) askPlainly();
    const stopRetrying = generation.listen(() => {
      if (progress.trouble !== SERVER_LOST) return;
      [progress, startedAt] = [{}, performance.now()];
      askPlainly();
    });
    return () => {
      wanted = false;
      stopRetrying();
      stop?.();
    };
  }, [route]);

  return state.route === route ? state : {};
}
