import { phrasings } from '../phrasings.ts';

export const examples = phrasings(
  `how much disk space is left; is any disk nearly full; which host is using the most memory;
  how (full|big) (is|are) (the|my) (disk|disks|drives|storage|pool) on {host}; how much (space|storage) is (left|free) on {host};
  (cpu|memory|ram|disk) usage (on|of) {host}; what is the (load average|cpu temperature|cpu load) (on|of) {host};
  when will (the|my) (disk|drive|pool|storage) (be full|fill up|run out of space); is {host} (overheating|low on memory|running out of space);
  (is|are) (the|my|any) (raid|raid array|zfs pool|zfs pools) (degraded|healthy|ok); (are any|which) (prometheus alerts|alerts) are firing;
  (are any|which) (scrape targets|prometheus targets|exporters) are down; which (disk|filesystem) is (the fullest|filling up);
  which (machine|host|server) (is the busiest|has the highest cpu usage|has the least free space); (prometheus|node exporter|zpool) status`,
  { host: 'the nas, the server, the pi, proxmox, my vm' },
);
