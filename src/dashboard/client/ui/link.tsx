import type { ComponentChildren } from 'preact';
import { webAddress } from '../format.ts';

/** A link to an address that came from outside, or plain text if that is not a web address. */
export function OutLink({ url, children }: { url: string | null | undefined; children: ComponentChildren }) {
  const href = webAddress(url);
  if (!href) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
