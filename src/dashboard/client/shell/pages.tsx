import { Activity, BookMarked, Braces, House, type IconNode, Lightbulb, MessageCircle, Settings2 } from 'lucide';
import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { AskPage } from '../ask/page.tsx';
import { checkSession, whenServerIsBack } from '../graph/session.ts';
import { NowPage } from '../now/page.tsx';
import { Button } from '../ui/controls.tsx';
import { Notice, Skeleton } from '../ui/status.tsx';

const NOT_LOADED = { message: 'This page could not be loaded.', fix: 'The server may be down, or newly upgraded.' };

function lazy(load: () => Promise<ComponentType>): ComponentType {
  let Page: ComponentType | undefined;
  return () => {
    const [outcome, setOutcome] = useState<'loaded' | 'failed'>();
    useEffect(() => {
      load().then(
        (loaded) => {
          Page = loaded;
          setOutcome('loaded');
        },
        () => setOutcome('failed'),
      );
    }, []);
    // A browser never fetches a module again once that has failed, so only a reload brings the page.
    useEffect(() => {
      if (outcome !== 'failed') return;
      checkSession();
      return whenServerIsBack(() => location.reload());
    }, [outcome]);
    if (Page) return <Page />;
    if (outcome !== 'failed') return <Skeleton rows={6} />;
    return (
      <Notice trouble={NOT_LOADED}>
        <Button onClick={() => location.reload()}>Reload</Button>
      </Notice>
    );
  };
}

export interface Page {
  name: string;
  title: string;
  icon: IconNode;
  View: ComponentType;
}

const page = (title: string, icon: IconNode, View: ComponentType): Page => ({
  name: title.toLowerCase(),
  title,
  icon,
  View,
});

const things = () => import('../thing/pages.tsx');

/** Reached by a thing's name, and not from the header. */
export const THING_PAGES = (['Device', 'Room', 'Service', 'Host', 'Container'] as const).map((title) =>
  page(
    title,
    House,
    lazy(async () => (await things())[`${title}Page`]),
  ),
);

export const PAGES = [
  page('Now', House, NowPage),
  page('Ask', MessageCircle, AskPage),
  page(
    'Timeline',
    Activity,
    lazy(async () => (await import('../timeline/page.tsx')).TimelinePage),
  ),
  page(
    'Insight',
    Lightbulb,
    lazy(async () => (await import('../insight/page.tsx')).InsightPage),
  ),
  page(
    'Memory',
    BookMarked,
    lazy(async () => (await import('../memory/page.tsx')).MemoryPage),
  ),
  page(
    'Catalog',
    Braces,
    lazy(async () => (await import('../catalog/page.tsx')).CatalogPage),
  ),
  page(
    'System',
    Settings2,
    lazy(async () => (await import('../system/page.tsx')).SystemPage),
  ),
];
