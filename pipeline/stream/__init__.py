"""Kafka to Kafka: the connection, the source and sink, and a local broker to try them on."""
