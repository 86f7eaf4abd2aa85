import { Search } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Form } from './controls.tsx';
import { Icon } from './icon.tsx';

const TYPING_PAUSE_MS = 200;

interface SearchBoxProps {
  label: string;
  placeholder: string;
  value: string;
  /** Searches at each pause in typing, as well as on Enter. */
  asTyped?: boolean;
  /** Empties itself after each search, as a chat's box does. */
  clears?: boolean;
  onSearch(text: string): void;
  children?: ComponentChildren;
}

export function SearchBox({ label, placeholder, value, asTyped, clears, onSearch, children }: SearchBoxProps) {
  const input = useRef<HTMLInputElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const searched = useRef<string>(undefined);

  function search() {
    clearTimeout(pause.current);
    searched.current = input.current?.value.trim() ?? '';
    if (!clears || searched.current) onSearch(searched.current);
    if (clears && input.current) input.current.value = '';
  }
  function typed() {
    clearTimeout(pause.current);
    if (asTyped) pause.current = setTimeout(search, TYPING_PAUSE_MS);
  }

  useEffect(() => {
    // On a touch screen, focus would raise a keyboard over the page.
    if (!matchMedia('(pointer: coarse)').matches) input.current?.focus({ preventScroll: true });
    return () => clearTimeout(pause.current);
  }, []);
  // The box follows the address, but its own searches must not overwrite what has been typed since.
  useEffect(() => {
    if (input.current && value !== (searched.current ?? '')) input.current.value = value;
    searched.current = value;
  }, [value]);

  return (
    <Form class="search" onSubmit={search}>
      <Icon of={Search} />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={placeholder}
        autocomplete="off"
        enterkeyhint="search"
        onInput={typed}
      />
      {children}
    </Form>
  );
}
