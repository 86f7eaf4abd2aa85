import { ChartColumn } from 'lucide';
import { useState } from 'preact/hooks';
import { DashboardUsageDocument, type DashboardUsageQuery } from '../../../generated/operations.ts';
import { count, dateAndTime, duration, groupBy, percent, plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { useSources } from '../graph/session.ts';
import { linkTo } from '../route.ts';
import { Choices, useFirst } from '../ui/controls.tsx';
import { Panel, Show, Stat } from '../ui/panel.tsx';
import { Empty } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { Bars } from './bars.tsx';

type Stats = NonNullable<DashboardUsageQuery['queryStats']>;

const SPANS = [
  ['24', 'Day'],
  ['168', 'Week'],
] as const;

function Volume({ volume }: Stats) {
  const [span, setSpan] = useState('24');
  const hours = volume.slice(-Number(span));
  const total = plural(
    hours.reduce((sum, hour) => sum + hour.count, 0),
    'question',
  );
  const peak = `busiest hour: ${count(Math.max(...hours.map((hour) => hour.count)))}`;
  return (
    <>
      <div class="row spread">
        <p class="muted">{total}, by the hour</p>
        <Choices label="Span" options={SPANS} value={span} onChange={setSpan} />
      </div>
      <Bars
        label={`${total}; ${peak}`}
        bars={hours.map(({ at, count: value }) => ({
          value,
          title: `${dateAndTime(at)}: ${plural(value, 'question')}`,
        }))}
        axis={[span === '24' ? 'A day ago' : 'A week ago', peak, 'Now']}
      />
    </>
  );
}

function Figures(stats: Stats) {
  const { labelOf } = useSources();
  if (stats.count === 0)
    return (
      <Empty icon={ChartColumn} title="Nothing has been asked yet">
        Questions from every client are counted here. <a href={linkTo('ask')}>Ask one</a>.
      </Empty>
    );
  return (
    <>
      <dl class="stats">
        <Stat label="On record">{count(stats.count)}</Stat>
        <Stat label="Median time">{duration(stats.medianLatencyMs)}</Stat>
        <Stat label="95% within">{duration(stats.p95LatencyMs)}</Stat>
        <Stat label="Answered">{percent(1 - (stats.failed + stats.empty) / stats.count)}</Stat>
        <Stat label="Found nothing">{percent(stats.empty / stats.count)}</Stat>
        <Stat label="Failed">{percent(stats.failed / stats.count)}</Stat>
        <Stat label="From cache">{percent(stats.cacheHitRate)}</Stat>
        <Stat label="Fell back">{percent(stats.fallbackRate)}</Stat>
      </dl>
      <hr />
      <Volume {...stats} />
      <table>
        <thead>
          <tr>
            {['Source', 'Asked', 'Mean', 'Cached', 'Failed'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {stats.sources.map((row) => (
            <tr key={row.source}>
              <th scope="row">{row.source === 'fusion' ? 'Several at once' : labelOf(row.source) || 'None'}</th>
              <td>{count(row.count)}</td>
              <td>{duration(row.meanLatencyMs)}</td>
              <td>{percent(row.cacheHitRate)}</td>
              <td>{count(row.failed)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <table>
        <thead>
          <tr>
            <th>Asked most</th>
            <th>Times</th>
          </tr>
        </thead>
        <tbody>
          {stats.topQuestions.map(({ query, count: times }) => (
            <tr key={query}>
              <th scope="row">
                <a href={linkTo('ask', { q: query })}>{query}</a>
              </th>
              <td>{count(times)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function FoundNothing({ queryLog }: DashboardUsageQuery) {
  const questions = groupBy(queryLog ?? [], ({ query }) => query.toLowerCase());
  const [shown, more] = useFirst(
    questions.flatMap(([, [latest]]) => latest ?? []),
    5,
  );
  if (questions.length === 0) return null;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>Found nothing</th>
            <th>Last asked</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ query, at }) => (
            <tr key={query}>
              <th scope="row">
                <a href={linkTo('ask', { q: query })}>{query}</a>
              </th>
              <td>
                <Ago at={at} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

export const Usage = () => (
  <Panel title="Questions">
    <Show query={useQuery(DashboardUsageDocument, {})} rows={8}>
      {(data) => (
        <>
          {data.queryStats && <Figures {...data.queryStats} />}
          <FoundNothing {...data} />
        </>
      )}
    </Show>
  </Panel>
);
