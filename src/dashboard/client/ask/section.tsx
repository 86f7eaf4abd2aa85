import type { DashboardSectionFragment, SectionStatus } from '../../../generated/operations.ts';
import { groupBy, webAddress } from '../format.ts';
import { useSources } from '../graph/session.ts';
import { useFirst } from '../ui/controls.tsx';
import { OutLink } from '../ui/link.tsx';
import { Meta } from '../ui/panel.tsx';
import { SourceIcon } from '../ui/source-icon.tsx';
import { Notice, Skeleton, Status, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { Prose } from './prose.tsx';

const OUTCOMES: Partial<Record<SectionStatus, [Tone, string]>> = {
  PARTIAL: ['warn', 'Incomplete'],
  EMPTY: ['idle', 'Nothing found'],
  FAILED: ['bad', 'Failed'],
  NOT_CONFIGURED: ['idle', 'Not set up'],
};

const SourceName = ({ source }: { source: string }) => (
  <h2 class="named">
    <SourceIcon source={source} />
    {useSources().labelOf(source)}
  </h2>
);

export function Section({ section, showQuestion }: { section: DashboardSectionFragment; showQuestion: boolean }) {
  const { source, question, status, problem, text, results, fetchedAt, cached, fallbackFrom } = section;
  const { labelOf } = useSources();
  const [tone, outcome] = OUTCOMES[status] ?? [];
  const failed = status === 'FAILED' || status === 'NOT_CONFIGURED';
  const linked = results.filter(({ url }) => webAddress(url) && !text.includes(url as string));
  // Of two results with one title, neither can be told to be the one in bold.
  const inText = groupBy(linked, ({ title }) => title).flatMap(([title, same]) =>
    same.length === 1 && text.includes(`**${title}**`) ? same : [],
  );
  const [links, more] = useFirst(
    linked.filter((result) => !inText.includes(result)),
    8,
  );
  return (
    <article class="card stack section arrives">
      <header class="row">
        <SourceName source={source} />
        {tone && <Status tone={tone}>{outcome}</Status>}
        <Meta>
          {showQuestion && (
            <span>
              <q>{question}</q>
            </span>
          )}
          {fallbackFrom && <span>{labelOf(fallbackFrom)} had nothing</span>}
          {cached && <span>cached</span>}
          {fetchedAt && <Ago at={fetchedAt} />}
        </Meta>
      </header>
      {!(failed && problem) && <Prose text={text} links={new Map(inText.map(({ title, url }) => [title, url]))} />}
      <Notice trouble={problem} tone={tone} />
      {links.length > 0 && (
        <ul class="chips" aria-label="Links">
          {links.map(({ title, url }, index) => (
            <li key={index}>
              <OutLink url={url}>{title} ↗</OutLink>
            </li>
          ))}
        </ul>
      )}
      {more}
    </article>
  );
}

export const AwaitedSection = ({ source }: { source: string }) => (
  <article class="card stack section">
    <header class="row">
      <SourceName source={source} />
      <Meta>Asking…</Meta>
    </header>
    <Skeleton rows={2} />
  </article>
);
