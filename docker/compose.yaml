# Hearthgraph alone, for backends that already run. Settings go in .env, beside this file.
# It asks for a key, which `docker compose exec hearthgraph hearthgraph key` prints.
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

volumes:
  data:
