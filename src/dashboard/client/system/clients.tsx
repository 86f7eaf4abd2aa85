import { useState } from 'preact/hooks';
import { DashboardClientsDocument } from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';
import { serverUrl } from '../route.ts';
import { Code, Field } from '../ui/controls.tsx';
import { Panel, Show } from '../ui/panel.tsx';

export function Clients() {
  const query = useQuery(DashboardClientsDocument, { baseUrl: serverUrl('.') }, { everyMs: 0 });
  const [chosenId, choose] = useState('');
  return (
    <Panel title="Connect a client">
      <Show query={query}>
        {({ clientSettings }) => {
          const chosen = clientSettings.find(({ id }) => id === chosenId) ?? clientSettings[0];
          return (
            chosen && (
              <>
                <Field label="Client">
                  <select value={chosen.id} onChange={({ currentTarget }) => choose(currentTarget.value)}>
                    {clientSettings.map(({ id, name }) => (
                      <option key={id} value={id}>
                        {name}
                      </option>
                    ))}
                  </select>
                </Field>
                <p>{chosen.instructions}</p>
                <Code title={`Settings (${chosen.format})`} text={chosen.snippet} />
              </>
            )
          );
        }}
      </Show>
    </Panel>
  );
}
