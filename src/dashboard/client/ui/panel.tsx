import { History } from 'lucide';
import type { ComponentChildren } from 'preact';
import type { Loaded } from '../graph/hooks.ts';
import { SERVER_LOST } from '../graph/http.ts';
import { Notice, Skeleton, Status } from './status.tsx';
import { Ago } from './time.tsx';

interface PanelProps {
  title: string;
  /** Shown at the far end of the heading. */
  aside?: ComponentChildren;
  /** Leaves out the card, for contents that are cards themselves. */
  bare?: boolean;
  children: ComponentChildren;
}

export const Panel = ({ title, aside, bare, children }: PanelProps) => (
  <section class="panel" aria-label={title}>
    <header>
      <h2>{title}</h2>
      <div class="aside">{aside}</div>
    </header>
    <div class={bare ? 'stack' : 'card stack'}>{children}</div>
  </section>
);

interface ShowProps<Data> {
  query: Loaded<Data>;
  rows?: number;
  children(data: Data): ComponentChildren;
}

/** Every query's four looks: loading, failed, loaded, and loaded once but failing now. */
export function Show<Data>({ query: { data, trouble, at }, rows, children }: ShowProps<Data>) {
  if (!data) return trouble ? <Notice trouble={trouble} /> : <Skeleton rows={rows} />;
  return (
    <>
      {trouble !== SERVER_LOST && (
        <Notice trouble={trouble} tone="warn">
          {at && (
            <Status tone="warn" icon={History}>
              <span>
                Stale: last read <Ago at={at} />
              </span>
            </Status>
          )}
        </Notice>
      )}
      <div class={trouble ? 'stack stale' : 'stack'}>{children(data)}</div>
    </>
  );
}

/** Facts in a row, set apart by dots. */
export const Meta = ({ children }: { children: ComponentChildren }) => <p class="meta">{children}</p>;

export const Stat = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <div class="stat">
    <dt>{label}</dt>
    <dd>{children}</dd>
  </div>
);
