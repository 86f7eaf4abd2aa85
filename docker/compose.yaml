# Hearthgraph alone, for backends that already run. Settings go in .env, beside this file.
# It asks for a key, which `docker compose exec hearthgraph hearthgraph key` prints.
# To ask about this machine's containers, put in .env:
#   COMPOSE_PROFILES=containers
#   DOCKER_URLS=nas=http://socket-proxy:2375
name: hearthgraph

services:
  hearthgraph:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: hearthgraph
    pull_policy: build
    restart: unless-stopped
    ports:
      - "8888:8000"
    env_file:
      - path: .env
        required: false
    environment:
      HOST: 0.0.0.0
      PORT: "8000"
      DATA_DIR: /app/data
      # Off unless .env names them; the image's own defaults are for compose.full.yaml.
      KIWIX_URL: ${KIWIX_URL:-}
      FRESHRSS_URL: ${FRESHRSS_URL:-}
      SEARXNG_URL: ${SEARXNG_URL:-}
    volumes:
      - data:/app/data
    networks:
      default:
        # The address that Mnemolis's clients use unless told otherwise.
        aliases: [mnemolis]
      engine: {}

  # The socket gives root to whoever has it, even when mounted read-only. This passes on GET requests and nothing else.
  socket-proxy:
    image: tecnativa/docker-socket-proxy:latest
    profiles: [containers]
    restart: unless-stopped
    environment:
      CONTAINERS: "1"
      EVENTS: "1"
      INFO: "1"
      PING: "1"
      POST: "0"
    volumes:
      - /var/run/docker.sock:/var/run/docker.sock:ro
    # It shows containers' environments, so it has no published port and only Hearthgraph shares its network.
    networks: [engine]

networks:
  engine:
    internal: true

volumes:
  data:
