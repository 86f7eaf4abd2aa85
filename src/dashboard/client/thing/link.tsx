import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { DashboardHouseNamesDocument, DashboardServiceNamesDocument } from '../../../generated/operations.ts';
import { groupBy } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { useSources } from '../graph/session.ts';
import { linkTo } from '../route.ts';

export interface Subject {
  __typename: string;
  id?: string;
}

export type NamedThing = Subject & { name: string };

const PAGES: Record<string, string> = {
  HomeEntity: 'device',
  Monitor: 'service',
  Room: 'room',
  Host: 'host',
  Container: 'container',
};

/** The address of a thing's own page, if things of its type have one. */
export function pageOf(subject: Subject | null | undefined): string | undefined {
  const page = subject && PAGES[subject.__typename];
  return page ? linkTo(page, { id: subject.id }) : undefined;
}

export function ThingLink({ to, children }: { to: Subject | null | undefined; children: ComponentChildren }) {
  const href = pageOf(to);
  return href ? <a href={href}>{children}</a> : <span>{children}</span>;
}

/** Finds things' names in text, as whole words and the longest first. A name that two things share is not linked. */
export class Names {
  private readonly byName = new Map<string, NamedThing>();
  private readonly pattern: RegExp;

  constructor(things: NamedThing[]) {
    const linked = things.filter((thing) => thing.name && pageOf(thing));
    const alike = groupBy(linked, ({ name }) => name.toLowerCase());
    for (const [name, [first, ...others]] of alike)
      if (first && others.every((other) => pageOf(other) === pageOf(first))) this.byName.set(name, first);
    const names = alike
      .map(([name]) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
      .sort((a, b) => b.length - a.length);
    this.pattern = new RegExp(`(?<![\\p{L}\\d_-])(${names.join('|') || '(?!)'})(?![\\p{L}\\d_-])`, 'iu');
  }

  linked(text: string): ComponentChildren {
    return text.split(this.pattern).map((part, index) => {
      const href = index % 2 === 1 && pageOf(this.byName.get(part.toLowerCase()));
      return href ? (
        <a key={index} href={href}>
          {part}
        </a>
      ) : (
        part
      );
    });
  }
}

/** The names of the home's rooms, devices and services, for text that does not say which things it is about. */
export function useNames(): Names {
  const { has } = useSources();
  const house = useQuery(DashboardHouseNamesDocument, {}, { everyMs: 0, skip: !has('ha') }).data;
  const services = useQuery(DashboardServiceNamesDocument, {}, { everyMs: 0, skip: !has('uptime') }).data;
  return useMemo(
    () => new Names([...(house?.rooms ?? []), ...(house?.homeEntities?.nodes ?? []), ...(services?.monitors ?? [])]),
    [house, services],
  );
}
