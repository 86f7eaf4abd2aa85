import { Download } from 'lucide';
import { useEffect, useState } from 'preact/hooks';
import { MINUTE } from '../format.ts';
import { call, type Trouble } from '../graph/http.ts';
import { whenServerIsBack } from '../graph/session.ts';
import { Button } from '../ui/controls.tsx';
import { Panel } from '../ui/panel.tsx';
import { Notice } from '../ui/status.tsx';

const NOT_ANSWERING = {
  message: 'Hearthgraph is not answering, so nothing was saved.',
  fix: 'Try again when it is back.',
};

/** Fetched, since a link could not carry the key as a header. */
async function download(): Promise<Trouble | undefined> {
  const response = await call('backup', {}, 10 * MINUTE);
  if (!response) return NOT_ANSWERING;
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({}));
    return {
      message: 'The backup failed.',
      fix: typeof detail === 'string' ? detail : `The server answered ${response.status}.`,
    };
  }
  const archive = await response.blob().catch(() => undefined);
  if (!archive) return { message: 'The backup was cut off, so nothing was saved.', fix: 'Try again.' };
  // The route keeps Mnemolis's name for the file, which scripts rely on.
  const [stamp = ''] = /-\d{8}-\d{6}/.exec(response.headers.get('content-disposition') ?? '') ?? [];
  const name = `hearthgraph-backup${stamp}.tar.gz`;
  const href = URL.createObjectURL(archive);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MINUTE);
  return undefined;
}

export function Backup() {
  const [{ busy, trouble }, setState] = useState<{ busy?: boolean; trouble?: Trouble }>({});
  useEffect(() => whenServerIsBack(() => setState(({ busy }) => ({ busy }))), []);
  async function start() {
    setState({ busy: true });
    setState({ trouble: await download() });
  }
  return (
    <Panel title="Backup">
      <div class="line">
        <p class="grow muted">
          History, watches, memory and the rest in one archive. Put it back with <code>hearthgraph restore</code>.
        </p>
        <Button icon={Download} disabled={busy} onClick={start}>
          {busy ? 'Packing…' : 'Download'}
        </Button>
      </div>
      <Notice trouble={trouble} />
    </Panel>
  );
}
