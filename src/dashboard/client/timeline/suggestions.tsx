import { Plus } from 'lucide';
import { DashboardWatchAddDocument, SuggestWatchesDocument } from '../../../generated/operations.ts';
import { capitalised } from '../format.ts';
import { useMutation, useQuery } from '../graph/hooks.ts';
import { Button } from '../ui/controls.tsx';
import { Notice } from '../ui/status.tsx';

export function Suggestions() {
  const suggestions = useQuery(SuggestWatchesDocument, {}).data?.watchSuggestions ?? [];
  const add = useMutation(DashboardWatchAddDocument);
  if (suggestions.length === 0) return null;
  return (
    <section class="stack" aria-label="Suggested watches">
      <p class="muted">Suggested for this home</p>
      <div class="suggested">
        {suggestions.map(({ condition }) => (
          <Button key={condition} icon={Plus} disabled={add.busy} onClick={() => add.run({ condition })}>
            {capitalised(condition)}
          </Button>
        ))}
      </div>
      <Notice trouble={add.trouble} />
    </section>
  );
}
