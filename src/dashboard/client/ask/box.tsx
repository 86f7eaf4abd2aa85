import { DashboardExamplesDocument } from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';
import { go, linkTo } from '../route.ts';
import { Button } from '../ui/controls.tsx';
import { SearchBox } from '../ui/search-box.tsx';

let said: string | undefined;

export function say(q: string): void {
  said = q;
  go('ask', { q });
}

/** Whether the question was just typed or clicked here. One that came from a link must never count as a yes. */
export function wasSaid(question: string): boolean {
  const isSaid = said === question;
  said = undefined;
  return isSaid;
}

export const AskBox = ({ isFollowUp }: { isFollowUp?: boolean }) => (
  <SearchBox
    label="Question"
    placeholder={isFollowUp ? 'Follow up, or ask anything' : 'Ask your homelab anything'}
    value=""
    clears
    onSearch={say}
  >
    <Button kind="primary">Ask</Button>
  </SearchBox>
);

export const useExamples = (first: number) =>
  useQuery(DashboardExamplesDocument, { first }, { everyMs: 0 }).data?.exampleQuestions ?? [];

export const ExampleChips = () => (
  <ul class="chips one-line" aria-label="Example questions">
    {useExamples(8).map(({ question }) => (
      <li key={question}>
        <a href={linkTo('ask', { q: question })}>{question}</a>
      </li>
    ))}
  </ul>
);
