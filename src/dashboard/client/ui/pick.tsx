import type { ComponentChildren } from 'preact';
import { linkTo, route } from '../route.ts';
import { useStore } from '../store.ts';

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
