import { Pencil, Pin, Trash2 } from 'lucide';
import { useEffect, useRef, useState } from 'preact/hooks';
import {
  DashboardMemoryDocument,
  type DashboardMemoryQuery,
  DashboardMemoryUpdateDocument,
  type MemoryAction,
} from '../../../generated/operations.ts';
import { useMutation, useQuery } from '../graph/hooks.ts';
import { useRights } from '../graph/session.ts';
import { linkTo } from '../route.ts';
import { useNames } from '../thing/link.tsx';
import { ActionButton } from '../ui/action.tsx';
import { Button, Field, Form } from '../ui/controls.tsx';
import { Meta, Show } from '../ui/panel.tsx';
import { Picked } from '../ui/pick.tsx';
import { Notice } from '../ui/status.tsx';
import { History } from './history.tsx';
import { MemoryFacts, QUARANTINE, tagsIn } from './summary.tsx';

type Memory = NonNullable<DashboardMemoryQuery['memory']>;

const FROM_FILE = 'markdown:';
const GONE = {
  message: 'There is no such memory.',
  fix: 'It may have been purged, or lie outside this key’s namespace.',
};

const isOpen = ({ state }: Pick<Memory, 'state'>) => state === 'CURRENT' || state === 'CONTESTED';

/** It edits the version that it opened, so that someone else's later edit is never overwritten unseen. */
function Editor({ memory, close }: { memory: Memory; close(): void }) {
  const [opened] = useState(memory);
  const update = useMutation(DashboardMemoryUpdateDocument);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);
  const overtaken = update.trouble && memory.version !== opened.version;
  async function submit({ text, title, tags }: Record<'text' | 'title' | 'tags', string>) {
    const version = overtaken ? memory.version : opened.version;
    const retitled = title !== (opened.title ?? '') && { title };
    if (await update.run({ id: memory.id, action: 'EDIT', version, text, tags: tagsIn(tags), ...retitled })) close();
  }
  return (
    <Form onSubmit={submit}>
      <Field label="Title">
        <input name="title" defaultValue={opened.title ?? ''} />
      </Field>
      <Field label="Text">
        <textarea ref={field} name="text" rows={7} defaultValue={opened.text} required />
      </Field>
      <Field label="Tags, with commas">
        <input name="tags" defaultValue={opened.tags.join(', ')} />
      </Field>
      <Notice trouble={update.trouble}>{overtaken && <blockquote class="verbatim">{memory.text}</blockquote>}</Notice>
      <div class="row">
        <Button kind="primary" disabled={update.busy}>
          {overtaken ? 'Save over it' : 'Save changes'}
        </Button>
        <Button onClick={close}>Cancel</Button>
      </div>
    </Form>
  );
}

function Actions({ memory: { id, state, pinned }, edit }: { memory: Memory; edit(): void }) {
  const update = useMutation(DashboardMemoryUpdateDocument);
  const act = (action: MemoryAction) => () => update.run({ id, action });
  return (
    <>
      {isOpen({ state }) ? (
        <div class="row">
          <Button icon={Pencil} onClick={edit}>
            Edit
          </Button>
          <Button icon={Pin} onClick={act(pinned ? 'UNPIN' : 'PIN')}>
            {pinned ? 'Unpin' : 'Pin'}
          </Button>
          <Button onClick={act('CONFIRM')}>Still true</Button>
          <Button icon={Trash2} onClick={act('FORGET')}>
            Forget
          </Button>
        </div>
      ) : (
        <div class="row">
          <Button onClick={act('RESTORE')}>Restore</Button>
        </div>
      )}
      <Notice trouble={update.trouble} />
    </>
  );
}

const Linked = ({ text }: { text: string }) => <span>{useNames().linked(text)}</span>;

/** A memory beside this one, which this one may be meant to replace. */
const Other = ({ memory, other }: { memory: Memory; other: Memory['related'][number] }) => (
  <div class="line">
    <a class="grow" href={linkTo('memory', { id: other.id })}>
      {other.summary}
    </a>
    {isOpen(memory) && (
      <ActionButton
        needs="writes"
        document={DashboardMemoryUpdateDocument}
        variables={{ id: memory.id, action: 'REPLACE', rival: other.id }}
        label={`This replaces it: ${other.summary}`}
      >
        This replaces it
      </ActionButton>
    )}
  </div>
);

function Opened({ memory }: { memory: Memory }) {
  const [editing, setEditing] = useState(false);
  const { writes } = useRights();
  if (editing) return <Editor memory={memory} close={() => setEditing(false)} />;
  return (
    <>
      {memory.title && <h3>{memory.title}</h3>}
      <p class="verbatim prose">
        <Linked text={memory.text} />
      </p>
      <MemoryFacts {...memory} />
      {memory.sourceRef?.startsWith(FROM_FILE) && (
        <Meta>From {memory.sourceRef.slice(FROM_FILE.length).replace(/^\//, '')}</Meta>
      )}
      {memory.state === 'QUARANTINED' && <Notice tone="idle" trouble={QUARANTINE} />}
      {memory.warning && <Notice tone="warn" trouble={{ message: memory.warning }} />}
      {writes && <Actions memory={memory} edit={() => setEditing(true)} />}
      {(
        [
          ['Contested by', memory.rivals],
          ['Related', memory.related.filter(({ id }) => !memory.rivals.some((rival) => rival.id === id))],
        ] as const
      ).map(
        ([heading, others]) =>
          others.length > 0 && (
            <div key={heading} class="examples stack">
              <h3 class="eyebrow">{heading}</h3>
              {others.map((other) => (
                <Other key={other.id} memory={memory} other={other} />
              ))}
            </div>
          ),
      )}
      <h3 class="eyebrow">History</h3>
      <History {...memory} />
    </>
  );
}

export const MemoryDetail = ({ id }: { id: string }) => (
  <Picked id={id} title="This memory">
    <Show query={useQuery(DashboardMemoryDocument, { id })}>
      {({ memory }) => (memory ? <Opened key={id} memory={memory} /> : <Notice trouble={GONE} />)}
    </Show>
  </Picked>
);
