import { AskBox, ExampleChips } from '../ask/box.tsx';
import { useSources } from '../graph/session.ts';
import { Attention } from './attention.tsx';
import { Headlines } from './headlines.tsx';
import { RECENT_SOURCES, Recent } from './recent.tsx';
import { Rooms } from './rooms.tsx';
import { Services } from './services.tsx';
import { Weather } from './weather.tsx';
import { Welcome } from './welcome.tsx';

function Board() {
  const { has } = useSources();
  return (
    <div class="board">
      <div class="column wide">
        {has('uptime') && <Services />}
        {has('ha') && <Rooms />}
      </div>
      <div class="column first">{has('forecast') && <Weather />}</div>
      <div class="column">
        {RECENT_SOURCES.some(has) && <Recent />}
        {has('news') && <Headlines />}
      </div>
    </div>
  );
}

export const NowPage = () => (
  <>
    <AskBox />
    <ExampleChips />
    <Attention />
    {useSources().observed.length > 0 ? <Board /> : <Welcome />}
  </>
);
