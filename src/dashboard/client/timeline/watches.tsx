import { AlarmClock, Bell, BellRing, CalendarClock, CirclePause, Pause, Pencil, Play, Timer, Trash2 } from 'lucide';
import { useState } from 'preact/hooks';
import {
  DashboardWatchAddDocument,
  DashboardWatchesDocument,
  type DashboardWatchesQuery,
  DashboardWatchPauseDocument,
  DashboardWatchRemoveDocument,
  DashboardWatchResumeDocument,
  EditWatchDocument,
  SnoozeWatchDocument,
} from '../../../generated/operations.ts';
import { dateAndTime, lasted } from '../format.ts';
import { useMutation, useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { type Names, useNames } from '../thing/link.tsx';
import { Button, Choices, ConfirmButton, Field, Form } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Notice, Status, TONE_ICONS } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { Suggestions } from './suggestions.tsx';

const STANDINGS = {
  CLEAR: ['good', TONE_ICONS.good, 'Clear'],
  HOLDING: ['warn', Timer, 'Holding'],
  FIRING: ['bad', BellRing, 'Firing'],
  UNKNOWN: ['warn', TONE_ICONS.warn, 'Cannot tell'],
  PAUSED: ['idle', CirclePause, 'Paused'],
  SNOOZED: ['idle', AlarmClock, 'Snoozed'],
  SCHEDULED: ['info', CalendarClock, 'Scheduled'],
} as const;

const SNOOZES = { '1 hour': 60, '8 hours': 480, '1 day': 1440, '1 week': 10_080 };
const URGENCIES = [
  ['held', 'Hold back in quiet hours'],
  ['urgent', 'Urgent'],
] as const;

type Listed = DashboardWatchesQuery['watches'][number];

function Editor({ watch: { id, condition, urgent, scheduled }, done }: { watch: Listed; done(): void }) {
  const edit = useMutation(EditWatchDocument);
  return (
    <Form<'condition'> onSubmit={async (fields) => (await edit.run({ id, ...fields })) && done()}>
      <div class="line bottom">
        <Field label="Words">
          <input name="condition" defaultValue={condition} autocomplete="off" required />
        </Field>
        <Button kind="primary" disabled={edit.busy}>
          Save
        </Button>
      </div>
      {!scheduled && (
        <Choices
          label="Urgency"
          options={URGENCIES}
          value={urgent ? 'urgent' : 'held'}
          onChange={(chosen) => edit.run({ id, urgent: chosen === 'urgent' })}
        />
      )}
      <Notice trouble={edit.trouble} />
    </Form>
  );
}

function Snoozer({ id, done }: { id: string; done(): void }) {
  const snooze = useMutation(SnoozeWatchDocument);
  return (
    <div class="suggested">
      {Object.entries(SNOOZES).map(([length, minutes]) => (
        <Button key={length} onClick={async () => (await snooze.run({ id, minutes })) && done()}>
          {length}
        </Button>
      ))}
      <Notice trouble={snooze.trouble} />
    </div>
  );
}

export function Watch({ watch, names }: { watch: Listed; names: Names }) {
  const { id, condition, understood, correction, status, paused, reason, since, snoozedUntil, scheduled } = watch;
  const [opened, open] = useState<'editor' | 'snoozer'>();
  const toggle = (part: typeof opened) => () => open(opened === part ? undefined : part);
  const [tone, icon, word] = STANDINGS[snoozedUntil ? 'SNOOZED' : scheduled && !paused ? 'SCHEDULED' : status];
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
      {!paused && !scheduled && (
        <Meta>
          <span>{names.linked(reason)}</span>
        </Meta>
      )}
      <div class="line">
        <div class="grow meta">
          {snoozedUntil && `Until ${dateAndTime(snoozedUntil)}`}
          {!paused && !scheduled && <Ago at={since} worded={lasted} />}
        </div>
        {writes && (
          <>
            <Button kind="quiet" icon={Pencil} label={`Edit: ${condition}`} onClick={toggle('editor')} />
            <Button kind="quiet" icon={AlarmClock} label={`Snooze: ${condition}`} onClick={toggle('snoozer')} />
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
      {opened === 'editor' && <Editor watch={watch} done={() => open(undefined)} />}
      {opened === 'snoozer' && <Snoozer id={id} done={() => open(undefined)} />}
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
  const { writes } = useRights();
  return (
    <Panel title="Watches">
      {writes && <NewWatch />}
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
      {writes && <Suggestions />}
    </Panel>
  );
}
