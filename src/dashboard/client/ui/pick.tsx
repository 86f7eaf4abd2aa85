import { X } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { amend, linkTo, route } from '../route.ts';
import { useStore } from '../store.ts';
import { Button } from './controls.tsx';
import { Panel } from './panel.tsx';

/** A row of a list that opens beside it, or above it on a phone. Its id goes into the address. */
export function Pick({ id, title, children }: { id: string; title: ComponentChildren; children: ComponentChildren }) {
  const { page, params } = useStore(route);
  return (
    <li class="pick">
      <p class="title">
        <a
          href={linkTo(page, { ...Object.fromEntries(params), id })}
          aria-current={id === params.get('id')}
          onClick={() => scrollTo(0, 0)}
        >
          {title}
        </a>
      </p>
      {children}
    </li>
  );
}

/** What was picked. It takes the keyboard's focus, and gives it back to its row when closed. */
export function Picked({ id, title, children }: { id: string; title: string; children: ComponentChildren }) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => frame.current?.focus({ preventScroll: true }), [id]);
  function close() {
    document.querySelector<HTMLElement>('.pick [aria-current=true]')?.focus();
    amend({ id: null });
  }
  return (
    <div ref={frame} tabIndex={-1}>
      <Panel
        title={title}
        aside={
          <Button kind="quiet" icon={X} onClick={close}>
            Close
          </Button>
        }
      >
        {children}
      </Panel>
    </div>
  );
}
