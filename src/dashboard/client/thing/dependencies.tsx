import { Trash2 } from 'lucide';
import {
  DashboardDependenciesDocument,
  DashboardDependencyAddDocument,
  DashboardDependencyRemoveDocument,
} from '../../../generated/operations.ts';
import { useMutation, useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { Button, Field, Form } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Notice } from '../ui/status.tsx';

/** What a thing cannot work without. Incidents follow these links to a cause. */
export function DependsOn(thing: { type: string; id: string }) {
  const query = useQuery(DashboardDependenciesDocument, thing);
  const [add, remove] = [useMutation(DashboardDependencyAddDocument), useMutation(DashboardDependencyRemoveDocument)];
  const { operates } = useRights();
  return (
    <Panel title="Depends on">
      <Show query={query} rows={1}>
        {({ dependencies }) =>
          dependencies.length === 0 ? (
            <p class="muted">Nothing known yet.</p>
          ) : (
            <ul class="rows">
              {dependencies.map(({ key, name, basis, summary }) => (
                <li key={basis + key} class="line">
                  <div class="grow">
                    <p class="title">{name}</p>
                    <Meta>{summary}</Meta>
                  </div>
                  {operates && basis === 'OWNER' && (
                    <Button
                      kind="quiet"
                      icon={Trash2}
                      label={`Remove: ${name}`}
                      onClick={() => remove.run({ ...thing, key })}
                    />
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Show>
      {operates && (
        <Form<'on'> onSubmit={async ({ on }, form) => (await add.run({ ...thing, on })) && form.reset()}>
          <div class="line bottom">
            <Field label="It cannot work without">
              <input name="on" placeholder="NAS" autocomplete="off" required />
            </Field>
            <Button disabled={add.busy}>Add</Button>
          </div>
        </Form>
      )}
      <Notice trouble={add.trouble ?? remove.trouble} />
    </Panel>
  );
}
