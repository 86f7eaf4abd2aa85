import { FileUp, FolderUp } from 'lucide';
import { useRef, useState } from 'preact/hooks';
import type { Trouble } from '../graph/http.ts';
import { refreshAll } from '../graph/session.ts';
import { Button } from '../ui/controls.tsx';
import { Panel } from '../ui/panel.tsx';
import { Notice } from '../ui/status.tsx';

export function ImportFiles() {
  const [{ busy, report = [], trouble }, setState] = useState<{ busy?: boolean; report?: string[]; trouble?: Trouble }>(
    {},
  );
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  async function send({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const chosen = [...(input.files ?? [])];
    // So that choosing the same again counts as a change.
    input.value = '';
    if (chosen.length === 0) return;
    setState({ busy: true });
    try {
      setState({ report: await (await import('./upload.ts')).upload(chosen) });
    } catch (error) {
      const { message, fix = 'Choose it again, or reload the page.' } = error as Trouble;
      setState({ trouble: { message, fix } });
    }
    refreshAll();
  }
  const [summary, ...remarks] = report;
  return (
    <Panel title="Import">
      <p class="muted">
        A folder of Markdown, such as an Obsidian vault, or the export of ChatGPT, Claude or Open WebUI. Import it again
        to follow its changes.
      </p>
      <input ref={files} type="file" multiple hidden aria-label="Files to import" onChange={send} />
      <input
        ref={folder}
        type="file"
        {...{ webkitdirectory: true }}
        hidden
        aria-label="Folder to import"
        onChange={send}
      />
      <div class="row">
        <Button icon={FileUp} disabled={busy} onClick={() => files.current?.click()}>
          Choose files
        </Button>
        <Button icon={FolderUp} disabled={busy} onClick={() => folder.current?.click()}>
          Choose a folder
        </Button>
      </div>
      <Notice tone="idle" trouble={busy ? { message: 'Importing. Keep this page open.' } : null} />
      <Notice trouble={trouble} />
      <Notice tone={remarks.length > 0 ? 'info' : 'good'} trouble={summary ? { message: summary } : null}>
        {remarks.map((remark) => (
          <p key={remark} class="fix verbatim">
            {remark}
          </p>
        ))}
      </Notice>
    </Panel>
  );
}
