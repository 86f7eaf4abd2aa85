import { Send } from 'lucide';
import { useState } from 'preact/hooks';
import {
  type AlertKind,
  DashboardAlertsDocument,
  type DashboardAlertsQuery,
  DashboardChannelTestDocument,
} from '../../../generated/operations.ts';
import { inWords, plural } from '../format.ts';
import { useMutation, useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { useNames } from '../thing/link.tsx';
import { Button, useFirst } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Notice, Status, TONE_ICONS, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

const ALERT_TONES: Record<AlertKind, Tone> = {
  FIRED: 'bad',
  SPREAD: 'bad',
  CLEARED: 'good',
  UNJUDGEABLE: 'warn',
  JUDGEABLE: 'info',
  ANSWERED: 'info',
};
const DELIVERY_TONES = { PENDING: 'idle', SENT: 'good', SKIPPED: 'idle', FAILED: 'bad' } as const;

function AlertList({ alerts }: DashboardAlertsQuery) {
  const [shown, more] = useFirst(alerts.nodes, 5);
  const names = useNames();
  if (shown.length === 0) return <p class="muted">No watch has fired yet.</p>;
  return (
    <>
      <ol class="rows">
        {shown.map(({ cursor, kind, title, message, remarks, at }) => (
          <li key={cursor} class="change arrives">
            <span class={`mark ${ALERT_TONES[kind]}`}>
              <Icon of={TONE_ICONS[ALERT_TONES[kind]]} />
            </span>
            <div class="grow">
              <p class="title">{title}</p>
              <Meta>
                <span class="verbatim">{names.linked(message)}</span>
              </Meta>
              <Meta>
                <Ago at={at} />
              </Meta>
              {remarks.map(({ snippet }) => (
                <blockquote key={snippet}>{snippet}</blockquote>
              ))}
            </div>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}

function ChannelTest({ name }: { name: string }) {
  const test = useMutation(DashboardChannelTestDocument);
  const [refusal, setRefusal] = useState<{ message: string } | null>();
  return (
    <>
      <div class="row">
        <Button
          icon={Send}
          disabled={test.busy}
          onClick={async () => setRefusal((await test.run({ name }))?.alertChannelTest)}
        >
          Test {name}
        </Button>
        {refusal === null && <Status tone="good">Accepted</Status>}
      </div>
      <Notice trouble={test.trouble ?? refusal} />
    </>
  );
}

function Deliveries({ deliveries, alertChannels }: DashboardAlertsQuery) {
  const [shown, more] = useFirst(deliveries, 5);
  const { operates } = useRights();
  if (alertChannels.length + deliveries.length === 0)
    return (
      <p class="muted">
        Alerts show only here. To get them on a phone, set <code>NTFY_URL</code> or <code>WEBHOOK_URLS</code>.
      </p>
    );
  return (
    <>
      {shown.length === 0 && <p class="muted">Nothing has been sent yet.</p>}
      <ol class="rows">
        {shown.map(({ id, channel, status, attempts, lastError, createdAt, alerts }) => (
          <li key={id + channel}>
            <div class="line">
              <p class="grow">{alerts.length === 1 ? alerts[0]?.title : plural(alerts.length, 'alert')}</p>
              <Status tone={DELIVERY_TONES[status]}>{inWords(status)}</Status>
            </div>
            <Meta>
              <span>{channel}</span>
              {attempts > 1 && <span>{attempts} tries</span>}
              <Ago at={createdAt} />
            </Meta>
            {status !== 'SENT' && lastError && <Notice trouble={{ message: lastError }} />}
          </li>
        ))}
      </ol>
      {more}
      {operates && alertChannels.map(({ name }) => <ChannelTest key={name} name={name} />)}
    </>
  );
}

export function Alerts() {
  const query = useQuery(DashboardAlertsDocument, {}, { live: true });
  return (
    <>
      <Panel title="Alerts">
        <Show query={query}>{(data) => <AlertList {...data} />}</Show>
      </Panel>
      <Panel title="Deliveries">
        <Show query={query}>{(data) => <Deliveries {...data} />}</Show>
      </Panel>
    </>
  );
}
