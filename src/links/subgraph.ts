import type { SubgraphKit } from '../platform/graph/kit.ts';
import { loadedOnce } from '../platform/graph/loaders.ts';
import type { Thing } from '../things/thing.ts';
import type { Links } from './links.ts';
import type { Matching } from './matching.ts';

export function linksSubgraph(kit: SubgraphKit, links: () => Links): void {
  const load = loadedOnce(() => links().current());

  /** A source that is off gives no link. One that was never reached gives an error, not "none". */
  function link(
    from: string,
    field: string,
    to: string | [string],
    description: string,
    find: (matching: Matching, id: string) => Thing[] | Thing | undefined,
  ) {
    const type = [to].flat()[0] as string;
    const target = kit.stub(type);
    kit.builder.objectField(kit.stub(from), field, (t) =>
      t.field({
        type: (Array.isArray(to) ? [target] : target) as typeof target,
        nullable: true,
        description,
        async resolve({ id }, _, context) {
          const { views, matching } = await load(context);
          const { problem, inventory } = views.get(type) ?? {};
          if (problem && !inventory?.index.things.length) throw problem;
          const found = find(matching, id);
          const keyOf = (thing: Thing) => ({ id: thing.id });
          return (Array.isArray(found) ? found.map(keyOf) : found && keyOf(found)) as { id: string } | undefined;
        },
      }),
    );
  }

  link('Monitor', 'container', 'Container', 'The container that it checks.', (all, id) => all.containerOf.get(id));
  link('Monitor', 'host', 'Host', 'The machine that it checks.', (all, id) => all.hostOfMonitor.get(id));
  link('Container', 'monitors', ['Monitor'], 'The monitors that check it.', (all, id) => all.monitorsOfContainer(id));
  link('Container', 'host', 'Host', 'The machine that it runs on.', (all, id) => all.hostOfContainer.get(id));
  link('Host', 'containers', ['Container'], 'The containers on it.', (all, id) => all.containersOn(id));
  link('Host', 'monitors', ['Monitor'], 'The monitors that check it, or something on it.', (all, id) =>
    all.monitorsOn(id),
  );
}
