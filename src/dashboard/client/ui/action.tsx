import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { IconNode } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useMutation } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { Button, ConfirmButton } from './controls.tsx';
import { Notice } from './status.tsx';

interface ActionProps<Variables> {
  document: TypedDocumentNode<unknown, Variables>;
  variables: NoInfer<Variables>;
  /** The permission that it needs. Without that, the button is hidden. */
  needs?: 'operates' | 'writes';
  confirm?: boolean;
  icon?: IconNode;
  label?: string;
  children: ComponentChildren;
}

/** A button that runs one mutation, and says why if it was refused. */
export function ActionButton<Variables>({
  document,
  variables,
  needs = 'operates',
  confirm,
  ...look
}: ActionProps<Variables>) {
  const { run, busy, trouble } = useMutation(document);
  const Pressed = confirm ? ConfirmButton : Button;
  if (!useRights()[needs]) return null;
  return (
    <div class="action">
      <Pressed {...look} disabled={busy} onClick={() => run(variables)} />
      <Notice trouble={trouble} />
    </div>
  );
}
