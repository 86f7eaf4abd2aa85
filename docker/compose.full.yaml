# Hearthgraph with Kiwix, SearXNG and FreshRSS. Settings go in .env, and ZIM files in zim/, beside this file.
name: hearthgraph

services:
  hearthgraph:
    extends:
      file: compose.yaml
      service: hearthgraph
    environment:
      KIWIX_URL: http://kiwix:8080
      FRESHRSS_URL: http://freshrss
      SEARXNG_URL: http://searxng:8080

  socket-proxy:
    extends:
      file: compose.yaml
      service: socket-proxy

  kiwix:
    image: ghcr.io/kiwix/kiwix-serve:latest
    restart: unless-stopped
    command: ["*.zim"]
    ports:
      - "8081:8080"
    volumes:
      - ./zim:/data:ro

  searxng:
    image: searxng/searxng:latest
    restart: unless-stopped
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?Put any long random text in .env as SEARXNG_SECRET}
    volumes:
      - ./searxng/settings.yml:/etc/searxng/settings.yml:ro

  freshrss:
    image: freshrss/freshrss:latest
    restart: unless-stopped
    environment:
      TZ: ${TZ:-UTC}
      CRON_MIN: "*/20"
    ports:
      - "8082:80"
    volumes:
      - freshrss:/var/www/FreshRSS/data

networks:
  engine:
    internal: true

volumes:
  data:
  freshrss:
