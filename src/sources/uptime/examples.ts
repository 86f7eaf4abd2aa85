import { phrasings } from '../phrasings.ts';

export const examples = phrasings(
  `is anything down; is every service healthy; which service has been down longest;
  (uptime|services|my services|service status|server status|outages|monitors|homelab status|uptime kuma|my servers|the lab);
  is (it|everything|all my stuff|the whole lab|every service|the stack) (up|online|running|reachable|green|still up|back up);
  is (anything|something|any service|any host|any of it) (down|offline|broken|failing|unreachable|red|not responding);
  (what's|what is|anything|something|everything|nothing is) (down|offline|broken|failing) (right now|at the moment|in the lab|);
  everything (up|running|online|green|healthy); (anything|something|everything|nothing|a service|any service) (is|goes) (down|offline|up);
  (are|is) (my|the|all the|all my|any|any of my|our) {things} {state}; (my|the|all|any of my) {things} are {state};
  (which|what|how many) {things} are {state}; (any|list the|show me) {things} (down|offline|failing|with problems|in maintenance|paused);
  (how are|how healthy are|check|check on|status of|health of|what's the state of|give me a rundown of) (my|the|our) {things};
  (any|are there any|do we have any|is there an) (outages|outage|downtime|incidents|failing checks|service problems|alerts firing) (right now|in the lab|);
  (how is|how's) (the|my) (homelab|lab|network|server|infrastructure|rack|cluster) (doing|looking|holding up|);
  is (the|my) (homelab|lab|network|server|cluster) (ok|healthy|alright|fine|in trouble); (network|system|lab|infra) (status|health|health check);
  (anything|something|what's) wrong with (my|the) {things}; (problems|issues|trouble) with (my|the|any) {things};
  is {service} {state}; is {service} (still|back|even|currently|actually) (up|down|online|running|working); {service} is {state};
  {service} (status|up|down|uptime|ok); (check|see|tell me) (if|whether) {service} is {state}; (status|uptime|health) of {service};
  (can you reach|ping|can I get to|can we connect to|check on) {service}; are {service} and {service} (up|both running|online|down);
  (why is|since when is|how long has) {service} (down|offline|been down|been up|unreachable|not loading|so slow);
  (has|did) {service} (crashed|die|come back|fallen over|recovered); {service} (goes down|goes offline|comes back|stops responding|crashes);
  (I can't reach|I can't get into|I cannot load) {service} is it (down|just me|dead); {service} (won't load|seems dead|isn't responding|is timing out);
  what's the (response time|latency|ping|uptime|availability|uptime percentage) (of|for|on) {service};
  (when does|does) (the|my|any) (certificate|ssl cert|tls certificate) (for {service}|) expire (soon|); any (certificates|certs) expiring;
  what does (kuma|uptime kuma|the monitoring|the status page|monitoring) (say|show|report); are all (checks|monitors) (passing|green);
  (is it|is it back|is it still|is everything back) up (now|yet|again|); (what|which ones|what else) (is|are) (down|offline) (now|currently|today);
  (is|are) (all|everything|things) (good|fine|ok|well) (with|on|in) (the servers|the network|the homelab|the rack); is the (site|server|service|host) {state};
  (how many|are any|do any) {things} (need attention|have errors|look unhealthy|are flapping); (did|has) (something|anything|a container) (crash|died|stopped);
  (server|service|container|monitor|uptime) (check|report|overview|summary|health); (any|is anything) (red|amber|degraded|pending) on the (dashboard|status page|board);
  (why can't I|can I) (reach|open|connect to|log in to|stream from) {service}; is (something wrong|there a problem|there an issue) with {service};
  is {app} (up|down|responding|online|reachable|running|offline|alive|dead|working|broken); {app} (is down|is up|status|has crashed|is unreachable);
  (all systems|are all systems) (go|operational|normal); (is|what's) (anything|) (in|under) maintenance; what's the slowest service;
  (does|do) (anything|something|any of my servers|any service) need (a restart|restarting|rebooting|fixing|a kick);
  is {service} (loading|acting up|playing up|flaky|behaving|out|throwing errors) (again|for anyone|for you|today|);
  (someone says|they tell me|I think|it looks like) {service} is (out|down|broken) (is it|is that right|can you check|);
  (is|are) (it all|they all|the lot|everything) (up|back|running) (now|again|at the moment); (anything|any trouble|all quiet) (in|on) the (rack|cluster|lab);
  is the (file server|print server|samba share) (up|down|up);
  (what's|is anything) (paused|pending)`,
  {
    things: `services, servers, containers, sites, monitors, hosts, apps, websites, VMs, self-hosted apps, endpoints, machines,
      docker containers, systems, boxes`,
    state: `up, down, online, offline, running, reachable, responding, healthy, alive, working, unreachable, up and running, ok,
      available, dead, accessible, having problems, operational`,
    app: 'Jellyfin, Paperless, Immich, Navidrome, Mealie, Grocy, Calibre, FreshRSS, Kiwix, SearXNG, Frigate, Redis, Postgres',
    service: `Jellyfin, Plex, the NAS, Nextcloud, my website, the router, Pi-hole, Grafana, the VPN, Sonarr, Gitea, the mail server,
      the reverse proxy, DNS, the internet, the database, Proxmox, my blog, the media server, Portainer, the backup server,
      Syncthing, the wifi, Traefik, Home Assistant, the minecraft server, AdGuard, the API, the firewall, Wireguard`,
  },
);
