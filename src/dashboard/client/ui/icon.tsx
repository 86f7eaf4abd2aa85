import type { IconNode } from 'lucide';
import { h } from 'preact';

interface IconProps {
  of: IconNode;
  /** For an icon that stands alone. One beside words needs none. */
  label?: string;
  class?: string;
}

export const Icon = ({ of: shapes, label, class: kind = '' }: IconProps) => (
  <svg class={`icon ${kind}`} viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
    {label && <title>{label}</title>}
    {shapes.map(([tag, attributes]) => h(tag, { ...attributes }))}
  </svg>
);
