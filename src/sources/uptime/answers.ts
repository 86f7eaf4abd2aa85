import { moment } from '../../platform/text/phrasing.ts';
import { hasPhrase } from '../../platform/text/words.ts';
import { type Connection, nothingFound } from '../contract.ts';
import type { Monitor, MonitorFeed, MonitorStatus } from './model.ts';

const STATUS_WORDS: Record<MonitorStatus, string> = {
  DOWN: 'down',
  PENDING: 'pending',
  MAINTENANCE: 'in maintenance',
  PAUSED: 'paused',
  NO_DATA: 'without data',
  UP: 'up',
};

interface Report {
  named: Monitor[];
  services: Monitor[];
}

export function serviceAnswers(feed: MonitorFeed, zone: string): Connection<Report> {
  const describe = ({ name, status, since, reason }: Monitor, now: number) =>
    `${name} is ${STATUS_WORDS[status]}${since ? ` since ${moment(since, now, zone)}` : ''}${reason ? ` (${reason})` : ''}.`;

  return {
    probe: async (signal) => ({ monitors: (await feed.monitors(signal)).length }),

    async ask({ text, signal }) {
      const monitors = await feed.monitors(signal);
      const named = monitors.filter(({ name }) => hasPhrase(text, name));
      return { value: { named, services: monitors.filter(({ isGroup }) => !isGroup) } };
    },

    tell({ named, services }, now) {
      if (services.length === 0) return nothingFound('No monitors found in Uptime Kuma.');
      const troubled = services.filter(({ status }) => status !== 'UP');
      const shown = named.length > 0 ? named : troubled;
      const count = `${services.length - troubled.length} of ${services.length} services are up.`;
      const total = troubled.length === 0 ? `All ${services.length} monitored services are up.` : count;
      const lines = [...(named.length > 0 ? [] : [total]), ...shown.map((monitor) => describe(monitor, now))];
      return {
        text: lines.join('\n'),
        speech: lines.slice(0, 2).join(' '),
        results: shown.map((monitor) => ({
          title: monitor.name,
          snippet: describe(monitor, now),
          url: monitor.url,
          subject: { type: 'Monitor', id: monitor.id },
        })),
      };
    },
  };
}
