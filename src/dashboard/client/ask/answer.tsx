import { BellPlus, CircleHelp, History, RefreshCw } from 'lucide';
import { DashboardWatchAddDocument, type Verdict } from '../../../generated/operations.ts';
import { ago, duration, MINUTE } from '../format.ts';
import { useMutation } from '../graph/hooks.ts';
import { session, useRights, useSources } from '../graph/session.ts';
import { go, serverUrl } from '../route.ts';
import { Button, CopyButton } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Notice, Skeleton, Status, TONE_ICONS } from '../ui/status.tsx';
import { useNow } from '../ui/time.tsx';
import { AwaitedSection, Section } from './section.tsx';
import { asCurl, asGraphql } from './snippets.ts';
import type { Asked, Progress } from './use-answer.ts';

// Neither green nor red, since "yes, it is down" is not good news.
const VERDICTS = {
  YES: ['info', TONE_ICONS.good, 'Yes'],
  NO: ['idle', TONE_ICONS.bad, 'No'],
  UNKNOWN: ['warn', CircleHelp, 'Cannot tell'],
} as const;

function VerdictCard({ verdict, condition }: { verdict: Verdict; condition?: string | null }) {
  const [tone, icon, word] = VERDICTS[verdict];
  const { writes } = useRights();
  const add = useMutation(DashboardWatchAddDocument);
  const watch = async (condition: string) => (await add.run({ condition })) && go('timeline');
  return (
    <>
      <div class={`verdict arrives ${tone}`}>
        <Icon of={icon} />
        <div class="grow">
          <strong>{word}</strong>
          {condition && <p>Condition: {condition}</p>}
        </div>
        {writes && condition && (
          <Button icon={BellPlus} disabled={add.busy} onClick={() => watch(condition)}>
            Watch this
          </Button>
        )}
      </div>
      <Notice trouble={add.trouble} />
    </>
  );
}

function Reasons({ plan, understood, unread = [], tookMs }: Progress) {
  const { labelOf } = useSources();
  return (
    <details class="why">
      <summary>Why this answer</summary>
      <ol class="card rows">
        {understood && (
          <li>
            <p class="muted">Understood as</p>
            <p class="title">{understood}</p>
          </li>
        )}
        {unread.length > 0 && (
          <li>
            <Status tone="warn">Not understood</Status>
            <p class="row">
              {unread.map((words, index) => (
                <q key={index} class="title">
                  {words}
                </q>
              ))}
            </p>
          </li>
        )}
        {plan?.steps.map(({ question, sources, reason }, index) => (
          <li key={index}>
            <p class="row">
              <q class="title">{question}</q>
              {sources.map((source) => (
                <span key={source} class="tag">
                  {labelOf(source)}
                </span>
              ))}
            </p>
            <p class="muted">{reason}</p>
          </li>
        ))}
        {tookMs !== undefined && <li class="meta">Answered in {duration(tookMs)}, as timed by this browser.</li>}
      </ol>
    </details>
  );
}

/** An answer is never refreshed, so one that is left on the screen has to show its age. */
function Aged({ at, question, source }: { at: number; question: string; source: string | null }) {
  const now = useNow();
  if (now - at < MINUTE) return null;
  return (
    <div class="row spread">
      <Status tone="warn" icon={History}>
        Answered {ago(at, now)}, and not updated since
      </Status>
      <Button icon={RefreshCw} onClick={() => go('ask', { q: question, source })}>
        Ask again
      </Button>
    </div>
  );
}

export function Answer({ asked, progress, isLast }: { asked: Asked; progress: Progress; isLast: boolean }) {
  const { plan, sections = [], verdict, text, offer, trouble, tookMs, answeredAt } = progress;
  const [question, source] = [progress.question ?? asked.query, asked.source];
  const done = tookMs !== undefined;
  const heard = sections.flatMap((section) => [section.source, section.fallbackFrom]);
  const awaited = done
    ? []
    : [...new Set(plan?.steps.flatMap((step) => step.sources))].filter((name) => !heard.includes(name));
  const keyed = !!session.value?.viewer.keysRequired;
  return (
    <>
      {answeredAt && plan && !trouble && <Aged at={answeredAt} question={question} source={source} />}
      <section class="stack" aria-label={isLast ? 'Answer' : undefined} aria-live="polite" aria-busy={!done}>
        <Notice trouble={trouble} />
        {verdict && <VerdictCard verdict={verdict} condition={plan?.condition} />}
        {sections.map((section, index) => (
          <Section key={index} section={section} showQuestion={(plan?.steps.length ?? 0) > 1} />
        ))}
        {awaited.map((name) => (
          <AwaitedSection key={name} source={name} />
        ))}
        {text && sections.length === 0 && <p class="card">{text}</p>}
        {offer && <p class="card">{offer.text}</p>}
        {!plan && !done && <Skeleton />}
      </section>
      {plan && isLast && (
        <div class="afterword">
          <Reasons {...progress} />
          <div class="row">
            <CopyButton text={asGraphql(question, source)} label="Copy as GraphQL">
              GraphQL
            </CopyButton>
            <CopyButton text={asCurl(serverUrl('graphql'), question, source, keyed)} label="Copy as curl">
              curl
            </CopyButton>
          </div>
        </div>
      )}
    </>
  );
}
