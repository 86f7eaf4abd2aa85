import { groupBy } from '../format.ts';
import { useSources } from '../graph/session.ts';
import { linkTo, route } from '../route.ts';
import { useStore } from '../store.ts';
import { SourceIcon } from '../ui/source-icon.tsx';
import { AskBox, useExamples } from './box.tsx';
import { Thread } from './thread.tsx';

function Examples() {
  const { labelOf } = useSources();
  return (
    <div class="tiles">
      {groupBy(useExamples(30), ({ source }) => source).map(([source, examples]) => (
        <section key={source} class="card stack section">
          <h2>
            <SourceIcon source={source} />
            {labelOf(source)}
          </h2>
          <ul class="examples">
            {examples.map(({ question }) => (
              <li key={question}>
                <a href={linkTo('ask', { q: question })}>{question}</a>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export function AskPage() {
  const current = useStore(route);
  const question = current.params.get('q') ?? '';
  return (
    <div class="column narrow">
      {question && <Thread route={current} />}
      <div class={question ? 'composer' : undefined}>
        <AskBox isFollowUp={!!question} />
      </div>
      {!question && <Examples />}
    </div>
  );
}
