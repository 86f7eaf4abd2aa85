# From the repository's root: docker build -f docker/Dockerfile -t hearthgraph .
ARG NODE_VERSION=26

# The full image has the compiler that SQLite needs where no prebuilt binary fits.
FROM node:${NODE_VERSION}-trixie AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund && npm rebuild better-sqlite3 esbuild
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:${NODE_VERSION}-trixie-slim
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/migrations migrations
COPY --from=build /app/schema schema
COPY --from=build /app/dist dist
COPY LICENSE ./
COPY docker/hearthgraph /usr/local/bin/hearthgraph
RUN chmod 755 /usr/local/bin/hearthgraph && install -d -o node -g node data

# Mnemolis's image has the same port, folder and three addresses. An empty value turns a source off.
ENV NODE_ENV=production \
    HOST=0.0.0.0 \
    PORT=8000 \
    DATA_DIR=/app/data \
    KIWIX_URL=http://kiwix:8080 \
    FRESHRSS_URL=http://freshrss \
    SEARXNG_URL=http://searxng:8080

VOLUME /app/data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then((reply) => process.exit(reply.ok ? 0 : 1), () => process.exit(1))"]

# There is no USER line: the entry point gives up root itself, once it has claimed the data folder.
ENTRYPOINT ["hearthgraph"]
CMD ["serve"]
