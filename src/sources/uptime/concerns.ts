import { plural } from '../../platform/text/phrasing.ts';
import { CERTIFICATE_NOTICE_DAYS, type Concern } from '../concern.ts';
import { type Monitor, type MonitorStatus, servicesOf } from './model.ts';
import { nameOf } from './things.ts';

const BY_STATUS: Partial<Record<MonitorStatus, Pick<Concern, 'severity' | 'state' | 'failure'>>> = {
  DOWN: { severity: 'CRITICAL', state: 'down', failure: 'lost' },
  PENDING: { severity: 'WARNING', state: 'failing a check', failure: 'fault' },
  NO_DATA: { severity: 'NOTICE', state: 'without a recent check', failure: 'lost' },
};

/** Maintenance and pauses are deliberate, so they are not concerns. */
export function serviceConcerns(monitors: Monitor[]): Concern[] {
  return servicesOf(monitors).flatMap((monitor) => {
    const { id, status, since, url, certificateDaysLeft: days } = monitor;
    const matter = BY_STATUS[status];
    const isExpiring = days !== null && days <= CERTIFICATE_NOTICE_DAYS && status !== 'PAUSED';
    if (!matter && !isExpiring) return [];
    const about = { name: nameOf(monitor, monitors), subject: { type: 'Monitor', id }, url };
    const concerns: Concern[] = matter
      ? [{ ...about, ...matter, kind: status, since, summary: `${about.name} is ${matter.state}` }]
      : [];
    if (!isExpiring) return concerns;
    const expiry = days < 0 ? 'has expired' : `expires in ${plural(days, 'day')}`;
    const summary = `${about.name}'s certificate ${expiry}`;
    return [
      ...concerns,
      {
        ...about,
        kind: 'CERTIFICATE',
        severity: days < 0 ? 'CRITICAL' : 'WARNING',
        state: `certificate ${expiry}`,
        summary,
        since: null,
      },
    ];
  });
}
