import { Compass, LogIn, LogOut, Moon, Sun } from 'lucide';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { clockTime, inWords } from '../format.ts';
import { access, apiKey } from '../graph/http.ts';
import { refusal, session } from '../graph/session.ts';
import { go, linkTo, route } from '../route.ts';
import { Store, useStore } from '../store.ts';
import { Button } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Empty, Notice, Skeleton } from '../ui/status.tsx';
import { useNow } from '../ui/time.tsx';
import { ConnectionLight, LostBanner } from './connection.tsx';
import { KeyPrompt } from './key-prompt.tsx';
import { PAGES, type Page, THING_PAGES } from './pages.tsx';
import { switchTheme, theme } from './theme.ts';

/** Someone who was let in without a key has asked to give one. */
const signingIn = new Store(false);
session.listen(() => session.value?.viewer.keysRequired && signingIn.set(false));

function stayAnonymous(): void {
  signingIn.set(false);
  apiKey.set('');
}

const Clock = () => <span class="clock">{clockTime(useNow())}</span>;

function Header({ current }: { current?: Page }) {
  const viewer = useStore(session)?.viewer;
  const dark = useStore(theme) === 'dark';
  return (
    <header class="top">
      <a class="brand" href={linkTo('now')}>
        <span>Hearthgraph</span>
      </a>
      {viewer && (
        <nav aria-label="Pages">
          {PAGES.map((page) => (
            <a key={page.name} href={linkTo(page.name)} aria-current={page === current ? 'page' : undefined}>
              <Icon of={page.icon} />
              <span>{page.title}</span>
            </a>
          ))}
        </nav>
      )}
      <div class="tools">
        <Clock />
        {viewer && <ConnectionLight />}
        {viewer?.keysRequired && apiKey.value && (
          <Button
            kind="quiet"
            icon={LogOut}
            label={`Forget this ${viewer.role.toLowerCase()} key`}
            onClick={() => apiKey.set('')}
          >
            {inWords(viewer.role)}
          </Button>
        )}
        {viewer && !viewer.keysRequired && viewer.role !== 'OPERATOR' && (
          <Button kind="quiet" icon={LogIn} onClick={() => signingIn.set(true)}>
            Sign in
          </Button>
        )}
        <Button
          kind="quiet"
          icon={dark ? Sun : Moon}
          label={`Use the ${dark ? 'light' : 'dark'} theme`}
          onClick={switchTheme}
        />
      </div>
    </header>
  );
}

function PageView({ page }: { page?: Page }) {
  const [fault] = useErrorBoundary(console.error);
  if (fault)
    return (
      <Notice
        trouble={{ message: `This page failed: ${fault}`, fix: 'Reload it, and report this if it happens again.' }}
      />
    );
  return (
    <>
      <h1 class="unseen">{page?.title ?? 'No such page'}</h1>
      {page ? (
        <page.View />
      ) : (
        <Empty icon={Compass} title="There is no such page">
          <a href={linkTo('now')}>Go to Now</a>
        </Empty>
      )}
    </>
  );
}

/** "/" goes to the page's search box, or to Ask if it has none. */
function focusSearch(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest('input, textarea, select');
  if (event.key !== '/' || typing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const box = document.querySelector<HTMLInputElement>('input[type=search]');
  if (box) box.focus();
  else go('ask');
}

export function App() {
  const [state, known, refused] = [useStore(access), useStore(session), useStore(refusal)];
  const { page: name, params } = useStore(route);
  const page = [...PAGES, ...THING_PAGES].find((each) => each.name === name);
  const main = useRef<HTMLElement>(null);
  const offersKey = useStore(signingIn);
  const asksForKey = offersKey || (!known && state === 'locked');
  const lost = state === 'lost' && known;

  useEffect(() => {
    addEventListener('keydown', focusSearch);
    return () => removeEventListener('keydown', focusSearch);
  }, []);
  useEffect(() => {
    document.title = [lost && 'Offline', page?.title, 'Hearthgraph'].filter(Boolean).join(' · ');
  }, [page, lost]);
  useEffect(() => {
    scrollTo(0, 0);
    signingIn.set(false);
  }, [page, page && THING_PAGES.includes(page) && params.get('id')]);

  const waiting = refused ? <Notice trouble={refused} /> : <Skeleton rows={6} />;
  return (
    <>
      <button type="button" class="button skip" onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <Header current={page} />
      {lost && <LostBanner />}
      <main ref={main} tabIndex={-1} class={lost ? 'stale' : ''}>
        {asksForKey ? (
          <KeyPrompt onCancel={offersKey ? stayAnonymous : undefined} />
        ) : known ? (
          <PageView key={name} page={page} />
        ) : (
          waiting
        )}
      </main>
    </>
  );
}
