import { FlaskConical } from 'lucide';
import {
  DashboardFindingDismissDocument,
  DashboardFindingRestoreDocument,
  DashboardFindingsDocument,
  type DashboardFindingsQuery,
  DashboardSelfTestDocument,
} from '../../../generated/operations.ts';
import { inWords, plural } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { linkTo } from '../route.ts';
import { ActionButton } from '../ui/action.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Empty, Status } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

type Finding = NonNullable<DashboardFindingsQuery['adversarialFindings']>[number];

const FindingList = ({ findings }: { findings: Finding[] }) => (
  <ul class="rows">
    {findings.map(({ fingerprint, question, recipe, reason, firstReason, lastAskedAt, dismissed }) => (
      <li key={fingerprint} class="line">
        <div class="grow">
          <p class="title">
            <a href={linkTo('ask', { q: question })}>{question}</a>
          </p>
          <Status tone={reason ? 'warn' : 'idle'}>{reason ?? `Clean last time. At first: ${firstReason}`}</Status>
          <Meta>
            <span>{inWords(recipe)}</span>
            <Ago at={lastAskedAt} />
          </Meta>
        </div>
        <ActionButton
          document={dismissed ? DashboardFindingRestoreDocument : DashboardFindingDismissDocument}
          variables={{ fingerprint }}
        >
          {dismissed ? 'Restore' : 'Dismiss'}
        </ActionButton>
      </li>
    ))}
  </ul>
);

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
          The server asks itself hard questions and checks the shape of the answers.{' '}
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
