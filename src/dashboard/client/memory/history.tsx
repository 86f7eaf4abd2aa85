import { type DashboardMemoryQuery, DashboardMemoryUpdateDocument } from '../../../generated/operations.ts';
import { inWords } from '../format.ts';
import { ActionButton } from '../ui/action.tsx';
import { Meta } from '../ui/panel.tsx';
import { Ago } from '../ui/time.tsx';

type Memory = NonNullable<DashboardMemoryQuery['memory']>;

export function History({ id, version: latest, history }: Memory) {
  const [now] = history;
  return (
    <ol class="rows" aria-label="History">
      {history.map(({ version, action, by, at, reason, text, title, tags }) => {
        const differences = [
          title !== now?.title && (title ? `Title: ${title}` : 'No title'),
          String(tags) !== String(now?.tags) && (tags.length > 0 ? `Tags: ${tags.join(', ')}` : 'No tags'),
          text !== now?.text && text,
        ].filter(Boolean);
        return (
          <li key={version} class="line">
            <div class="grow">
              <Meta>
                <span>Version {version}</span>
                <span>{inWords(action)}</span>
                <span>by {by}</span>
                <Ago at={at} />
                {reason && <span>{reason}</span>}
              </Meta>
              {differences.length > 0 && <p class="verbatim">{differences.join('\n')}</p>}
            </div>
            {differences.length > 0 && (
              <ActionButton
                needs="writes"
                document={DashboardMemoryUpdateDocument}
                variables={{ id, action: 'REVERT', version: latest, toVersion: version }}
                label={`Revert to version ${version}`}
              >
                Revert
              </ActionButton>
            )}
          </li>
        );
      })}
    </ol>
  );
}
