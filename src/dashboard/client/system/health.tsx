import { RefreshCw } from 'lucide';
import { type DashboardHealthQuery, DashboardProbeDocument, type JobStatus } from '../../../generated/operations.ts';
import { duration, inOrderOf, inWords, MINUTE } from '../format.ts';
import { type Loaded, useMutation } from '../graph/hooks.ts';
import { useSources } from '../graph/session.ts';
import { Button, useFirst } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { SourceIcon } from '../ui/source-icon.tsx';
import { Notice, Status, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

type Health = DashboardHealthQuery['health'];

// Both in the order shown: trouble first.
const SOURCE_STATES = {
  ERROR: ['bad', 'Failing'],
  PARTIAL: ['warn', 'Partly working'],
  OK: ['good', 'Working'],
  NOT_CONFIGURED: ['idle', 'Not set up'],
} as const;

const JOB_STATES: Record<JobStatus, [Tone, string, fix?: string]> = {
  FAILING: ['bad', 'Failing', 'It is tried again at its next run. The server’s log has the details.'],
  STALE: ['warn', 'Overdue', 'Look in the server’s log for why it is not running, or restart the server.'],
  OK: ['good', 'On time'],
  NEVER_RAN: ['idle', 'Not run yet'],
  DISABLED: ['idle', 'Off'],
};

const JOB_TITLES: Record<string, string> = {
  adversarial: 'Self-test',
  catalog: 'Catalog refresh',
  patterns: 'Search for patterns',
};

const withPartial = (source: Health['sources'][number]) => ({
  ...source,
  status: source.status === 'OK' && source.problem ? ('PARTIAL' as const) : source.status,
});

function SourceRow({ name, label, status, problem, checkedAt, facts }: ReturnType<typeof withPartial>) {
  const [tone, word] = SOURCE_STATES[status];
  return (
    <li>
      <div class="line">
        <span class="mark idle">
          <SourceIcon source={name} />
        </span>
        <div class="grow">
          <p class="title">{label}</p>
          <Meta>
            {status === 'NOT_CONFIGURED' && <span>{problem?.fix}</span>}
            {facts.map((fact) => (
              <span key={fact.name}>
                {inWords(fact.name)}: {fact.value}
              </span>
            ))}
            {checkedAt && (
              <span>
                Checked <Ago at={checkedAt} />
              </span>
            )}
          </Meta>
        </div>
        <Status tone={tone}>{word}</Status>
      </div>
      {status !== 'NOT_CONFIGURED' && <Notice tone={tone} trouble={problem} />}
    </li>
  );
}

function JobRow({ name, status, everyMinutes, lastRunAt, lastError }: Health['jobs'][number]) {
  const [tone, word, fix] = JOB_STATES[status];
  const [, polled] = name.split('snapshot:');
  const { labelOf } = useSources();
  return (
    <li>
      <div class="line">
        <div class="grow">
          <p class="title">{polled ? `Changes in ${labelOf(polled)}` : (JOB_TITLES[name] ?? inWords(name))}</p>
          <Meta>
            <span>Every {duration(everyMinutes * MINUTE)}</span>
            {lastRunAt && (
              <span>
                ran <Ago at={lastRunAt} />
              </span>
            )}
          </Meta>
        </div>
        <Status tone={tone}>{word}</Status>
      </div>
      {fix && <Notice tone={tone} trouble={{ message: lastError ?? 'It has missed its runs.', fix }} />}
    </li>
  );
}

export function Sources({ query }: { query: Loaded<DashboardHealthQuery> }) {
  const probe = useMutation(DashboardProbeDocument);
  const checkNow = (
    <Button kind="quiet" icon={RefreshCw} disabled={probe.busy} onClick={() => probe.run({})}>
      Check now
    </Button>
  );
  return (
    <Panel title="Sources" aside={checkNow}>
      <Notice trouble={probe.trouble} />
      <Show query={query} rows={8}>
        {({ health }) => (
          <ul class="rows roomy">
            {inOrderOf(SOURCE_STATES, health.sources.map(withPartial)).map((source) => (
              <SourceRow key={source.name} {...source} />
            ))}
          </ul>
        )}
      </Show>
    </Panel>
  );
}

export function Jobs({ query }: { query: Loaded<DashboardHealthQuery> }) {
  const jobs = inOrderOf(JOB_STATES, query.data?.health.jobs ?? []);
  const inTrouble = jobs.filter(({ status }) => status === 'FAILING' || status === 'STALE');
  const [shown, more] = useFirst(jobs, Math.max(6, inTrouble.length));
  return (
    <Panel title="Jobs">
      <Show query={query}>
        {() => (
          <>
            <ul class="rows roomy">
              {shown.map((job) => (
                <JobRow key={job.name} {...job} />
              ))}
            </ul>
            {more}
          </>
        )}
      </Show>
    </Panel>
  );
}
