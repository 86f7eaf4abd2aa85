import { Store } from './store.ts';

export interface Route {
  page: string;
  params: URLSearchParams;
}

function read(): Route {
  const [, page = '', query] = /^#\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { page: page || 'now', params: new URLSearchParams(query) };
}

/** Routes live in the hash, so that the page works under any path and the server needs to know none of them. */
export const route = new Store(read());
addEventListener('hashchange', () => route.set(read()));

type Params = Record<string, string | null | undefined>;

export function linkTo(page: string, params: Params = {}): string {
  const query = new URLSearchParams(Object.entries(params).filter((pair): pair is [string, string] => !!pair[1]));
  return `#/${page}${String(query) && `?${query}`}`;
}

/** Going to where one already is gives a fresh route, so that a question can be asked again. */
export function go(page: string, params?: Params): void {
  const link = linkTo(page, params);
  if (link === location.hash) route.set(read());
  else location.hash = link;
}

/** Changes some of the present page's parameters without adding to the browser's history. */
export function amend(params: Params): void {
  history.replaceState(null, '', linkTo(route.value.page, { ...Object.fromEntries(route.value.params), ...params }));
  route.set(read());
}

/** An address on our server, under whatever path a proxy has put it. */
export const serverUrl = (path: string) => new URL(path, location.href).href;
