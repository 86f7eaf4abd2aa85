import { RefreshCw, Trash2 } from 'lucide';
import { useState } from 'preact/hooks';
import {
  DashboardCatalogAddDocument,
  DashboardCatalogRefreshDocument,
  DashboardCatalogRemoveDocument,
  DashboardCatalogSourcesDocument,
  type DashboardCatalogSourcesQuery,
} from '../../../generated/operations.ts';
import { decodeText } from '../../../platform/text/decoding.ts';
import { plural } from '../format.ts';
import { type Loaded, useMutation, useQuery } from '../graph/hooks.ts';
import type { Trouble } from '../graph/http.ts';
import { useRights } from '../graph/session.ts';
import { Button, ConfirmButton, Field, Form } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Notice } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

function Source({
  name,
  kind,
  title,
  version,
  callableCount,
  indexedAt,
  error,
  warnings,
}: DashboardCatalogSourcesQuery['catalogSources'][number]) {
  const [refresh, remove] = [useMutation(DashboardCatalogRefreshDocument), useMutation(DashboardCatalogRemoveDocument)];
  const changeable = useRights().operates && kind !== 'SELF';
  return (
    <li>
      <div class="line">
        <div class="grow">
          <p class="title">{name}</p>
          <Meta>
            {title && (
              <span>
                {title} {version}
              </span>
            )}
            <span>{plural(callableCount, 'callable')}</span>
            <Ago at={indexedAt} />
          </Meta>
        </div>
        {changeable && kind !== 'DOCUMENT' && (
          <Button
            kind="quiet"
            icon={RefreshCw}
            label={`Refresh ${name}`}
            disabled={refresh.busy}
            onClick={() => refresh.run({ name })}
          />
        )}
        {changeable && (
          <ConfirmButton kind="quiet" icon={Trash2} label={`Remove ${name}`} onClick={() => remove.run({ name })} />
        )}
      </div>
      <Notice
        trouble={
          error
            ? { message: error, fix: 'The last good index is still searched.' }
            : (refresh.trouble ?? remove.trouble)
        }
      />
      {warnings.length > 0 && (
        <details>
          <summary>{plural(warnings.length, 'warning')}</summary>
          <p class="meta verbatim">{warnings.join('\n')}</p>
        </details>
      )}
    </li>
  );
}

export function NewSource() {
  const add = useMutation(DashboardCatalogAddDocument);
  const taken = useQuery(DashboardCatalogSourcesDocument, {}).data?.catalogSources.map(({ name }) => name);
  const [typedName, setTypedName] = useState('');
  const [unready, setUnready] = useState<Trouble>();
  const replace = taken?.includes(typedName.trim().toLowerCase());
  const { operates } = useRights();
  async function submit({ name, url }: Record<'name' | 'url', string>, form: HTMLFormElement) {
    const file = form.querySelector<HTMLInputElement>('[type=file]')?.files?.[0];
    const isReady = !!file !== !!url?.trim();
    const wanted = operates ? 'Choose a file, or give an address' : 'Choose a file';
    setUnready(isReady ? undefined : { message: `${wanted}${file ? ', but not both' : ''}.` });
    if (
      isReady &&
      (await add.run({
        replace,
        name: name.trim(),
        url: url?.trim() || null,
        document: file && decodeText(new Uint8Array(await file.arrayBuffer())),
      }))
    ) {
      form.reset();
      setTypedName('');
    }
  }
  return (
    <Panel title="Add an API">
      <Form onSubmit={submit}>
        <Field label="Name">
          <input
            name="name"
            placeholder="immich"
            autocomplete="off"
            required
            onInput={({ currentTarget }) => setTypedName(currentTarget.value)}
          />
        </Field>
        <Field label="Its OpenAPI description, as JSON or YAML">
          <input type="file" accept=".json,.yaml,.yml" />
        </Field>
        {operates && (
          <Field label="Or the address of the service or its description">
            <input name="url" type="url" placeholder="http://immich.lan:2283" />
          </Field>
        )}
        <Notice trouble={unready ?? add.trouble} />
        <Button kind="primary" disabled={add.busy}>
          {add.busy ? 'Indexing…' : replace ? `Replace ${typedName.trim()}` : 'Add'}
        </Button>
      </Form>
    </Panel>
  );
}

export const Sources = ({ query }: { query: Loaded<DashboardCatalogSourcesQuery> }) => (
  <Panel title="Indexed">
    <Show query={query}>
      {({ catalogSources }) => (
        <ul class="rows roomy">
          {catalogSources.map((source) => (
            <Source key={source.name} {...source} />
          ))}
        </ul>
      )}
    </Show>
  </Panel>
);
