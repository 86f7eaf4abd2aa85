import { capitalised } from '../format.ts';
import { useSources } from '../graph/session.ts';
import { linkTo } from '../route.ts';
import { SourceIcon } from '../ui/source-icon.tsx';
import { Notice } from '../ui/status.tsx';

const LIST = new Intl.ListFormat('en-GB');
/** Finds a setting's name. A source that needs none is always on, and does not show that the owner set anything up. */
const SETTING = /\b([A-Z]+(?:_[A-Z]+)+)\b/;

export const HalfSetUp = () => (
  <>
    {useSources()
      .all.filter(({ missing }) => missing.length > 0)
      .map(({ name, label, missing }) => (
        <Notice
          key={name}
          tone="warn"
          trouble={{ message: `${label} is only half set up.`, fix: `Set ${LIST.format(missing)} too, and restart.` }}
        />
      ))}
  </>
);

function Heading() {
  const connected = useSources().all.filter(({ configured, setup }) => configured && SETTING.test(setup));
  if (connected.length === 0) return <h2>Connect a source</h2>;
  return (
    <h2>
      {LIST.format(connected.map(({ label }) => label))} {connected.length > 1 ? 'are' : 'is'} set up, and can be asked
      above
    </h2>
  );
}

/** Shown in place of the home while no source that could fill it is set up. */
export const Welcome = () => (
  <>
    <div class="welcome">
      <Heading />
      <p class="muted">
        This page shows the house, services, weather and news once one of them is set up. Put a source’s settings in the
        environment or in a <code>.env</code> file, and restart. To look round a sample homelab first, run{' '}
        <code>npm run demo</code>. <a href={linkTo('memory')}>Memory</a> works already.
      </p>
    </div>
    <div class="tiles">
      {useSources()
        .all.filter(({ configured, missing }) => !configured && missing.length === 0)
        .map(({ name, label, about, setup }) => (
          <section key={name} class="card stack section">
            <h3>
              <SourceIcon source={name} />
              {label}
            </h3>
            <p class="muted">{capitalised(about)}</p>
            <p>{setup.split(SETTING).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</p>
          </section>
        ))}
    </div>
  </>
);
