import { FlaskConical } from 'lucide';
import {
  DashboardFindingDismissDocument,
  DashboardFindingRestoreDocument,
  DashboardFindingsDocument,
  type DashboardFindingsQuery,
  DashboardSelfTestDocument,
} from '../../../generated/operations.ts';
import { plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { linkTo } from '../route.ts';
import { ActionButton } from '../ui/action.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Status, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

type SelfTestFinding = NonNullable<DashboardFindingsQuery['adversarialFindings']>[number];

/** By the code that opens a finding's reason. */
const FAULTS: Record<string, [Tone, string]> = {
  wrong_answer: ['bad', 'Wrong answer'],
  answers_disagree: ['bad', 'Answers disagree'],
  crash: ['bad', 'Failed'],
  not_answered: ['warn', 'Not answered'],
  latency_outlier: ['warn', 'Slow'],
};

function faultOf({ reason }: SelfTestFinding): [Tone, string] {
  return reason
    ? (FAULTS[reason.split(':')[0] ?? ''] ?? ['warn', 'Partly answered'])
    : ['idle', 'Right when last asked'];
}

function FindingRow({ finding }: { finding: SelfTestFinding }) {
  const { fingerprint, question, summary, lastAskedAt, dismissed } = finding;
  const [tone, fault] = faultOf(finding);
  return (
    <li class="line">
      <div class="grow">
        <p class="title">
          <a href={linkTo('ask', { q: question })}>{question}</a>
        </p>
        <p class="muted">{summary.replace(`“${question}” was answered`, 'Answered')}</p>
        <div class="row">
          <Status tone={tone}>{fault}</Status>
          <Meta>
            <Ago at={lastAskedAt} />
          </Meta>
        </div>
      </div>
      <ActionButton
        document={dismissed ? DashboardFindingRestoreDocument : DashboardFindingDismissDocument}
        variables={{ fingerprint }}
      >
        {dismissed ? 'Restore' : 'Dismiss'}
      </ActionButton>
    </li>
  );
}

function FindingList({ findings }: { findings: SelfTestFinding[] }) {
  const rank = (finding: SelfTestFinding) => ['bad', 'warn', 'idle'].indexOf(faultOf(finding)[0]);
  const [shown, more] = useFirst(
    [...findings].sort((one, other) => rank(one) - rank(other)),
    6,
  );
  return (
    <>
      <ul class="rows">
        {shown.map((finding) => (
          <FindingRow key={finding.fingerprint} finding={finding} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Findings({ adversarialFindings, adversarialTesting: { enabled, combinationsTried } }: DashboardFindingsQuery) {
  const open = adversarialFindings?.filter(({ dismissed }) => !dismissed) ?? [];
  const aside = adversarialFindings?.filter(({ dismissed }) => dismissed) ?? [];
  if (!enabled)
    return (
      <Empty icon={FlaskConical} title="The self-test is off">
        Set <code>ADVERSARIAL_TEST_ENABLED=true</code> and the server asks itself hard questions.
      </Empty>
    );
  return (
    <>
      {open.length > 0 ? (
        <FindingList findings={open} />
      ) : (
        <Empty icon={FlaskConical} title={combinationsTried ? 'No open findings' : 'It has not run yet'}>
          The server asks itself about your home, and checks the answers against how things stand.{' '}
          {combinationsTried > 0 && ` It has tried ${plural(combinationsTried, 'question')}.`}
        </Empty>
      )}
      {aside.length > 0 && (
        <details>
          <summary>{aside.length} dismissed</summary>
          <FindingList findings={aside} />
        </details>
      )}
      <ActionButton document={DashboardSelfTestDocument} variables={{}}>
        Run now
      </ActionButton>
    </>
  );
}

export const SelfTest = () => (
  <Panel title="Self-test">
    <Show query={useQuery(DashboardFindingsDocument, {})}>{(data) => <Findings {...data} />}</Show>
  </Panel>
);
