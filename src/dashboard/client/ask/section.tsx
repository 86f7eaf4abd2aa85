import type { DashboardSectionFragment, SectionStatus } from '../../../generated/operations.ts';
import { Chart } from '../chart/chart.tsx';
import { lengthOf } from '../chart/scales.ts';
import { groupBy, MINUTE, webAddress } from '../format.ts';
import { useSources } from '../graph/session.ts';
import { Names, pageOf, ThingLink } from '../thing/link.tsx';
import { useFirst } from '../ui/controls.tsx';
import { OutLink } from '../ui/link.tsx';
import { Meta } from '../ui/panel.tsx';
import { SourceIcon } from '../ui/source-icon.tsx';
import { Notice, Skeleton, Status, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { useBookTitles } from './book-titles.ts';
import { Prose } from './prose.tsx';

const OUTCOMES: Partial<Record<SectionStatus, [Tone, string]>> = {
  PARTIAL: ['warn', 'Incomplete'],
  EMPTY: ['idle', 'Nothing found'],
  FAILED: ['bad', 'Failed'],
  NOT_CONFIGURED: ['idle', 'Not set up'],
};

/** An answer about one moment has nothing to draw. */
const SHORTEST_CHART_MS = 5 * MINUTE;

const SourceName = ({ source }: { source: string }) => (
  <h2 class="named">
    <SourceIcon source={source} />
    {useSources().labelOf(source)}
  </h2>
);

export function Section({ section, showQuestion }: { section: DashboardSectionFragment; showQuestion: boolean }) {
  const { source, question, status, problem, results, charts, fetchedAt, cached, fallbackFrom } = section;
  const text = useBookTitles(source, section.text);
  const { labelOf } = useSources();
  const [tone, outcome] = OUTCOMES[status] ?? [];
  const failed = status === 'FAILED' || status === 'NOT_CONFIGURED';
  const named = [...results, ...charts.map(({ name, subject }) => ({ title: name, subject }))];
  const names = new Names(named.flatMap(({ title, subject }) => (subject ? { ...subject, name: title } : [])));
  const [drawn, moreCharts] = useFirst(
    charts.filter(({ series }) => lengthOf(series) >= SHORTEST_CHART_MS && series.points.length > 0),
    3,
  );
  const linked = results.filter(({ title, url, subject }) =>
    pageOf(subject) ? !text.includes(title) : webAddress(url) && !text.includes(url as string),
  );
  // If two results share a title, it is unknown which one is in bold, so neither is linked.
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
      {!(failed && problem) && (
        <Prose text={text} names={names} links={new Map(inText.map(({ title, url }) => [title, url]))} />
      )}
      <Notice trouble={problem} tone={tone} />
      {drawn.map(({ name, subject, series }, index) => (
        <Chart key={index} series={series} name={name} title={<ThingLink to={subject}>{name}</ThingLink>} />
      ))}
      {moreCharts}
      {links.length > 0 && (
        <ul class="chips" aria-label="Links">
          {links.map(({ title, url, subject }, index) => (
            <li key={index}>
              {pageOf(subject) ? <ThingLink to={subject}>{title}</ThingLink> : <OutLink url={url}>{title} ↗</OutLink>}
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
