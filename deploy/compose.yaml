# Pressbox on one machine. docs/deploy.md says how to start it.
name: pressbox

x-pressbox: &pressbox
  image: pressbox:0.1.0
  pull_policy: never
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  depends_on:
    kafka: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9464/healthz', timeout=4)"]
    interval: 15s
    start_period: 30s

x-services: &services
  PRESSBOX_KAFKA: kafka:19092
  PRESSBOX_REDIS: redis://redis:6379

services:
  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"] # for `replay` and `follow` on the host
    volumes: [kafka:/var/lib/kafka/data]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,INSIDE://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INSIDE://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_RETENTION_MINUTES: 525600 # a publisher that is off for weeks keeps its place
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  worker:
    <<: *pressbox
    build: { context: .., dockerfile: deploy/Dockerfile }
    pull_policy: build
    command: [run]
    environment:
      <<: *services
      PRESSBOX_EDIT_SECRET: &edit-secret ${PRESSBOX_EDIT_SECRET:?set it to 16 or more random characters}
      PRESSBOX_PUBLISH__POLICY: ${PRESSBOX_PUBLISH__POLICY:-auto}
      PRESSBOX_WORKER__HOST: 0.0.0.0
      PRESSBOX_WORKER__PORT: 9464

  viewer:
    <<: *pressbox
    command: [serve, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
    environment:
      <<: *services
      PRESSBOX_EDIT_SECRET: *edit-secret
      PRESSBOX_DESK__EDITORS: ${PRESSBOX_DESK__EDITORS:?set it to a JSON object of names and passwords}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
      interval: 15s
      start_period: 30s

  publisher:
    <<: *pressbox
    command: [publish]
    volumes: [articles:/data/articles]
    environment:
      <<: *services
      PRESSBOX_PUBLISH__HOST: 0.0.0.0
      PRESSBOX_PUBLISH__PORT: 9464
      PRESSBOX_PUBLISH__FOLDER__PATH: /data/articles
      # Passed on where they are set.
      PRESSBOX_PUBLISH__WEBHOOK__URL:
      PRESSBOX_PUBLISH__WEBHOOK__SECRET:
      PRESSBOX_PUBLISH__WORDPRESS__URL:
      PRESSBOX_PUBLISH__WORDPRESS__USER:
      PRESSBOX_PUBLISH__WORDPRESS__PASSWORD:

volumes:
  kafka:
  redis:
  articles:
