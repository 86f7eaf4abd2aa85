import { DashboardMemorySaveDocument, type MemoryKind } from '../../../generated/operations.ts';
import { inWords } from '../format.ts';
import { useMutation } from '../graph/hooks.ts';
import { amend } from '../route.ts';
import { remembered, useStore } from '../store.ts';
import { Button, Field, Form } from '../ui/controls.tsx';
import { Panel } from '../ui/panel.tsx';
import { Notice } from '../ui/status.tsx';
import { tagsIn } from './summary.tsx';

const KINDS: MemoryKind[] = ['NOTE', 'FACT', 'TERM', 'EPISODE'];

type Fields = Record<'text' | 'kind' | 'namespace' | 'tags', string>;

const BLANK: Fields = { text: '', kind: 'NOTE', namespace: '', tags: '' };
/** Kept outside the form, which is unmounted whenever a memory or another page is opened. */
const draft = remembered('draft', { whileOpen: true });

export function NewMemory() {
  const save = useMutation(DashboardMemorySaveDocument);
  const fieldsIn = (json: string): Fields => ({ ...BLANK, ...JSON.parse(json || '{}') });
  const typed = fieldsIn(useStore(draft));
  const field = (name: keyof Fields) => ({
    name,
    value: typed[name],
    onInput: (event: { currentTarget: { value: string } }) =>
      draft.set(JSON.stringify({ ...fieldsIn(draft.value), [name]: event.currentTarget.value })),
  });
  async function submit({ text, kind, namespace, tags }: Fields) {
    const memory = { text, kind: kind as MemoryKind, namespace: namespace.trim() || null, tags: tagsIn(tags) };
    const [saved] = (await save.run({ memory }))?.memorySave.memories ?? [];
    if (!saved) return;
    draft.set('');
    amend({ id: saved.id });
  }
  return (
    <Panel title="Remember">
      <Form onSubmit={submit}>
        <Field label="What to remember">
          <textarea
            {...field('text')}
            rows={4}
            placeholder="The spare key is with the neighbours at number 12."
            required
          />
        </Field>
        <div class="row">
          <Field label="Kind">
            <select {...field('kind')}>
              {KINDS.map((kind) => (
                <option key={kind} value={kind}>
                  {inWords(kind)}
                </option>
              ))}
            </select>
          </Field>
          <Field label="Namespace">
            <input {...field('namespace')} placeholder="home" />
          </Field>
          <Field label="Tags, with commas">
            <input {...field('tags')} />
          </Field>
        </div>
        <Notice trouble={save.trouble} />
        <Button kind="primary" disabled={save.busy}>
          Save
        </Button>
      </Form>
    </Panel>
  );
}
