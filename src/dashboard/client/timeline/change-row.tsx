import type { ComponentChildren } from 'preact';
import type { DashboardChangeFragment } from '../../../generated/operations.ts';
import { capitalised, duration, epoch } from '../format.ts';
import { useSources } from '../graph/session.ts';
import { Names } from '../thing/link.tsx';
import { Icon } from '../ui/icon.tsx';
import { SourceIcon } from '../ui/source-icon.tsx';
import { TONE_ICONS } from '../ui/status.tsx';

/** What became of a critical change. A monitor that was paused while down has not recovered. */
function Outcome({ importance, at, next }: DashboardChangeFragment) {
  if (importance !== 'CRITICAL' || !next) return null;
  const hasEnded = next.importance !== 'CRITICAL' && next.kind !== 'SERVICE_STATUS';
  return (
    <span class="outcome">
      {' '}
      {hasEnded ? 'Ended' : capitalised(next.after ?? 'changed')} after {duration(epoch(next.at) - epoch(at))}
    </span>
  );
}

function Mark({ kind, importance, source, next }: DashboardChangeFragment) {
  const { labelOf } = useSources();
  const recovered = kind === 'RECOVERY' || kind === 'DEVICE_BACK';
  if (!recovered && importance !== 'CRITICAL')
    return (
      <span class="mark idle">
        <SourceIcon source={source} label={labelOf(source)} />
      </span>
    );
  if (!recovered && next)
    return (
      <span class="mark idle">
        <Icon of={TONE_ICONS.warn} label="Was critical" />
      </span>
    );
  return (
    <span class={recovered ? 'mark good' : 'mark bad'}>
      <Icon of={recovered ? TONE_ICONS.good : TONE_ICONS.warn} label={recovered ? 'Recovered' : 'Critical'} />
    </span>
  );
}

export const ChangeRow = ({ change, children }: { change: DashboardChangeFragment; children: ComponentChildren }) => (
  <li class="change arrives">
    <Mark {...change} />
    <p class={change.importance === 'ROUTINE' ? 'grow muted' : 'grow'}>
      {new Names(change.subject ? [{ ...change.subject, name: change.name }] : []).linked(change.summary)}
      <Outcome {...change} />
    </p>
    {children}
  </li>
);
