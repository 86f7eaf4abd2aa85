import { DashboardExamplesDocument } from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';
import { go, linkTo } from '../route.ts';
import { Button } from '../ui/controls.tsx';
import { SearchBox } from '../ui/search-box.tsx';

export const AskBox = ({ question = '' }: { question?: string }) => (
  <SearchBox
    label="Question"
    placeholder="Ask your homelab anything"
    value={question}
    onSearch={(q) => go('ask', { q })}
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
