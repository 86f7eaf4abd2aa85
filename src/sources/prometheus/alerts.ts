import { groupedBy } from '../../platform/grouping.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { hostsIn } from '../../things/addresses.ts';
import type { Rule } from './client.ts';
import { plainAddress } from './hosts.ts';
import type { AlertRule } from './model.ts';

type Alert = NonNullable<Rule['alerts']>[number];

/** Such a rule always fires, to prove that alerting works. */
const isHeartbeat = ({ name, query, labels }: Rule) =>
  labels?.severity === 'none' || (query === 'vector(1)' && /watchdog|dead.?man|heartbeat/i.test(name));

function severityOf(alerts: Alert[]): AlertRule['severity'] {
  const said = alerts.map(({ labels }) => labels.severity ?? '');
  if (said.some((each) => /^(?:crit|page|emerg|fatal|disaster)/i.test(each))) return 'CRITICAL';
  return said.length > 0 && said.every((each) => /^(?:info|notice|low|none)/i.test(each)) ? 'NOTICE' : 'WARNING';
}

/** A summary can quote a probed address, with its password or token. */
function summaryOf({ labels: { instance = '' }, annotations }: Alert): string {
  const said = collapseSpace(annotations?.summary ?? '').replace(/\S*(?::\/\/|:\S+@)\S+/g, plainAddress);
  return said.slice(0, 200).replace(/\.$/, '') || plainAddress(instance);
}

/** Rules of one name, such as a warning and a critical one, are one thing. */
export function alertRulesOf(rules: Rule[]): AlertRule[] {
  const real = rules.filter((rule) => !isHeartbeat(rule));
  return [...groupedBy(real, ({ name }) => name)].map(([name, same]) => {
    const alerts = same.flatMap((rule) => rule.alerts ?? []);
    const firing = alerts.filter(({ state }) => state === 'firing');
    const idle = same.every(({ health }) => health === 'ok') ? 'QUIET' : 'UNKNOWN';
    const since = Math.min(...(firing.length > 0 ? firing : alerts).map(({ activeAt }) => Date.parse(activeAt)));
    return {
      ...{ type: 'AlertRule', id: `alert:${name}`, name, severity: severityOf(firing) },
      state: firing.length > 0 ? 'FIRING' : alerts.some(({ state }) => state === 'pending') ? 'PENDING' : idle,
      since: Number.isFinite(since) ? since : null,
      summaries: [...new Set(firing.map(summaryOf).filter(Boolean))].sort(),
      addresses: [...new Set(firing.flatMap(({ labels }) => hostsIn(labels.instance)))].sort(),
    };
  });
}
