import { Check, Copy, type IconNode } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SECOND } from '../format.ts';
import { Icon } from './icon.tsx';

interface ButtonProps {
  icon?: IconNode;
  kind?: 'primary' | 'quiet' | 'danger';
  /** For a button whose words alone do not say what it acts on. */
  label?: string;
  disabled?: boolean;
  /** Without one, the button submits its form. */
  onClick?(): void;
  children?: ComponentChildren;
}

export const Button = ({ icon, kind, label, disabled, onClick, children }: ButtonProps) => (
  <button
    type={onClick ? 'button' : 'submit'}
    class={`button ${kind ?? ''} ${children ? '' : 'square'}`}
    aria-label={label}
    title={children ? undefined : label}
    aria-disabled={disabled}
    // A button that is really disabled would drop the keyboard's focus.
    onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
  >
    {icon && <Icon of={icon} />}
    {children}
  </button>
);

/** True for a few seconds after it is raised. */
function useMoment(): [boolean, (raised: boolean) => void] {
  const [raised, raise] = useState(false);
  useEffect(() => {
    if (!raised) return;
    const timer = setTimeout(raise, 4 * SECOND, false);
    return () => clearTimeout(timer);
  }, [raised]);
  return [raised, raise];
}

/** For what cannot be undone: the first press only asks. */
export function ConfirmButton({ onClick, children, label, ...rest }: ButtonProps & { onClick(): void }) {
  const [asking, setAsking] = useMoment();
  const press = () => {
    setAsking(!asking);
    if (asking) onClick();
  };
  return (
    <Button {...rest} kind={asking ? 'danger' : rest.kind} label={asking ? undefined : label} onClick={press}>
      {asking ? 'Really?' : children}
    </Button>
  );
}

// The clipboard API exists only on HTTPS and localhost, and many homelabs are neither.
function copyBySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement('textarea'), { value: text, className: 'unseen' });
  document.body.append(field);
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  focused?.focus();
  return copied;
}

export function CopyButton({ text, label, children = 'Copy' }: { text: string; label?: string; children?: string }) {
  const [copied, setCopied] = useMoment();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      setCopied(copyBySelection(text));
    }
  }
  return (
    <Button kind="quiet" icon={copied ? Check : Copy} label={copied ? undefined : label} onClick={copy}>
      {copied ? 'Copied' : children}
    </Button>
  );
}

export const Code = ({ title, text }: { title: string; text: string }) => (
  <figure class="code">
    <figcaption>
      <span>{title}</span>
      <CopyButton text={text} label={`Copy ${title}`} />
    </figcaption>
    <pre>{text}</pre>
  </figure>
);

interface ChoicesProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange(value: Value): void;
}

export const Choices = <Value extends string>({ label, options, value, onChange }: ChoicesProps<Value>) => (
  <fieldset class="choices" aria-label={label}>
    {options.map(([option, name]) => (
      <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
        {name}
      </button>
    ))}
  </fieldset>
);

interface FormProps<Name extends string> {
  class?: string;
  onSubmit(fields: Record<Name, string>, form: HTMLFormElement): void;
  children: ComponentChildren;
}

export function Form<Name extends string>({ class: kind = 'stack', onSubmit, children }: FormProps<Name>) {
  function submit(event: Event) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    onSubmit(Object.fromEntries(new FormData(form)) as Record<Name, string>, form);
  }
  return (
    <form class={kind} onSubmit={submit}>
      {children}
    </form>
  );
}

export const Field = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

/** The first few of a long list, and a button for the rest. */
export function useFirst<Item>(items: readonly Item[], most: number): [readonly Item[], ComponentChildren] {
  const [all, setAll] = useState(false);
  if (items.length <= most) return [items, null];
  return [
    all ? items : items.slice(0, most),
    <Button key="more" kind="quiet" onClick={() => setAll(!all)}>
      {all ? 'Show fewer' : `Show ${items.length - most} more`}
    </Button>,
  ];
}
