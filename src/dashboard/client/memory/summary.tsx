import { Pin } from 'lucide';
import type { DashboardMemoryCardFragment } from '../../../generated/operations.ts';
import { inWords } from '../format.ts';
import { Meta } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

export const QUARANTINE = {
  message: 'A quarantined memory is kept from answers, alerts and assistants. Only operators can read it.',
  fix: 'It stays on the Quarantine shelf until you restore it.',
};

export const MemoryFacts = ({ kind, namespace, state, pinned, tags, occurredAt }: DashboardMemoryCardFragment) => (
  <div class="row">
    {state !== 'CURRENT' && <Status tone={state === 'CONTESTED' ? 'warn' : 'idle'}>{inWords(state)}</Status>}
    {pinned && (
      <Status tone="info" icon={Pin}>
        Pinned
      </Status>
    )}
    <Meta>
      <span>{inWords(kind)}</span>
      <span>{namespace}</span>
      <Ago at={occurredAt} />
    </Meta>
    {tags.map((tag) => (
      <span key={tag} class="tag">
        {tag}
      </span>
    ))}
  </div>
);

export const tagsIn = (text: string) =>
  text
    .split(',')
    .map((tag) => tag.trim())
    .filter(Boolean);
