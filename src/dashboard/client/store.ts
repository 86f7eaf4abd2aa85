import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that the whole page shares. */
export class Store<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    if (Object.is(value, this.current)) return;
    this.current = value;
    for (const listener of [...this.listeners]) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

/**
 * A store that this browser remembers. Where storage is refused, it lasts until the page closes.
 * With `everyTab`, it follows what other tabs set. With `whileOpen`, it outlasts a reload but not the tab.
 */
export function remembered(name: string, { everyTab = false, whileOpen = false } = {}): Store<string> {
  // Two servers behind one proxy share an origin, and so its storage.
  const key = `hearthgraph:${location.pathname}:${name}`;
  const storage = () => (whileOpen ? sessionStorage : localStorage);
  const store = new Store('');
  const read = () => {
    try {
      store.set(storage().getItem(key) ?? '');
    } catch {}
  };
  read();
  // A page that comes back by the Back button heard nothing while it was away.
  if (everyTab) for (const event of ['storage', 'pageshow']) addEventListener(event, read);
  store.listen(() => {
    try {
      if (store.value) storage().setItem(key, store.value);
      else storage().removeItem(key);
    } catch {}
  });
  return store;
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => store.listen(() => setSeen(store.value)), [store]);
  return store.value;
}
