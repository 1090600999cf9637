# Two nodes behind a proxy, over Postgres and Redis. Keep both secrets in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build
name: chronicler

x-logging: &logging
  driver: json-file
  options:
    max-size: 20m
    max-file: "5"

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CHRONICLER_DATABASE_URL: postgresql://chronicler@postgres:5432/chronicler
    CHRONICLER_REDIS_URL: redis://redis:6379/0
    CHRONICLER_API_KEY: ${CHRONICLER_API_KEY:?set it to a long random secret}
    CHRONICLER_WEBHOOK_ALLOW: ${CHRONICLER_WEBHOOK_ALLOW:-}
    # Apart from the URL, where some characters would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to a long random secret}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  logging: *logging
  restart: unless-stopped

services:
  node1: *node
  node2: *node

  proxy:
    image: caddy:2.11-alpine
    environment:
      CHRONICLER_NODES: node1:8000 node2:8000
    ports:
      - ${CHRONICLER_PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy
    logging: *logging
    restart: unless-stopped

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: chronicler
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the image's first-time set-up runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=chronicler]
      interval: 2s
      retries: 30
    shm_size: 256mb
    stop_grace_period: 60s
    logging: *logging
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    # It carries only hints and rate limits, so nothing is kept.
    command: [redis-server, --save, "", --appendonly, "no"]
    logging: *logging
    restart: unless-stopped

volumes:
  postgres:
