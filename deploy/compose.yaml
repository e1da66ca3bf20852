# Put CLUE_DOMAIN and POSTGRES_PASSWORD in deploy/.env, then: docker compose up --build --detach
name: clue

x-clue: &clue
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    CLUE_PUBLIC_URL: https://${CLUE_DOMAIN:?set it to the site's name, like clue.example.com}
    # Only Caddy publishes a port, so nobody else reaches `web` from Docker's networks.
    CLUE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    DATABASE_URL: postgres://clue@postgres/clue
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a long random text}
    REDIS_URL: redis://redis/0
    EMAIL_URL: ${EMAIL_URL:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    CLUE_BOT_PACE: ${CLUE_BOT_PACE:-}
    CLUE_LIMIT_FACTOR: ${CLUE_LIMIT_FACTOR:-}
    CLUE_PUSH_HOSTS: ${CLUE_PUSH_HOSTS:-}
    CLUE_WEB_THREADS: ${CLUE_WEB_THREADS:-}
  volumes:
    - keys:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      CLUE_DOMAIN: ${CLUE_DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  web:
    <<: *clue
    command: clue web
    deploy:
      replicas: 2
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *clue
    command: clue worker

  beat:
    <<: *clue
    command: clue beat

  migrate:
    <<: *clue
    command: clue migrate
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: clue
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    # By default an error is logged with its statement and values, which may be cards.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username clue
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Whatever is still to be done is in PostgreSQL, so Redis need keep nothing.
    command: ["redis-server", "--save", ""]

volumes:
  certificates:
  database:
  keys:
