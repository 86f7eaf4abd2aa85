import { AskBox, ExampleChips } from '../ask/box.tsx';
import { useSources } from '../graph/session.ts';
import { Attention } from './attention.tsx';
import { Containers } from './containers.tsx';
import { Headlines } from './headlines.tsx';
import { Hosts } from './hosts.tsx';
import { Recent } from './recent.tsx';
import { Rooms } from './rooms.tsx';
import { Services } from './services.tsx';
import { Weather } from './weather.tsx';
import { HalfSetUp, Welcome } from './welcome.tsx';

/** Each column's panels, by the source that must be set up for each. */
const WIDE = { uptime: Services, prometheus: Hosts, docker: Containers, ha: Rooms };
const FIRST = { forecast: Weather };
const LAST = { news: Headlines };

function Board() {
  const { has, observed } = useSources();
  const [wide, first, last] = [WIDE, FIRST, LAST].map((column) =>
    Object.entries(column).flatMap(([source, Shown]) => (has(source) ? <Shown key={source} /> : [])),
  );
  if ([observed, wide, first, last].flat().length === 0) return <Welcome />;
  return (
    <div class="board">
      <div class="column wide">{wide}</div>
      <div class="column first">{first}</div>
      <div class="column">
        {observed.length > 0 && <Recent sources={observed} />}
        {last}
      </div>
    </div>
  );
}

export const NowPage = () => (
  <>
    <AskBox />
    <ExampleChips />
    <Attention />
    <HalfSetUp />
    <Board />
  </>
);
