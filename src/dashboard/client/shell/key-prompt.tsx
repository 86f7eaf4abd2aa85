import { KeyRound } from 'lucide';
import { useEffect, useRef, useState } from 'preact/hooks';
import { apiKey } from '../graph/http.ts';
import { checkSession, refusal, session } from '../graph/session.ts';
import { useStore } from '../store.ts';
import { Button, Field, Form } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Notice } from '../ui/status.tsx';

const NOT_ACCEPTED = { message: 'That key was not accepted.', fix: 'Check it on the server.' };
const NOT_A_KEY = { message: 'That cannot be a key.', fix: 'It holds a character that no HTTP header can carry.' };

/** `onCancel` is given where the server can be used without a key too. */
export function KeyPrompt({ onCancel }: { onCancel?: () => void }) {
  const tried = useStore(apiKey);
  const [trouble, known] = [useStore(refusal), useStore(session)];
  // A server that is open to all ignores a wrong key.
  const refused = trouble || (known && !known.viewer.keysRequired);
  const [malformed, setMalformed] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);

  function enter({ key }: { key: string }) {
    const typed = key.trim();
    const sendable = /^[\x20-\x7e]+$/.test(typed);
    setMalformed(!sendable);
    if (!sendable) return;
    refusal.set(undefined);
    if (typed === tried) checkSession();
    else apiKey.set(typed);
  }

  return (
    <div class="card gate">
      <Icon of={KeyRound} class="emblem" />
      <h1>{onCancel ? 'Sign in' : 'This server needs a key'}</h1>
      <p class="muted">
        To see the key that it made, run <code>hearthgraph key</code> on the server, or in its container.
      </p>
      <p class="muted">
        If you set keys yourself, use one from <code>API_KEYS</code>, <code>AGENT_API_KEYS</code> or{' '}
        <code>READ_API_KEYS</code>. Give a wall tablet a read key. It is kept in this browser.
      </p>
      <Form onSubmit={enter}>
        <Field label="Key">
          <input ref={input} name="key" type="password" autocomplete="current-password" required />
        </Field>
        <Notice trouble={malformed ? NOT_A_KEY : tried && refused ? NOT_ACCEPTED : undefined} />
        <Button kind="primary">Unlock</Button>
      </Form>
      {onCancel && (
        <Button kind="quiet" onClick={onCancel}>
          Go on without a key
        </Button>
      )}
    </div>
  );
}
