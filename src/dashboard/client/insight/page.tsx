import { useRights } from '../graph/session.ts';
import { Patterns } from './patterns.tsx';
import { SelfTest } from './self-test.tsx';
import { Usage } from './usage.tsx';

export function InsightPage() {
  if (!useRights().operates)
    return (
      <div class="narrow">
        <Patterns />
      </div>
    );
  return (
    <div class="split even">
      <div class="column">
        <Patterns />
        <SelfTest />
      </div>
      <Usage />
    </div>
  );
}
