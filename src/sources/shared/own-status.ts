import type { Connection } from '../contract.ts';
import { tidied } from './collection-question.ts';

const STATES = 'up|down|running|working|online|offline|reachable|responding|alive|ok|okay';

/** "Is Paperless up" can reach Paperless when no monitor has that name. It is then probed, and not searched for "up". */
export function withOwnStatus<Value>(label: string, connection: Connection<Value>): Connection<Value | 'up'> {
  const asksStatus = new RegExp(`^(?:is )?(?:my |our |the )?${label}(?: server)? (?:is |still )*(?:${STATES})\\b`, 'i');
  const text = `${label} is up: it answered just now.`;
  return {
    ...connection,
    async ask(question) {
      if (!asksStatus.test(tidied(question.text))) return connection.ask(question);
      await connection.probe(question.signal);
      return { value: 'up', validUntil: question.now };
    },
    tell: (value, now) => (value === 'up' ? { text, speech: text, results: [] } : connection.tell(value, now)),
  };
}
