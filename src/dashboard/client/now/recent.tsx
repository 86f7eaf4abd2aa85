import { type DashboardChangeFragment, DashboardChangesDocument } from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';
import { linkTo } from '../route.ts';
import { ChangeRow } from '../timeline/change-row.tsx';
import { Panel, Show } from '../ui/panel.tsx';
import { Ago } from '../ui/time.tsx';

const SHOWN = 4;

/** One row to a thing, so that a busy door leaves room for an outage. */
const latestOfEach = (changes: DashboardChangeFragment[]) =>
  changes
    .filter(
      ({ name, source }, at) => changes.findIndex((other) => other.name === name && other.source === source) === at,
    )
    .slice(0, SHOWN);

/** News and the collections are left out, since they would crowd out the rest. */
export function Recent({ sources }: { sources: string[] }) {
  const query = useQuery(DashboardChangesDocument, { first: 40, sources, except: ['MOTION'] }, { live: true });
  return (
    <Panel title="Lately" aside={<a href={linkTo('timeline')}>Timeline</a>}>
      <Show query={query}>
        {({ changes }) =>
          changes.nodes.length === 0 ? (
            <p class="muted">No changes recorded in the house, services or forecast.</p>
          ) : (
            <ol class="rows">
              {latestOfEach(changes.nodes).map((change) => (
                <ChangeRow key={change.cursor} change={change}>
                  <span class="meta">
                    <Ago at={change.at} />
                  </span>
                </ChangeRow>
              ))}
            </ol>
          )
        }
      </Show>
    </Panel>
  );
}
