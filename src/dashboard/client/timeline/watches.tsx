import { Bell, BellRing, CirclePause, Pause, Play, Timer, Trash2 } from 'lucide';
import {
  DashboardWatchAddDocument,
  DashboardWatchesDocument,
  type DashboardWatchesQuery,
  DashboardWatchPauseDocument,
  DashboardWatchRemoveDocument,
  DashboardWatchResumeDocument,
} from '../../../generated/operations.ts';
import { lasted } from '../format.ts';
import { useMutation, useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { type Names, useNames } from '../thing/link.tsx';
import { Button, ConfirmButton, Field, Form } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Notice, Status, TONE_ICONS } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

const STANDINGS = {
  CLEAR: ['good', TONE_ICONS.good, 'Clear'],
  HOLDING: ['warn', Timer, 'Holding'],
  FIRING: ['bad', BellRing, 'Firing'],
  UNKNOWN: ['warn', TONE_ICONS.warn, 'Cannot tell'],
  PAUSED: ['idle', CirclePause, 'Paused'],
} as const;

export function Watch({ watch, names }: { watch: DashboardWatchesQuery['watches'][number]; names: Names }) {
  const { id, condition, understood, correction, status, paused, reason, since } = watch;
  const [tone, icon, word] = STANDINGS[status];
  const [pause, resume] = [useMutation(DashboardWatchPauseDocument), useMutation(DashboardWatchResumeDocument)];
  const remove = useMutation(DashboardWatchRemoveDocument);
  const { writes } = useRights();
  return (
    <li>
      <div class="line">
        <div class="grow">
          <p class="title">{names.linked(condition)}</p>
          {understood.toLowerCase() !== condition.toLowerCase() && (
            <Meta>
              <span>Understood as: {names.linked(understood)}</span>
            </Meta>
          )}
        </div>
        <Status tone={tone} icon={icon}>
          {word}
        </Status>
      </div>
      <Notice tone="warn" trouble={correction ? { message: correction } : null} />
      {!paused && (
        <Meta>
          <span>{names.linked(reason)}</span>
        </Meta>
      )}
      <div class="line">
        <div class="grow meta">{!paused && <Ago at={since} worded={lasted} />}</div>
        {writes && (
          <>
            <Button
              kind="quiet"
              icon={paused ? Play : Pause}
              label={`${paused ? 'Resume' : 'Pause'}: ${condition}`}
              onClick={() => (paused ? resume : pause).run({ id })}
            />
            <ConfirmButton
              kind="quiet"
              icon={Trash2}
              label={`Remove: ${condition}`}
              onClick={() => remove.run({ id })}
            />
          </>
        )}
      </div>
      <Notice trouble={pause.trouble ?? resume.trouble ?? remove.trouble} />
    </li>
  );
}

function NewWatch() {
  const add = useMutation(DashboardWatchAddDocument);
  return (
    <Form<'condition'> onSubmit={async (fields, form) => (await add.run(fields)) && form.reset()}>
      <div class="line bottom">
        <Field label="Tell me when">
          <input name="condition" placeholder="a door is open for 10 minutes" autocomplete="off" required />
        </Field>
        <Button kind="primary" disabled={add.busy}>
          Watch
        </Button>
      </div>
      <Notice trouble={add.trouble} />
    </Form>
  );
}

export function Watches() {
  const query = useQuery(DashboardWatchesDocument, {}, { live: true });
  const names = useNames();
  return (
    <Panel title="Watches">
      {useRights().writes && <NewWatch />}
      <Show query={query}>
        {({ watches }) =>
          watches.length === 0 ? (
            <Empty icon={Bell} title="No watches">
              A watch is a condition in plain words. It raises an alert when it comes true, and another when it clears.
            </Empty>
          ) : (
            <ul class="rows">
              {watches.map((watch) => (
                <Watch key={watch.id} watch={watch} names={names} />
              ))}
            </ul>
          )
        }
      </Show>
    </Panel>
  );
}
