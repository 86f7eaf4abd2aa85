import { CircleCheck, CircleDashed, CircleX, type IconNode, Info, TriangleAlert } from 'lucide';
import type { ComponentChildren } from 'preact';
import type { Trouble } from '../graph/http.ts';
import { Icon } from './icon.tsx';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'idle';

/** Each tone has a shape of its own, so that colour never carries a status alone. */
export const TONE_ICONS: Record<Tone, IconNode> = {
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleX,
  info: Info,
  idle: CircleDashed,
};

export const Status = ({ tone, icon, children }: { tone: Tone; icon?: IconNode; children: ComponentChildren }) => (
  <span class={`status ${tone}`}>
    <Icon of={icon ?? TONE_ICONS[tone]} />
    {children}
  </span>
);

interface NoticeProps {
  trouble: Trouble | null | undefined;
  tone?: Tone;
  children?: ComponentChildren;
}

/** What went wrong and what to do about it. */
export function Notice({ trouble, tone = 'bad', children }: NoticeProps) {
  if (!trouble) return null;
  return (
    <div class={`notice ${tone}`} role="status">
      <Icon of={TONE_ICONS[tone]} />
      <div>
        <p>{trouble.message}</p>
        {trouble.fix && <p class="fix">{trouble.fix}</p>}
        {children}
      </div>
    </div>
  );
}

export const Empty = ({ icon, title, children }: { icon: IconNode; title: string; children?: ComponentChildren }) => (
  <div class="empty">
    <Icon of={icon} />
    <p class="strong">{title}</p>
    {children && <p>{children}</p>}
  </div>
);

export const Skeleton = ({ rows = 3 }: { rows?: number }) => (
  <div class="skeleton" role="status" aria-label="Loading" aria-busy="true">
    {Array.from({ length: rows }, (_, row) => (
      <i key={row} />
    ))}
  </div>
);
