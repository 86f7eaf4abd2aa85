import { RefreshCw } from 'lucide';
import { type DashboardHealthQuery, DashboardProbeDocument, type JobStatus } from '../../../generated/operations.ts';
import { duration, inWords, MINUTE } from '../format.ts';
import { type Loaded, useMutation } from '../graph/hooks.ts';
import { useSources } from '../graph/session.ts';
import { Button } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { SourceIcon } from '../ui/source-icon.tsx';
import { Notice, Status, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

type Health = DashboardHealthQuery['health'];

const SOURCE_STATES = {
  OK: ['good', 'Working'],
  ERROR: ['bad', 'Failing'],
  NOT_CONFIGURED: ['idle', 'Not set up'],
} as const;

const ORDER = ['ERROR', 'OK', 'NOT_CONFIGURED'];

const JOB_STATES: Record<JobStatus, [Tone, string, fix?: string]> = {
  OK: ['good', 'On time'],
  STALE: ['warn', 'Overdue', 'Look in the server’s log for why it is not running, or restart the server.'],
  FAILING: ['bad', 'Failing', 'It is tried again at its next run. The server’s log has the details.'],
  NEVER_RAN: ['idle', 'Not run yet'],
  DISABLED: ['idle', 'Off'],
};

function SourceRow({ name, label, status, problem, checkedAt, facts }: Health['sources'][number]) {
  const [tone, word] = SOURCE_STATES[status];
  const source = useSources().all.find((each) => each.name === name);
  return (
    <li>
      <div class="line">
        <span class="mark idle">
          <SourceIcon source={name} />
        </span>
        <div class="grow">
          <p class="title">{label}</p>
          <Meta>
            {status === 'NOT_CONFIGURED' && <span>{source?.setup ?? problem?.fix}</span>}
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
      {status === 'ERROR' && <Notice trouble={problem} />}
    </li>
  );
}

function JobRow({ name, status, everyMinutes, lastRunAt, lastError }: Health['jobs'][number]) {
  const [tone, word, fix] = JOB_STATES[status];
  return (
    <li>
      <div class="line">
        <div class="grow">
          <p class="title">{inWords(name)}</p>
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

export function HealthPanels({ query }: { query: Loaded<DashboardHealthQuery> }) {
  const probe = useMutation(DashboardProbeDocument);
  const checkNow = (
    <Button kind="quiet" icon={RefreshCw} disabled={probe.busy} onClick={() => probe.run({})}>
      Check now
    </Button>
  );
  return (
    <>
      <Panel title="Sources" aside={checkNow}>
        <Show query={query} rows={8}>
          {({ health }) => (
            <ul class="rows roomy">
              {[...health.sources]
                .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))
                .map((source) => (
                  <SourceRow key={source.name} {...source} />
                ))}
            </ul>
          )}
        </Show>
      </Panel>
      <Panel title="Jobs">
        <Show query={query}>
          {({ health }) => (
            <ul class="rows roomy">
              {health.jobs.map((job) => (
                <JobRow key={job.name} {...job} />
              ))}
            </ul>
          )}
        </Show>
      </Panel>
    </>
  );
}
