# Kafka, Flink, the job and the service. See docs/docker.md.
name: newsprep

x-newsprep: &newsprep
  build: .
  restart: unless-stopped

x-flink: &flink
  <<: *newsprep
  working_dir: /opt/flink
  entrypoint: flink-entrypoint
  volumes:
    - data:/data
  environment:
    FLINK_PROPERTIES: |
      jobmanager.rpc.address: jobmanager
      jobmanager.execution.failover-strategy: full
      taskmanager.numberOfTaskSlots: 1
      execution.checkpointing.savepoint-dir: file:///data/savepoints
      metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory

services:
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    ports:
      - 127.0.0.1:9092:9092
    volumes:
      - kafka:/var/lib/kafka/data
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_MESSAGE_MAX_BYTES: 33554432
      KAFKA_LOG_DIRS: /var/lib/kafka/data

  jobmanager:
    <<: *flink
    command: jobmanager
    ports:
      - 127.0.0.1:8081:8081

  taskmanager:
    <<: *flink
    command: taskmanager
    depends_on: [jobmanager]
    deploy:
      replicas: ${SLOTS:-2}

  # It exits if Kafka or Flink does not answer yet, and is then started again.
  job:
    <<: *newsprep
    command: newsprep stream --broker kafka:19092 --flink-master jobmanager:8081 --parallelism ${SLOTS:-2}
    depends_on: [kafka, taskmanager]
    stop_grace_period: 30s

  service:
    <<: *newsprep
    command: newsprep serve --bind 0.0.0.0 --broker kafka:19092
    ports:
      - 127.0.0.1:5001:5001
    environment:
      NEWSPREP_API_KEY: ${NEWSPREP_API_KEY:-}

volumes:
  data:
  kafka:
