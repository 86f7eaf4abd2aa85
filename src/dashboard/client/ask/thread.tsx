import { Check, X } from 'lucide';
import { useEffect, useRef, useState } from 'preact/hooks';
import { linkTo, type Route } from '../route.ts';
import { Button } from '../ui/controls.tsx';
import { Answer } from './answer.tsx';
import { say, wasSaid } from './box.tsx';
import { type Asked, useAnswer } from './use-answer.ts';

const MOST_TURNS = 20;
const MOST_HISTORY = 8;

interface Turn extends Asked {
  id: number;
  /** The words of its reply, once there is one. */
  reply?: string;
}

function Exchange({ turn, isLast }: { turn: Turn; isLast: boolean }) {
  const progress = useAnswer(turn);
  const { question, offer, answeredAt } = progress;
  const top = useRef<HTMLLIElement>(null);
  useEffect(() => {
    turn.reply = offer?.text;
    if (!isLast) return;
    if (turn.history.length > 0) top.current?.scrollIntoView({ block: 'start' });
    // The address holds the full question, so that it means the same to whoever opens it.
    if (question && question !== turn.query && location.hash.startsWith('#/ask'))
      history.replaceState(null, '', linkTo('ask', { q: question, source: turn.source }));
  }, [answeredAt]);
  return (
    <li ref={top} class="column">
      <p class="said">
        {turn.query}
        {question && question !== turn.query && <small>Taken as: {question}</small>}
      </p>
      <Answer asked={turn} progress={progress} isLast={isLast} />
      {isLast && offer?.state === 'OPEN' && (
        <div class="row">
          <Button kind="primary" icon={Check} onClick={() => say('yes')}>
            Yes
          </Button>
          <Button icon={X} onClick={() => say('no')}>
            No
          </Button>
        </div>
      )}
    </li>
  );
}

/** Each question that is asked while the page is open joins the thread. It is kept nowhere else. */
export function Thread({ route }: { route: Route }) {
  const [turns, setTurns] = useState<Turn[]>([]);
  useEffect(() => {
    const [query, source] = [route.params.get('q') ?? '', route.params.get('source')];
    const isSaid = wasSaid(query);
    setTurns((all) => {
      const last = all.at(-1);
      const earlier = last?.query === query ? all.slice(0, -1) : all;
      const history = earlier.slice(-MOST_HISTORY).map((turn) => turn.query);
      const turn = {
        id: (last?.id ?? 0) + 1,
        query,
        source,
        history,
        shown: isSaid ? earlier.at(-1)?.reply : undefined,
      };
      return [...earlier, turn].slice(-MOST_TURNS);
    });
  }, [route]);
  return (
    <ol class="thread" aria-label="Conversation">
      {turns.map((turn) => (
        <Exchange key={turn.id} turn={turn} isLast={turn === turns.at(-1)} />
      ))}
    </ol>
  );
}
