import {
  DashboardAlertedDocument,
  DashboardChangedDocument,
  DashboardIncidentChangedDocument,
  DashboardSessionDocument,
  type DashboardSessionQuery,
} from '../../../generated/operations.ts';
import { SECOND } from '../format.ts';
import { Store, useStore } from '../store.ts';
import { access, apiKey, request, type Trouble } from './http.ts';
import { closeSocket, openSocket, socket, subscribe } from './socket.ts';

const CHECK_EVERY_MS = 20 * SECOND;
const RETRY_EVERY_MS = 3 * SECOND;
const CHECK_WAIT_MS = 8 * SECOND;
const BURST_MS = 250;

/** Who we are to the server, and which sources it has. */
export const session = new Store<DashboardSessionQuery | undefined>(undefined);

/** Why the server, though it answered, gave no session. */
export const refusal = new Store<Trouble | undefined>(undefined);

/** Goes up whenever everything on screen may be out of date. */
export const generation = new Store(0);
export const refreshAll = () => generation.set(generation.value + 1);

/** The sources that changed, set once for each burst of changes or alerts that the server pushes. */
export const pulse = new Store(new Set<string | undefined>());
let burst: Set<string | undefined> | undefined;

/** With no source, any may have changed. */
function notePush(source?: string): void {
  if (burst) return void burst.add(source);
  const sources = new Set([source]);
  burst = sources;
  setTimeout(() => {
    burst = undefined;
    pulse.set(sources);
  }, BURST_MS);
}

/** When the server last answered a check. */
export let lastHeardAt = Date.now();

let nextCheck: ReturnType<typeof setTimeout>;

export async function checkSession(): Promise<void> {
  const key = apiKey.value;
  const { data, trouble } = await request(DashboardSessionDocument, {}, CHECK_WAIT_MS);
  if (key !== apiKey.value) return;
  refusal.set(trouble);
  if (data) {
    lastHeardAt = Date.now();
    if (JSON.stringify(data) !== JSON.stringify(session.value)) session.set(data);
    openSocket(checkSession);
  }
  checkIn(data ? CHECK_EVERY_MS : RETRY_EVERY_MS);
}

function checkIn(ms: number): void {
  clearTimeout(nextCheck);
  // A restart may change which keys work, but asking often with a refused one would fill the server's log.
  nextCheck = setTimeout(checkSession, access.value === 'locked' ? CHECK_EVERY_MS : ms);
}

function endSession(): void {
  closeSocket();
  session.set(undefined);
}

/** Returns the function that stops listening. */
export function whenServerIsBack(listener: () => void): () => void {
  let wasLost = access.value === 'lost';
  return access.listen(() => {
    if (access.value === 'open' && wasLost) listener();
    wasLost = access.value === 'lost';
  });
}

export function startSession(): void {
  whenServerIsBack(refreshAll);
  access.listen(() => {
    if (access.value === 'locked') endSession();
    if (access.value === 'lost') checkIn(RETRY_EVERY_MS);
  });
  apiKey.listen(() => {
    endSession();
    checkSession();
  });
  socket.listen(() => {
    const client = socket.value;
    if (!client) return;
    // A socket that no longer pushes must not pass for a live one. The next check opens another.
    const end = (trouble?: Trouble) => trouble && socket.value === client && closeSocket();
    subscribe(client, DashboardChangedDocument, {}, { next: ({ changed }) => notePush(changed.source), end });
    subscribe(client, DashboardAlertedDocument, {}, { next: () => notePush(), end });
    subscribe(client, DashboardIncidentChangedDocument, {}, { next: () => notePush(), end });
    // Whatever happened while there was no socket was never pushed.
    notePush();
  });
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) return;
    checkSession();
    refreshAll();
  });
  checkSession();
}

/** What the key allows. The server enforces it; the page only hides what would be refused. */
export function useRights() {
  const role = useStore(session)?.viewer.role;
  return { operates: role === 'OPERATOR', writes: role === 'OPERATOR' || role === 'AGENT' };
}

export function useSources() {
  const all = useStore(session)?.sources ?? [];
  const find = (name: string) => all.find((source) => source.name === name);
  const has = (name: string) => !!find(name)?.configured;
  return {
    all,
    has,
    /** The configured sources whose changes describe the home's state. */
    observed: all.flatMap(({ name, configured, tellsOfNow }) => (configured && tellsOfNow ? name : [])),
    labelOf: (name: string) => find(name)?.label ?? name,
  };
}
