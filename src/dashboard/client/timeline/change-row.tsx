import type { ComponentChildren } from 'preact';
import type { DashboardChangeFragment } from '../../../generated/operations.ts';
import { useSources } from '../graph/session.ts';
import { Names } from '../thing/link.tsx';
import { Icon } from '../ui/icon.tsx';
import { SourceIcon } from '../ui/source-icon.tsx';
import { TONE_ICONS } from '../ui/status.tsx';

function Mark({ kind, importance, source }: DashboardChangeFragment) {
  const { labelOf } = useSources();
  const recovered = kind === 'RECOVERY' || kind === 'DEVICE_BACK';
  if (!recovered && importance !== 'CRITICAL')
    return (
      <span class="mark idle">
        <SourceIcon source={source} label={labelOf(source)} />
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
    </p>
    {children}
  </li>
);
