import { DashboardSourceHealthDocument } from '../../../generated/operations.ts';
import { MINUTE } from '../format.ts';
import { type Loaded, useQuery } from '../graph/hooks.ts';

/**
 * The server reuses a slow source's last reply for minutes, so a query that works does not prove that the source does.
 * `shortfall` is what is wrong with one that works in part.
 */
export function useWithHealth<Data>(name: string, query: Loaded<Data>) {
  const health = useQuery(DashboardSourceHealthDocument, { name }, { everyMs: MINUTE / 4 }).data?.health.source;
  const problem = (health?.checkedAt && health.problem) || undefined;
  const trouble = query.trouble ?? (health?.status === 'ERROR' ? problem : undefined);
  return { ...query, trouble, shortfall: trouble ? undefined : problem };
}
