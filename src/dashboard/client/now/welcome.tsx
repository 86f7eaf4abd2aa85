import { capitalised } from '../format.ts';
import { useSources } from '../graph/session.ts';
import { linkTo } from '../route.ts';
import { SourceIcon } from '../ui/source-icon.tsx';

/** Shown in place of the home while no source that could fill it is set up. */
export const Welcome = () => (
  <>
    <div class="welcome">
      <h2>Connect a source</h2>
      <p class="muted">
        This page shows the house, services, weather and news once one of them is set up. Put a source’s settings in the
        environment or in a <code>.env</code> file, and restart. To look round a sample homelab first, run{' '}
        <code>npm run demo</code>. <a href={linkTo('memory')}>Memory</a> works already.
      </p>
    </div>
    <div class="tiles">
      {useSources()
        .all.filter(({ configured }) => !configured)
        .map(({ name, label, about, setup }) => (
          <section key={name} class="card stack section">
            <h3>
              <SourceIcon source={name} />
              {label}
            </h3>
            <p class="muted">{capitalised(about)}</p>
            <p>
              {setup
                .split(/\b([A-Z]+(?:_[A-Z]+)+)\b/)
                .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
            </p>
          </section>
        ))}
    </div>
  </>
);
